#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

// Steps through YAML text that has `\n` line ends and no NUL. Reading past the end gives NUL.
namespace cueline::detail {

constexpr char char_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\0'; }
constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
constexpr bool is_figure(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool ends_line(char c) { return c == '\n' || c == '\0'; }
constexpr bool ends_word(char c) { return is_blank(c) || ends_line(c); }
constexpr bool ends_flow_item(char c) { return c == ',' || c == ']' || c == '}'; }
constexpr bool is_flow_indicator(char c) { return ends_flow_item(c) || c == '[' || c == '{'; }

constexpr std::size_t end_of_line(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size());
}

constexpr std::size_t skip_blanks(std::string_view text, std::size_t at) {
  while (is_blank(char_at(text, at))) ++at;
  return at;
}

/// Past blanks, line ends and comments.
constexpr std::size_t next_token(std::string_view text, std::size_t at) {
  for (;; ++at) {
    at = skip_blanks(text, at);
    if (char_at(text, at) == '#') at = end_of_line(text, at);
    if (char_at(text, at) != '\n') return at;
  }
}

/// Whether `#1` after a value earns a warning depends on the value.
constexpr bool is_before_a_numbered_comment(std::string_view text, std::size_t end) {
  const std::size_t next = text.find_first_not_of(" \t\n", end);
  return char_at(text, next) == '#' && is_figure(char_at(text, next + 1));
}

/// The end of the anchor, alias or tag that starts at `at`.
constexpr std::size_t end_of_name(std::string_view text, std::size_t at) {
  if (char_at(text, at) == '!' && char_at(text, at + 1) == '<') {  // A verbatim tag holds a comma.
    while (!ends_word(char_at(text, at)) && text[at] != '>') ++at;
  }
  while (!ends_word(char_at(text, at)) && !is_flow_indicator(text[at])) ++at;
  return at;
}

/// Just past the quote that closes the one at `at`, or `npos`.
constexpr std::size_t end_of_quoted(std::string_view text, std::size_t at) {
  const char mark = text[at];
  for (++at; at < text.size(); ++at) {
    if (mark == '"' ? text[at] == '\\' : text[at] == mark && char_at(text, at + 1) == mark) {
      ++at;
    } else if (text[at] == mark) {
      return at + 1;
    }
  }
  return std::string_view::npos;
}

/// Whether the `?` that announces a key stands at `at`.
constexpr bool is_key_indicator(std::string_view text, std::size_t at) {
  return char_at(text, at) == '?' && ends_word(char_at(text, at + 1));
}

/// Whether `---` or `...` opens a line at `at`.
constexpr bool is_document_marker(std::string_view text, std::size_t at) {
  if (at >= text.size() || (at > 0 && text[at - 1] != '\n')) return false;
  return (text.substr(at, 3) == "---" || text.substr(at, 3) == "...") && ends_word(char_at(text, at + 3));
}

}  // namespace cueline::detail
