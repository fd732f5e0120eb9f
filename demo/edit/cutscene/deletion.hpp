#pragma once

#include "edit/cutscene/cutscene.hpp"

namespace cueline::edit {

/// Compiles files from which clips, steps or options were deleted, so that the rest plays as it did. A key such as
/// `space`, which one step may hold for its whole lane, passes to the first step that is left. Throws a Refusal if an
/// answer that is gone is still read.
[[nodiscard]] CutscenePtr with_steps_deleted(const Cutscene& scene, const Cutscene::Sources& patched);

}  // namespace cueline::edit
