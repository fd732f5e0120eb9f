// Layers: finding the active clips, taking their values, and handing them to the mixer.
#include <algorithm>
#include <tuple>

#include "mix/evaluator.hpp"
#include "mix/heading_search.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {
namespace {

class ObservedLayer final : public Observed {
 public:
  ObservedLayer(Evaluator& evaluator, const ObserverUse& use, const Position& position)
      : evaluator_(&evaluator), use_(&use), layer_(&evaluator.program().layers[use.layer]), position_(position) {}

  [[nodiscard]] Time now() const override { return position_.instant.time; }
  [[nodiscard]] double track_weight() const override { return evaluator_->track_weight(layer_->track); }
  [[nodiscard]] std::span<const std::uint32_t> active_clips() const override {
    return evaluator_->program().actives_of(position_.segment);
  }
  [[nodiscard]] Sample sample(std::size_t clip) const override {
    const Program& program = evaluator_->program();
    const auto index = static_cast<std::uint32_t>(clip);
    const Clip& data = program.clip_of(layer_->track, index);
    // A clip whose clock has stopped goes no further, so it has ended where it stands.
    const SidedTime instant{now(), position_.instant.halted ? Side::ending : position_.instant.side};
    Sample sample = evaluator_->sample_of(*layer_, {index, weight_at(program, data, std::min(now(), data.end))},
                                          evaluator_->progress_of(*layer_, index, instant));
    const Motion* motion = program.room.detours == 0 ? nullptr : motion_of(program, program.values_of(*layer_)[index]);
    if (const std::optional<ChannelId> lender = motion != nullptr ? motion->lender({}) : std::nullopt) {
      lent_ = evaluator_->lent_heading(*lender, *layer_, sample, now());
      sample.reads = {&lent_, 1};
    }
    return sample;
  }
  /// Which clips an observer looks at depends on the base, so a probe must be shown the lender of each.
  void sample_all() const {
    const std::span<const Clip> clips =
        evaluator_->program().tracks[layer_->track].clips.of(evaluator_->program().clips);
    for (std::size_t clip = 0; clip < clips.size(); ++clip) {
      if (clips[clip].start <= now()) std::ignore = sample(clip);
    }
  }
  [[nodiscard]] Value operand(std::size_t index) const override {
    return evaluator_->load(use_->operands.of(evaluator_->program().operands)[index]);
  }
  [[nodiscard]] Value value() const override { return evaluator_->mix(*layer_, position_, {}); }

 private:
  Evaluator* evaluator_;
  const ObserverUse* use_;
  const LayerData* layer_;
  Position position_;
  mutable Value lent_{};  ///< What the latest sample reads.
};

}  // namespace

std::optional<Position> Evaluator::position_of(const LayerData& layer) const {
  // A game may raise the weight, so the compiler must see what the layer would need.
  if (track_weight(layer.track) == 0 && probe_ == nullptr) return std::nullopt;
  const std::uint32_t clock = program_->tracks[layer.track].clock;
  if (layer.is_lead_in) [[unlikely]]
    return !instant_on(clock) && is_yet_to_start(clock) ? std::optional(Position{layer.segments.first, {}})
                                                        : std::nullopt;
  const std::optional<SidedTime> instant = instant_on(clock);
  if (!instant) return std::nullopt;
  const std::uint32_t segment = segment_for(*program_, layer, *instant);
  if (program_->segments[segment].rest == Segment::all_beneath && program_->actives_of(segment).empty())
    return std::nullopt;
  return Position{segment, *instant};
}

