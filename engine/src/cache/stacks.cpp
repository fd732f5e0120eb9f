#include "cache/stacks.hpp"

#include <algorithm>
#include <cstring>

#include "cache/bounds.hpp"
#include "mix/mixer.hpp"
#include "motion/sine_wave.hpp"

namespace cueline::detail {

void Stacks::add(const Program& program, std::uint32_t channel, void* target, Mask mask) {
  const Channel& data = program.channels[channel];
  const std::span<const std::uint32_t> stack = data.layers.of(program.stacks);
  std::span<Level> levels;
  if (near_count_ + stack.size() <= near_.size()) {
    levels = std::span(near_).subspan(near_count_, stack.size());
    near_count_ += stack.size();
  } else {
    // With room for the near ones too, as they may be added again in another order.
    make_room(stack.size() + near_.size(), far_);
    far_.resize(far_.size() + stack.size());
    levels = std::span(far_).last(stack.size());
  }
  for (std::size_t i = 0; i < stack.size(); ++i) {
    const LayerData& layer = program.layers[stack[i]];
    levels[i] = {.layer = stack[i],
                 .lowest = i == 0,
                 .nested = program.tracks[layer.track].clock != 0,
                 .clamped = data.clamped,
                 .blend = layer.blend};
  }
  levels.back().target = target;
  levels.back().mask = data.type == ValueType::boolean ? 0 : mask;
}

void Stacks::clear() {
  near_count_ = 0;
  far_.clear();
}

void Stacks::forget_plans() {
  for (Level& level : near_) level.begin = forever;
  for (Level& level : far_) level.begin = forever;
}

void Stacks::replan(Evaluator& evaluator, Level& level, Time time) {
  const Program& program = evaluator.program();
  const LayerData& layer = program.layers[level.layer];
  if (layer.observer != none) {
    const Observer::Observation& observed = evaluator.observation(layer);
    level.begin = time;
    level.end = std::max(observed.steady_until, time + Time{1});
    level.form = observed.value ? Plan::Form::still : Plan::Form::idle;
    level.direct = true;
    if (observed.value) level.to = {(*observed.value)[layer.lane]};
    return;
  }

  const std::uint32_t segment = segment_at(program, layer.segments, time);
  Plan plan = program.segments[segment].is_plain() ? plain_plan(program, layer.feeds, segment)
                                                   : work_out_plan(program, layer, segment, time);
  if (time >= exact_as_ticks && plan.form != Plan::Form::idle) plan.leave_to_mixer(segment);
  const double weight = evaluator.track_weight(layer.track);
  level.begin = plan.begin;
  level.end = plan.end;
  level.form = weight == 0 ? Plan::Form::idle : plan.form;
  level.index = plan.index;
  const Polynomial* polynomial = plan.form == Plan::Form::ramp ? program.polynomials[plan.index] : nullptr;
  level.share = {ticks_in(plan.origin), ticks_in(plan.length), polynomial != nullptr ? polynomial : &no_ease};
  level.from = evaluator.load(plan.from);
  level.to = evaluator.load(plan.to);
  // In a linear blend, the base can take the place of the components that the layer leaves alone.
  const bool fills =
      layer.mask == all_components || layer.blend.rule == Blend::linear || level.form == Plan::Form::still;
  level.direct = level.lowest && layer.mix == Mix::replace && weight == 1 && layer.snap == 0 && fills &&
                 level.form != Plan::Form::source;
  if (level.direct && (level.target == nullptr || (level.mask & ~layer.mask) != 0)) {
    level.from = merged(level.from, layer.mask, evaluator.base(layer.channel));
    level.to = merged(level.to, layer.mask, evaluator.base(layer.channel));
  }
}

/// For a level whose one input has all the weight.
Value Stacks::own_value(Evaluator& evaluator, const Level& level, Time time) {
  const Program& program = evaluator.program();
  if (level.form == Plan::Form::still) return level.to;
  if (level.form == Plan::Form::source) {
    const LayerData& layer = program.layers[level.layer];
    const std::uint32_t clip = program.segments[level.index].actives;
    const double weight = program.styles[program.clip_of(layer.track, clip).style].weight;
    return evaluator.clip_value(layer, {clip, weight}, {time}, {});
  }
  const Time elapsed = time - time_of(level.share.origin);
  const double progress = ticks_in(elapsed) / level.share.length;
  if (level.form == Plan::Form::ramp)
    return between(level.blend, level.from, level.to, program.ease(level.index, progress));
  const Wave& wave = *program.sources[level.index].wave;
  const double share = level.form == Plan::Form::sine ? sine_wave(progress, wave.swings ? 1.0 : 0.0) : wave(elapsed);
  return between(level.blend, level.from, level.to, share);
}

inline Value Stacks::applied(const Level& level, const Evaluator& evaluator, const Value& value, const Value& beneath) {
  if (level.direct) return level.clamped ? clamped(value) : value;
  const LayerData& layer = evaluator.program().layers[level.layer];
  const Value result =
      apply(layer, level.lowest ? evaluator.base(layer.channel) : beneath, value, evaluator.track_weight(layer.track));
  return level.clamped ? clamped(result) : result;
}

Value Stacks::over(Evaluator& evaluator, Level& level, Time playhead, const Value& beneath) {
  const Program& program = evaluator.program();
  const LayerData& layer = program.layers[level.layer];
  const Value& under = level.lowest ? evaluator.base(layer.channel) : beneath;
  // Nothing else here depends on the evaluator's time, since no layer reads another channel.
  if (level.nested || layer.observer != none) evaluator.go_to(playhead);
  Time time = playhead;
  if (level.nested) {
    const std::optional<Instant> local = evaluator.instant_on(program.tracks[layer.track].clock);
    if (!local) return under;
    time = local->time;
  }
  if (time < level.begin || time >= level.end) {
    replan(evaluator, level, time);
    const bool is_simple = level.form == Plan::Form::still
                               ? layer.observer == none || (!level.clamped && are_modest(level.to))
                               : level.form == Plan::Form::ramp && level.share.ease != &no_ease;
    level.quick = is_simple && !level.nested;
    level.whole = level.quick && level.direct && level.target != nullptr;
  }
  if (level.form == Plan::Form::idle) return under;
  if (level.form == Plan::Form::general) return evaluator.over(layer, {level.index, {time}}, under);
  if (layer.observer != none) return level.to;
  return applied(level, evaluator, own_value(evaluator, level, time), beneath);
}

/// Here and below, `value` is within the range of a float.
void Stacks::store_each(const Level& level, const Value& value) {
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (has_component(level.mask, i)) static_cast<float*>(level.target)[i] = static_cast<float>(value[i]);
  }
}

