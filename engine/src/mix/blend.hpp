#pragma once

#include <cstdint>
#include <span>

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

[[nodiscard]] Value weighted_sum(Blend blend, std::span<const Input> inputs);

/// What adds nothing.
[[nodiscard]] Value zero_of(Blend blend);

/// `value + times * step`.
[[nodiscard]] Value add_scaled(Blend blend, const Value& value, const Value& step, double times);

/// `value`, moved on by `times` the way from `first` to `last`.
[[nodiscard]] Value carry(Blend blend, const Value& value, const Value& first, const Value& last, double times);

}  // namespace cueline::detail