Sample Evaluator::sample_of(const LayerData& layer, const Input& input, const Progress& progress) const {
  const ClipValues& values = program_->clip_values[layer.clip_values + input.clip];
  const Range table = values.source < ClipValues::absent ? program_->sources[values.source].table : Range{};
  if (probe_ != nullptr && table.count > 0) probe_->on_slot(table.first);
  return {.elapsed = progress.phase.elapsed,
          .length = progress.length,
          .idle = progress.phase.idle,
          .pass = progress.phase.pass,
          .progress = progress.share,
          .eased = progress.eased,
          .weight = input.weight,
          .track_weight = track_weight(layer.track),
          .backward = progress.phase.backward,
          .ended = progress.phase.ended,
          .from = load(values.from),
          .to = load(values.to),
          // If a member is left out here, g++ clears the whole Sample first and then writes the others.
          .reads = {},
          .beneath = {},
          .table = table.of(slots_)};
}

Value Evaluator::source_value(const LayerData& layer, const Input& input, const Progress& progress,
                              const Value& beneath) {
  const ClipValues& values = program_->clip_values[layer.clip_values + input.clip];
  if (values.source == ClipValues::ramp) {
    // An end that has no part is not read. That is what lets B set off toward A at the instant that A reaches B.
    if (progress.eased == 0) return load(values.from);
    if (progress.eased == 1) return load(values.to);
    return between(layer.blend, load(values.from), load(values.to), progress.eased);
  }
  const SourceUse& use = program_->sources[values.source];
  Sample sample = sample_of(layer, input, progress);
  if (use.reads.count > 0) {
    sample.reads = gather(use.reads);
    sample.beneath = beneath;
  }
  return use.source->value(sample);
}

Value Evaluator::clip_value(const LayerData& layer, const Input& input, SidedTime instant, const Value& beneath) {
  const Clip& clip = program_->clip_of(layer.track, input.clip);
  const ClipStyle& style = program_->styles[clip.style];
  const Progress progress = progress_of(layer, input.clip, instant);
  const Value value = source_value(layer, input, progress, beneath);
  if (style.mode != LoopMode::accumulate || progress.phase.pass == 0) return value;
  return carry_on(layer.blend, value, way_carried(layer, input, progress, beneath));
}

Value Evaluator::way_carried(const LayerData& layer, const Input& input, const Progress& progress,
                             const Value& beneath) {
  const ClipStyle& style = program_->styles[program_->clip_of(layer.track, input.clip).style];
  const Value first = source_value(layer, input, edge_of_pass(*program_, style, progress, false), beneath);
  const Value last = source_value(layer, input, edge_of_pass(*program_, style, progress, true), beneath);
  return carried(layer.blend, first, last, static_cast<double>(progress.phase.pass));
}

Value Evaluator::continuous_value(const LayerData& layer, const Input& input, SidedTime instant) {
  const Clip& clip = program_->clip_of(layer.track, input.clip);
  const ClipStyle& style = program_->styles[clip.style];
  const ClipValues& values = program_->clip_values[layer.clip_values + input.clip];
  const bool is_slerp = program_->is_ramp(values);
  const Value from = load(values.from);
  const Value to = load(values.to);
  const auto in_pass = [&](const Progress& progress) {
    const Value value = source_value(layer, input, progress, {});
    // A slerp keeps to the hemisphere of `from`, but gives `to` as it was written.
    return is_slerp && value == to ? nearest_sign(to, from) : value;
  };
  const Progress progress = progress_of(layer, input.clip, instant);
  const std::int64_t pass = progress.phase.pass;
  Value value = in_pass(progress);
  if (pass == 0 || style.mode == LoopMode::ping_pong) return value;

  const Value first = in_pass(edge_of_pass(*program_, style, progress, false));
  const Value last = in_pass(edge_of_pass(*program_, style, progress, true));
  const bool accumulates = style.mode == LoopMode::accumulate;
  if (accumulates) value = carry_on(layer.blend, value, carried(layer.blend, first, last, static_cast<double>(pass)));
  // A pass that turns by over 180° ends on the other hemisphere, so the sign changes at each seam. For just one pass,
  // `carried` has seen to that.
  const bool changes_sign = turn_between(first, last)[3] < 0 && pass % 2 == 1 && (!accumulates || pass > 1);
  return changes_sign ? negative_of(value) : value;
}

