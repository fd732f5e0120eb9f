// When each strand is woken, and in what order.
#include "script/dispatcher.hpp"

#include <algorithm>

namespace cueline::detail {

void Dispatcher::update(double real_ticks) {
  if (std::exchange(busy_, true)) return;
  clocks_.begin_frame(real_ticks, paused ? 0 : time_scale);
  Phase& frames = phase_of(ScriptPhase::frame);
  ++frames.count;
  serve_deadlines();
  serve_due(frames.queue, frames.count);
  serve_due(events_, INT64_MAX);
  busy_ = false;
}

void Dispatcher::run_phase(ScriptPhase phase) {
  if (std::exchange(busy_, true)) return;
  Phase& due = phase_of(phase);
  serve_due(due.queue, ++due.count);
  busy_ = false;
}

void Dispatcher::wake_after(Strand& strand, ScriptClock clock, Time duration) {
  strand.timer.join(timers_of(clock), (now(clock) + std::min(duration, forever - now(clock))).count());
}

void Dispatcher::wake_at_next(Strand& strand, ScriptPhase phase) {
  strand.turn.join(phase_of(phase).queue, phase_of(phase).count + 1);
}

void Dispatcher::wake_for_frame_work(Strand& strand) {
  Phase& frames = phase_of(ScriptPhase::frame);
  strand.turn.join(frames.queue, frames.count + (mid_frame_ ? 0 : 1));
}

std::optional<ScriptClock> Dispatcher::clock_of_next_deadline() {
  const auto is_due = [this](ScriptClock clock) {
    const StrandQueue& timers = timers_of(clock);
    return !timers.empty() && Time{timers.begin()->first.first} <= clocks_.frame_end(clock);
  };
  if (!is_due(ScriptClock::real)) return is_due(ScriptClock::game) ? std::optional(ScriptClock::game) : std::nullopt;
  if (!is_due(ScriptClock::game)) return ScriptClock::real;
  auto game = timers_of(ScriptClock::game).begin()->first;
  game.first = clocks_.other_clock_at(ScriptClock::game, Time{game.first}).count();
  return game < timers_of(ScriptClock::real).begin()->first ? ScriptClock::game : ScriptClock::real;
}

void Dispatcher::serve_deadlines() {
  // A huge step must not hang the game on a script that loops. Past this, the clocks catch up in later frames.
  std::size_t allowance = std::max<std::size_t>(100'000, 100 * strands_.size());
  mid_frame_ = true;
  std::optional<ScriptClock> clock = clock_of_next_deadline();
  for (; clock && allowance > 0; clock = clock_of_next_deadline(), --allowance) {
    const auto [key, strand] = *timers_of(*clock).begin();
    clocks_.move_to(*clock, Time{key.first});
    strand->timer.leave();
    serve(*strand);
  }
  if (!clock) clocks_.move_to_frame_end();
  mid_frame_ = false;
}

void Dispatcher::serve_due(StrandQueue& queue, std::int64_t due) {
  while (!queue.empty() && queue.begin()->first.first <= due) serve(*queue.begin()->second);
}

void Dispatcher::serve(Strand& strand) {
  take_turn(strand);
  serve_ready();
}

void Dispatcher::serve_ready() {
  while (!ready_.empty()) take_turn(*ready_.begin()->second);
  backlog = {};
}

void Dispatcher::take_turn(Strand& strand) {
  const std::shared_ptr<ScriptRun> run = strand.run;
  const auto is_running = [&run] { return run->state == ScriptState::running; };
  current_ = run.get();
  strand.turn.leave();
  bool goes_on = strand.wait() == nullptr || strand.wait()->wake(strand);
  std::exception_ptr escaped;
  while (goes_on && strand.top() != nullptr && is_running()) {
    strand.leave_queues();
    strand.top()->resume();
    if (!strand.top()->handle.done()) {
      goes_on = is_running() && strand.wait()->begin(strand);
    } else {
      std::exception_ptr error = strand.pop();
      (strand.top() != nullptr ? strand.wait()->error : escaped) = std::move(error);
    }
  }
  if (strand.top() == nullptr) finish(strand, std::move(escaped));
  current_ = nullptr;
  if (!is_running()) tear_down(*run);
}

}  // namespace cueline::detail
