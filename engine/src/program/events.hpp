#pragma once

#include <cstdint>

#include "cueline/curve.hpp"
#include "cueline/time.hpp"
#include "program/timing.hpp"

// What the playhead meets: signals, waits and sounds.
namespace cueline::detail {

/// Occurrences at one instant go by rank, which is their place if the nested loops were written out: the order written,
/// turned round on a ping-pong's return, and at a seam the pass that ends before the one that starts.
inline constexpr std::int64_t last_rank = std::int64_t{1} << 61U;

/// A signal or a wait, on its track's clock. Their order in the Program is the order written.
struct Cue {
  Time time{};
  Time length{};
  std::int64_t rank = 0;  ///< Within one pass of its clock.
  std::uint32_t name = 0;
  std::uint32_t data = 0;
  std::uint32_t track = 0, clip = 0;
  std::uint32_t column = 0;  ///< Of its clip in the file, to know it again after a reload.
  bool waits = false, once = false, backward = false, cosmetic = false;
  bool just_before = false;  ///< It stands one tick of the playhead before `time`.
  bool is_choice = false;    ///< A skip stops at it.
};

/// The ranks that one pass of a clock takes, among those of a pass of its parent.
struct ClockRanks {
  std::int64_t first = 0, count = 0;
};

/// An occurrence's place in the order of play. No two have the same.
struct CueKey {
  Time time{};
  std::int64_t rank = 0;

  /// Whether it is safe to compute with. A bound may lie one rank outside those that occur.
  [[nodiscard]] constexpr bool is_in_range() const {
    return time >= Time{} && time <= horizon && rank >= -1 && rank <= last_rank;
  }
  friend constexpr auto operator<=>(const CueKey&, const CueKey&) = default;
};

/// One time that the playhead meets a cue.
struct Occurrence {
  Time time{};
  std::int64_t rank = 0;
  std::uint32_t cue = 0;
  bool mirrored = false;  ///< Its own clock runs against the playhead.
  bool at_turn = false;   ///< A nested ping-pong turns at it, so its clock runs forward on one side either way.
  bool repeated = false;  ///< It is in a later pass of a nested timeline.

  [[nodiscard]] constexpr CueKey key() const { return {time, rank}; }
};

/// A cue whose occurrences are found as they are needed, as they must be under a clock that loops.
struct RecurringCue {
  std::uint32_t cue = 0;
};

struct SoundData {
  Curve volume;
  Time clip_in{};
  std::uint32_t file = 0;  ///< A text.
  std::uint32_t track = 0, clip = 0;
  bool free_run = false;
  bool repeats = false;
  Time length = forever;  ///< It is over this long after its clip starts, even if the clip is not.
};

}  // namespace cueline::detail
