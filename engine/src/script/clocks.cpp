#include "script/clocks.hpp"

#include <algorithm>
#include <cmath>

namespace cueline::detail {

void ScriptClocks::Clock::begin_frame(double ticks) {
  constexpr Time longest_step = std::chrono::hours(1000);
  const double wanted = std::min(ticks, static_cast<double>(longest_step.count())) + carry;
  const double whole = std::floor(wanted + 0.5);
  carry = wanted - whole;
  start = now;
  // Stopping short of `forever` keeps a deadline there out of reach.
  end += std::min(Time{static_cast<std::int64_t>(whole)}, forever - Time{1} - end);
}

void ScriptClocks::begin_frame(double real_ticks, double scale) {
  real_.begin_frame(real_ticks);
  game_.begin_frame(real_ticks * scale);
}

Time ScriptClocks::other_clock_at(ScriptClock clock, Time deadline) const {
  const Clock& own = of(clock);
  const Clock& other = clock == ScriptClock::game ? real_ : game_;
  if (deadline <= own.start) return other.now;
  const auto ticks = [](Time time) { return static_cast<double>(time.count()); };
  const double rate = ticks(other.end - other.start) / ticks(own.end - own.start);
  const Time passed = std::min(to_time((deadline - own.start) * rate), other.end - other.start);
  return std::max(other.start + passed, other.now);
}

void ScriptClocks::move_to(ScriptClock clock, Time deadline) {
  const Time other = other_clock_at(clock, deadline);
  game_.now = clock == ScriptClock::game ? deadline : other;
  real_.now = clock == ScriptClock::real ? deadline : other;
}

void ScriptClocks::move_to_frame_end() {
  game_.now = game_.end;
  real_.now = real_.end;
}

}  // namespace cueline::detail
