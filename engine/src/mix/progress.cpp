#include "mix/progress.hpp"

namespace cueline::detail {

Sample moved_to(Sample sample, Time elapsed, const Ease& ease) {
  sample.elapsed = elapsed;
  if (sample.length == Time{}) {
    sample.progress = sample.backward ? 0 : 1;
  } else if (sample.length != forever) {
    sample.progress = static_cast<double>(elapsed.count()) / static_cast<double>(sample.length.count());
  }
  sample.eased = ease(sample.progress);
  return sample;
}

Sample sample_timing(const Program& program, const Clip& clip, Instant instant) {
  const Style& style = program.styles[clip.style];
  const Loop loop = program.loop_of(clip);
  const Phase phase = phase_at(loop, instant);
  const Sample sample{.length = loop.pass,
                      .idle = phase.idle,
                      .pass = phase.pass,
                      .backward = phase.backward != style.reverse,
                      .ended = phase.ended};
  return moved_to(sample, style.reverse ? loop.pass - phase.elapsed : phase.elapsed, program.eases[style.ease]);
}

}  // namespace cueline::detail
