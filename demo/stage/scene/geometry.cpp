#include "stage/scene/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cueline::stage {

bool Box::contains(Vec2 point) const {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

Box enclosing(const Box& first, const Box& second) {
  const float left = std::min(first.x, second.x);
  const float top = std::min(first.y, second.y);
  return {left, top, std::max(first.x + first.width, second.x + second.width) - left,
          std::max(first.y + first.height, second.y + second.height) - top};
}

Box box_around(Vec2 size, Vec2 pivot) { return {-size.x * pivot.x, -size.y * pivot.y, size.x, size.y}; }

Transform Transform::translation(double x, double y) { return {.dx = x, .dy = y}; }

Transform Transform::scaling(double x, double y) { return {.xx = x, .yy = y}; }

Transform Transform::rotation(double degrees) {
  const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
  const double cos = std::cos(radians);
  const double sin = std::sin(radians);
  return {cos, -sin, 0, sin, cos, 0};
}

Transform Transform::onto(const Box& box) { return {box.width, 0, box.x, 0, box.height, box.y}; }

Vec2 Transform::operator()(Vec2 point) const {
  return {static_cast<float>(xx * point.x + xy * point.y + dx), static_cast<float>(yx * point.x + yy * point.y + dy)};
}

Vec2 Transform::origin() const { return {static_cast<float>(dx), static_cast<float>(dy)}; }

Vec2 Transform::stretch() const {
  return {static_cast<float>(std::hypot(xx, yx)), static_cast<float>(std::hypot(xy, yy))};
}

std::optional<Transform> Transform::inverse() const {
  const double area = xx * yy - xy * yx;
  if (!std::isnormal(area)) return std::nullopt;
  const Transform back = Transform{yy / area, -xy / area, 0, -yx / area, xx / area, 0} * translation(-dx, -dy);
  if (!std::isfinite(back.xx + back.xy + back.dx + back.yx + back.yy + back.dy)) return std::nullopt;
  return back;
}

Transform operator*(const Transform& outer, const Transform& inner) {
  return {outer.xx * inner.xx + outer.xy * inner.yx,
          outer.xx * inner.xy + outer.xy * inner.yy,
          outer.xx * inner.dx + outer.xy * inner.dy + outer.dx,
          outer.yx * inner.xx + outer.yy * inner.yx,
          outer.yx * inner.xy + outer.yy * inner.yy,
          outer.yx * inner.dx + outer.yy * inner.dy + outer.dy};
}

}  // namespace cueline::stage
