#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "mix/progress.hpp"

namespace cueline::detail {

/// What the mixer would do with one layer through a stretch of its own clock's time. A cache keeps it until the time
/// leaves that stretch, and is valid by the stretch alone.
struct Plan {
  enum class Form : std::uint8_t {
    idle,     ///< It leaves what is beneath.
    still,    ///< Its value is `to`.
    ramp,     ///< Its one input has all the weight, at progress `(time - origin) / length`.
    general,  ///< Only the mixer can say.
  };

  Form form = Form::general;
  Time begin, end;
  std::uint32_t segment = 0;
  Ref from, to;
  std::uint32_t ease = 0;
  Time origin{};
  Time length{1};  ///< Below 0 for a pass that runs backward, whose origin is its end.
};

/// For a ramp that loops or is reversed: narrows the plan to one pass, or to the wait after it.
void plan_pass(const Program& program, const Clip& clip, Time time, Plan& plan);

/// `segments`, `feeds` and `clips` are the layer's, and its track's first clip.
[[nodiscard]] inline Plan plan_at(const Program& program, Range segments, std::uint32_t feeds, std::uint32_t clips,
                                  Time time) {
  const std::uint32_t segment = segment_at(program, segments, time);
  Plan plan{
      .begin = program.segment_starts[segment], .end = segment_end(program, segments, segment), .segment = segment};
  const std::span<const std::uint32_t> actives = program.actives_of(segment);
  if (actives.empty()) {
    const Segment& rest = program.segments[segment];
    plan.from = plan.to = rest.held;
    plan.form = rest.beneath == 1 ? Plan::Form::idle : rest.beneath == 0 ? Plan::Form::still : Plan::Form::general;
    return plan;
  }
  const Feed& feed = program.feeds[feeds + actives[0]];
  const Clip& clip = program.clips[clips + actives[0]];
  const Style& style = program.styles[clip.style];
  if (actives.size() > 1 || feed.source != Feed::ramp || style.weight < 1) return plan;

  const Time blended_in = clip.start + style.blend_in;
  const Time blending_out = clip.end - style.blend_out;
  if (time < blended_in) {
    plan.end = std::min(plan.end, blended_in);
  } else if (time >= blending_out) {
    plan.begin = std::max(plan.begin, blending_out);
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

/// Whether no ease can take a ramp that has this end out of the range of a float.
[[nodiscard]] inline bool is_modest(double number) { return std::abs(number) < std::numeric_limits<float>::max() / 8; }

}  // namespace cueline::detail
