#pragma once

#include "window/model/workspace.hpp"

// Unsaved edits are copied to a recovery file, and offered back after a crash.
namespace cueline::window {

/// Asks whether to take back the edits that an earlier window left unsaved in the open cutscene, if there are any.
void offer_recovery(Workspace& work);
/// Brings the recovery file up to date. Call it several times a second. Says whether the window has something to tell.
bool keep_edits(Workspace& work);
/// Waits until the recovery file is up to date, and says whether the window could now end with nothing lost.
[[nodiscard]] bool secure_edits(Workspace& work);
/// Deletes the recovery file, once the edits are saved or the user has given them up.
void forget_edits(Workspace& work);

}  // namespace cueline::window
