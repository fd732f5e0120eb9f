#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "window/ui/canvas.hpp"

namespace cueline::window {

/// How a dragged thing goes with the pointer.
enum class Slide : std::uint8_t { none, sideways, freely };

/// The outlines of what is being dragged. They keep up with the pointer while a slow edit is worked out, so they need
/// nothing of the model.
struct Ghost {
  std::vector<Rect> shapes;  ///< As they lay at the press.
  Rect bounds;
  ScreenPoint grip;  ///< Where the press was.
  Slide slide = Slide::freely;
  float room_on_left = std::numeric_limits<float>::infinity();

  /// To be drawn within `bounds`.
  [[nodiscard]] std::vector<RoundedRect> at(ScreenPoint pointer) const;
};

}  // namespace cueline::window
