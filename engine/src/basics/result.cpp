#include "cueline/result.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <ostream>
#include <span>

#include "basics/scan.hpp"

namespace cueline {
namespace {

struct CodeRange {
  char32_t first, last;
};

/// What a terminal would obey or hide: controls, line separators, and the marks that reorder text.
constexpr auto unprintable_codes = std::to_array<CodeRange>(
    {{0, 0x1F}, {0x7F, 0x9F}, {0x61C, 0x61C}, {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069}, {0xFEFF, 0xFEFF}});
constexpr auto combining_codes = std::to_array<CodeRange>(
    {{0x300, 0x36F}, {0x1AB0, 0x1AFF}, {0x200B, 0x200D}, {0x20D0, 0x20FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}});
/// East Asian scripts and emoji.
constexpr auto wide_codes = std::to_array<CodeRange>({{0x1100, 0x115F},
                                                      {0x2E80, 0xA4CF},
                                                      {0xAC00, 0xD7A3},
                                                      {0xF900, 0xFAFF},
                                                      {0xFE30, 0xFE6F},
                                                      {0xFF00, 0xFF60},
                                                      {0xFFE0, 0xFFE6},
                                                      {0x1F300, 0x1FAFF},
                                                      {0x20000, 0x3FFFD}});

bool is_among(char32_t code, std::span<const CodeRange> ranges) {
  return std::ranges::any_of(ranges, [code](CodeRange range) { return code >= range.first && code <= range.last; });
}

/// What is printed in place of a character, or nothing if it is safe as it is.
std::string escape_for(detail::scan::Character character) {
  if (character.valid && (character.code == '\t' || !is_among(character.code, unprintable_codes))) return {};
  if (character.code == '\n') return "\\n";
  if (character.code == '\r') return "\\r";
  const bool one_byte = character.size == 1;
  std::string escape = one_byte ? "\\x" : "\\u";
  for (unsigned digits = one_byte ? 2 : 4; digits-- > 0;) {
    escape += std::string_view("0123456789abcdef")[(character.code >> (4 * digits)) % 16];
  }
  return escape;
}

void append_escaped(std::string& out, std::string_view text) {
  while (!text.empty()) {
    const detail::scan::Character character = detail::scan::first_character(text);
    const std::string escape = escape_for(character);
    out += escape.empty() ? text.substr(0, character.size) : escape;
    text.remove_prefix(character.size);
  }
}

/// Blanks as wide as `text` is when printed.
void append_blanks(std::string& out, std::string_view text) {
  while (!text.empty()) {
    const detail::scan::Character character = detail::scan::first_character(text);
    if (const std::string escape = escape_for(character); !escape.empty()) {
      out.append(escape.size(), ' ');
    } else if (!is_among(character.code, combining_codes)) {
      out.append(is_among(character.code, wide_codes) ? 2 : 1, character.code == '\t' ? '\t' : ' ');
    }
    text.remove_prefix(character.size);
  }
}

std::string_view severity_label(Severity severity) {
  if (severity == Severity::warning) return "warning: ";
  return severity == Severity::note ? "note: " : "error: ";
}

void append_place(std::string& out, const Diagnostic& diagnostic) {
  if (diagnostic.file.empty()) return;
  append_escaped(out, diagnostic.file);
  for (const std::uint32_t number : {diagnostic.line, diagnostic.column}) {
    if (number == 0) break;
    out.append(":").append(std::to_string(number));
  }
  out += ": ";
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  std::string out;
  append_place(out, diagnostic);
  out += severity_label(diagnostic.severity);
  append_escaped(out, diagnostic.message);
  if (const std::string_view excerpt = diagnostic.excerpt; !excerpt.empty()) {
    constexpr std::string_view indented_line = "\n  ";
    out += indented_line;
    append_escaped(out, excerpt);
    out += indented_line;
    append_blanks(out, excerpt.substr(0, detail::scan::size_of_characters(excerpt, diagnostic.caret)));
    out += '^';
  }
  out += '\n';
  return out;
}

std::string to_string(const Diagnostics& diagnostics) {
  std::string out;
  for (const Diagnostic& diagnostic : diagnostics) out += to_string(diagnostic);
  return out;
}

std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic) { return out << to_string(diagnostic); }

std::ostream& operator<<(std::ostream& out, const Diagnostics& diagnostics) { return out << to_string(diagnostics); }

Diagnostics failure(std::string message) {
  Diagnostics diagnostics(1);
  diagnostics.front().message = std::move(message);
  return diagnostics;
}

void detail::abort_with(const Diagnostics& diagnostics) {
  const std::string text = "cueline: the value of a failed Result was used\n" + to_string(diagnostics);
  std::fputs(text.c_str(), stderr);
  std::abort();
}

}  // namespace cueline
