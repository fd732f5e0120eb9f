// Channels: their bases, the clocks, and the order in which channels that read each other are evaluated.
#include "mix/evaluator.hpp"

#include <utility>

#include "mix/mixer.hpp"

namespace cueline::detail {

Evaluator::Evaluator(const Program& program, Probe* probe)
    : program_(&program),
      probe_(probe),
      slots_(program.room.slots == 0 ? 0 : program.room.slots + Ref::spare),
      memos_(program.room.memos),
      inputs_(program.room.inputs + first_clip_input),
      arguments_(program.room.arguments) {
  bases_.reserve(program.channels.size());
  for (const Channel& channel : program.channels) bases_.push_back(load(channel.base));
  for (std::uint32_t channel = 0; channel < program.channels.size(); ++channel) {
    if (program.channels[channel].layers.count >= tall_stack) ended_.push_back({channel});
  }
  if (!program.free_clips.empty()) free_runs_ = std::make_unique<FreeRuns>(program);
  path_.reserve(program.room.clock_depth);
  pending_.reserve(program.room.memos);
  if (program.room.detours > 0) make_room_for_detours();
}

std::optional<std::span<const std::uint32_t>> Evaluator::set_base(std::uint32_t channel, const Value& base) {
  bases_[channel] = base;
  slots_are_ = dependents_ && slots_are_ != Slots::stale ? Slots::partly_stale : Slots::stale;
  return slots_are_ == Slots::stale ? std::nullopt : std::optional(dependents_->touch(channel));
}

void Evaluator::expect_new_bases() {
  if (!dependents_) dependents_ = std::make_unique<Dependents>(*program_);
}

void Evaluator::set_track_weights(std::span<const double> weights) {
  track_weights_.assign(weights.begin(), weights.end());
  slots_are_ = Slots::stale;
}

void Evaluator::set_weight(double weight) {
  weight_ = weight;
  forget();
}

void Evaluator::go_to(Time time) {
  if (slots_are_ != Slots::filled) {
    forget();
    for (Ended& ended : ended_) ended.layers = 0;
    resolve();
  }
  if (time != now_.time || now_.side != Side::at || !path_.empty()) go_to(Moment{0, {time}});
}

void Evaluator::go_to(const Moment& moment) {
  // Many clips start at one moment, and so share the work of finding where the actors' parents are.
  const Moment present = path_.empty() ? Moment{0, now_} : path_.back();
  if (moment.clock == present.clock && moment.instant.time == present.instant.time &&
      moment.instant.side == present.instant.side) {
    return;
  }
  forget();
  path_.resize(program_->clocks[moment.clock].depth);
  Moment step = moment;
  while (step.clock != 0) {
    const Clock& clock = program_->clocks[step.clock];
    path_[clock.depth - 1] = step;
    step = {clock.parent, {clock.outward(step.instant.time), step.instant.side}};
  }
  now_ = step.instant;
}

std::optional<SidedTime> Evaluator::instant_on(std::uint32_t clock) const {
  if (clock == 0) return now_;
  const Clock& own = program_->clocks[clock];
  if (own.depth <= path_.size() && path_[own.depth - 1].clock == clock) return path_[own.depth - 1].instant;
  const std::optional<SidedTime> outer = instant_on(own.parent);
  return outer ? own.inward(*outer) : std::nullopt;
}

bool Evaluator::is_yet_to_start(std::uint32_t clock) const {
  for (; clock != 0; clock = program_->clocks[clock].parent) {
    const Clock& data = program_->clocks[clock];
    if (const std::optional<SidedTime> outer = instant_on(data.parent)) return !data.has_started(*outer);
  }
  return false;
}

Value Evaluator::value(std::uint32_t channel) {
  const Channel& data = program_->channels[channel];
  if (data.memo != none) {
    memoize(channel);
    return memos_[data.memo].value;
  }
  for (std::uint32_t read = 0; (read = first_missing(data, data.layers.count)) != none;) memoize(read);
  return compute(channel);
}

Value Evaluator::value_under(std::uint32_t channel, std::uint32_t layers) {
  return representable(result_under(channel, layers), bases_[channel]);
}

Value Evaluator::result_under(std::uint32_t channel, std::uint32_t layers) {
  for (std::uint32_t read = 0; (read = first_missing(program_->channels[channel], layers)) != none;) memoize(read);
  return compute_under(channel, layers);
}

std::uint32_t Evaluator::first_missing(Range reads) const {
  for (const std::uint32_t channel : reads.of(program_->reads)) {
    if (memos_[program_->channels[channel].memo].stamp != stamp_) return channel;
  }
  return none;
}

std::uint32_t Evaluator::first_missing(const LayerData& layer, const Position& position) const {
  std::uint32_t missing = layer.space == none ? none : first_missing(program_->spaces[layer.space].reads);
  for (const std::uint32_t clip : program_->actives_of(position.segment)) {
    if (missing != none) break;
    const ClipValues& values = program_->clip_values[layer.clip_values + clip];
    const bool left_out = position.instant.side == Side::before_starts &&
                          program_->clip_of(layer.track, clip).start == position.instant.time;
    if (values.source != ClipValues::ramp && !left_out) missing = first_missing(program_->sources[values.source].reads);
  }
  return missing;
}

std::uint32_t Evaluator::first_missing(const Channel& channel, std::uint32_t layers) const {
  if (!channel.reads) return none;
  if (channel.derivation != none && recalls(program_->derivations[channel.derivation])) return none;
  std::uint32_t missing =
      channel.derivation == none ? none : first_missing(program_->derivations[channel.derivation].arguments);
  for (const std::uint32_t index : channel.layers.of(program_->stacks).first(layers)) {
    if (missing != none) break;
    const LayerData& layer = program_->layers[index];
    if (layer.observer != none) continue;
    if (const std::optional<Position> position = position_of(layer)) missing = first_missing(layer, *position);
  }
  return missing;
}

/// Which channels are needed changes with time (A follows B, and later B follows A), so it is found anew.
void Evaluator::memoize(std::uint32_t channel) {
  const auto memo_of = [this](std::uint32_t index) -> Memo& { return memos_[program_->channels[index].memo]; };
  const auto open = [&](std::uint32_t index) {
    memo_of(index).stamp = stamp_ - 1;
    pending_.push_back(index);
  };
  if (memo_of(channel).stamp != stamp_) open(channel);
  while (!pending_.empty()) {
    const std::uint32_t top = pending_.back();
    const Channel& data = program_->channels[top];
    const std::uint32_t missing = first_missing(data, data.layers.count);
    if (missing == none) {
      memo_of(top) = {compute(top), stamp_};
      pending_.pop_back();
    } else if (memo_of(missing).stamp == stamp_ - 1) {  // Only the compiler meets this, and refuses the file.
      if (probe_ != nullptr) probe_->on_circle(missing);
      memo_of(missing) = {bases_[missing], stamp_};
    } else {
      open(missing);
    }
  }
}

void Evaluator::memoize_all(Range reads) {
  for (const std::uint32_t channel : reads.of(program_->reads)) memoize(channel);
}

std::span<const Value> Evaluator::gather(Range reads) {
  std::size_t count = 0;
  for (const std::uint32_t channel : reads.of(program_->reads)) {
    arguments_[count++] = memos_[program_->channels[channel].memo].value;
  }
  return std::span(arguments_).first(count);
}

Value Evaluator::compute(std::uint32_t channel) {
  const Channel& data = program_->channels[channel];
  Value value = compute_under(channel, data.layers.count);
  if (weight_ != 1 && data.takes_weight()) {
    value = Blend::of(data.type).between(bases_[channel], value, weight_);
  }
  value = representable(value, bases_[channel]);
  return settles(data.type) ? settled(data.type, value) : value;
}

Value Evaluator::compute_under(std::uint32_t channel, std::uint32_t layers) {
  const Channel& data = program_->channels[channel];
  Value value = bases_[channel];
  if (data.is_clock) value[0] = to_seconds(now_.time);
  if (data.derivation != none && recalls(program_->derivations[data.derivation])) {
    value = recalled(program_->derivations[data.derivation]);
  } else if (data.derivation != none && probe_ != nullptr) {
    probe_->on_layer();  // A probe wants only what is read, and the arguments have been.
  } else if (data.derivation != none) {
    const Derivation& derivation = program_->derivations[data.derivation];
    value = derivation.formula(gather(derivation.arguments));
  }
  std::span<const std::uint32_t> stack = data.layers.of(program_->stacks).first(layers);
  if (layers >= tall_stack) [[unlikely]]
    stack = shorten(channel, stack, value);
  for (const std::uint32_t index : stack) {
    if (probe_ != nullptr) probe_->on_layer();
    value = over(program_->layers[index], value);
  }
  return value;
}

}  // namespace cueline::detail
