#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "window/ui/geometry.hpp"

namespace cueline::window {

/// How much of each pixel a figure covers, from 0 to 255. SDL smooths no edges, so the window draws its curves and
/// icons through these, and they look the same with every renderer. Coordinates are in pixels.
class CoverageMask {
 public:
  struct Columns {
    int begin = 0, end = 0;
  };

  CoverageMask(int width, int height);

  /// A line with round ends and joins; one point gives a disc.
  void stroke(std::span<const ScreenPoint> points, float width);
  /// The inside of a polygon, by the even-odd rule.
  void fill(std::span<const ScreenPoint> points);
  /// A ring that touches the sides of a square mask; a disc if `thickness` is its radius or more.
  void ring(float thickness);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] std::span<const std::uint8_t> coverage() const { return coverage_; }
  /// Outside these, nothing is covered in `count` rows from `top`.
  [[nodiscard]] Columns touched(int top, int count) const;

 private:
  void segment(ScreenPoint from, ScreenPoint to, float radius);
  void touch(int y, Columns columns);
  void cover(int x, int y, float share);

  int width_, height_;
  std::vector<std::uint8_t> coverage_;
  std::vector<Columns> touched_;  ///< By row.
};

}  // namespace cueline::window
