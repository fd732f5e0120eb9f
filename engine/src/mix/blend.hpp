#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "basics/lanes.hpp"
#include "basics/srgb_ramp.hpp"
#include "cueline/detail/math.hpp"
#include "cueline/source.hpp"

// The arithmetic of each Blend. An operand that is alone, or has all of the share, comes back untouched.
namespace cueline::detail {

/// A Value, as it is held for arithmetic.
using Four = Lanes<NarrowPack, 4>;

[[nodiscard]] CUELINE_ALWAYS_INLINE Value value_of(const Four& numbers) {
  Value value;
  numbers.store(value.data());
  return value;
}

/// One term of a mix.
struct Input {
  std::uint32_t clip = 0;
  double weight = 0;  ///< As its envelope gives it.
  double share = 0;   ///< Its part in the result. The shares of a mix add up to 1.
  Value value{};      ///< Not looked at if the share is 0.
};

[[nodiscard]] constexpr bool picks(Blend blend) {
  return blend.rule == Blend::pick || blend.rule == Blend::pick_active;
}

[[nodiscard]] constexpr bool is_srgb(Blend blend) {
  return blend.rule == Blend::color && blend.space == ColorSpace::srgb;
}

/// `Blend::between`, with the usual cases where the compiler can see them.
[[nodiscard]] CUELINE_ALWAYS_INLINE Four four_between(Blend blend, const Value& from, const Value& to, double share) {
  if (blend.rule == Blend::linear) {
    return ramp_of<Four>(Four::load(from.data()), Four::load(to.data()), share);
  }
  const Value value = is_srgb(blend) ? srgb_ramp(from, to, share) : blend.between(from, to, share);
  return Four::of([&](std::size_t i) { return value[i]; });
}

[[nodiscard]] CUELINE_ALWAYS_INLINE Value between(Blend blend, const Value& from, const Value& to, double share) {
  return value_of(four_between(blend, from, to, share));
}

[[nodiscard]] inline Value clamped(Value value) {
  for (double& number : value) number = std::clamp(number, 0.0, 1.0);
  return value;
}

[[nodiscard]] Value weighted_sum(Blend blend, std::span<const Input> inputs);

/// What adds nothing.
[[nodiscard]] Value zero_of(Blend blend);

/// `value + times * step`.
[[nodiscard]] Value add_scaled(Blend blend, const Value& value, const Value& step, double times);

/// `value`, moved on by `times` the way from `first` to `last`.
[[nodiscard]] Value carry(Blend blend, const Value& value, const Value& first, const Value& last, double times);

}  // namespace cueline::detail
