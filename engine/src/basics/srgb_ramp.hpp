#pragma once

#include <array>

#include "cueline/detail/math.hpp"

namespace cueline::detail {

/// `mix_colors` in sRGB, for a double or for Lanes. Where the colours mix straight, each alpha counts as 1.
template <class Number>
[[nodiscard]] CUELINE_ALWAYS_INLINE std::array<Number, 4> srgb_ramp(const std::array<Number, 4>& from,
                                                                    const std::array<Number, 4>& to,
                                                                    const Number& share) {
  const Number alpha = ramp_of(from[3], to[3], share);
  const auto differ = from[0] != to[0] || from[1] != to[1] || from[2] != to[2] || from[3] != to[3];
  const auto weighs = 0 < alpha && share != 0 && share != 1 && differ;
  const Number from_weight = choose(weighs, from[3], 1);
  const Number to_weight = choose(weighs, to[3], 1);
  const Number weight = choose(weighs, alpha, 1);
  return {ramp_of(from[0] * from_weight, to[0] * to_weight, share) / weight,
          ramp_of(from[1] * from_weight, to[1] * to_weight, share) / weight,
          ramp_of(from[2] * from_weight, to[2] * to_weight, share) / weight, alpha};
}

}  // namespace cueline::detail
