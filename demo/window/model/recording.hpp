#pragma once

#include <span>

#include "window/model/commands.hpp"

// Recording: what is done to an actor is written at the playhead.
namespace cueline::window {

[[nodiscard]] std::span<const Command> posing_commands();
/// Tells the editor where to record, and brings the inspector's values up to that time.
void follow_playhead_in_recording(Workspace& work);

}  // namespace cueline::window
