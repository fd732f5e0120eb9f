#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <utility>

#include "cueline/script/coroutine.hpp"
#include "cueline/script/waits.hpp"
#include "cueline/time.hpp"

namespace cueline {

namespace detail {
class Dispatcher;
class ScriptEndWait;
struct ScriptRun;
}  // namespace detail

/// `failed` means that an exception escaped.
enum class ScriptState : std::uint8_t { running, finished, cancelled, failed };

/// Refers to a started script. Dropping it leaves the script running, and it may outlive the script and the scheduler.
class ScriptHandle {
 public:
  /// Refers to nothing, and counts as finished.
  ScriptHandle() = default;

  /// Ends the script and all that it awaits, and destroys their locals, the innermost first. From inside the script
  /// itself, that happens at its next `co_await`.
  void cancel() const;
  [[nodiscard]] ScriptState state() const;
  [[nodiscard]] bool running() const { return state() == ScriptState::running; }

 private:
  friend class Scheduler;
  friend class detail::ScriptEndWait;
  explicit ScriptHandle(std::shared_ptr<detail::ScriptRun> run) : run_(std::move(run)) {}

  std::shared_ptr<detail::ScriptRun> run_;
};

/// Cancels its script when it is destroyed or assigned to. Keep it in the object that the script animates.
class ScopedScript : public ScriptHandle {
 public:
  ScopedScript() = default;
  ScopedScript(ScriptHandle handle) : ScriptHandle(std::move(handle)) {}
  ScopedScript(ScopedScript&& other) noexcept = default;
  ScopedScript& operator=(ScopedScript&& other) noexcept;
  ~ScopedScript() { cancel(); }
};

/// Owns scripts and runs them, one at a time, when the game steps it. It has two clocks: real time, which is the sum of
/// the steps, and game time, which obeys the time scale and pause. It belongs to one thread at a time, and cancels its
/// scripts when it is destroyed. One that has been moved from may only be assigned to or destroyed.
///
/// An exception that escapes from a script ends that script alone, and is thrown from the call that ran it once the
/// other scripts have had their turn. A script may call anything here, but the three stepping calls then do nothing.
class Scheduler {
 public:
  Scheduler();
  Scheduler(Scheduler&& other) noexcept = default;
  Scheduler& operator=(Scheduler&& other) noexcept;
  ~Scheduler();

  /// Runs the script up to its first wait: at once or, if a script is calling, as soon as that one waits.
  ScriptHandle start(Script script) {
    Outcome outcome = launch(std::move(script));
    rethrow(outcome.error);
    return std::move(outcome.handle);
  }

  /// One frame. Call it after advancing the players that scripts await. A step that is negative or not finite counts as
  /// 0, and one of more than 1,000 hours as that. The part of a tick that is rounded off is carried.
  template <class Rep, class Period>
  void update(std::chrono::duration<Rep, Period> step) {
    constexpr std::chrono::duration<double, Time::period> unit = std::chrono::duration<double, Period>(1);
    rethrow(run_frame(static_cast<double>(step.count()), unit.count()));
  }
  /// Resumes the scripts that await `next_fixed_step`. It moves neither clock.
  void fixed_update() { rethrow(run_phase(detail::ScriptPhase::fixed_step)); }
  /// Resumes the scripts that await `end_of_frame`.
  void end_frame() { rethrow(run_phase(detail::ScriptPhase::frame_end)); }

  /// How fast game time runs, from the next update on. A scale that is negative or not finite is ignored.
  void set_time_scale(double scale);
  /// Stops game time and keeps the scale. Frames go on, and so does whatever awaits real time.
  void pause();
  void resume();
  void cancel_all();

  [[nodiscard]] double time_scale() const;
  [[nodiscard]] bool paused() const;
  /// Inside a script, these give the instant at which its wait ended, which may be partway through the frame.
  [[nodiscard]] Time time() const;
  [[nodiscard]] Time real_time() const;
  /// How many started scripts have not ended.
  [[nodiscard]] std::size_t size() const;

 private:
  struct Outcome {
    ScriptHandle handle;
    std::exception_ptr error;
  };

  // Inline, so that an exception starts in the game's code and passes through none of the library's.
  static void rethrow(const std::exception_ptr& error) {
    if (error) std::rethrow_exception(error);
  }
  Outcome launch(Script script);
  std::exception_ptr run_frame(double count, double ticks_each);
  std::exception_ptr run_phase(detail::ScriptPhase phase);

  std::shared_ptr<detail::Dispatcher> dispatcher_;
};

namespace detail {

class ScriptEndWait : public ScriptWait {
 public:
  explicit ScriptEndWait(ScriptHandle script) : script_(std::move(script)) {}
  bool begin(Strand& strand);
  bool wake(Strand& strand);
  [[nodiscard]] ScriptState result() const { return script_.state(); }

 private:
  ScriptHandle script_;
};

}  // namespace detail

/// Waits for a script that was started apart from this one, and gives how it ended.
[[nodiscard]] inline detail::ScriptEndWait end_of(const ScriptHandle& script) { return detail::ScriptEndWait(script); }

}  // namespace cueline
