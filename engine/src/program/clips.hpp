#pragma once

#include <cstdint>
#include <string>

#include "program/range.hpp"
#include "program/timing.hpp"

// What the author wrote, placed in time: actors, tracks and clips.
namespace cueline::detail {

/// All about a clip but its place and its values. Most clips share theirs with many others.
struct ClipStyle {
  Time pass{};  ///< Only if there is more than one.
  Time loop_delay{};
  Time blend_in{}, blend_out{};
  std::int64_t passes = 1;
  double weight = 1;
  std::uint32_t ease = 0, blend_ease = 0;
  std::uint32_t name = 0, label = 0;  ///< Texts.
  LoopMode mode = LoopMode::restart;
  bool reverse = false;
  bool holds = true;
  bool fades_out = false;      ///< The author wrote the `blend_out`, and it is above 0.
  bool shown_at_wait = false;  ///< As in ClipTraits.
  bool free_run = false;       ///< The same.
  /// One pass, forward.
  [[nodiscard]] bool runs_once() const { return passes == 1 && !reverse; }

  friend auto operator<=>(const ClipStyle&, const ClipStyle&) = default;
};

struct Clip {
  Time start{}, end{};
  std::uint32_t style = 0;
  std::uint32_t line = 0;

  [[nodiscard]] bool is_left_out() const { return start >= never; }
};

/// A clip with `free_run`.
struct FreeClip {
  std::uint32_t track = 0;
  std::uint32_t clip = 0;  ///< Its place in `Program::clips`.
};

struct Track {
  double own_weight = 1;
  double weight = 1;  ///< With those of the tracks that nest it.
  Range clips;
  Range layers;
  std::uint32_t kind = 0, name = 0, group = 0;  ///< Texts.
  std::uint32_t actor = none;
  std::uint32_t parent = none;
  std::uint32_t clock = 0;
  std::uint32_t file = 0, line = 0;
  std::uint32_t index = 0, copy = 0, copies = 1;
  bool muted = false;
};

struct Actor {
  std::string name;
  std::uint32_t parent = none;
  std::uint32_t data = 0;
  std::uint32_t file = 0, line = 0;
};

}  // namespace cueline::detail
