#include "cache/plan.hpp"

namespace cueline::detail {

namespace {

/// For a ramp that loops or is reversed: narrows the plan to one pass, or to the wait after it.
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

}  // namespace

Plan work_out_plan(const Program& program, const LayerData& layer, std::uint32_t segment, Time time) {
  Plan plan{.begin = program.segment_starts[segment],
            .end = segment_end(program, layer.segments, segment),
            .segment = segment};
  const std::span<const std::uint32_t> actives = program.actives_of(segment);
  if (actives.empty()) {
    const Segment& rest = program.segments[segment];
    plan.from = plan.to = rest.held;
    plan.form = rest.beneath == 1 ? Plan::Form::idle : rest.beneath == 0 ? Plan::Form::still : Plan::Form::general;
    return plan;
  }
  const Feed& feed = program.feeds[layer.feeds + actives[0]];
  const Clip& clip = program.clip_of(layer.track, actives[0]);
  const Style& style = program.styles[clip.style];
  if (actives.size() > 1 || style.weight < 1) return plan;

  const Time blended_in = clip.start + style.blend_in;
  const Time blending_out = clip.end - style.blend_out;
  if (time < blended_in) {
    plan.end = std::min(plan.end, blended_in);
  } else if (time >= blending_out) {
    plan.begin = std::max(plan.begin, blending_out);
  } else if (feed.source != Feed::ramp) {
    plan = {Plan::Form::source, std::max(plan.begin, blended_in), std::min(plan.end, blending_out), segment};
  } else {
    plan = {feed.from == feed.to ? Plan::Form::still : Plan::Form::ramp,
            std::max(plan.begin, blended_in),
            std::min(plan.end, blending_out),
            segment,
            feed.from,
            feed.to,
            style.ease,
            clip.start,
            clip.end - clip.start};
    if (plan.form == Plan::Form::ramp && (style.passes > 1 || style.reverse || clip.end == forever))
      plan_pass(program, clip, time, plan);
  }
  return plan;
}

}  // namespace cueline::detail
