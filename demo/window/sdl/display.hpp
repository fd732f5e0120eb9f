#pragma once

#include <chrono>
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

/// Work for another thread. It may change the screen and the assets and measure text, but must not call SDL's video.
struct Errand {
  std::function<void()> work;
  /// Where the pointer is dragging now, or nothing once it has let go. It is called on the display's own thread.
  std::function<std::optional<ScreenPoint>()> pointer;
};

/// The window on the desktop, and the means to draw a Screen in it. SDL's video must be running.
class Display {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Display>> open();
  Display(SdlOwned<SDL_Window> window, SdlOwned<SDL_Renderer> renderer, float zoom);

  /// In points. It also notices a move to a monitor of another density.
  [[nodiscard]] ScreenPoint measure();
  /// Drops every texture, for when the graphics device has lost them.
  void forget_textures();
  void show(const Screen& screen, stage::Assets& assets);
  /// Paints the screen while the errand runs, and then goes on as `run` does.
  void show(const Screen& screen, stage::Assets& assets, const Errand& meanwhile);
  /// Returns when the errand is done. While a slow one lasts, the last screen is shown again and again, with its ghost
  /// at the pointer.
  void run(const Errand& errand);
  void set_title(const std::string& title);

  [[nodiscard]] float width_of(std::string_view text, Font font) { return brush_->width_of(text, font); }
  /// SDL's window units to a point.
  [[nodiscard]] float zoom() const { return zoom_; }
  /// Between one refresh of the monitor and the next.
  [[nodiscard]] double frame_seconds() const;

 private:
  /// A primitive that no longer needs its screen, the assets or the typefaces.
  using Prepared = std::variant<Scissor, RoundedRect, Figure, Brush::Stamp, stage::Painter::Begun>;

  using Clock = std::chrono::steady_clock;

  void prepare(const Screen& screen, stage::Assets& assets);
  /// With the ghost, if there is a place for it.
  void paint(std::optional<ScreenPoint> ghost_at);
  void run(const Errand& errand, bool must_paint);
  void set_cursor(Cursor cursor);
  /// Tells an input method where to put its list of candidates.
  void follow_caret(std::optional<Rect> caret);

  SdlOwned<SDL_Window> window_;
  SdlOwned<SDL_Renderer> renderer_;
  float zoom_;
  float scale_ = 0;  ///< Pixels to a point.
  std::unique_ptr<Brush> brush_;
  std::unique_ptr<stage::Painter> painter_;
  std::vector<Prepared> frame_;  ///< Of the last screen. It points into the brush.
  std::optional<Ghost> ghost_;
  bool lags_ = false;  ///< The last errand of this drag was slow, so the next shows the ghost at once.
  std::map<Cursor, SdlOwned<SDL_Cursor>> cursors_;
  Cursor cursor_ = Cursor::arrow;
  SDL_Rect caret_{};  ///< Empty while nothing is being typed.
};

}  // namespace cueline::window
