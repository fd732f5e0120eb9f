// A file's encoding, byte order mark and line ends: hidden from the reader, and kept when text is spliced in.
#include "encoding.hpp"

#include <algorithm>
#include <cstddef>

#include "cueline/detail/utf.hpp"
#include "cueline/yaml_document.hpp"

namespace cueline::detail {
namespace {

constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view replacement_character = "\xEF\xBF\xBD";
/// No UTF-8 text holds this byte. It stands for a malformed unit of UTF-16 or UTF-32.
constexpr char malformed_unit = '\xFF';

struct Encoding {
  std::size_t unit = 1;  ///< The size of a code unit, in bytes.
  bool big_endian = false;

  /// By how many bits the byte at `index` of a unit is shifted in its value.
  [[nodiscard]] std::size_t shift_of(std::size_t index) const { return 8 * (big_endian ? unit - 1 - index : index); }
};

char32_t first_unit(std::string_view bytes, Encoding encoding) {
  char32_t unit = 0;
  for (std::size_t i = 0; i < encoding.unit; ++i) {
    unit |= char32_t{static_cast<unsigned char>(bytes[i])} << encoding.shift_of(i);
  }
  return unit;
}

/// By the byte order mark, or else by the zeros around a first character that is ASCII.
Encoding detect_encoding(std::string_view bytes) {
  for (const Encoding encoding : {Encoding{4, false}, Encoding{4, true}, Encoding{2, false}, Encoding{2, true}}) {
    const char32_t first = bytes.size() < encoding.unit ? 0 : first_unit(bytes, encoding);
    if (first == 0xFEFF || (first > 0 && first < 0x80)) return encoding;
  }
  return {};
}

template <class Unit>
std::string wide_bytes_to_utf8(std::string_view bytes, Encoding encoding) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), Unit{});
  for (Unit& unit : units) {
    unit = static_cast<Unit>(first_unit(bytes, encoding));
    bytes.remove_prefix(sizeof(Unit));
  }
  std::basic_string_view<Unit> rest = units;
  std::string text = take_as_utf8(rest);
  if (!rest.empty() || !bytes.empty()) text += malformed_unit;
  return text;
}

template <class Unit>
std::string utf8_to_wide_bytes(std::string_view text, Encoding encoding) {
  std::string bytes;
  for (const Unit unit : take_from_utf8<Unit>(text)) {
    for (std::size_t i = 0; i < sizeof unit; ++i) bytes += static_cast<char>(unit >> encoding.shift_of(i));
  }
  return bytes;
}

/// Keeps the byte order mark and the line ends. UTF-16 and UTF-32 are converted up to their first malformed unit.
std::string to_utf8(std::string_view bytes, Encoding encoding) {
  if (encoding.unit == 1) return std::string(bytes);
  return encoding.unit == 2 ? wide_bytes_to_utf8<char16_t>(bytes, encoding)
                            : wide_bytes_to_utf8<char32_t>(bytes, encoding);
}

std::string from_utf8(std::string_view text, Encoding encoding) {
  if (encoding.unit == 1) return std::string(text);
  return encoding.unit == 2 ? utf8_to_wide_bytes<char16_t>(text, encoding)
                            : utf8_to_wide_bytes<char32_t>(text, encoding);
}

/// Tools that add a mark without looking for one leave several.
std::string_view without_byte_order_marks(std::string_view text) {
  while (text.starts_with(utf8_byte_order_mark)) text.remove_prefix(utf8_byte_order_mark.size());
  return text;
}

/// The first character of `text`, where CRLF and CR each count as one `\n`. Printable ASCII is most of any file, so a
/// run of it counts as one too.
Character first_folding_line_ends(std::string_view text) {
  const auto run = std::ranges::find_if(text, [](char c) { return c < ' ' || c > '~'; }) - text.begin();
  if (run > 0) return {' ', static_cast<std::size_t>(run), true};
  if (text.front() != '\r') return first_character(text);
  return {'\n', text.starts_with("\r\n") ? 2U : 1U, true};
}

