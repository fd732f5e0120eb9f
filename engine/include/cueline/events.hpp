#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "cueline/node.hpp"
#include "cueline/time.hpp"

namespace cueline {

/// A signal as it fires. The text and the data belong to the Timeline that the player has at that moment.
struct Signal {
  std::string_view name;
  std::string_view actor;  ///< Empty if its track has none.
  const Node& data;        ///< A null node if it has none.
  Time time{};
  bool waits = false;     ///< It begins a wait, which `Player::proceed` ends.
  bool skipped = false;   ///< Fired by a skip rather than reached in play.
  bool backward = false;  ///< Reached while its timeline ran backward.
  std::size_t track = 0;  ///< Its place in the Outline.
  std::size_t clip = 0;
};

/// A sound that should be heard now. The library decodes nothing: a game keeps one voice for each `id`, moves it to
/// `offset` whenever the id is new or its `take` has changed, and ends the voices whose ids are gone.
struct Sound {
  std::size_t id = 0;
  std::uint64_t take = 0;  ///< Changes when the offset has jumped: a seek, a restart, another pass.
  std::string_view file;   ///< Already joined to the folder of the file that names it.
  std::string_view actor;  ///< Empty if its track has none.
  Time offset{};           ///< Into the file. Past its end, a sound that does not repeat is over.
  float gain = 1;
  double speed = 1;       ///< Of the timelines around it, below 0 on a ping-pong's return; not the player's own.
  bool free_run = false;  ///< Keeps sounding while the player waits.
  /// Goes back to `clip_in` whenever the file runs out. `offset` runs on past the file's end, so the place in the file
  /// is `clip_in + (offset - clip_in) % (length - clip_in)`.
  bool repeats = false;
  Time clip_in{};  ///< Where in the file each pass and each repeat begins.
};

/// The line of dialogue at the playhead. It lasts until the next call to one of the player's non-const functions has
/// returned.
struct Line {
  /// A pair of markup tags: `[color=red]` has the name `color` and the value `red`.
  struct Span {
    std::string_view name, value;
    std::size_t begin = 0, end = 0;  ///< In bytes of `text`.
  };

  struct Option {
    std::string_view name;  ///< For `Player::choose`.
    std::string_view text;
  };

  std::string_view actor;    ///< Empty for narration.
  std::string_view speaker;  ///< The actor's `display_name`, or else its name.
  std::string_view text;     ///< The whole line: translated, filled in, and without markup.
  std::string_view shown;    ///< The start of `text` that has been typed.
  std::string_view mood;
  std::span<const Span> spans;      ///< By `begin`, then outermost first.
  std::span<const Option> options;  ///< Those on offer. Empty until a choice waits.
  const Node& data;                 ///< A null node if it has none.
  bool waiting = false;             ///< The playhead is at this line's wait.
  Time linger{};                    ///< How long to leave it up where nobody is there to confirm it.
};

/// Why a play came to an end.
enum class Ending : std::uint8_t { finished, stopped, destroyed };

}  // namespace cueline
