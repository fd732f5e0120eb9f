#pragma once

#include <array>
#include <string_view>

// Which keys of the built-in kinds of value go together. The kinds and the editor share it.
namespace cueline::tracks {

/// The keys that say where a clip's values come from. It has exactly one.
inline constexpr std::array<std::string_view, 9> source_keys{"to",     "by",   "set",     "keys",      "path",
                                                             "follow", "face", "look_at", "look_along"};

[[nodiscard]] bool is_source_key(std::string_view key);
/// Whether the source turns its actor toward something, and so has no ends and no progress.
[[nodiscard]] bool is_looking_source(std::string_view source);
/// False for another source, and for a key such as `smooth` that only another source reads.
[[nodiscard]] bool goes_with_source(std::string_view key, std::string_view source);

}  // namespace cueline::tracks
