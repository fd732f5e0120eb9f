#pragma once

#include <string>

#include "cueline/result.hpp"
#include "stage/sound/recording.hpp"

namespace cueline::stage {

/// Keeps SDL_mixer open, which it must be even to decode.
class Device {
 public:
  /// Opens the speakers if they are wanted and there are any, and else a device that plays to nowhere.
  explicit Device(bool speakers);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  /// Reads a WAV, Ogg, MP3 or FLAC file.
  [[nodiscard]] Result<Recording> decode(const std::string& path) const;

 private:
  bool open_;
};

}  // namespace cueline::stage
