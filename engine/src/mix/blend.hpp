#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "basics/lanes.hpp"
#include "basics/srgb_ramp.hpp"
#include "cueline/detail/math.hpp"
#include "cueline/property.hpp"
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

[[nodiscard]] constexpr bool is_srgb(Blend blend) {
  return blend.rule == Blend::color && blend.space == ColorSpace::srgb;
}

/// For two sRGB colours that differ.
template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE FourIn<Pack> between_colors(const Value& from, const Value& to, double share) {
  using All = FourIn<Pack>;
  const All first = All::load(from.data());
  const All last = All::load(to.data());
  const double alpha = ramp_of(from[3], to[3], share);
  if (!is_weighed_by_alpha(alpha, share)) [[unlikely]]
    return ramp_of<All>(first, last, share);
  return choose(All::ones_in(0b111) == 1, SrgbWeights<All>{from[3], to[3], alpha}.ramp(first, last, share), alpha);
}

/// `Blend::between`, with the usual cases where the compiler can see them.
template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE FourIn<Pack> four_between(Blend blend, const Value& from, const Value& to,
                                                              double share) {
  using All = FourIn<Pack>;
  if (blend.rule == Blend::linear || (is_srgb(blend) && from == to))
    return ramp_of<All>(All::load(from.data()), All::load(to.data()), share);
  return is_srgb(blend) ? between_colors<Pack>(from, to, share) : All::load(blend.between(from, to, share).data());
}

[[nodiscard]] CUELINE_ALWAYS_INLINE Value between(Blend blend, const Value& from, const Value& to, double share) {
  return value_of(four_between<NarrowPack>(blend, from, to, share));
}

template <class All>
[[nodiscard]] CUELINE_ALWAYS_INLINE All four_clamped(const All& numbers) {
  return choose(numbers < 0, 0, choose(1 < numbers, 1, numbers));
}

[[nodiscard]] CUELINE_ALWAYS_INLINE Value clamped(const Value& value) {
  return value_of(four_clamped(Four::load(value.data())));
}

/// The sum of a linear blend. It counts from its first input, so numbers that are alike come back untouched.
template <class All>
struct StraightSum {
  All first, sum;
  typename All::Truths has_begun;  ///< An input has had a share.

  /// In place of default values, which would make a constructor that is not inlined.
  [[nodiscard]] CUELINE_ALWAYS_INLINE static StraightSum of_nothing() { return {All(0), All(0), {}}; }

  /// With no branch, since which inputs have a share cannot be predicted. One that has none must still be finite.
  CUELINE_ALWAYS_INLINE void add(const All& share, const All& value) {
    sum = choose(has_begun, sum + (share * (value - first)), value);
    first = choose(has_begun, first, value);
    has_begun = has_begun || share != 0;
  }
};

[[nodiscard]] Value weighted_sum(Blend blend, std::span<const Input> inputs);

/// The sum of orientations that each keep the sign that they have.
[[nodiscard]] Value signed_sum(std::span<const Input> inputs);

/// The same orientation, on the other hemisphere.
[[nodiscard]] constexpr Value negative_of(const Value& quaternion) {
  return {0 - quaternion[0], 0 - quaternion[1], 0 - quaternion[2], 0 - quaternion[3]};
}

/// The turn, about the parent's axes, that takes the orientation `first` to `last`.
[[nodiscard]] inline Value turn_between(const Value& first, const Value& last) {
  return compose(last, {-first[0], -first[1], -first[2], first[3]});
}

/// What adds nothing.
[[nodiscard]] Value zero_of(Blend blend);

/// `value + times * step`.
[[nodiscard]] Value add_scaled(Blend blend, const Value& value, const Value& step, double times);

/// `times` the way from `first` to `last`, for `carry_on`.
[[nodiscard]] Value carried(Blend blend, const Value& first, const Value& last, double times);
[[nodiscard]] Value carry_on(Blend blend, const Value& value, const Value& way);

template <class All>
[[nodiscard]] CUELINE_ALWAYS_INLINE All straight_carry_on(const All& value, const Value& way) {
  return value + All::load(way.data());
}

}  // namespace cueline::detail