std::span<Input> Evaluator::weigh(const LayerData& layer, const Position& position) {
  std::size_t count = first_clip_input;
  for (const std::uint32_t index : program_->actives_of(position.segment)) {
    const Clip& clip = program_->clip_of(layer.track, index);
    if (position.instant.side == Side::before_starts && clip.start == position.instant.time) continue;
    inputs_[count].clip = index;
    inputs_[count++].weight = weight_at(*program_, clip, position.instant.time);
  }
  const std::span<Input> inputs = std::span(inputs_).first(count);
  share_out(layer.blend, program_->beneath_in(position.segment), inputs);
  return inputs;
}

Value Evaluator::mix(const LayerData& layer, const Position& position, const Value& beneath) {
  const std::span<Input> inputs = weigh(layer, position);
  inputs[beneath_input].value = first_rest(layer, beneath);
  if (inputs[held_input].share != 0) inputs[held_input].value = load(program_->segments[position.segment].held);
  for (Input& input : inputs.subspan(first_clip_input)) {
    if (input.share != 0) input.value = clip_value(layer, input, position.instant, beneath);
  }
  if (layer.hemispheres == none) [[likely]]
    return weighted_sum(layer.blend, inputs);
  return sum_orientations(keeps_hemispheres(*program_, layer, position.segment), inputs,
                          [&] { return continuous_mix(layer, position, continuous_beneath(layer)); });
}

Value Evaluator::enter_space(const LayerData& layer, const Value& beneath) {
  if (layer.space == none) return beneath;
  const SpaceUse& use = program_->spaces[layer.space];
  return use.space.enter(beneath, gather(use.reads));
}

Value Evaluator::in_space(const LayerData& layer, const Value& value) {
  if (layer.space != none) memoize_all(program_->spaces[layer.space].reads);
  return enter_space(layer, value);
}

std::optional<Value> Evaluator::out_of_space(const LayerData& layer, const Value& value) {
  const SpaceUse& use = program_->spaces[layer.space];
  memoize_all(use.reads);
  return use.space.leave(value, gather(use.reads));
}

Value Evaluator::over(const LayerData& layer, const Value& beneath) {
  if (layer.observer != none) {
    const std::optional<Value>& observed = observation(layer).value;
    return observed ? Value{(*observed)[layer.lane]} : beneath;
  }
  const std::optional<Position> position = position_of(layer);
  return position ? over(layer, *position, beneath) : beneath;
}

Value Evaluator::over(const LayerData& layer, const Position& position, const Value& beneath) {
  const Value inside = enter_space(layer, beneath);
  Value result = apply(layer, inside, mix(layer, position, inside), track_weight(layer.track));
  if (layer.space != none) {
    const SpaceUse& use = program_->spaces[layer.space];
    result = left_space(use.space, result, inside, beneath, gather(use.reads));
  }
  return program_->channels[layer.channel].clamped ? clamped(result) : result;
}

const Observer::Observation& Evaluator::observation(const LayerData& layer) {
  if (probe_ != nullptr) probe_->on_observer(layer.observer);
  if (observation_.observer != layer.observer || observation_.stamp != stamp_) {
    observation_ = {layer.observer, stamp_, {}};
    const std::optional<SidedTime> instant = instant_on(program_->tracks[layer.track].clock);
    if (instant && track_weight(layer.track) != 0) {
      const LayerData& observed = program_->layers[program_->observers[layer.observer].layer];
      observation_.result = observation_at(layer, {segment_for(*program_, observed, *instant), *instant});
    }
  }
  return observation_.result;
}

Observer::Observation Evaluator::observation_at(const LayerData& layer, const Position& position) {
  const ObserverUse& use = program_->observers[layer.observer];
  if (probe_ != nullptr && detours_) ObservedLayer(*this, use, position).sample_all();
  Observer::Observation result = use.observer->observe(ObservedLayer(*this, use, position));
  result.steady_until =
      std::min(result.steady_until, segment_end(*program_, program_->layers[use.layer].segments, position.segment));
  return result;
}

}  // namespace cueline::detail
