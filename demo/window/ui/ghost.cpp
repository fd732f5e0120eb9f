#include "window/ui/ghost.hpp"

#include <algorithm>

namespace cueline::window {

std::vector<RoundedRect> Ghost::at(ScreenPoint pointer) const {
  const ScreenPoint shift{std::max(pointer.x - grip.x, -room_on_left), slide == Slide::freely ? pointer.y - grip.y : 0};
  std::vector<RoundedRect> drawn;
  for (const Rect shape : shapes) {
    const Rect moved{shape.x + shift.x, shape.y + shift.y, shape.w, shape.h};
    if (moved.within(bounds).empty()) continue;
    // What moves freely is a round handle.
    const float radius = slide == Slide::freely ? shape.h / 2 : std::min(theme::radius, shape.w / 2);
    drawn.push_back({moved, theme::accent.faded(0.3F), radius});
    drawn.push_back({moved, theme::accent, radius, 1.5F});
  }
  return drawn;
}

}  // namespace cueline::window
