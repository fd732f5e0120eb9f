#include "window/window.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <csignal>
#include <iostream>
#include <optional>
#include <thread>
#include <tuple>

#include "edit/disk/recovery.hpp"
#include "stage/sound/audio.hpp"
#include "window/model.hpp"
#include "window/sdl/desktop_host.hpp"
#include "window/sdl/display.hpp"
#include "window/sdl/end_signals.hpp"
#include "window/sdl/events.hpp"

namespace cueline::window {
namespace {

using WallClock = std::chrono::steady_clock;

/// A quicker move is better worked out just before its frame, when it is freshest.
constexpr std::chrono::milliseconds slow_move(4);

/// Asked first, because SDL's search for a display makes Wayland's library print an error when there is none.
bool may_have_display() {
  if (std::string_view(SDL_GetPlatform()) != "Linux") return true;
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}, [](const char* name) {
    const char* value = SDL_getenv(name);
    return value != nullptr && *value != '\0';
  });
}

/// SDL's video, for as long as it lives.
class Video {
 public:
  Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
    SDL_SetHint("SDL_IME_SHOW_UI", "1");
    running_ = may_have_display() && SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
  }
  Video(const Video&) = delete;
  Video& operator=(const Video&) = delete;
  ~Video() {
    if (running_) SDL_QuitSubSystem(SDL_INIT_VIDEO);
  }

  /// SDL falls back on drivers that draw to nothing.
  [[nodiscard]] bool is_seen() const {
    const std::string_view driver = running_ ? SDL_GetCurrentVideoDriver() : "dummy";
    return driver != "dummy" && driver != "offscreen" && driver != "evdev";
  }

 private:
  bool running_ = false;
};

/// Joins the model to a display, the speakers and the clock.
class Application {
 public:
  Application(Display& display, const Options& options)
      : display_(display), model_(options.file, host_for(display, assets_, audio_), options.apply_base) {
    model_.handle(Resized{display_.measure()});
  }

  /// Gives the number of the signal that ended it, or 0.
  int run() {
    const EndSignals signals;
    const Workspace& work = model_.workspace();
    std::cerr << work.editor->errors() << work.warnings;
    present();
    WallClock::time_point last = WallClock::now();
    while (!work.closed) {
      const double idle_seconds = blurred_ || move_unshown_ ? 0 : model_.idle_seconds();
      SDL_WaitEventTimeout(nullptr, static_cast<int>(std::ceil(idle_seconds * 1000)));
      // Time passes before the events that ended the wait, so that a key does not play the time spent waiting for it.
      const WallClock::time_point now = WallClock::now();
      model_.advance(std::chrono::duration<double>(now - last).count());
      last = now;
      take_events();
      if (const int signal = EndSignals::take(); signal != 0 && !work.closed) {
        model_.handle(EndAsked{});
        if (work.closed) return signal;
      }
      // After a slow move, the next one is worked out while that is painted. It may have come by now.
      if (move_ && !frame_comes_first_) {
        display_.run(move_errand());
        if (frame_comes_first_) continue;
      }
      audio_.follow(work.preview->player(), !work.arrangement.sound);
      // Without vertical sync, presenting does not wait.
      if (present()) std::this_thread::sleep_until(now + std::chrono::duration<double>(0.9 * display_.frame_seconds()));
    }
    return 0;
  }

 private:
  /// Of several moves in a row only the last matters, and a move may cost a whole compile. One that nothing follows is
  /// left in `move_`.
  void take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_RENDER_DEVICE_RESET) display_.forget_textures();
      if (event.type == SDL_WINDOWEVENT || event.type == SDL_RENDER_DEVICE_RESET)
        model_.handle(Resized{display_.measure()});
      std::optional<Event> translated = translator_.translate(event, display_.zoom());
      if (!translated) continue;
      if (event.type == SDL_MOUSEMOTION) {
        move_ = std::move(translated);
        continue;
      }
      if (move_ && !model_.may_overtake_move(*translated)) display_.run(move_errand());
      model_.handle(*translated);
      // The first move of a drag may be slow, and the frame that shows the press has the ghost for it.
      frame_comes_first_ = frame_comes_first_ || event.type == SDL_MOUSEBUTTONDOWN;
    }
  }

  void follow_move() {
    const WallClock::time_point start = WallClock::now();
    model_.handle(std::exchange(move_, std::nullopt).value());
    frame_comes_first_ = WallClock::now() - start > slow_move;
    move_unshown_ = true;
  }

  /// It leaves the events in their queue.
  [[nodiscard]] std::optional<ScreenPoint> dragging_pointer() const {
    SDL_PumpEvents();
    SDL_Point at{};
    if ((SDL_GetMouseState(&at.x, &at.y) & SDL_BUTTON_LMASK) == 0) return std::nullopt;
    return ScreenPoint{static_cast<float>(at.x), static_cast<float>(at.y)} * (1 / display_.zoom());
  }

  [[nodiscard]] Errand move_errand() {
    return {[this] { follow_move(); }, [this] { return dragging_pointer(); }};
  }

  bool present() {
    if (!model_.update() && !blurred_) return false;
    move_unshown_ = frame_comes_first_ = false;
    move_ ? display_.show(model_.screen(), assets_, move_errand()) : display_.show(model_.screen(), assets_);
    blurred_ = assets_.sharpening();
    display_.set_title(model_.title());
    return true;
  }

  Display& display_;
  stage::Assets assets_;
  stage::AudioPlayer audio_;
  Model model_;
  EventTranslator translator_;
  std::optional<Event> move_;       ///< The pointer's latest, if the model has not had it.
  bool move_unshown_ = false;       ///< The model has had a move since it was last laid out.
  bool frame_comes_first_ = false;  ///< A slow move or a press is to be shown before the next move is worked out.
  bool blurred_ = false;            ///< The last frame showed art that is still being drawn at a new size.
};

}  // namespace

bool has_display() { return Video().is_seen(); }

bool can_recover(const std::string& file) { return edit::RecoveryFile::abandoned(recovery_folder(), file) != nullptr; }

int run(const Options& options) {
  const Video video;
  const Result<std::unique_ptr<Display>> display = video.is_seen() ? Display::open() : failure("there is no display");
  if (!display) {
    std::cerr << display.error();
    return 1;
  }
  // Whoever sent a signal is to see that it ended the program.
  if (const int signal = Application(**display, options).run(); signal != 0) std::ignore = std::raise(signal);
  return 0;
}

}  // namespace cueline::window
