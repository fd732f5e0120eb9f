#include "cache/plan.hpp"

namespace cueline::detail {

void plan_pass(const Program& program, const Clip& clip, Time time, Plan& plan) {
  constexpr Time exact_as_double{std::int64_t{1} << 53U};
  const Loop loop = program.loop_of(clip);
  if (loop.pass == forever || time >= exact_as_double - loop.pass) {
    plan.form = Plan::Form::general;
    plan.begin = time;
    return;
  }
  const Progress progress = progress_at(program, clip, {time});
  const Time start = loop.start + (progress.phase.pass * (loop.pass + loop.delay));
  plan.begin = std::max(plan.begin, progress.phase.ended ? start + loop.pass : start);
  plan.end =
      std::min(plan.end, std::max(start + loop.pass + (progress.phase.ended ? loop.delay : Time{}), time + Time{1}));
  if (progress.phase.ended || (loop.mode == LoopMode::accumulate && progress.phase.pass > 0))
    plan.form = Plan::Form::general;
  plan.origin = progress.phase.backward ? start + loop.pass : start;
  plan.length = progress.phase.backward ? -loop.pass : loop.pass;
}

}  // namespace cueline::detail
