#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "window/model/workspace.hpp"

// What the user's gestures do to the file's text. Each is one step of undo; a refusal goes to the status bar; and a
// change to a shared value is made only once the user has agreed to it.
namespace cueline::window {

/// `sharing` is what the editor says of the value that will change. Says whether the change was made or is being
/// asked about, rather than refused.
bool apply_edit(Workspace& work, const std::optional<std::string>& sharing,
                const std::function<Result<void>()>& change);
/// `change` is called as the pointer moves, and always applies to the file as it was before the drag.
[[nodiscard]] Drag drag_edit(Workspace& work, const std::optional<std::string>& sharing,
                             const std::function<Result<void>(const Pointer&)>& change);

enum class ClipPart : std::uint8_t { body, start, end };

[[nodiscard]] Drag drag_clip(Workspace& work, ClipRef clip, ClipPart part, const Pointer& from);
[[nodiscard]] Drag drag_marker(Workspace& work, const Outline::Marker& marker, const Pointer& from);
void add_clip(Workspace& work, std::size_t track, const Pointer& at);
void nudge_selected_clip(Workspace& work, std::int64_t frames);
void duplicate_selected_clip(Workspace& work);
void delete_selected_clip(Workspace& work);
void undo(Workspace& work);
void redo(Workspace& work);

}  // namespace cueline::window
