#pragma once

#include <algorithm>
#include <cstdint>

#include "stage/paint/bitmap.hpp"
#include "stage/paint/patch.hpp"

// Arithmetic on whole pixels. Two channels share each 32-bit multiplication, a byte apart so that neither spills.
namespace cueline::stage {

inline constexpr Pixel even_bytes = 0x00FF00FF;
inline constexpr Pixel opaque_white = 0xFFFFFFFF;

/// Channels count from blue.
[[nodiscard]] constexpr Pixel byte_of(Pixel pixel, unsigned channel) { return (pixel >> (8 * channel)) & 0xFFU; }

/// Two 16-bit products, each divided by 255 to the nearest whole number.
[[nodiscard]] constexpr Pixel over_255(Pixel products) {
  products += 0x00800080U;
  return ((products + ((products >> 8U) & even_bytes)) >> 8U) & even_bytes;
}

/// Every channel times `share` / 255.
[[nodiscard]] constexpr Pixel faded(Pixel pixel, Pixel share) {
  return over_255((pixel & even_bytes) * share) | (over_255(((pixel >> 8U) & even_bytes) * share) << 8U);
}

/// Each channel times the same one of `tint`.
[[nodiscard]] constexpr Pixel tinted(Pixel pixel, Pixel tint) {
  const auto product = [=](unsigned channel) { return byte_of(pixel, channel) * byte_of(tint, channel); };
  return over_255(product(0) | (product(2) << 16U)) | (over_255(product(1) | (product(3) << 16U)) << 8U);
}

/// `top` laid over `beneath`. Colour beyond its alpha is added light, and stops at white.
[[nodiscard]] constexpr Pixel over(Pixel top, Pixel beneath) {
  const Pixel through = 255 - (top >> 24U);
  const auto pair = [=](unsigned shift) {
    const Pixel sums = ((top >> shift) & even_bytes) + over_255(((beneath >> shift) & even_bytes) * through);
    return (sums | (0x01000100U - ((sums >> 8U) & 0x00010001U))) & even_bytes;
  };
  return pair(0) | (pair(8) << 8U);
}

/// A share in 0..1 as 0..255.
[[nodiscard]] inline Pixel to_byte(double share) {
  return (static_cast<Pixel>(std::clamp(share, 0.0, 1.0) * 510) + 1) / 2;
}

/// A patch's tint, premultiplied. An additive patch is one that hides nothing: its alpha is 0.
[[nodiscard]] inline Pixel ink_of(const Patch& patch) {
  const auto [r, g, b, a] = patch.tint;
  return (patch.additive ? 0 : to_byte(a) << 24U) | (to_byte(r * a) << 16U) | (to_byte(g * a) << 8U) | to_byte(b * a);
}

}  // namespace cueline::stage
