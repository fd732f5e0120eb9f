#pragma once

#include <chrono>
#include <cstdint>
#include <limits>

#include "cueline/time.hpp"

namespace cueline {

enum class WaveShape : std::uint8_t { saw, sine, triangle, bounce, abs_sine, square, noise, flicker };

/// A repeating or random signal as a pure function of time: the same on every machine, and as exact and as cheap at
/// hour 100 as at 0.
struct Wave {
  WaveShape shape = WaveShape::sine;
  Time period = std::chrono::seconds(1);
  double phase = 0;  ///< In periods.
  double rest = 0;   ///< The share of each period spent paused around the seam, below 1.
  /// Whether `sine` and `noise` swing through -1..1, or stay in 0..1 as the other shapes do.
  bool swings = true;
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  std::int64_t seed = 0;

  /// For `flicker`: bursts start `min_gap` to `max_gap` apart, and go to 1 and back to 0 `min_blinks` to `max_blinks`
  /// times, staying for `blink` at each.
  Time min_gap = std::chrono::seconds(1), max_gap = std::chrono::seconds(3);
  int min_blinks = 1, max_blinks = 3;
  Time blink = std::chrono::milliseconds(50);

  /// `noise` is different for each `component`.
  [[nodiscard]] double operator()(Time time, unsigned component = 0) const;
  /// The value that the wave nears as it comes up to `time`: 1, not 0, at a saw's seam.
  [[nodiscard]] double before(Time time, unsigned component = 0) const;
};

}  // namespace cueline
