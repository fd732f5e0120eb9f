#pragma once

#include <cstddef>
#include <limits>

#include "cache/columns.hpp"
#include "cache/ticks.hpp"

namespace cueline::detail {

/// From `begin` until just before `end`.
struct Stretch {
  static constexpr Ticks never = std::numeric_limits<Ticks>::infinity();

  Ticks begin = never, end = never;

  [[nodiscard]] bool holds(Ticks time) const { return time >= begin && time < end; }
};

/// The stretch through which each lane's plan holds. A lane that is not in use needs no plan.
struct alignas(cache_line) StretchBlock {
  Column<Ticks> begin = filled(-Stretch::never), end = filled(Stretch::never);

  CUELINE_ALWAYS_INLINE void set(std::size_t lane, Time first, Time after) {
    begin[lane] = ticks_in(first);
    end[lane] = ticks_in(after);
  }

  /// The lanes whose plans hold at the time.
  template <class Pack>
  [[nodiscard]] CUELINE_ALWAYS_INLINE LaneSet holding(Ticks time) const {
    static constexpr Column<double> bits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const Block<Pack> held = choose(load<Pack>(begin) <= time && time < load<Pack>(end), load<Pack>(bits), 0);
    return static_cast<LaneSet>(held.reduce([](auto a, auto b) CUELINE_ALWAYS_INLINE_LAMBDA { return a + b; }));
  }

  /// The stretch in which all of them hold.
  template <class Pack>
  [[nodiscard]] CUELINE_ALWAYS_INLINE Stretch common() const {
    return {load<Pack>(begin).reduce([](auto a, auto b) CUELINE_ALWAYS_INLINE_LAMBDA { return greater_of(a, b); }),
            load<Pack>(end).reduce([](auto a, auto b) CUELINE_ALWAYS_INLINE_LAMBDA { return lesser_of(a, b); })};
  }
};

}  // namespace cueline::detail
