#pragma once

#include <array>
#include <optional>
#include <type_traits>

#include "cueline/detail/inlining.hpp"
#include "cueline/values.hpp"

// Functions built from + − × ÷ and sqrt alone. The C library's differ in the last bit from one machine to the next.
namespace cueline::detail {

using Numbers = std::array<double, 4>;

/// Angles are in turns, and the results are exact at each quarter.
[[nodiscard]] double sin_turns(double turns);
[[nodiscard]] double cos_turns(double turns);
/// The bits of those two, in less time.
[[nodiscard]] std::array<double, 2> cos_and_sin_turns(double turns);
[[nodiscard]] double atan2_turns(double y, double x);
[[nodiscard]] double exp2(double x);
[[nodiscard]] double log2(double x);
[[nodiscard]] double cbrt(double x);

/// `?:`, in a form that a formula for many numbers at once can use too.
[[nodiscard]] CUELINE_ALWAYS_INLINE constexpr double choose(bool truth, double yes, double no) {
  return truth ? yes : no;
}

/// The one straight line of the engine: exact at both ends, and constant when they are equal.
template <class Number, class Share>
[[nodiscard]] CUELINE_ALWAYS_INLINE constexpr Number ramp_of(const Number& from, const Number& to, const Share& share) {
  if constexpr (std::is_same_v<Share, Number>) {
    return choose(share == 1, to, from + (to - from) * share);
  } else {
    // With one share for all the lanes, a branch is nearly free, while a choice would lengthen the chain of arithmetic.
    if (share == 1) [[unlikely]]
      return to;
    return from + (to - from) * share;
  }
}

[[nodiscard]] constexpr double ramp(double from, double to, double share) { return ramp_of(from, to, share); }

/// Quaternions are x, y, z, w.
inline constexpr Numbers no_turn{0, 0, 0, 1};
/// Leaves a quaternion that is already of unit length untouched; one of no length becomes `no_turn`.
[[nodiscard]] Numbers normalized(const Numbers& quaternion);
/// A quaternion and its negative are one turn: this is the one on the same hemisphere as `pole`.
[[nodiscard]] constexpr Numbers nearest_sign(const Numbers& q, const Numbers& pole) {
  const bool same_side = (q[0] * pole[0]) + (q[1] * pole[1]) + (q[2] * pole[2]) + (q[3] * pole[3]) >= 0;
  return same_side ? q : Numbers{0 - q[0], 0 - q[1], 0 - q[2], 0 - q[3]};
}
/// `second` about the axes that `first` has turned.
[[nodiscard]] Numbers compose(const Numbers& first, const Numbers& second);
/// The short way, with each end untouched at 0 and 1. `share` may be any number.
[[nodiscard]] Numbers slerp(const Numbers& from, const Numbers& to, double share);
/// The square of the angle between two unit quaternions, the short way. It is negative, or −0, if they are on opposite
/// hemispheres.
[[nodiscard]] float squared_arc(const Numbers& from, const Numbers& to);
[[nodiscard]] Numbers axis_angle(double x, double y, double z, double degrees);
/// Applied z, x, y.
[[nodiscard]] Numbers euler(double x_degrees, double y_degrees, double z_degrees);

/// Straight sRGB to the premultiplied form in which `space` mixes, and back. Neither clamps. With no alpha there is no
/// colour to recover, and the result is transparent black.
[[nodiscard]] Numbers encode_color(const Numbers& color, ColorSpace space);
[[nodiscard]] Numbers decode_color(const Numbers& mixed, ColorSpace space);
/// Unclamped, with each end untouched at 0 and 1. Where the result has no alpha, red, green and blue mix straight.
[[nodiscard]] Numbers mix_colors(const Numbers& from, const Numbers& to, double share, ColorSpace space);
/// The same for a share that is neither, from the ends and what they encode to.
[[nodiscard]] Numbers mix_encoded(const Numbers& from, const Numbers& to, const Numbers& encoded_from,
                                  const Numbers& encoded_to, double share, ColorSpace space);

/// One number of one key, with the time in seconds.
struct Knot {
  double time = 0;
  double value = 0;
  std::optional<double> in_slope, out_slope;
  double in_weight = 1.0 / 3, out_weight = 1.0 / 3;
};

/// The slope at `knot` that keeps the curve between its neighbours (PCHIP); 0 if one of them is null.
[[nodiscard]] double automatic_slope(const Knot* before, const Knot& knot, const Knot* after);

/// The curve a share of the way in time from `first` to `second`. Their neighbours, null at a curve's ends, set the
/// slopes that are left out.
[[nodiscard]] double between_knots(const Knot* before, const Knot& first, const Knot& second, const Knot* after,
                                   double share);

}  // namespace cueline::detail
