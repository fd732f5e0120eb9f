#include "mix/progress.hpp"

#include <algorithm>

namespace cueline::detail {

Range guided(const Program& program, Range segments, Time time) {
  if (time < Time{}) return {segments.first, 1};
  const Guide& guide = *std::ranges::lower_bound(program.guides, segments.first, {}, &Guide::first_segment);
  const std::size_t bucket = std::min(static_cast<std::size_t>(time.count() >> guide.shift), guide.segments.size() - 2);
  const Range few{guide.segments[bucket], guide.segments[bucket + 1] - guide.segments[bucket] + 1};
  // They are far from any cache, so it pays to ask for them all at once.
  constexpr std::uint32_t most = 32, per_line = 4;
  for (std::uint32_t i = 0; i < std::min(few.count + per_line - 1, most); i += per_line) {
    prefetch(&program.segment_starts[few.first + std::min(i, few.count - 1)]);
    prefetch(&program.segments[few.first + std::min(i, few.count - 1)]);
  }
  return few;
}

}  // namespace cueline::detail
