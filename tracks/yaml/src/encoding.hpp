#pragma once

#include <string>
#include <string_view>

#include "problems.hpp"

namespace cueline::detail {

/// UTF-8, UTF-16 or UTF-32 with any line ends, as UTF-8 with `\n` and no byte order mark. Bytes that are not text are a
/// fatal problem; the result then stops at the end of their line.
[[nodiscard]] std::string decode_text(std::string_view bytes, YamlProblems& problems);

void append_utf8(std::string& text, char32_t code);

constexpr bool is_high_surrogate(char32_t code) { return code >= 0xD800 && code < 0xDC00; }
constexpr bool is_low_surrogate(char32_t code) { return code >= 0xDC00 && code < 0xE000; }
constexpr char32_t join_surrogates(char32_t high, char32_t low) {
  return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

}  // namespace cueline::detail
