#include <cmath>

#include "basics/srgb_ramp.hpp"
#include "cueline/detail/math.hpp"

namespace cueline::detail {
namespace {

using ColorMatrix = std::array<std::array<double, 3>, 3>;

constexpr ColorMatrix inverted(const ColorMatrix& m) {
  const auto cofactor = [&](std::size_t row, std::size_t column) {
    const auto& next = m[(row + 1) % 3];
    const auto& last = m[(row + 2) % 3];
    return next[(column + 1) % 3] * last[(column + 2) % 3] - next[(column + 2) % 3] * last[(column + 1) % 3];
  };
  const double determinant = m[0][0] * cofactor(0, 0) + m[0][1] * cofactor(0, 1) + m[0][2] * cofactor(0, 2);
  ColorMatrix inverse{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) inverse[i][j] = cofactor(j, i) / determinant;
  }
  return inverse;
}

// The two matrices that define Oklab. Their inverses are computed, so that a colour comes back as it went in.
constexpr ColorMatrix linear_to_cones{{{0.4122214708, 0.5363325363, 0.0514459929},
                                       {0.2119034982, 0.6806995451, 0.1073969566},
                                       {0.0883024619, 0.2817188376, 0.6299787005}}};
constexpr ColorMatrix cones_to_oklab{{{0.2104542553, 0.7936177850, -0.0040720468},
                                      {1.9779984951, -2.4285922050, 0.4505937099},
                                      {0.0259040371, 0.7827717662, -0.8086757660}}};
constexpr ColorMatrix cones_to_linear = inverted(linear_to_cones);
constexpr ColorMatrix oklab_to_cones = inverted(cones_to_oklab);

Numbers times_matrix(const ColorMatrix& matrix, const Numbers& color) {
  const auto row = [&](std::size_t i) {
    return matrix[i][0] * color[0] + matrix[i][1] * color[1] + matrix[i][2] * color[2];
  };
  return {row(0), row(1), row(2), color[3]};
}

template <class Function>
Numbers each_but_alpha(const Numbers& color, Function function) {
  return {function(color[0]), function(color[1]), function(color[2]), color[3]};
}

// The transfer function of sRGB, mirrored below 0 so that colours outside the gamut survive a round trip.
constexpr double srgb_knee = 0.04045;
constexpr double srgb_slope = 12.92;
constexpr double srgb_offset = 0.055;
constexpr double srgb_gamma = 2.4;

double srgb_to_linear(double value) {
  if (std::abs(value) <= srgb_knee) return value / srgb_slope;
  return std::copysign(exp2(srgb_gamma * log2((std::abs(value) + srgb_offset) / (1 + srgb_offset))), value);
}

double linear_to_srgb(double value) {
  if (std::abs(value) <= srgb_knee / srgb_slope) return value * srgb_slope;
  const double power = exp2(log2(std::abs(value)) / srgb_gamma);
  return std::copysign(power + srgb_offset * (power - 1), value);
}

}  // namespace

Numbers encode_color(const Numbers& color, ColorSpace space) {
  Numbers encoded = space == ColorSpace::srgb ? color : each_but_alpha(color, srgb_to_linear);
  if (space == ColorSpace::oklab) {
    encoded = times_matrix(cones_to_oklab, each_but_alpha(times_matrix(linear_to_cones, encoded), cbrt));
  }
  return each_but_alpha(encoded, [&](double value) { return value * color[3]; });
}

Numbers decode_color(const Numbers& mixed, ColorSpace space) {
  if (!(mixed[3] > 0)) return {};
  Numbers color = each_but_alpha(mixed, [&](double value) { return value / mixed[3]; });
  if (space == ColorSpace::oklab) {
    const auto cube = [](double value) { return value * value * value; };
    color = times_matrix(cones_to_linear, each_but_alpha(times_matrix(oklab_to_cones, color), cube));
  }
  return space == ColorSpace::srgb ? color : each_but_alpha(color, linear_to_srgb);
}

Numbers mix_colors(const Numbers& from, const Numbers& to, double share, ColorSpace space) {
  if (share == 1) return to;
  if (share == 0 || from == to) return from;
  if (space == ColorSpace::srgb) return srgb_ramp(from, to, share);
  const auto between = [share](const Numbers& a, const Numbers& b) {
    return Numbers{ramp(a[0], b[0], share), ramp(a[1], b[1], share), ramp(a[2], b[2], share), ramp(a[3], b[3], share)};
  };
  if (!(ramp(from[3], to[3], share) > 0)) return between(from, to);
  return decode_color(between(encode_color(from, space), encode_color(to, space)), space);
}

}  // namespace cueline::detail
