#pragma once

#include "cueline/script/waits.hpp"

namespace cueline::detail {

/// Game time and real time. An update sets where they are bound, and they then move there together, stopping at each
/// deadline on the way. That is what carries the rest of a frame from one await into the next.
class ScriptClocks {
 public:
  /// Both are finite and not negative.
  void begin_frame(double real_ticks, double scale);
  /// `deadline` is within the frame.
  void move_to(ScriptClock clock, Time deadline);
  void move_to_frame_end();

  [[nodiscard]] Time now(ScriptClock clock) const { return of(clock).now; }
  [[nodiscard]] Time frame_end(ScriptClock clock) const { return of(clock).end; }
  /// What the other clock shows when `clock` reaches `deadline` in this frame.
  [[nodiscard]] Time other_clock_at(ScriptClock clock, Time deadline) const;

 private:
  struct Clock {
    Time start{}, now{}, end{};
    double carry = 0;  ///< The part of a tick that rounding has left over.

    void begin_frame(double ticks);
  };

  [[nodiscard]] const Clock& of(ScriptClock clock) const { return clock == ScriptClock::game ? game_ : real_; }

  Clock game_, real_;
};

}  // namespace cueline::detail
