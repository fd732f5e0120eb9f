#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>

#include "stage/paint/bitmap.hpp"

namespace cueline::stage {

/// What to do about an SVG that has not yet been drawn as large as a patch needs it, which can take a second.
enum class Patience : std::uint8_t { wait, make_do };

/// The one thing that a back end draws: the unit square or the disc inside it, moved into place, with smooth edges.
struct Patch {
  enum class Shape : std::uint8_t { square, disc };

  Transform place;  ///< From the unit square to pixels.
  Shape shape = Shape::square;
  Color tint;
  bool additive = false;
  /// Stretched over the square; null for a plain colour. It has at most about two texels to a pixel.
  std::shared_ptr<const Bitmap> image;
  bool nearest = false;  ///< Magnified texels keep hard edges, blended over one pixel so that they move smoothly.

  /// The tint, premultiplied. An additive patch is one that hides nothing: its alpha is 0.
  [[nodiscard]] Pixel ink() const {
    const auto byte = [](float share) { return static_cast<Pixel>(std::lround(std::clamp(share, 0.0F, 1.0F) * 255)); };
    const auto [r, g, b, a] = tint;
    return (additive ? 0 : byte(a) << 24U) | (byte(r * a) << 16U) | (byte(g * a) << 8U) | byte(b * a);
  }

  /// Hard edges are had by enlarging each texel to about its size on screen, and then sampling smoothly. This gives
  /// the factor, up to `most`, for a side of the image that is `texels` long and covers `pixels`.
  [[nodiscard]] int enlargement(int texels, double pixels, int most) const {
    int factor = 1;
    while (nearest && factor * 1.2 * texels < pixels && factor < most) factor += std::max(1, factor / 4);
    return factor;
  }
};

/// The pixels of `within` that the unit square may touch at `place`, which may be huge or NaN.
[[nodiscard]] inline PixelRect extent_of(const Transform& place, const PixelRect& within) {
  const auto reach = [](double origin, double first, double second, int from, int length) {
    const auto inside = [&](double at) {
      return at > from ? static_cast<int>(std::min<double>(at, from + length)) : from;
    };
    return std::pair(inside(origin + std::min(first, 0.0) + std::min(second, 0.0) - 1),
                     inside(origin + std::max(first, 0.0) + std::max(second, 0.0) + 2));
  };
  const auto [left, right] = reach(place.dx, place.xx, place.xy, within.x, within.width);
  const auto [top, bottom] = reach(place.dy, place.yx, place.yy, within.y, within.height);
  return {left, top, right - left, bottom - top};
}

}  // namespace cueline::stage
