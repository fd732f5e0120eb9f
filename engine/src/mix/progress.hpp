#pragma once

#include "basics/memory.hpp"
#include "program/program.hpp"

namespace cueline::detail {

/// The one way in which a part of a time becomes a share of it.
[[nodiscard]] constexpr double fraction(Time part, Time whole) {
  return static_cast<double>(part.count()) / static_cast<double>(whole.count());
}

/// Where a clip is in its pass. The phase counts `reverse` in.
struct Progress {
  Phase phase;
  Time length{};
  double share = 0;
  double eased = 0;
};

[[nodiscard]] inline Progress progress_in(const Program& program, const ClipStyle& style, const Phase& phase,
                                          Time length) {
  double share = 0;
  if (length == Time{}) {
    share = phase.backward ? 0 : 1;
  } else if (length != forever) {
    share = fraction(phase.elapsed, length);
  }
  return {phase, length, share, program.ease(style.ease, share)};
}

/// The start or the end of the pass that `progress` is in.
[[nodiscard]] inline Progress edge_of_pass(const Program& program, const ClipStyle& style, const Progress& progress,
                                           bool ended) {
  Phase edge = progress.phase;
  edge.elapsed = ended == edge.backward ? Time{} : progress.length;
  edge.ended = ended;
  return progress_in(program, style, edge, progress.length);
}

[[nodiscard]] CUELINE_ALWAYS_INLINE Progress progress_in_loop(const Program& program, const ClipStyle& style,
                                                              const Loop& loop, SidedTime instant) {
  Phase phase = phase_at(loop, instant);
  if (style.reverse) {
    phase.elapsed = loop.pass - phase.elapsed;
    phase.backward = !phase.backward;
  }
  return progress_in(program, style, phase, loop.pass);
}

/// At an instant that is not before the clip's start.
[[nodiscard]] inline Progress progress_at(const Program& program, const Clip& clip, SidedTime instant) {
  return progress_in_loop(program, program.styles[clip.style], program.loop_of(clip), instant);
}

/// The same for a clip that is active and has run free for `added`. It goes on as if it had no end.
[[nodiscard]] Progress progress_after(const Program& program, const Clip& clip, SidedTime instant, Time added);

/// The few of a long layer's segments among which `time` falls.
[[nodiscard]] CUELINE_NEVER_INLINE Range guided(const Program& program, Range segments, Time time);

/// The last of `count` times, from `first` on, to be at or before `time`. The search has no branch to mispredict, and
/// its last five steps are spelt out, since most layers need no more.
[[nodiscard]] CUELINE_ALWAYS_INLINE const Time* last_by(const Time* first, std::size_t count, Time time) {
  const auto narrow_to = [&](std::size_t left) CUELINE_ALWAYS_INLINE_LAMBDA {
    if (count <= left) return;
    const Time* later = first + (count - left);
    first = *later <= time ? later : first;
    count = left;
  };
  while (count > 32) [[unlikely]]
    narrow_to(count - (count / 2));
  narrow_to(16);
  narrow_to(8);
  narrow_to(4);
  narrow_to(2);
  narrow_to(1);
  return first;
}

/// The last of a layer's segments to start at or before `time`. A loop passes its own copy of where the `starts` are.
[[nodiscard]] CUELINE_ALWAYS_INLINE std::uint32_t segment_at(const Program& program, Range segments, Time time,
                                                             const Time* starts) {
  if (segments.count >= Guide::from_segments) [[unlikely]]
    segments = guided(program, segments, time);
  return static_cast<std::uint32_t>(last_by(starts + segments.first, segments.count, time) - starts);
}

[[nodiscard]] CUELINE_ALWAYS_INLINE std::uint32_t segment_at(const Program& program, Range segments, Time time) {
  return segment_at(program, segments, time, program.segment_starts.data());
}

/// When the next segment of the layer starts.
[[nodiscard]] inline Time segment_end(const Program& program, Range segments, std::uint32_t segment) {
  return segment + 1 < segments.first + segments.count ? program.segment_starts[segment + 1] : forever;
}

[[nodiscard]] inline std::uint32_t segment_for(const Program& program, const LayerData& layer, SidedTime instant) {
  if (instant.side == Side::at) return segment_at(program, layer.segments, instant.time);
  const std::uint32_t before = segment_at(program, layer.segments, instant.time - Time{1});
  // The first segment of an instant has taken in the clips that end then, and none of length 0.
  const bool has_first =
      instant.side == Side::before_starts && segment_end(program, layer.segments, before) == instant.time;
  return has_first ? before + 1 : before;
}

}  // namespace cueline::detail
