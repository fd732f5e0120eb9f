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
    source,   ///< Its one input has all the weight, and is no ramp.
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

/// For any segment.
[[nodiscard]] Plan work_out_plan(const Program& program, const LayerData& layer, std::uint32_t segment, Time time);

/// The same for a plain one, from its layer's `feeds` alone.
[[nodiscard]] inline Plan plain_plan(const Program& program, std::uint32_t feeds, std::uint32_t segment) {
  const Time start = program.segment_starts[segment];
  const Time end = program.segment_starts[segment + 1];
  const Feed& feed = program.feeds[feeds + program.segments[segment].actives];
  return {feed.from == feed.to ? Plan::Form::still : Plan::Form::ramp,
          start,
          end,
          segment,
          feed.from,
          feed.to,
          program.segments[segment].plain_ease,
          start,
          end - start};
}

[[nodiscard]] inline bool is_plain(const Program& program, std::uint32_t segment) {
  return program.segments[segment].plain_ease != Segment::not_plain;
}

/// Grows by an eighth rather than by double, since a player keeps what it has taken for as long as it lives.
template <class... Arrays>
void make_room(std::size_t more, Arrays&... arrays) {
  (arrays.reserve(arrays.size() + more <= arrays.capacity() ? 0 : arrays.size() + (arrays.size() / 8) + more), ...);
}

/// Whether no polynomial ease can take a ramp that has this end out of the range of a float.
template <std::size_t Width>
[[nodiscard]] bool are_modest(const std::array<double, Width>& numbers) {
  double sum = 0;
  for (const double number : numbers) sum += std::abs(number);
  return sum < std::numeric_limits<float>::max() / 8;
}

}  // namespace cueline::detail
