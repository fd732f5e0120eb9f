#pragma once

#include <string>

#include "window/model/places.hpp"

namespace cueline::window {

/// Draws `text` in `cell` as a link to a place, and returns its width.
float draw_place_link(Screen& screen, Workspace& work, const std::string& region, Rect cell, const std::string& text,
                      const FilePlace& place, Rgba color, Font font, Align align = Align::left);

}  // namespace cueline::window
