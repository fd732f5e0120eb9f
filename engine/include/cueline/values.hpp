#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>

#include "cueline/result.hpp"

namespace cueline {

struct Vec2 {
  float x = 0, y = 0;
  friend bool operator==(const Vec2&, const Vec2&) = default;
};

struct Vec3 {
  float x = 0, y = 0, z = 0;
  friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// sRGB with straight alpha, each in 0..1.
struct Color {
  float r = 1, g = 1, b = 1, a = 1;
  friend bool operator==(const Color&, const Color&) = default;
};

/// A unit quaternion.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;
  friend bool operator==(const Quat&, const Quat&) = default;
};

/// What a property holds.
enum class ValueType : std::uint8_t { number, boolean, vector, color, quaternion, text };

/// Where colours are mixed, always with premultiplied alpha.
enum class ColorSpace : std::uint8_t { srgb, linear, oklab };

/// The value a share `t` of the way, exactly `from` at 0 and exactly `to` at 1, as a clip would give it. `t` may lie
/// outside 0..1; a colour is then clamped. Quaternions turn the short way at a constant rate.
[[nodiscard]] float lerp(float from, float to, double t);
/// A template, so that mixed arguments still choose the one for floats.
template <std::same_as<double> Double>
[[nodiscard]] double lerp(Double from, Double to, double t);
[[nodiscard]] Vec2 lerp(Vec2 from, Vec2 to, double t);
[[nodiscard]] Vec3 lerp(Vec3 from, Vec3 to, double t);
[[nodiscard]] Color lerp(Color from, Color to, double t, ColorSpace space = ColorSpace::srgb);
[[nodiscard]] Quat lerp(Quat from, Quat to, double t);

/// Reads `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, a CSS name, or `rgb(255, 0, 0)` with an optional alpha.
Result<Color> parse_color(std::string_view text);

}  // namespace cueline
