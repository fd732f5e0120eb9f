#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "window/model/workspace.hpp"

// What the user's gestures do to the file's text. Each is one step of undo; a refusal goes to the status bar; and a
// change to a shared value is made only once the user has agreed to it.
namespace cueline::window {

/// What the user is asked to agree to, which names the button.
enum class Consent : std::uint8_t { change, deletion };

/// `sharing` is what the editor says of the value that will change. Says whether the change was made or is being
/// asked about, rather than refused.
bool apply_edit(Workspace& work, const std::optional<std::string>& sharing, const std::function<Result<void>()>& change,
                Consent consent = Consent::change);
/// `change` is called as the pointer moves, and always applies to the file as it was before the drag.
[[nodiscard]] Drag drag_edit(Workspace& work, const std::optional<std::string>& sharing,
                             const std::function<Result<void>(const Pointer&)>& change);

/// What the editor says of the first of these clips that is shared. `keys` is as for `Editor::sharing`.
[[nodiscard]] std::optional<std::string> sharing_of_clips(const Workspace& work, std::span<const ClipRef> clips,
                                                          std::span<const std::string_view> keys = {});

enum class ClipPart : std::uint8_t { body, start, end };

/// Makes a region select a clip, or with Shift add it to the selection or take it out, and drag a part of it. The body
/// takes the other selected clips along.
void make_clip_grip(Region& region, Workspace& work, ClipRef clip, ClipPart part);
[[nodiscard]] Drag drag_marker(Workspace& work, const Outline::Marker& marker, const Pointer& from);
void add_clip(Workspace& work, std::size_t track, const Pointer& at);
void nudge_selection(Workspace& work, std::int64_t frames);
void duplicate_selection(Workspace& work);
/// Deletes the selected key or point, or else the selected clips.
void delete_selection(Workspace& work);
void delete_selected_clips(Workspace& work);
void undo(Workspace& work);
void redo(Workspace& work);

}  // namespace cueline::window
