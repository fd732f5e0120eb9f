#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cueline/node.hpp"
#include "cueline/result.hpp"
#include "cueline/time.hpp"

// Reading the format's words and numbers, and wording messages about them. Nothing here depends on the locale.
namespace cueline::detail {

/// One of the format's own words in its one spelling: lower case, `_` for `-`, `color` for `colour`.
[[nodiscard]] std::string canonical_word(std::string_view word);
/// Whether `canonical_word(written)` would be `word`, which must be canonical.
[[nodiscard]] bool spells_word(std::string_view written, std::string_view word);
/// As `==`, for texts as short as keys. A compile compares millions, and a call of `memcmp` costs more than this loop.
[[nodiscard]] constexpr bool same_key(std::string_view one, std::string_view other) {
  if (one.size() != other.size()) return false;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (one[i] != other[i]) return false;
  }
  return true;
}

/// Decimal only: `+1`, `.5`, `2.`, `1e3`, `010` (ten). Refuses, naming the cause, a decimal comma, NaN, infinity and
/// what is too large for a float.
Result<double> parse_number(std::string_view text);
/// `true`, `yes`, `on` and their opposites, in any case.
[[nodiscard]] std::optional<bool> parse_boolean(std::string_view text);
/// Whether `text`, written without quotes, is YAML's null.
[[nodiscard]] constexpr bool is_null_word(std::string_view text) {
  return text == "~" || text == "null" || text == "Null" || text == "NULL";
}
enum class Comparison : std::uint8_t { equal, not_equal, less, at_most, greater, at_least };

/// Takes a sign such as `>=`, and the spaces after it, off the start of a test. With no sign, the test is for equality.
[[nodiscard]] Comparison take_comparison(std::string_view& test);

/// The shortest text that reads back as the same number.
[[nodiscard]] std::string format_number(double number);

/// The author's text in double quotes for a message, cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);
/// `; did you mean "duration"?`, or nothing if no candidate is close.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> candidates);
/// `a, b or c`.
[[nodiscard]] std::string alternatives(std::span<const std::string_view> words);

/// `art/hero.png` gives `hero.png`.
[[nodiscard]] inline std::string_view file_name(std::string_view path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

/// Code points of UTF-8 text.
[[nodiscard]] std::size_t count_characters(std::string_view text);

/// The bytes of the first grapheme cluster, which is what a reader sees as one character: a letter with its accents, a
/// flag, a family of emoji. It is 0 for empty text. A byte that is not UTF-8 is a cluster of its own.
[[nodiscard]] std::size_t first_grapheme_size(std::string_view utf8);
[[nodiscard]] std::size_t count_graphemes(std::string_view utf8);

/// A line that waits is whole and opaque for at least this long around its wait. One tick would not do, since the clock
/// of a fast nested timeline skips ticks.
inline constexpr Time wait_margin = to_time(std::chrono::microseconds(10));

/// Fills in the excerpt and the caret of each diagnostic that has a line, from the UTF-8 `source` with `\n` line ends.
/// One pass over the source serves them all.
void add_excerpts(std::span<Diagnostic> diagnostics, std::string_view source);

}  // namespace cueline::detail
