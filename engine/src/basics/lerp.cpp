#include <algorithm>

#include "cueline/detail/math.hpp"
#include "cueline/values.hpp"

namespace cueline {

float lerp(float from, float to, double t) { return static_cast<float>(detail::ramp(from, to, t)); }

template <std::same_as<double> Double>
double lerp(Double from, Double to, double t) {
  return detail::ramp(from, to, t);
}
template double lerp(double from, double to, double t);

Vec2 lerp(Vec2 from, Vec2 to, double t) { return {lerp(from.x, to.x, t), lerp(from.y, to.y, t)}; }

Vec3 lerp(Vec3 from, Vec3 to, double t) {
  return {lerp(from.x, to.x, t), lerp(from.y, to.y, t), lerp(from.z, to.z, t)};
}

Color lerp(Color from, Color to, double t, ColorSpace space) {
  const auto [r, g, b, a] = detail::mix_colors({from.r, from.g, from.b, from.a}, {to.r, to.g, to.b, to.a}, t, space);
  const auto unit = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
  return {unit(r), unit(g), unit(b), unit(a)};
}

Quat lerp(Quat from, Quat to, double t) {
  const auto [x, y, z, w] = detail::slerp({from.x, from.y, from.z, from.w}, {to.x, to.y, to.z, to.w}, t);
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
}

}  // namespace cueline
