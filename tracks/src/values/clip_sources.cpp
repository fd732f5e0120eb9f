#include "cueline/detail/clip_sources.hpp"

#include <algorithm>

namespace cueline::tracks {

bool is_source_key(std::string_view key) { return std::ranges::find(source_keys, key) != source_keys.end(); }

bool is_looking_source(std::string_view source) { return source == "look_at" || source == "look_along"; }

bool goes_with_source(std::string_view key, std::string_view source) {
  const bool has_two_ends = source == "to" || source == "by";
  if (key == "from" || key == "speed") return has_two_ends || source == "path";
  if (key == "wave" || key == "turn") return has_two_ends;
  if (key == "stop_short") return source == "to";
  if (key == "smooth") return source == "path";
  if (key == "closed") return source == "path" || source == "keys";
  if (key == "forward" || key == "up" || key == "upright") return is_looking_source(source);
  if (key == "offset" || key == "lag") return source == "follow";
  if (key == "ease" || key == "reverse" || key.starts_with("loop")) return !is_looking_source(source);
  return key == source || !is_source_key(key);
}

}  // namespace cueline::tracks
