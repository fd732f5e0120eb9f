#pragma once

#include <array>

#include "cueline/detail/math.hpp"

// `mix_colors` in sRGB, with no branch, for a double or for Lanes.
namespace cueline::detail {

/// Not at either end, which comes back untouched, nor where there is no `alpha` to divide by.
template <class Number>
[[nodiscard]] CUELINE_ALWAYS_INLINE auto is_weighed_by_alpha(const Number& alpha, const Number& share) {
  return 0 < alpha && share != 0 && share != 1;
}

/// What the red, green and blue of each end are multiplied by, and what the result is divided by.
template <class Number>
struct SrgbWeights {
  Number from, to, mixed;

  /// They are the alphas; or 1, where the colours mix straight.
  [[nodiscard]] CUELINE_ALWAYS_INLINE static SrgbWeights of(const std::array<Number, 4>& from,
                                                            const std::array<Number, 4>& to, const Number& share) {
    const Number alpha = ramp_of(from[3], to[3], share);
    const auto differ = from[0] != to[0] || from[1] != to[1] || from[2] != to[2] || from[3] != to[3];
    const auto weighs = is_weighed_by_alpha(alpha, share) && differ;
    return {choose(weighs, from[3], 1), choose(weighs, to[3], 1), choose(weighs, alpha, 1)};
  }

  template <class Share>
  [[nodiscard]] CUELINE_ALWAYS_INLINE Number ramp(const Number& first, const Number& last, const Share& share) const {
    return ramp_of(first * from, last * to, share) / mixed;
  }
};

template <class Number>
[[nodiscard]] CUELINE_ALWAYS_INLINE std::array<Number, 4> srgb_ramp(const std::array<Number, 4>& from,
                                                                    const std::array<Number, 4>& to,
                                                                    const Number& share) {
  const auto weights = SrgbWeights<Number>::of(from, to, share);
  return {weights.ramp(from[0], to[0], share), weights.ramp(from[1], to[1], share), weights.ramp(from[2], to[2], share),
          ramp_of(from[3], to[3], share)};
}

}  // namespace cueline::detail
