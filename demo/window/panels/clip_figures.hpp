#pragma once

#include "window/model/workspace.hpp"

namespace cueline::window {

/// Inside a clip's box: its waveform, its colours, or its ease or curve, and where its passes meet.
void draw_clip_content(Canvas& canvas, Workspace& work, ClipRef place, Rect box, Rgba color);
/// The ramps of its weight, which cross where clips crossfade.
void draw_blend_ramps(Canvas& canvas, const TimeView& view, const Outline::Clip& clip, Rect box);

}  // namespace cueline::window
