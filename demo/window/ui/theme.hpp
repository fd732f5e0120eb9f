#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "cueline/values.hpp"

namespace cueline::window {

/// sRGB with straight alpha.
struct Rgba {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;

  [[nodiscard]] static constexpr Rgba hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
  }
  [[nodiscard]] static Rgba of(Color color);
  [[nodiscard]] Rgba faded(float opacity) const;
  [[nodiscard]] Rgba toward(Rgba other, float share) const;
  friend bool operator==(Rgba, Rgba) = default;
};

enum class Font : std::uint8_t { small, body, strong, title, code, clock };

namespace theme {

inline constexpr Rgba backdrop = Rgba::hex(0x0f1115);
inline constexpr Rgba well = Rgba::hex(0x15171d);
inline constexpr Rgba panel = Rgba::hex(0x1c1f27);
inline constexpr Rgba raised = Rgba::hex(0x262a34);
inline constexpr Rgba hover = Rgba::hex(0x323744);
inline constexpr Rgba border = Rgba::hex(0x3b4150);
inline constexpr Rgba text = Rgba::hex(0xe4e7ee);
inline constexpr Rgba dim = Rgba::hex(0x9aa1b1);
inline constexpr Rgba faint = Rgba::hex(0x6a7183);
inline constexpr Rgba accent = Rgba::hex(0x62b0ff);
inline constexpr Rgba good = Rgba::hex(0x62d29b);
inline constexpr Rgba warning = Rgba::hex(0xf2bb5e);
inline constexpr Rgba error = Rgba::hex(0xff7272);
inline constexpr Rgba marker = Rgba::hex(0xb9a4ff);
inline constexpr Rgba white = Rgba::hex(0xffffff);
inline constexpr Rgba black = Rgba::hex(0x000000);

/// For x, y, z and w, or red, green, blue and alpha.
inline constexpr std::array<Rgba, 4> components{Rgba::hex(0xf57f7f), Rgba::hex(0x7fd88f), Rgba::hex(0x72b2ff),
                                                Rgba::hex(0xc5cad6)};

inline constexpr float gap = 8;
inline constexpr float padding = 12;
inline constexpr float radius = 4;
inline constexpr float line_height = 18;
inline constexpr float control_height = 28;

[[nodiscard]] Rgba color_of_kind(std::string_view kind);

}  // namespace theme
}  // namespace cueline::window
