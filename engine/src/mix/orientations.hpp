#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "mix/blend.hpp"
#include "program/program.hpp"

// The rules for a blend of orientations, in the continuous form that evaluator_orientations.cpp describes.
namespace cueline::detail {

/// A bit for each input of a mix of orientations, by its place.
using Negated = std::uint64_t;
void negate(std::span<Input> inputs, Negated negated);
/// Whether a segment of orientations keeps the way round that its slot gives.
[[nodiscard]] bool keeps_hemispheres(const Program& program, const LayerData& layer, std::uint32_t segment);

[[nodiscard]] inline bool has_share(const Input& input) { return input.share != 0; }

[[nodiscard]] inline bool is_opposite(const Value& quaternion, const Value& pole) {
  return nearest_sign(quaternion, pole) != quaternion;
}

/// The mix of inputs that are in their continuous form.
[[nodiscard]] inline Value continuous_sum(bool keeps_hemispheres, std::span<const Input> inputs) {
  return keeps_hemispheres ? signed_sum(inputs) : weighted_sum({Blend::quaternion}, inputs);
}

/// The mix of a layer that has `hemispheres`. If it needs to, it calls `continuous_mix`, which puts `inputs` into their
/// continuous form and gives their sum.
template <class ContinuousMix>
[[nodiscard]] Value sum_orientations(bool keeps_hemispheres, std::span<const Input> inputs,
                                     ContinuousMix continuous_mix) {
  if (!keeps_hemispheres || std::ranges::count_if(inputs, has_share) < 2)
    return weighted_sum({Blend::quaternion}, inputs);
  // Like every other sum of orientations, it takes the sign of its first input.
  const Input& first = *std::ranges::find_if(inputs, has_share);
  const Value written = first.value;
  const Value sum = continuous_mix();
  return is_opposite(first.value, written) ? negative_of(sum) : sum;
}

}  // namespace cueline::detail
