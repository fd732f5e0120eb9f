#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <functional>
#include <utility>

#include "cueline/detail/awaiting.hpp"
#include "cueline/ease.hpp"
#include "cueline/time.hpp"

namespace cueline {
namespace detail {

enum class ScriptClock : std::uint8_t { game, real };
enum class ScriptPhase : std::uint8_t { frame, fixed_step, frame_end };

class DelayWait : public ScriptWait {
 public:
  DelayWait(Time duration, ScriptClock clock) : duration_(duration), clock_(clock) {}
  bool begin(Strand& strand) const;

 private:
  Time duration_;
  ScriptClock clock_;
};

class PhaseWait : public ScriptWait {
 public:
  explicit PhaseWait(ScriptPhase phase) : phase_(phase) {}
  bool begin(Strand& strand) const;

 private:
  ScriptPhase phase_;
};

class FrameWait : public ScriptWait {
 public:
  bool begin(Strand& strand);
  bool wake(Strand& strand);
  [[nodiscard]] Time result() const { return woken_ - begun_; }

 private:
  Time begun_{}, woken_{};
};

/// Wakes the strand in the next update, or later in this one if its frame work is still to come.
void poll_again(Strand& strand);

template <class Condition>
class ConditionWait : public ScriptWait {
 public:
  ConditionWait(Condition condition, bool wanted) : condition_(std::move(condition)), wanted_(wanted) {}

  bool begin(Strand& strand) { return wake(strand); }
  bool wake(Strand& strand) {
    if (static_cast<bool>(condition_()) == wanted_) return true;
    poll_again(strand);
    return false;
  }

 private:
  Condition condition_;
  bool wanted_;
};

/// All of a lerp but its function.
struct LerpTiming {
  struct Step {
    double share = 0;
    bool last = false;
  };

  /// Whether the first step is due at once.
  bool begin(Strand& strand);
  [[nodiscard]] Step step(Strand& strand) const;

  Time duration{};
  Ease ease;
  bool reversed = false;
  ScriptClock clock = ScriptClock::game;
  Time start{};
};

}  // namespace detail

/// What `lerp` gives: chain its options, then await it.
template <class Function>
class [[nodiscard]] Lerp : public detail::ScriptWait {
 public:
  Lerp(Time duration, Function function) : function_(std::move(function)) { timing_.duration = duration; }

  /// Takes an Ease, the name of one, or a Curve.
  Lerp ease(Ease shape) && {
    timing_.ease = std::move(shape);
    return std::move(*this);
  }
  /// Progress runs from 1 to 0, before the ease.
  Lerp reversed(bool reverse = true) && {
    timing_.reversed = reverse;
    return std::move(*this);
  }
  /// Ignores the time scale and pause.
  Lerp unscaled() && {
    timing_.clock = detail::ScriptClock::real;
    return std::move(*this);
  }

 private:
  template <detail::Awaitable>
  friend class detail::Awaiter;

  bool begin(detail::Strand& strand) { return timing_.begin(strand) && wake(strand); }
  bool wake(detail::Strand& strand) {
    const detail::LerpTiming::Step step = timing_.step(strand);
    std::invoke(function_, step.share);
    return step.last;
  }

  detail::LerpTiming timing_;
  Function function_;
};

/// Calls `function` with the eased progress in each frame of `duration`. Unless it is cancelled, the last call has
/// exactly the final value, whatever the duration and the steps.
template <class Rep, class Period, std::invocable<double> Function>
Lerp<Function> lerp(std::chrono::duration<Rep, Period> duration, Function function) {
  return {to_time(duration), std::move(function)};
}

/// Waits for game time. What is left of the frame counts toward the next await. A duration of 0 or less does not wait.
template <class Rep, class Period>
[[nodiscard]] detail::DelayWait delay(std::chrono::duration<Rep, Period> duration) {
  return {to_time(duration), detail::ScriptClock::game};
}

/// The same in real time, which ignores the time scale and pause.
template <class Rep, class Period>
[[nodiscard]] detail::DelayWait real_delay(std::chrono::duration<Rep, Period> duration) {
  return {to_time(duration), detail::ScriptClock::real};
}

/// Waits for the next `Scheduler::update`, and gives the game time that has passed for the script.
[[nodiscard]] inline detail::FrameWait next_frame() { return {}; }

/// Waits for the next `Scheduler::fixed_update`.
[[nodiscard]] inline detail::PhaseWait next_fixed_step() { return detail::PhaseWait(detail::ScriptPhase::fixed_step); }

/// Waits for the next `Scheduler::end_frame`.
[[nodiscard]] inline detail::PhaseWait end_of_frame() { return detail::PhaseWait(detail::ScriptPhase::frame_end); }

/// These test the condition at once, and then in each update.
template <std::invocable Condition>
[[nodiscard]] detail::ConditionWait<Condition> wait_until(Condition condition) {
  return {std::move(condition), true};
}
template <std::invocable Condition>
[[nodiscard]] detail::ConditionWait<Condition> wait_while(Condition condition) {
  return {std::move(condition), false};
}

}  // namespace cueline
