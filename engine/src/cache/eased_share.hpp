#pragma once

#include <array>
#include <cstddef>

#include "cache/ticks.hpp"
#include "cueline/detail/polynomial.hpp"
#include "mix/blend.hpp"

namespace cueline::detail {

inline constexpr Polynomial no_ease({1}, 2);

/// A share that goes from 0 to 1 by a polynomial ease.
struct EasedShare {
  Ticks origin = 0, length = ticks_in(forever);
  const Polynomial* ease = &no_ease;

  [[nodiscard]] double at(Ticks time) const { return (*ease)((time - origin) / length); }
};

/// Four take hardly longer than one, since each step of one waits for the step before.
template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE std::array<double, 4> shares_at(const std::array<const EasedShare*, 4>& shares,
                                                                    Ticks time) {
  using All = FourIn<Pack>;
  const auto each = [&](auto part) CUELINE_ALWAYS_INLINE_LAMBDA {
    return All::of([&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { return part(*shares[i]); });
  };
  const All progress = (time - each([](const EasedShare& share) { return share.origin; })) /
                       each([](const EasedShare& share) { return share.length; });
  const All pivot = each([](const EasedShare& share) { return share.ease->pivot; });
  const auto coefficient = [&](std::size_t k) CUELINE_ALWAYS_INLINE_LAMBDA {
    return each([k](const EasedShare& share) { return share.ease->coefficients[k]; });
  };
  return value_of(Polynomial::value(coefficient, choose(pivot <= progress, All(1), 0), progress));
}

}  // namespace cueline::detail
