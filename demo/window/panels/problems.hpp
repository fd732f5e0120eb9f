#pragma once

#include "window/model/workspace.hpp"

namespace cueline::window {

/// A card at the bottom of `area` that says why the file does not load, if it does not.
void draw_errors(Screen& screen, const Workspace& work, Rect area);
/// Takes from the top of `column` what a diagnostic's place, message and source line need.
void draw_diagnostic(Canvas& canvas, const Diagnostic& diagnostic, Rect& column);

}  // namespace cueline::window
