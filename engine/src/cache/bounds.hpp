#pragma once

#include <array>
#include <limits>

#include "basics/lanes.hpp"

namespace cueline::detail {

/// The mixer's last steps, for a number that is not NaN: a channel's own clamp, and then `representable`.
struct Bounds {
  double low, high;

  [[nodiscard]] static const Bounds& of(bool clamped) {
    constexpr double largest = std::numeric_limits<float>::max();
    static constexpr std::array<Bounds, 2> both{{{-largest, largest}, {0, 1}}};
    return both[clamped ? 1 : 0];
  }

  template <class Number>
  [[nodiscard]] CUELINE_ALWAYS_INLINE Number clamp(const Number& number) const {
    return clamp_to(number, low, high) + 0.0;
  }
};

}  // namespace cueline::detail