/// What is left of `text` after `count` bytes, with each line end counted as one.
std::string_view after_folded_bytes(std::string_view text, std::size_t count) {
  while (count > 0 && !text.empty()) {
    const std::string_view stretch = text.substr(0, count);
    const std::size_t run = std::max<std::size_t>(std::min(stretch.find('\r'), stretch.size()), 1);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : run);
    count -= run;
  }
  return text;
}

/// The spelling of the first line end from `offset` on, or else of the last before it.
std::string_view line_end_near(std::string_view text, std::size_t offset) {
  std::size_t at = text.find_first_of("\r\n", offset);
  if (at == std::string_view::npos) at = text.find_last_of("\r\n");
  if (at == std::string_view::npos) return "\n";
  if (at > 0 && text.substr(at - 1, 2) == "\r\n") --at;
  return text.substr(at, first_folding_line_ends(text.substr(at)).size);
}

std::string not_text_message(Character character, Encoding encoding) {
  if (!character.valid) {
    return "these bytes are not UTF-" + std::to_string(8 * encoding.unit) +
           " text; save the file in the UTF-8 encoding";
  }
  constexpr std::string_view hex = "0123456789ABCDEF";
  return std::string("this is not text: it holds the control character U+00") + hex[character.code >> 4U] +
         hex[character.code & 15U];
}

/// Moves the printable ASCII that `from` begins with, which is most of any file. Says whether there was some.
bool move_plain_text(std::string_view& from, std::string& to) {
  const std::string_view run(from.begin(), std::ranges::find_if(from, [](char c) { return c < ' ' || c > '~'; }));
  to += run;
  from.remove_prefix(run.size());
  return !run.empty();
}

}  // namespace

std::string decode_text(std::string_view bytes, YamlProblems& problems) {
  const Encoding encoding = detect_encoding(bytes);
  const std::string converted = encoding.unit == 1 ? std::string() : to_utf8(bytes, encoding);
  std::string_view rest = without_byte_order_marks(encoding.unit == 1 ? bytes : converted);
  std::string text;
  text.reserve(rest.size());
  while (!rest.empty()) {
    if (move_plain_text(rest, text)) continue;
    const Character next = first_folding_line_ends(rest);
    if (next.code == '\n') {
      if (problems.fatal()) break;
      text += '\n';
    } else if (next.valid && (next.code >= ' ' || next.code == '\t')) {
      text += rest.substr(0, next.size);
    } else {
      if (!problems.fatal()) problems.add_fatal(text.size(), not_text_message(next, encoding));
      text += replacement_character;
    }
    rest.remove_prefix(next.size);
  }
  return text;
}

}  // namespace cueline::detail

namespace cueline {

std::string splice_text(std::string_view bytes, std::size_t begin, std::size_t end, std::string_view replacement) {
  const detail::Encoding encoding = detail::detect_encoding(bytes);
  const std::string text = detail::to_utf8(bytes, encoding);
  const std::string_view from_begin = detail::after_folded_bytes(detail::without_byte_order_marks(text), begin);
  const std::string_view tail = detail::after_folded_bytes(from_begin, std::max(begin, end) - begin);
  const std::string_view line_end = detail::line_end_near(text, text.size() - tail.size());

  std::string spliced;
  spliced.reserve(text.size() - from_begin.size() + replacement.size() + tail.size());
  spliced.append(text, 0, text.size() - from_begin.size());
  while (!replacement.empty()) {
    if (detail::move_plain_text(replacement, spliced)) continue;
    const detail::Character next = detail::first_folding_line_ends(replacement);
    if (next.code == '\n') {
      spliced += line_end;
    } else {
      spliced += next.valid ? replacement.substr(0, next.size) : detail::replacement_character;
    }
    replacement.remove_prefix(next.size);
  }
  return detail::from_utf8(spliced += tail, encoding);
}

}  // namespace cueline
