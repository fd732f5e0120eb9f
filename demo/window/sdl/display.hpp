#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "stage/paint/assets.hpp"
#include "stage/paint/painter.hpp"
#include "window/sdl/brush.hpp"
#include "window/ui/screen.hpp"

namespace cueline::window {

/// The window on the desktop, and the means to draw a Screen in it. SDL's video must be running.
class Display {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Display>> open();
  Display(SdlOwned<SDL_Window> window, SdlOwned<SDL_Renderer> renderer, float zoom);

  /// In points. It also notices a move to a monitor of another density.
  [[nodiscard]] ScreenPoint measure();
  /// Drops every texture, for when the graphics device has lost them.
  void forget_textures();
  /// Runs `meanwhile`, if given, on another thread during most of the painting. It may change the screen and the assets
  /// and measure text, but must not call SDL's video.
  void show(const Screen& screen, stage::Assets& assets, const std::function<void()>& meanwhile = {});
  void set_title(const std::string& title);

  [[nodiscard]] float width_of(std::string_view text, Font font) { return brush_->width_of(text, font); }
  /// SDL's window units to a point.
  [[nodiscard]] float zoom() const { return zoom_; }
  /// Between one refresh of the monitor and the next.
  [[nodiscard]] double frame_seconds() const;

 private:
  /// A primitive that no longer needs its screen, the assets or the typefaces.
  using Prepared = std::variant<Scissor, RoundedRect, Figure, Brush::Stamp, stage::Painter::Begun>;

  [[nodiscard]] std::vector<Prepared> prepare(const Screen& screen, stage::Assets& assets);
  void paint(std::vector<Prepared> primitives);
  void set_cursor(Cursor cursor);
  /// Tells an input method where to put its list of candidates.
  void follow_caret(std::optional<Rect> caret);

  SdlOwned<SDL_Window> window_;
  SdlOwned<SDL_Renderer> renderer_;
  float zoom_;
  float scale_ = 0;  ///< Pixels to a point.
  std::unique_ptr<Brush> brush_;
  std::unique_ptr<stage::Painter> painter_;
  std::map<Cursor, SdlOwned<SDL_Cursor>> cursors_;
  Cursor cursor_ = Cursor::arrow;
  SDL_Rect caret_{};  ///< Empty while nothing is being typed.
};

}  // namespace cueline::window
