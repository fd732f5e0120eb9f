#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cueline::stage {

/// A WAV file of mono samples at 48 kHz.
inline std::string wav_of(const std::vector<std::int16_t>& samples) {
  std::string bytes;
  const auto put = [&bytes](std::size_t number, int size) {
    for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>(number >> (8 * byte));
  };
  bytes += "RIFF";
  put(36 + 2 * samples.size(), 4);
  bytes += "WAVEfmt ";
  for (const auto& [number, size] : {std::pair(16, 4), {1, 2}, {1, 2}, {48'000, 4}, {96'000, 4}, {2, 2}, {16, 2}})
    put(number, size);
  bytes += "data";
  put(2 * samples.size(), 4);
  for (const std::int16_t sample : samples) put(static_cast<std::uint16_t>(sample), 2);
  return bytes;
}

}  // namespace cueline::stage
