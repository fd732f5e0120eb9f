#include "window/sdl/display.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <future>
#include <utility>

namespace cueline::window {
namespace {

constexpr ScreenPoint usual_size{1400, 900};
constexpr ScreenPoint least_size{900, 560};
constexpr std::chrono::milliseconds noticeable_lag(40);

bool is_x11() { return std::string_view(SDL_GetCurrentVideoDriver()) == "x11"; }

/// macOS, Windows and Wayland give a window more pixels on a dense display. X11 leaves it to each program, which by
/// custom follows the desktop's setting for GTK or Qt.
float desktop_zoom() {
  for (const char* name : {"CUELINE_SCALE", is_x11() ? "GDK_SCALE" : "", is_x11() ? "QT_SCALE_FACTOR" : ""}) {
    const char* text = SDL_getenv(name);
    const auto zoom = static_cast<float>(text != nullptr ? SDL_atof(text) : 0);
    if (zoom >= 0.5F && zoom <= 4) return zoom;
  }
  float dots_per_inch = 0;
  if (!is_x11() || SDL_GetDisplayDPI(0, nullptr, &dots_per_inch, nullptr) != 0) return 1;
  return std::clamp(std::floor(dots_per_inch / 48) / 2, 1.0F, 3.0F);
}

SdlOwned<SDL_Window> hidden_window(float zoom) {
  SDL_Rect desktop{0, 0, INT_MAX, INT_MAX};
  SDL_GetDisplayUsableBounds(0, &desktop);
  const auto units = [zoom](float points, int most) { return std::min(static_cast<int>(points * zoom), most); };
  SdlOwned<SDL_Window> window(SDL_CreateWindow("cueline", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                               units(usual_size.x, desktop.w), units(usual_size.y, desktop.h),
                                               SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN));
  if (window) SDL_SetWindowMinimumSize(window.get(), units(least_size.x, desktop.w), units(least_size.y, desktop.h));
  return window;
}

/// With no graphics card Mesa runs OpenGL on the processor, which is several times slower than SDL's own software
/// renderer. Only on X11 can that one do without OpenGL.
bool is_needlessly_emulated() {
  if (!is_x11() || SDL_GetHint(SDL_HINT_RENDER_DRIVER) != nullptr || SDL_GL_GetCurrentContext() == nullptr)
    return false;
  constexpr unsigned gl_renderer = 0x1F01;
  const auto get_string = reinterpret_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
  const char* name = get_string != nullptr ? get_string(gl_renderer) : nullptr;
  return name != nullptr &&
         (std::string_view(name).starts_with("llvmpipe") || std::string_view(name).starts_with("softpipe"));
}

SDL_SystemCursor system_cursor(Cursor cursor) {
  switch (cursor) {
    case Cursor::arrow: break;
    case Cursor::hand: return SDL_SYSTEM_CURSOR_HAND;
    case Cursor::text: return SDL_SYSTEM_CURSOR_IBEAM;
    case Cursor::move: return SDL_SYSTEM_CURSOR_SIZEALL;
    case Cursor::sideways: return SDL_SYSTEM_CURSOR_SIZEWE;
    case Cursor::up_down: return SDL_SYSTEM_CURSOR_SIZENS;
  }
  return SDL_SYSTEM_CURSOR_ARROW;
}

}  // namespace

Result<std::unique_ptr<Display>> Display::open() {
  const float zoom = desktop_zoom();
  SdlOwned<SDL_Window> window = hidden_window(zoom);
  SdlOwned<SDL_Renderer> renderer(window ? SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC) : nullptr);
  if (window && (!renderer || is_needlessly_emulated())) {
    renderer.reset();
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    window = hidden_window(zoom);
    renderer.reset(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_SOFTWARE));
  }
  if (!renderer) return failure(std::string("cannot open a window: ") + SDL_GetError());
  SDL_ShowWindow(window.get());
  return std::make_unique<Display>(std::move(window), std::move(renderer), zoom);
}

Display::Display(SdlOwned<SDL_Window> window, SdlOwned<SDL_Renderer> renderer, float zoom)
    : window_(std::move(window)), renderer_(std::move(renderer)), zoom_(zoom), scale_(zoom) {
  forget_textures();
}

ScreenPoint Display::measure() {
  SDL_Point units{};
  SDL_Point pixels{};
  SDL_GetWindowSize(window_.get(), &units.x, &units.y);
  SDL_GetRendererOutputSize(renderer_.get(), &pixels.x, &pixels.y);
  // In eighths, since the two sizes are rounded apart and, during a resize, may be a moment apart too.
  const float density = std::round(8 * static_cast<float>(pixels.x) / static_cast<float>(std::max(units.x, 1))) / 8;
  if (const float scale = zoom_ * std::max(density, 1.0F); scale != scale_) {
    scale_ = scale;
    forget_textures();
  }
  return ScreenPoint{static_cast<float>(pixels.x), static_cast<float>(pixels.y)} * (1 / scale_);
}

