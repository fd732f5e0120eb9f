#pragma once

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "script/clocks.hpp"
#include "script/strand.hpp"

namespace cueline::detail {

class PlayerWatch;

/// The working part of a Scheduler: it owns the strands, and is the only caller of any script. It runs one strand at a
/// time from a loop, and never inside another.
class Dispatcher : public std::enable_shared_from_this<Dispatcher> {
 public:
  // What the Scheduler asks for.
  std::shared_ptr<ScriptRun> start(Script script);
  void update(double real_ticks);
  void run_phase(ScriptPhase phase);
  void cancel(ScriptRun& run);
  void cancel_all();
  /// Cancels every script, and any that is started later.
  void close();
  /// The oldest exception that has ended a script, unless a script is asking.
  std::exception_ptr take_error();
  [[nodiscard]] std::size_t size() const { return running_count_; }

  // What a wait asks for.
  [[nodiscard]] Time now(ScriptClock clock) const { return clocks_.now(clock); }
  /// Whether the clocks are stopped at a deadline, with the frame's own work still to come.
  [[nodiscard]] bool is_mid_frame() const { return mid_frame_; }
  void wake_after(Strand& strand, ScriptClock clock, Time duration);
  void wake_at_next(Strand& strand, ScriptPhase phase);
  /// In this frame if its work is still to come, and else in the next.
  void wake_for_frame_work(Strand& strand);
  /// Events from outside are numbered as they happen, and served in that order at the end of an update.
  std::int64_t next_event_number() { return ++event_count_; }
  void wake_for_event(Strand& strand, std::int64_t number) { strand.turn.join(events_, number); }
  /// Starts the scripts as children, and wakes the strand when `needed` of them have ended.
  void fork(Strand& strand, std::vector<Script> scripts, std::size_t needed);

  double time_scale = 1;
  bool paused = false;

  /// While the scripts that a signal woke are running: what its player fired after it, from `next` on.
  struct Backlog {
    std::shared_ptr<PlayerWatch> watch;
    std::size_t next = 0;
  } backlog;

 private:
  struct Phase {
    StrandQueue queue;
    std::int64_t count = 0;
  };

  Phase& phase_of(ScriptPhase phase) { return phases_[static_cast<std::size_t>(phase)]; }
  StrandQueue& timers_of(ScriptClock clock) { return timers_[static_cast<std::size_t>(clock)]; }
  Strand& add_strand(Script script, std::shared_ptr<ScriptRun> run, Strand* parent);

  [[nodiscard]] std::optional<ScriptClock> clock_of_next_deadline();
  void serve_deadlines();
  void serve_due(StrandQueue& queue, std::int64_t due);
  void serve(Strand& strand);
  void serve_ready();
  void take_turn(Strand& strand);
  void finish(Strand& strand, std::exception_ptr error);
  void set_ended(ScriptRun& run, ScriptState state);
  void tear_down(ScriptRun& run);
  void destroy_children(Strand& strand);
  void destroy(Strand& strand);

  ScriptClocks clocks_;
  std::array<StrandQueue, 2> timers_;
  std::array<Phase, 3> phases_;
  StrandQueue events_;
  StrandQueue ready_;  ///< To run before the clocks move again.
  std::map<std::uint64_t, std::unique_ptr<Strand>> strands_;
  std::deque<std::exception_ptr> errors_;
  ScriptRun* current_ = nullptr;  ///< Its code is on the stack, so it cannot be torn down yet.
  std::uint64_t strand_count_ = 0;
  std::int64_t event_count_ = 0;
  std::size_t running_count_ = 0;
  bool busy_ = false;
  bool mid_frame_ = false;
  bool closed_ = false;
};

}  // namespace cueline::detail
