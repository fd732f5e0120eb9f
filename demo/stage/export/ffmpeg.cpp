#include "stage/export/ffmpeg.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>
#include <utility>

#include "stage/paths.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#ifdef __APPLE__
extern char** environ;
#endif

namespace cueline::stage {

std::string Ffmpeg::file_argument(const std::filesystem::path& path) { return "file:" + text_of(path); }

#ifdef _WIN32

Ffmpeg::~Ffmpeg() = default;

Result<void> Ffmpeg::start(std::vector<std::string>, const std::filesystem::path&) { return finish(); }

Result<void> Ffmpeg::feed(std::span<const std::byte>) { return finish(); }

Result<void> Ffmpeg::finish() {
  return failure("GIF, MP4 and WebM cannot be made on Windows; render numbered PNGs, as in -o frames/%04d.png");
}

#else

namespace {

Diagnostics cannot_start(int error) {
  if (error != ENOENT) return failure("cannot start ffmpeg: " + std::generic_category().message(error));
  return failure(
      "GIF, MP4 and WebM need ffmpeg, which is not on the PATH; install it (sudo apt install ffmpeg), or render "
      "numbered PNGs, as in -o frames/%04d.png");
}

/// Whether the process ended well.
bool wait_for(int process) {
  int status = 0;
  while (waitpid(process, &status, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace

Ffmpeg::~Ffmpeg() {
  if (process_ < 0) return;
  kill(process_, SIGKILL);
  close(input_);
  wait_for(process_);
}

Result<void> Ffmpeg::start(std::vector<std::string> arguments, const std::filesystem::path& log) {
  log_ = log;
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-y"});
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return cannot_start(errno);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  pid_t process = 0;
  const int error = posix_spawnp(&process, "ffmpeg", &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) {
    close(ends[1]);
    return cannot_start(error);
  }
  process_ = process;
  input_ = ends[1];
  return {};
}

Result<void> Ffmpeg::feed(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(input_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes = bytes.subspan(written);
    } else if (errno != EINTR) {
      const Result<void> ended = finish();
      return ended ? failure("ffmpeg stopped before it had every frame") : ended.error();
    }
  }
  return {};
}

Result<void> Ffmpeg::finish() {
  close(input_);
  if (wait_for(std::exchange(process_, -1))) return {};
  Diagnostics problems = failure("ffmpeg failed");
  std::ifstream log(log_);
  for (std::string line; problems.size() < 6 && std::getline(log, line);) problems.push_back({Severity::note, line});
  return problems;
}

#endif

}  // namespace cueline::stage
