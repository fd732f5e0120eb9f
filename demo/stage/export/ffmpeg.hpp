#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "cueline/result.hpp"

namespace cueline::stage {

/// One run of the ffmpeg on the PATH, with no shell between. If it has not finished, it is killed with this object.
class Ffmpeg {
 public:
  Ffmpeg() = default;
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();

  /// An argument that ffmpeg can only take for a file, never for an option or a protocol.
  [[nodiscard]] static std::string file_argument(const std::filesystem::path& path);

  /// What it prints goes to the file `log`, and from there into any failure.
  Result<void> start(std::vector<std::string> arguments, const std::filesystem::path& log);
  /// Writes to its standard input. This program must be ignoring SIGPIPE.
  Result<void> feed(std::span<const std::byte> bytes);
  /// Ends its input and waits for it.
  Result<void> finish();

 private:
  int process_ = -1, input_ = -1;
  std::filesystem::path log_;
};

}  // namespace cueline::stage
