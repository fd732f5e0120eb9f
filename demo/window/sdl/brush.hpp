#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "window/sdl/handles.hpp"
#include "window/sdl/recent.hpp"
#include "window/sdl/typefaces.hpp"
#include "window/ui/canvas.hpp"
#include "window/ui/coverage_mask.hpp"

namespace cueline::window {

/// Draws a canvas's primitives with an SDL_Renderer, using only rectangles and unscaled textures, on which all
/// renderers agree. Textures are kept for as long as each frame uses them. Destroy it before its renderer.
class Brush {
 public:
  /// A texture, and the pieces of it that make a picture.
  struct Stencil {
    struct Piece {
      SDL_Rect part;
      SDL_Point at;
    };

    SdlOwned<SDL_Texture> texture;
    std::vector<Piece> pieces;
  };
  /// A figure or a label that is ready to draw, until the frame ends.
  struct Stamp {
    const Stencil* stencil = nullptr;  ///< Null if it is out of sight.
    SDL_Point at{};
    std::uint8_t alpha = 255;
  };

  /// `scale` is pixels to a point.
  Brush(SDL_Renderer* renderer, float scale) : renderer_(renderer), scale_(scale), typefaces_(scale) {}

  /// It is cut to the last Scissor.
  [[nodiscard]] Stamp prepare(const Figure& figure);
  [[nodiscard]] Stamp prepare(const Label& label);
  void draw(const Stamp& stamp) const;
  void draw(const RoundedRect& box);
  void draw(const Scissor& scissor);
  void end_frame();

  [[nodiscard]] float width_of(std::string_view text, Font font) { return typefaces_.width_of(text, font); }
  [[nodiscard]] SDL_Rect pixels_of(Rect rect) const;

 private:
  [[nodiscard]] int pixels_of(float points) const;
  [[nodiscard]] Stencil stencil_of(const CoverageMask& mask, Rgba color) const;
  [[nodiscard]] SdlOwned<SDL_Texture> texture_of(std::span<const Uint32> pixels, int width, int height) const;
  void draw_corners(SDL_Rect rect, int radius, int border, Rgba color);

  SDL_Renderer* renderer_;
  float scale_;
  Typefaces typefaces_;
  SDL_Rect scissor_{};
  Recent<SdlOwned<SDL_Texture>> corners_;
  Recent<Stencil> figures_, labels_;
};

}  // namespace cueline::window
