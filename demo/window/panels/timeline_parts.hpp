#pragma once

#include "window/model/workspace.hpp"

namespace cueline::window {

inline constexpr float scale_height = 24;
inline constexpr float marker_row_height = 17;
/// A row of markers, and below it a row of signals, waits and choices, so that neither covers the other.
inline constexpr float cue_strip_height = marker_row_height + 20;

/// What a region's `drag` is set to, for it to move the playhead.
[[nodiscard]] std::function<Drag(const Pointer&)> scrub_drag(Workspace& work);
/// The same, for it to select the clips in a box. With Shift they are added to the selection.
[[nodiscard]] std::function<Drag(const Pointer&)> rubber_band_drag(Workspace& work);
/// The field that narrows the lanes down as it is typed in.
void draw_lane_filter(Screen& screen, Workspace& work, Rect box);
/// The scale of times, and below it the markers, signals and waits.
void draw_ruler(Screen& screen, Workspace& work, Rect area);
void draw_lane_header(Screen& screen, Workspace& work, const Lane& lane, Rect area);
/// The clips of one of a track's rows.
void draw_clip_row(Screen& screen, Workspace& work, std::size_t track, const ClipRow& row, Rect area);

}  // namespace cueline::window
