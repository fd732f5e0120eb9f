#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/result.hpp"
#include "cueline/time.hpp"

// The markup of a line of dialogue, and when each of its characters is typed.
//
// A tag is `[name]`, `[name=value]`, `[name value]` or `[/name]`, and `[[` is a bracket. `[pause=0.4]` holds the typing
// and `[speed=0.5]...[/speed]` scales it. Any other pair becomes a span over the plain text.
namespace cueline::detail {

/// Part of a line. A variable's value is literal: it is never markup, though it may stand inside a tag's value, as in
/// `[color=$tint]`.
struct TextPiece {
  std::string_view text;
  bool is_literal = false;
};

struct MarkupSpan {
  std::string name, value;
  std::size_t begin = 0, end = 0;  ///< In bytes of the plain text.
};

/// One grapheme cluster.
struct TypedCharacter {
  std::uint32_t end = 0;  ///< The bytes of the plain text up to the cluster's end.
  Time shown_at{};
};

struct TypedText {
  std::string text;               ///< Without the markup.
  std::vector<MarkupSpan> spans;  ///< By `begin`, then outermost first.
  std::vector<TypedCharacter> characters;
  Time length{};  ///< Includes a pause after the last character.
};

/// Whether `TypedText::characters` is wanted, which takes most of the work.
enum class CharacterTimes : std::uint8_t { listed, left_out };

/// Each character shows once its time is over, at the tick nearest to the exact sum. A tag inside a grapheme cluster
/// acts at the cluster's end. `rate` is for pauses in frames. An error has a message and no place.
Result<TypedText> type_text(std::span<const TextPiece> pieces, double characters_per_second, FrameRate rate,
                            CharacterTimes times = CharacterTimes::listed);

/// The opening tags other than `pause` and `speed`, sorted, as `b` or `color=red`: what a translation should share with
/// its original. It passes over a bracket that begins no tag.
[[nodiscard]] std::vector<std::string> markup_tags(std::string_view text);

}  // namespace cueline::detail
