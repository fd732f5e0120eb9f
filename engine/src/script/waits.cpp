#include "cueline/script/waits.hpp"

#include <algorithm>

#include "script/dispatcher.hpp"

namespace cueline::detail {

bool DelayWait::begin(Strand& strand) const {
  if (duration_ <= Time{}) return true;
  strand.dispatcher.wake_after(strand, clock_, duration_);
  return false;
}

bool PhaseWait::begin(Strand& strand) const {
  strand.dispatcher.wake_at_next(strand, phase_);
  return false;
}

bool FrameWait::begin(Strand& strand) {
  begun_ = strand.dispatcher.now(ScriptClock::game);
  strand.dispatcher.wake_at_next(strand, ScriptPhase::frame);
  return false;
}

bool FrameWait::wake(Strand& strand) {
  woken_ = strand.dispatcher.now(ScriptClock::game);
  return true;
}

void poll_again(Strand& strand) { strand.dispatcher.wake_for_frame_work(strand); }

bool LerpTiming::begin(Strand& strand) {
  start = strand.dispatcher.now(clock);
  if (duration <= Time{}) return true;
  strand.dispatcher.wake_after(strand, clock, duration);
  if (!strand.dispatcher.is_mid_frame()) return true;
  poll_again(strand);  // Its first step comes later in this frame, with the time that is left over.
  return false;
}

LerpTiming::Step LerpTiming::step(Strand& strand) const {
  const Time elapsed = std::max(strand.dispatcher.now(clock) - start, Time{});
  const bool last = elapsed >= duration;
  const double progress = last ? 1 : static_cast<double>(elapsed.count()) / static_cast<double>(duration.count());
  if (!last) strand.dispatcher.wake_at_next(strand, ScriptPhase::frame);
  return {ease(reversed ? 1 - progress : progress), last};
}

bool CallWait::begin(Strand& strand) {
  strand.push(std::move(script_));
  return true;
}

bool AllWait::begin(Strand& strand) {
  const std::size_t count = scripts_.size();
  strand.dispatcher.fork(strand, std::move(scripts_), count);
  return count == 0;
}

bool AnyWait::begin(Strand& strand) {
  if (scripts_.empty()) return true;
  strand.dispatcher.fork(strand, std::move(scripts_), 1);
  return false;
}

bool AnyWait::wake(Strand& strand) {
  winner_ = strand.last_child_ended;
  return true;
}

bool ScriptEndWait::begin(Strand& strand) { return wake(strand); }

bool ScriptEndWait::wake(Strand& strand) {
  if (!script_.running()) return true;
  if (ScriptRun& run = *script_.run_; run.dispatcher == &strand.dispatcher) {
    strand.turn.join(run.waiters, 0);
  } else {
    poll_again(strand);  // Another scheduler must not resume this one's scripts.
  }
  return false;
}

}  // namespace cueline::detail