void Display::forget_textures() {
  frame_.clear();
  ghost_.reset();
  brush_ = std::make_unique<Brush>(renderer_.get(), scale_);
  painter_ = std::make_unique<stage::Painter>(renderer_.get());
}

double Display::frame_seconds() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
}

void Display::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Display::set_cursor(Cursor cursor) {
  if (std::exchange(cursor_, cursor) == cursor) return;
  SdlOwned<SDL_Cursor>& shape = cursors_[cursor];
  if (!shape) shape.reset(SDL_CreateSystemCursor(system_cursor(cursor)));
  SDL_SetCursor(shape.get());
}

void Display::follow_caret(std::optional<Rect> caret) {
  const auto units = [this](float points) { return static_cast<int>(points * zoom_); };
  const SDL_Rect old = std::exchange(
      caret_, caret ? SDL_Rect{units(caret->x), units(caret->y), units(caret->w) + 1, units(caret->h)} : SDL_Rect{});
  if (SDL_RectEquals(&old, &caret_) == SDL_TRUE) return;
  if (caret) {
    SDL_SetTextInputRect(&caret_);
    return;
  }
  // The field has closed, so what an input method still holds must not go to the next.
#if SDL_VERSION_ATLEAST(2, 0, 22)
  SDL_ClearComposition();
#endif
}

void Display::prepare(const Screen& screen, stage::Assets& assets) {
  frame_.clear();
  brush_->end_frame();
  for (const Primitive& primitive : screen.primitives()) {
    if (const auto* scissor = std::get_if<Scissor>(&primitive)) {
      brush_->draw(*scissor);
      frame_.emplace_back(*scissor);
    }
    if (const auto* box = std::get_if<RoundedRect>(&primitive)) frame_.emplace_back(*box);
    if (const auto* figure = std::get_if<Figure>(&primitive)) frame_.emplace_back(*figure);
    if (const auto* label = std::get_if<Label>(&primitive)) frame_.emplace_back(brush_->prepare(*label));
    if (const auto* picture = std::get_if<Picture>(&primitive))
      frame_.emplace_back(painter_->begin(picture->frame, assets, brush_->pixels_of(picture->rect)));
  }
  ghost_ = screen.ghost();
  lags_ = lags_ && ghost_;
  set_cursor(screen.cursor());
  follow_caret(screen.caret_shown());
}

void Display::paint(std::optional<ScreenPoint> ghost_at) {
  SDL_SetRenderDrawColor(renderer_.get(), theme::backdrop.r, theme::backdrop.g, theme::backdrop.b, 255);
  SDL_RenderClear(renderer_.get());
  for (const Prepared& primitive : frame_) {
    if (const auto* scissor = std::get_if<Scissor>(&primitive)) brush_->draw(*scissor);
    if (const auto* box = std::get_if<RoundedRect>(&primitive)) brush_->draw(*box);
    if (const auto* figure = std::get_if<Figure>(&primitive)) brush_->draw(brush_->prepare(*figure));
    if (const auto* stamp = std::get_if<Brush::Stamp>(&primitive)) brush_->draw(*stamp);
    if (const auto* picture = std::get_if<stage::Painter::Begun>(&primitive)) painter_->finish(*picture);
  }
  if (ghost_ && ghost_at) {
    brush_->draw(Scissor{ghost_->bounds});
    for (const RoundedRect& box : ghost_->at(*ghost_at)) brush_->draw(box);
  }
  SDL_RenderPresent(renderer_.get());
}

void Display::show(const Screen& screen, stage::Assets& assets) {
  prepare(screen, assets);
  paint(std::nullopt);
}

void Display::show(const Screen& screen, stage::Assets& assets, const Errand& meanwhile) {
  prepare(screen, assets);
  run(meanwhile, true);
}

void Display::run(const Errand& errand) { ghost_ ? run(errand, false) : errand.work(); }

void Display::run(const Errand& errand, bool must_paint) {
  const Clock::time_point start = Clock::now();
  std::future<Clock::time_point> end = std::async(std::launch::async, [&errand] {
    errand.work();
    return Clock::now();
  });
  std::optional<ScreenPoint> ghost_at = lags_ && must_paint ? errand.pointer() : std::nullopt;
  if (must_paint) paint(ghost_at);
  const auto frame = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(frame_seconds()));
  // A drag that has not lagged yet gets some time to finish with no ghost.
  Clock::time_point next = start + noticeable_lag;
  if (lags_) next = must_paint ? start + frame : start;
  while (ghost_ && end.wait_until(next) == std::future_status::timeout) {
    next = Clock::now() + frame;
    if (const std::optional<ScreenPoint> pointer = errand.pointer(); pointer && pointer != ghost_at)
      paint(ghost_at = pointer);
  }
  // Once shown, the ghost stays until a step takes under half as long, so that it does not flicker.
  const Clock::duration taken = end.get() - start;
  lags_ = ghost_ && taken > (lags_ ? noticeable_lag / 2 : noticeable_lag);
}

}  // namespace cueline::window
