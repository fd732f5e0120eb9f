#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "edit/cutscene/cutscene.hpp"

// Finds things again after any change to the text, which may have moved them in their lists. What is gone, or cannot be
// told from the rest, has no counterpart. Of a clip that is split, it is the first part.
namespace cueline::edit {

/// In the order given, without those that have none.
[[nodiscard]] std::vector<ClipRef> counterparts(const Cutscene& before, const Cutscene& after,
                                                std::span<const ClipRef> clips);
[[nodiscard]] std::optional<TrackRef> counterpart(const Cutscene& before, const Cutscene& after, TrackRef track);
/// For a pause, a group or an option.
[[nodiscard]] std::optional<StepRef> counterpart(const Cutscene& before, const Cutscene& after, const StepRef& step);

}  // namespace cueline::edit
