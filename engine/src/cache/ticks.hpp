#pragma once

#include <cstdint>

#include "cueline/time.hpp"

namespace cueline::detail {

/// A cache counts time in doubles, since vector instructions cannot turn whole numbers into them.
using Ticks = double;

/// They hold every tick below this: about 147 days.
inline constexpr Time exact_as_ticks{std::int64_t{1} << 53U};

[[nodiscard]] constexpr Ticks ticks_in(Time time) { return static_cast<Ticks>(time.count()); }
[[nodiscard]] constexpr Time time_of(Ticks ticks) { return Time{static_cast<std::int64_t>(ticks)}; }

}  // namespace cueline::detail
