#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "edit/cutscene/cutscene.hpp"

// A clip's source is the one key that says what it does: `to`, `by`, `set`, `keys`, `path`, `follow`, `face`,
// `look_at` or `look_along`, or for a signal `emit` or `wait`.
namespace cueline::edit {

/// Empty for a clip of a kind that has no choice of source.
[[nodiscard]] std::string source_of(const Cutscene& scene, ClipRef clip);
/// Those that the clip could have, its own among them.
[[nodiscard]] std::vector<std::string> sources_for(const Cutscene& scene, ClipRef clip);
/// As `goes_with_source`, and also for the two sources of a signal.
[[nodiscard]] bool fits_source(std::string_view key, std::string_view source);

}  // namespace cueline::edit
