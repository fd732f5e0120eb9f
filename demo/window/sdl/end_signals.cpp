#include "window/sdl/end_signals.hpp"

#include <array>
#include <atomic>
#include <csignal>
#include <tuple>

namespace cueline::window {
namespace {

#ifdef SIGHUP
constexpr std::array end_signals{SIGTERM, SIGINT, SIGHUP};
#else
constexpr std::array end_signals{SIGTERM, SIGINT};
#endif

std::atomic<int> held_signal = 0;

void hold_signal(int number) { held_signal = number; }

void handle_end_signals(void (*handler)(int)) {
  for (const int number : end_signals) {
    if (std::signal(number, handler) == SIG_IGN) std::ignore = std::signal(number, SIG_IGN);
  }
}

}  // namespace

EndSignals::EndSignals() { handle_end_signals(hold_signal); }
EndSignals::~EndSignals() { handle_end_signals(SIG_DFL); }

int EndSignals::take() { return held_signal.exchange(0); }

}  // namespace cueline::window
