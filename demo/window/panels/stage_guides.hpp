#pragma once

#include "window/model/workspace.hpp"

namespace cueline::window {

/// The stage as one frame of the window shows it.
struct StageView {
  stage::Frame frame;
  stage::Transform to_window;  ///< From stage coordinates to the window's.

  /// The transform to the window from the world in which an actor stands.
  [[nodiscard]] stage::Transform from_world(const Workspace& work, std::size_t actor) const {
    return work.preview->scene().fixed(actor) ? to_window : to_window * frame.camera;
  }
  /// The transform from the unit square to an actor's picture in the window, seen or not. Nothing if it has none.
  [[nodiscard]] std::optional<stage::Transform> onto_picture(const Workspace& work, std::size_t actor) const;
};

/// Over the picture: the selected actor's outline, motion path and heading, and the handles of its start and its clip.
void draw_stage_guides(Screen& screen, Workspace& work, const StageView& view);
/// Moves an actor's base position with the pointer, in the preview only.
[[nodiscard]] Drag drag_base(Workspace& work, std::size_t actor, const stage::Transform& from_world,
                             const Pointer& from);

}  // namespace cueline::window
