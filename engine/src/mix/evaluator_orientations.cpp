// Blending orientations. A quaternion and its negative are one orientation, but they give different sums: one goes the
// short way round and the other the long way. To take the short way at each instant would jump whenever two inputs come
// to be 180° apart. So a blend takes the short way as it begins, and keeps to it.
//
// For that, every value has a continuous form, which is the value or its negative, and changes sign nowhere while the
// orientation itself changes smoothly. A slot for each segment says which inputs are negated. It is worked out from the
// slot before, once for each play, so the result still depends on the time alone.
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "mix/evaluator.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {
namespace {

/// A slot is a double, and has a bit for each input.
constexpr std::size_t most_orientations = std::numeric_limits<double>::digits;

constexpr std::uint64_t bit_of_input(std::size_t place) {
  return place < most_orientations ? std::uint64_t{1} << place : 0;
}

/// Whether neither the layer's result nor its sign depends on what is beneath it now.
bool stands_alone(Evaluator& evaluator, const LayerData& layer) {
  const std::optional<Position> position = evaluator.position_of(layer);
  return position && position->instant.side != Side::before_starts && layer.mix == Mix::replace &&
         evaluator.track_weight(layer.track) == 1 && !has_share(evaluator.weigh(layer, *position)[beneath_input]);
}

/// The place that an input of segment `later` had in segment `earlier`, if it was there.
std::optional<std::size_t> earlier_place(const Program& program, std::uint32_t earlier, std::uint32_t later,
                                         std::size_t place) {
  if (place == beneath_input) return place;
  if (place == held_input)
    return program.segments[earlier].held == program.segments[later].held ? std::optional(place) : std::nullopt;
  const std::span<const std::uint32_t> clips = program.actives_of(earlier);
  const auto found = std::ranges::find(clips, program.actives_of(later)[place - first_clip_input]);
  if (found == clips.end()) return std::nullopt;
  return first_clip_input + static_cast<std::size_t>(found - clips.begin());
}

}  // namespace

/// At constant weights the short way is taken afresh. Else two inputs that agree might be left a whole turn apart for
/// good, and mix to a third orientation.
bool keeps_hemispheres(const Program& program, const LayerData& layer, std::uint32_t segment) {
  return program.segments[segment].count + first_clip_input <= most_orientations &&
         is_blending(program, layer, segment);
}

void negate(std::span<Input> inputs, Negated negated) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if ((negated & bit_of_input(i)) != 0) inputs[i].value = negative_of(inputs[i].value);
  }
}

Negated Evaluator::hemispheres_in(const LayerData& layer, std::uint32_t segment) const {
  if (segment == layer.segments.first) return 0;
  return static_cast<Negated>(load(Ref::at(Ref::slots, layer.hemispheres + (segment - layer.segments.first - 1)))[0]);
}

/// Those with no share have their values too, since they may gain one later in the segment.
std::span<Input> Evaluator::continuous_inputs(const LayerData& layer, const Position& position, const Value& beneath,
                                              Negated negated) {
  const std::span<Input> inputs = weigh(layer, position);
  const Segment& segment = program_->segments[position.segment];
  inputs[beneath_input].value = first_rest(layer, beneath);
  inputs[held_input].value = segment.rest == Segment::all_beneath ? Value{} : load(segment.held);
  for (Input& input : inputs.subspan(first_clip_input)) input.value = continuous_value(layer, input, position.instant);
  negate(inputs, negated);
  return inputs;
}

/// It leaves the inputs in `inputs_`.
Value Evaluator::continuous_mix(const LayerData& layer, const Position& position, const Value& beneath) {
  // The segment's slot needs the clips that start with it, and those need this mix to start from.
  const bool is_before_slot = position.instant.side == Side::before_starts &&
                              position.instant.time == program_->segment_starts[position.segment];
  const Negated negated =
      is_before_slot ? choose_hemispheres(layer, position, beneath) : hemispheres_in(layer, position.segment);
  return continuous_sum(keeps_hemispheres(*program_, layer, position.segment),
                        continuous_inputs(layer, position, beneath, negated));
}

Value Evaluator::continuous_beneath(const LayerData& layer) {
  Value value = bases_[layer.channel];
  std::span<const std::uint32_t> stack = program_->channels[layer.channel].layers.of(program_->stacks);
  stack = {stack.begin(),
           std::ranges::lower_bound(stack, static_cast<std::uint32_t>(&layer - program_->layers.data()))};
  std::size_t hidden = stack.empty() ? 0 : stack.size() - 1;
  while (hidden > 0 && !stands_alone(*this, program_->layers[stack[hidden]])) --hidden;
  // A game may mute the layer that hides the others, so a probe must see those that are not settled.
  if (probe_ != nullptr) hidden = std::min<std::size_t>(hidden, probe_->settled_layers(layer.channel));
  for (const std::uint32_t index : stack.subspan(hidden)) {
    const LayerData& lower = program_->layers[index];
    if (probe_ != nullptr) probe_->on_layer();
    // A layer with no clip to show counts too: it may have handed back to what is beneath after a whole turn.
    const std::optional<SidedTime> instant = instant_on(program_->tracks[lower.track].clock);
    const double weight = track_weight(lower.track);
    if (!instant || (weight == 0 && probe_ == nullptr)) continue;
    value =
        apply(lower, value, continuous_mix(lower, {segment_for(*program_, lower, *instant), *instant}, value), weight);
  }
  return value;
}

Negated Evaluator::hemispheres_at_start(const LayerData& layer, std::uint32_t segment) {
  const SidedTime start{program_->segment_starts[segment]};
  go_to(Moment{program_->tracks[layer.track].clock, start});
  return choose_hemispheres(layer, {segment, start}, continuous_beneath(layer));
}

/// An input that is in the midst of a blend keeps its sign. The others take the short way to those, or else to the
/// first input that has a share, which goes on from where the layer was.
Negated Evaluator::choose_hemispheres(const LayerData& layer, const Position& start, const Value& beneath) {
  const SidedTime ending{start.instant.time, Side::ending};
  const std::uint32_t earlier = segment_for(*program_, layer, ending);
  const Negated earlier_negated = hemispheres_in(layer, earlier);
  std::span<Input> inputs = continuous_inputs(layer, {earlier, ending}, beneath, earlier_negated);
  const bool was_blending = keeps_hemispheres(*program_, layer, earlier);
  const Value until_now = continuous_sum(was_blending, inputs);
  Negated blended = 0;
  if (was_blending) {
    constexpr double rounding = 1e-12;
    for (std::size_t i = 0; i < inputs.size(); ++i)
      blended |= std::abs(inputs[i].share) > rounding ? bit_of_input(i) : 0;
  }

  inputs = continuous_inputs(layer, start, beneath, 0);
  Negated kept = 0;
  Negated negated = 0;
  Value pole{};
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::optional<std::size_t> place = earlier_place(*program_, earlier, start.segment, i);
    if (!place || (blended & bit_of_input(*place)) == 0) continue;
    const bool is_negated = (earlier_negated & bit_of_input(*place)) != 0;
    kept |= bit_of_input(i);
    negated |= is_negated ? bit_of_input(i) : 0;
    pole = add_scaled({Blend::linear}, pole, inputs[i].value, is_negated ? -inputs[i].share : inputs[i].share);
  }
  if (pole == Value{}) pole = nearest_sign(std::ranges::find_if(inputs, has_share)->value, until_now);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (is_opposite(inputs[i].value, pole)) negated |= bit_of_input(i) & ~kept;
  }
  return negated;
}

}  // namespace cueline::detail
