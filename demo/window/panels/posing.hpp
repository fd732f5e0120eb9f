#pragma once

#include <cstddef>

#include "window/model/workspace.hpp"
#include "window/panels/stage_guides.hpp"

// The handles by which an actor is posed while recording.
namespace cueline::window {

/// A frame around the stage, and the handles that turn and scale the selected actor.
void draw_pose_handles(Screen& screen, Workspace& work, const StageView& view, Rect area);
/// Moves an actor with the pointer. `from_world` leads to the window.
[[nodiscard]] Drag drag_pose(Workspace& work, std::size_t actor, const stage::Transform& from_world,
                             const Pointer& from);

}  // namespace cueline::window
