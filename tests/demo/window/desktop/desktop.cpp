#include "desktop.hpp"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <thread>

#include "support_program/program.hpp"

namespace cueline::testing {
namespace {

/// Of the four bytes at `offset` in an XWD file, the first is the highest or the lowest.
std::uint32_t word_at(std::ifstream& file, std::streamoff offset, bool high_first) {
  file.seekg(offset);
  std::uint32_t word = 0;
  for (unsigned byte = 0; byte < 4; ++byte) {
    word |= (static_cast<std::uint32_t>(file.get()) & 0xFFU) << (8 * (high_first ? 3 - byte : byte));
  }
  return word;
}

}  // namespace

Background::Background(const std::vector<std::string>& command) : id_(fork()) {
  if (id_ < 0) throw std::runtime_error("cannot start " + command[0]);
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::vector<std::string> words = command;
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  execvp(arguments[0], arguments.data());
  _exit(127);
}

int Background::status() {
  int status = 0;
  if (status_ < 0 && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_;
}

void Background::send_signal(int signal) const { kill(id_, signal); }

Background::~Background() {
  if (status() >= 0) return;
  kill(id_, SIGTERM);
  // One that hangs is killed outright.
  for (int tries = 0; tries < 200 && status() < 0; ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  if (status() >= 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

// Leaks are not looked for, because the graphics drivers have their own.
Desktop::Desktop(const std::string& file, const std::string& renderer, int scale)
    : scale_(scale),
      server_({"sh", "-c",
               R"(exec Xvfb -displayfd 3 -fbdir "$0" -screen 0 "$1" -noreset -nocursor -nolisten tcp 3>"$0/display")",
               folder_.path(), std::to_string(1400 * scale) + "x" + std::to_string(900 * scale) + "x24"}),
      display_(await_display()),
      command_({"env", display_, "SDL_VIDEODRIVER=x11", "SDL_AUDIODRIVER=dummy", "XDG_STATE_HOME=" + folder_.path(),
                renderer == "chosen" ? "SDL_RENDER_VSYNC=1" : "SDL_RENDER_DRIVER=" + renderer,
                "CUELINE_SCALE=" + std::to_string(scale), "LSAN_OPTIONS=detect_leaks=0", CUELINE_PROGRAM, "play",
                file}),
      program_(command_) {}

void Desktop::kill_and_reopen(int signal) {
  program_->send_signal(signal);
  if (exit_status() != 128 + signal) throw std::runtime_error("the signal did not end the window");
  program_.emplace(command_);
}

std::string Desktop::recovery_text() const {
  std::string text;
  std::error_code none_yet;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path("cueline/recovery"), none_yet)) {
    if (entry.path().extension() == ".edits") text += file_bytes(entry.path());
  }
  return text;
}

std::string Desktop::await_display() const {
  std::string number;
  const bool ready = eventually([&] {
    std::ifstream file(folder_.path("display"));
    return std::getline(file, number) && !file.eof();
  });
  if (!ready) throw std::runtime_error("Xvfb did not start; is it installed?");
  return "DISPLAY=:" + number;
}

void Desktop::send(const std::string& words) const {
  std::istringstream stream("xdotool " + words);
  const Outcome outcome = run_command({std::istream_iterator<std::string>(stream), {}}, {.environment = {display_}});
  if (outcome.status != 0) throw std::runtime_error("xdotool " + words + " failed: " + outcome.err);
}

std::string Desktop::move_to(window::ScreenPoint at) const {
  const window::ScreenPoint pixel = at * static_cast<float>(scale_);
  return "mousemove " + std::to_string(std::lround(pixel.x)) + " " + std::to_string(std::lround(pixel.y)) + " ";
}

void Desktop::click(window::ScreenPoint at, int button) const { send(move_to(at) + "click " + std::to_string(button)); }

void Desktop::drag(window::ScreenPoint from, window::ScreenPoint to) const {
  send(move_to(from) + "mousedown 1 " + move_to((from + to) * 0.5F) + move_to(to) + "mouseup 1");
}

bool Desktop::has(window::ScreenPoint at, window::Rgba color) const {
  std::ifstream screen(folder_.path("Xvfb_screen0"), std::ios::binary);
  const std::streamoff header_size = word_at(screen, 0, true);
  const bool high_first = word_at(screen, 28, true) != 0;
  const std::streamoff row_size = word_at(screen, 48, true);
  const std::streamoff palette_size = std::streamoff{12} * word_at(screen, 76, true);
  const window::ScreenPoint pixel = at * static_cast<float>(scale_);
  const std::streamoff offset =
      static_cast<std::streamoff>(pixel.y) * row_size + 4 * static_cast<std::streamoff>(pixel.x);
  const window::Rgba seen = window::Rgba::hex(word_at(screen, header_size + palette_size + offset, high_first));
  return std::abs(seen.r - color.r) + std::abs(seen.g - color.g) + std::abs(seen.b - color.b) <= 6;
}

bool Desktop::comes_to_have(window::ScreenPoint at, window::Rgba color) const {
  return eventually([&] { return has(at, color); });
}

bool Desktop::has_title(const std::string& pattern) const {
  return run_command({"xdotool", "search", "--name", pattern}, {.environment = {display_}}).status == 0;
}

int Desktop::exit_status() {
  return eventually([this] { return program_->status() >= 0; }) ? program_->status() : -1;
}

}  // namespace cueline::testing
