#include "window/panels/place_link.hpp"

#include <algorithm>

namespace cueline::window {

float draw_place_link(Screen& screen, Workspace& work, const std::string& region, Rect cell, const std::string& text,
                      const FilePlace& place, Rgba color, Font font, Align align) {
  const float width = std::min(screen.width_of(text, font), cell.w);
  const Rect link = align == Align::right ? Rect(cell).cut_right(width) : Rect(cell).cut_left(width);
  const bool hot =
      clickable(screen, link, {region, "Open in your text editor", [&work, place] { open_place(work, place); }});
  if (hot) screen.fill({link.x, link.center().y + 7, link.w, 1}, theme::accent);
  return screen.text(cell, text, hot ? theme::accent : color, font, align);
}

}  // namespace cueline::window
