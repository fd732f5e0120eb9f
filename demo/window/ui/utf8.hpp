#pragma once

#include <cstddef>
#include <string_view>

namespace cueline::window {

/// The offset of the character that the byte at `offset` belongs to; at most the text's size.
[[nodiscard]] inline std::size_t character_start(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return text.size();
  while (offset > 0 && (static_cast<unsigned char>(text[offset]) & 0xC0U) == 0x80U) --offset;
  return offset;
}

[[nodiscard]] inline std::size_t previous_character(std::string_view text, std::size_t offset) {
  return offset == 0 ? 0 : character_start(text, offset - 1);
}

[[nodiscard]] inline std::size_t next_character(std::string_view text, std::size_t offset) {
  std::size_t next = offset + 1;
  while (next < text.size() && character_start(text, next) != next) ++next;
  return next < text.size() ? next : text.size();
}

}  // namespace cueline::window
