// Layers: finding the active clips, taking their values, and handing them to the mixer.
#include <algorithm>

#include "mix/evaluator.hpp"
#include "mix/mixer.hpp"
#include "mix/progress.hpp"

namespace cueline::detail {
namespace {

std::uint32_t segment_at(const Program& program, const LayerData& layer, Instant instant) {
  const std::span<const Time> starts = layer.segments.of(program.segment_starts);
  auto found = instant.cut == Cut::at ? std::ranges::upper_bound(starts, instant.time)
                                      : std::ranges::lower_bound(starts, instant.time);
  // The first segment of an instant has taken in the clips that end then, and none of length 0.
  if (instant.cut != Cut::before_starts || found == starts.end() || *found != instant.time) --found;
  return layer.segments.first + static_cast<std::uint32_t>(found - starts.begin());
}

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
    const Sample timing = evaluator_->timing_of(*layer_, static_cast<std::uint32_t>(clip), position_.instant);
    return evaluator_->filled(evaluator_->program().feeds[layer_->feeds + clip], timing);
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
};

}  // namespace

std::optional<Position> Evaluator::position_of(const LayerData& layer) const {
  // A game may raise the weight, so the compiler must see what the layer would need.
  if (track_weight(layer.track) == 0 && probe_ == nullptr) return std::nullopt;
  const std::optional<Instant> instant = instant_on(program_->tracks[layer.track].clock);
  if (!instant) return std::nullopt;
  const std::uint32_t segment = segment_at(*program_, layer, *instant);
  if (program_->segments[segment].beneath == 1 && program_->actives_of(segment).empty()) return std::nullopt;
  return Position{segment, *instant};
}

Sample Evaluator::timing_of(const LayerData& layer, std::uint32_t clip, Instant instant) const {
  const Clip& data = program_->clip_of(layer.track, clip);
  Sample sample = sample_timing(*program_, data, instant);
  sample.weight = weight_at(*program_, data, std::min(instant.time, data.end));
  sample.track_weight = track_weight(layer.track);
  return sample;
}

Sample Evaluator::filled(const Feed& feed, Sample sample) const {
  sample.from = load(feed.from);
  sample.to = load(feed.to);
  if (feed.source < Feed::absent) {
    const Range table = program_->sources[feed.source].table;
    if (probe_ != nullptr && table.count > 0) probe_->on_slot(table.first);
    sample.table = table.of(slots_);
  }
  return sample;
}

Value Evaluator::source_value(const LayerData& layer, const Feed& feed, Sample sample, const Value& beneath) {
  if (feed.source == Feed::ramp) {
    // An end that has no part is not read. That is what lets B set off toward A at the instant that A reaches B.
    if (sample.eased == 0) return load(feed.from);
    if (sample.eased == 1) return load(feed.to);
    return layer.blend.between(load(feed.from), load(feed.to), sample.eased);
  }
  const SourceUse& use = program_->sources[feed.source];
  sample = filled(feed, sample);
  if (use.reads.count > 0) {
    sample.reads = gather(use.reads);
    sample.beneath = beneath;
  }
  return use.source->value(sample);
}

Value Evaluator::clip_value(const LayerData& layer, std::uint32_t clip, const Sample& timing, const Value& beneath) {
  const Feed& feed = program_->feeds[layer.feeds + clip];
  const Value value = source_value(layer, feed, timing, beneath);
  const Style& style = program_->styles[program_->clip_of(layer.track, clip).style];
  if (style.mode != LoopMode::accumulate || timing.pass == 0) return value;

  const auto at_edge = [&](bool ended) {
    Sample edge = moved_to(timing, ended == timing.backward ? Time{} : timing.length, program_->eases[style.ease]);
    edge.ended = ended;
    return source_value(layer, feed, edge, beneath);
  };
  const Value first = at_edge(false);
  return carry(layer.blend, value, first, at_edge(true), static_cast<double>(timing.pass));
}

std::span<Input> Evaluator::weigh(const LayerData& layer, const Position& position) {
  std::size_t count = first_clip_input;
  for (const std::uint32_t index : program_->actives_of(position.segment)) {
    const Clip& clip = program_->clip_of(layer.track, index);
    if (position.instant.cut == Cut::before_starts && clip.start == position.instant.time) continue;
    inputs_[count].clip = index;
    inputs_[count++].weight = weight_at(*program_, clip, position.instant.time);
  }
  const std::span<Input> inputs = std::span(inputs_).first(count);
  share_out(layer.blend, program_->segments[position.segment].beneath, inputs);
  return inputs;
}

Value Evaluator::mix(const LayerData& layer, const Position& position, const Value& beneath) {
  const std::span<Input> inputs = weigh(layer, position);
  inputs[beneath_input].value = first_rest(layer, beneath);
  if (inputs[held_input].share != 0) inputs[held_input].value = load(program_->segments[position.segment].held);
  for (Input& input : inputs.subspan(first_clip_input)) {
    if (input.share == 0) continue;
    input.value = clip_value(layer, input.clip, timing_of(layer, input.clip, position.instant), beneath);
  }
  return weighted_sum(layer.blend, inputs);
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

Value Evaluator::over(const LayerData& layer, const Value& beneath) {
  if (layer.observer != none) {
    const std::optional<Value>& observed = observation(layer);
    return observed ? Value{(*observed)[layer.lane]} : beneath;
  }
  const std::optional<Position> position = position_of(layer);
  if (!position) return beneath;
  const Value inside = enter_space(layer, beneath);
  Value result = apply(layer, inside, mix(layer, *position, inside), track_weight(layer.track));
  if (layer.space != none) {
    const SpaceUse& use = program_->spaces[layer.space];
    result = result == inside ? beneath : use.space.leave(result, gather(use.reads)).value_or(beneath);
  }
  if (program_->channels[layer.channel].clamped) {
    for (double& number : result) number = std::clamp(number, 0.0, 1.0);
  }
  return result;
}

const std::optional<Value>& Evaluator::observation(const LayerData& layer) {
  if (probe_ != nullptr) probe_->on_observer(layer.observer);
  if (observation_.observer != layer.observer || observation_.stamp != stamp_) {
    observation_ = {layer.observer, stamp_, std::nullopt};
    const std::optional<Instant> instant = instant_on(program_->tracks[layer.track].clock);
    if (instant && track_weight(layer.track) != 0) {
      const ObserverUse& use = program_->observers[layer.observer];
      const Position position{segment_at(*program_, program_->layers[use.layer], *instant), *instant};
      observation_.value = use.observer->observe(ObservedLayer(*this, use, position)).value;
    }
  }
  return observation_.value;
}

}  // namespace cueline::detail
