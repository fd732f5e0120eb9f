#include "window/ui/coverage_mask.hpp"

#include <algorithm>
#include <cmath>

namespace cueline::window {
namespace {

constexpr int scanlines_per_pixel = 8;

int pixel_at(float coordinate, int size) {
  return static_cast<int>(std::clamp(coordinate, 0.0F, static_cast<float>(size)));
}

float middle_of(int pixel) { return static_cast<float>(pixel) + 0.5F; }

void find_crossings(std::span<const ScreenPoint> polygon, float y, std::vector<float>& crossings) {
  crossings.clear();
  ScreenPoint from = polygon.back();
  for (const ScreenPoint to : polygon) {
    if ((from.y <= y) != (to.y <= y)) crossings.push_back(from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
    from = to;
  }
  std::ranges::sort(crossings);
}

void add_span(std::span<float> row, float left, float right) {
  const int size = static_cast<int>(row.size());
  for (int x = pixel_at(left, size), end = pixel_at(right + 1, size); x < end; ++x) {
    row[x] += std::max(0.0F, std::min(right, middle_of(x) + 0.5F) - std::max(left, middle_of(x) - 0.5F));
  }
}

CoverageMask::Columns joined(CoverageMask::Columns a, CoverageMask::Columns b) {
  if (a.begin >= a.end) return b;
  return b.begin >= b.end ? a : CoverageMask::Columns{std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

/// Whether one segment from the first point to the last passes the others in order, too near to be told from them.
bool is_straight(std::span<const ScreenPoint> points) {
  constexpr float unseen = 0.1F;
  const ScreenPoint along = points.back() - points.front();
  const float length = along.length();
  float reached = 0;
  for (const ScreenPoint point : points) {
    const ScreenPoint offset = point - points.front();
    const float ahead = offset.x * along.x + offset.y * along.y;
    if (ahead < reached || std::abs(offset.x * along.y - offset.y * along.x) >= unseen * length) return false;
    reached = ahead;
  }
  return true;
}

}  // namespace

CoverageMask::CoverageMask(int width, int height)
    : width_(width), height_(height), coverage_(static_cast<std::size_t>(width) * height), touched_(height) {}

CoverageMask::Columns CoverageMask::touched(int top, int count) const {
  Columns all;
  for (const Columns row : std::span(touched_).subspan(top, count)) all = joined(all, row);
  return all;
}

void CoverageMask::touch(int y, Columns columns) { touched_[y] = joined(touched_[y], columns); }

void CoverageMask::cover(int x, int y, float share) {
  if (share <= 0) return;
  std::uint8_t& pixel = coverage_[static_cast<std::size_t>(y) * width_ + x];
  pixel = std::max(pixel, static_cast<std::uint8_t>(std::min(share * 256, 255.0F)));
}

void CoverageMask::stroke(std::span<const ScreenPoint> points, float width) {
  if (points.size() == 1) segment(points[0], points[0], width / 2);
  // The round ends of short segments would cover each pixel many times over.
  constexpr std::size_t most_joined = 16;
  while (points.size() > 1) {
    std::size_t last = std::min(most_joined, points.size() - 1);
    while (last > 1 && !is_straight(points.first(last + 1))) last /= 2;
    segment(points[0], points[last], width / 2);
    points = points.subspan(last);
  }
}

void CoverageMask::segment(ScreenPoint from, ScreenPoint to, float radius) {
  if (from.y > to.y) std::swap(from, to);
  const ScreenPoint along = to - from;
  const float squared_length = std::max(along.x * along.x + along.y * along.y, 1e-12F);
  const float reach = radius + 0.5F;
  const auto x_at = [&](float y) {
    return from.x + along.x * std::clamp((y - from.y) / std::max(along.y, 1e-6F), 0.0F, 1.0F);
  };
  // Only the middle of a pixel counts.
  const auto first_past = [](float edge, int size) { return pixel_at(edge + 0.5F, size); };
  for (int y = first_past(from.y - reach, height_), bottom = first_past(to.y + reach, height_); y < bottom; ++y) {
    const auto [left, right] = std::minmax({x_at(middle_of(y) - reach - 0.01F), x_at(middle_of(y) + reach + 0.01F)});
    const Columns columns{first_past(left - reach, width_), first_past(right + reach, width_)};
    touch(y, columns);
    for (int x = columns.begin; x < columns.end; ++x) {
      const ScreenPoint offset = ScreenPoint{middle_of(x), middle_of(y)} - from;
      const float share = std::clamp((offset.x * along.x + offset.y * along.y) / squared_length, 0.0F, 1.0F);
      cover(x, y, radius + 0.5F - (offset - along * share).length());
    }
  }
}

void CoverageMask::fill(std::span<const ScreenPoint> points) {
  if (points.size() < 3) return;
  std::vector<float> row;
  std::vector<float> crossings;
  for (int y = 0; y < height_; ++y) {
    row.assign(width_, 0);
    for (int line = 0; line < scanlines_per_pixel; ++line) {
      find_crossings(points, static_cast<float>(y) + middle_of(line) / scanlines_per_pixel, crossings);
      for (std::size_t i = 1; i < crossings.size(); i += 2) add_span(row, crossings[i - 1], crossings[i]);
      if (!crossings.empty()) touch(y, {pixel_at(crossings.front(), width_), pixel_at(crossings.back() + 1, width_)});
    }
    for (int x = touched_[y].begin; x < touched_[y].end; ++x) cover(x, y, row[x] / scanlines_per_pixel);
  }
}

void CoverageMask::ring(float thickness) {
  const float radius = static_cast<float>(width_) / 2;
  for (int y = 0; y < height_; ++y) {
    touch(y, {0, width_});
    for (int x = 0; x < width_; ++x) {
      const float depth = radius - ScreenPoint{middle_of(x) - radius, middle_of(y) - radius}.length();
      cover(x, y, thickness >= radius ? depth + 0.5F : std::min(depth, thickness - depth) + 0.5F);
    }
  }
}

}  // namespace cueline::window
