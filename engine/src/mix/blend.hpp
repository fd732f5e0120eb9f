#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "cueline/detail/math.hpp"
#include "cueline/source.hpp"

// The arithmetic of each Blend. An operand that is alone, or has all of the share, comes back untouched.
namespace cueline::detail {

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

/// `Blend::between`, with the usual case where the compiler can see it.
[[nodiscard]] inline Value between(Blend blend, const Value& from, const Value& to, double share) {
  if (blend.rule != Blend::linear) return blend.between(from, to, share);
  return {ramp(from[0], to[0], share), ramp(from[1], to[1], share), ramp(from[2], to[2], share),
          ramp(from[3], to[3], share)};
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