template <class Pack>
void Stacks::store(const Level& level, const FourIn<Pack>& value) {
  if (level.mask == all_components) return value.store(static_cast<float*>(level.target));
  std::array<float, 4> floats;
  value.store(floats.data());
  if (level.mask == 0b1) {
    std::memcpy(level.target, floats.data(), sizeof(float));
  } else if (level.mask == 0b11) {
    std::memcpy(level.target, floats.data(), 2 * sizeof(float));
  } else if (level.mask == 0b111) {
    std::memcpy(level.target, floats.data(), 3 * sizeof(float));
  } else if (level.mask == 0) {
    *static_cast<bool*>(level.target) = value_of(value)[0] != 0;
  } else {
    store_each(level, value_of(value));
  }
}

/// Makes a level's result what the next has beneath it; or writes it, if there is no next.
inline void Stacks::hand_on(const Level& level, const Evaluator& evaluator, const Value& result, Value& beneath) {
  if (level.target == nullptr) {
    beneath = result;
    return;
  }
  const auto base = [&]() -> const Value& { return evaluator.base(evaluator.program().layers[level.layer].channel); };
  const Value finite = are_modest(result) ? result : representable(result, base());
  store<NarrowPack>(level, Bounds::of(false).clamp(Four::load(finite.data())));
}

void Stacks::lay_over(const Level& level, const Evaluator& evaluator, const Value& value, Value& beneath) {
  hand_on(level, evaluator, applied(level, evaluator, value, beneath), beneath);
}

void Stacks::write_in_full(Level& level, Evaluator& evaluator, Time time, Value& beneath) {
  hand_on(level, evaluator, over(evaluator, level, time, beneath), beneath);
}

template <class Pack>
void Stacks::write(std::span<Level> levels, Evaluator& evaluator, Time time, Value& beneath) {
  const auto share_of = [&](std::size_t i) { return &levels[i < levels.size() ? i : 0].share; };
  const std::array<double, 4> shares =
      shares_at<Pack>({&levels[0].share, share_of(1), share_of(2), share_of(3)}, ticks_in(time));
  const double* share = shares.data();
  for (Level& level : levels) {
    if (!level.quick || time < level.begin || time >= level.end) [[unlikely]] {
      write_in_full(level, evaluator, time, beneath);
    } else {
      const FourIn<Pack> value = level.form == Plan::Form::still
                                     ? FourIn<Pack>::load(level.to.data())
                                     : four_between<Pack>(level.blend, level.from, level.to, *share);
      if (level.whole) {
        store<Pack>(level, Bounds::of(level.clamped).clamp(value));
      } else {
        lay_over(level, evaluator, value_of(value), beneath);
      }
    }
    ++share;
  }
}

void Stacks::write(std::span<Level> levels, Evaluator& evaluator, Time time, InstructionSet instructions) {
  const auto work = []<class Pack>(std::span<Level> all, Evaluator* from, Time now) CUELINE_ALWAYS_INLINE_LAMBDA {
    Value beneath;
    for (; !all.empty(); all = all.subspan(std::min<std::size_t>(4, all.size())))
      write<Pack>(all.first(std::min<std::size_t>(4, all.size())), *from, now, beneath);
  };
  run_with(instructions, work, levels, &evaluator, time);
}

}  // namespace cueline::detail
