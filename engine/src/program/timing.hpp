#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "cueline/time.hpp"
#include "program/range.hpp"

namespace cueline::detail {

/// No playhead goes further (about 90 years), so two times can be added without overflow.
inline constexpr Time horizon{2'000'000'000'000'000'000};

/// Where a clip that is left out stands: later than any playhead can go.
inline constexpr Time never = horizon + (horizon / 4);

/// A shorter loop would let one step cross an unreasonable number of seams.
inline constexpr Time shortest_loop = std::chrono::milliseconds(1);

/// Which side of an instant is meant.
enum class Side : std::uint8_t {
  at,             ///< What a player shows.
  before_starts,  ///< Without the clips that start then.
  ending,         ///< What the values near as they come up to it.
};

struct SidedTime {
  Time time{};
  Side side = Side::at;
  bool halted = false;  ///< Its clock has stopped there, since a nested timeline or the clip that plays it is over.
};

/// Passes laid end to end from `start`, cut off at `end`.
struct Loop {
  Time start{}, end{};
  Time pass{};
  Time delay{};
  std::int64_t passes = 1;
  LoopMode mode = LoopMode::restart;

  [[nodiscard]] bool returns(std::int64_t index) const { return mode == LoopMode::ping_pong && index % 2 != 0; }
};

struct Phase {
  std::int64_t pass = 0;
  Time elapsed{};  ///< Counts down on a ping-pong's return.
  Time idle{};
  bool backward = false;
  bool ended = false;
};

/// Where a loop is at an instant that is not before its start.
[[nodiscard]] inline Phase phase_at(const Loop& loop, SidedTime instant) {
  const bool closing = instant.time >= loop.end || instant.side == Side::ending;
  const Time clamped = std::min(instant.time, loop.end);
  Time in_pass = clamped - loop.start;
  Phase phase;
  if (loop.passes > 1) {
    const Time period = loop.pass + loop.delay;
    // At a seam, what is ending still belongs to the earlier pass.
    const Time counted = closing && in_pass > Time{} ? in_pass - Time{1} : in_pass;
    phase.pass = std::min(counted / period, loop.passes - 1);
    in_pass -= phase.pass * period;
  }
  const Time run = std::min(in_pass, loop.pass);
  phase.idle = (in_pass - run) + (instant.time - clamped);
  phase.ended = closing || in_pass >= loop.pass;
  phase.backward = loop.returns(phase.pass);
  phase.elapsed = phase.backward ? loop.pass - run : run;
  return phase;
}

/// A speed as a fraction, so that times map between clocks with no drift.
class Speed {
 public:
  Speed() = default;
  explicit Speed(double speed);

  /// How far the inner clock runs in `outer`, rounded down.
  [[nodiscard]] Time inward(Time outer) const;
  /// The least outer time in which the inner clock runs `inner`.
  [[nodiscard]] Time outward(Time inner) const;
  [[nodiscard]] double value() const { return static_cast<double>(inner_) / static_cast<double>(outer_); }

 private:
  std::int64_t inner_ = 1;
  std::int64_t outer_ = 1;
};

/// The time of a nested timeline as a function of its parent's. Clock 0 is the playhead.
struct Clock {
  std::uint32_t parent = none;
  std::uint32_t depth = 0;
  Loop loop;  ///< In the parent's time.
  Speed speed;
  Time offset{};          ///< Its own time as a pass starts.
  Time limit = forever;   ///< Its own time goes no further.
  bool releases = false;  ///< After its end it lets go, rather than stay at its last instant.
  bool recurs = false;    ///< It, or a clock above it, has more than one pass.

  [[nodiscard]] Time local_time(Time elapsed) const;
  [[nodiscard]] bool has_started(SidedTime outer) const {
    return outer.time > loop.start || (outer.time == loop.start && outer.side == Side::at);
  }
  /// Nothing while it has no effect.
  [[nodiscard]] std::optional<SidedTime> inward(SidedTime outer) const;
  /// The parent's time in the first pass, never before the start.
  [[nodiscard]] Time outward(Time local) const;
};

}  // namespace cueline::detail
