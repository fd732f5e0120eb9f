#include "cueline/detail/clip_sources.hpp"

#include <algorithm>

#include "cueline/detail/text.hpp"

namespace cueline::tracks {

using detail::same_key;

bool is_source_key(std::string_view key) {
  return std::ranges::any_of(source_keys, [key](std::string_view source) { return same_key(key, source); });
}

bool is_looking_source(std::string_view source) {
  return same_key(source, "look_at") || same_key(source, "look_along");
}

bool goes_with_source(std::string_view key, std::string_view source) {
  const bool has_two_ends = same_key(source, "to") || same_key(source, "by");
  if (same_key(key, "from") || same_key(key, "speed")) return has_two_ends || same_key(source, "path");
  if (same_key(key, "wave") || same_key(key, "turn")) return has_two_ends;
  if (same_key(key, "stop_short")) return same_key(source, "to");
  if (same_key(key, "smooth")) return same_key(source, "path");
  if (same_key(key, "closed")) return same_key(source, "path") || same_key(source, "keys");
  if (same_key(key, "forward") || same_key(key, "up") || same_key(key, "upright")) return is_looking_source(source);
  if (same_key(key, "offset") || same_key(key, "lag")) return same_key(source, "follow");
  if (same_key(key, "ease") || same_key(key, "reverse") || key.starts_with("loop")) return !is_looking_source(source);
  return same_key(key, source) || !is_source_key(key);
}

}  // namespace cueline::tracks
