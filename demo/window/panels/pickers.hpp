#pragma once

#include <functional>
#include <string>
#include <vector>

#include "window/model/workspace.hpp"

// Popups that open beside a control, at `anchor`.
namespace cueline::window {

struct MenuItem {
  std::string label;
  bool chosen = false;
  Action choose;
  std::optional<Ease> ease;  ///< What the list of eases draws for it.
  bool enabled = true;
};

// While one of these is open, letters run no command. If it has a `type`, they call that, which opens a field for them.
void open_menu(Workspace& work, Rect anchor, std::vector<MenuItem> items, const Action& type = {});
/// The list of eases. Its first row calls `type` too.
void open_ease_list(Workspace& work, Rect anchor, std::vector<MenuItem> items, const Action& type);

/// Begins a drag that sets a colour to what `color_at` gives for the pointer.
using ColorDrag = std::function<Drag(const std::function<Color(const Pointer&)>& color_at)>;
void open_color_picker(Workspace& work, Rect anchor, Color color, const ColorDrag& begin_drag, const Action& type);

/// An ease from the bottom left of `rect` to the top right.
void draw_ease_preview(Canvas& canvas, const Ease& ease, Rect rect, Rgba color);
void draw_swatch(Canvas& canvas, Rect rect, Color color);

}  // namespace cueline::window
