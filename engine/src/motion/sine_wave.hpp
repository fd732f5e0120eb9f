#pragma once

#include "basics/lanes.hpp"
#include "basics/series.hpp"
#include "cueline/wave.hpp"

// A sine wave taken apart, so that a cache can treat each cycle as a ramp.
namespace cueline::detail {

/// `progress` is through one cycle, in 0..1. `swings` is 1 for sin p, and 0 for (1 − cos p) / 2.
template <class Number>
[[nodiscard]] CUELINE_ALWAYS_INLINE Number sine_wave(const Number& progress, const Number& swings) {
  const Number quarters = truncated((4 * progress) + 0.5);
  const Number shifted = quarters + (1 - swings);
  const Number sine = sine_near(choose(shifted < 4, shifted, shifted - 4), progress - (quarters / 4));
  return choose(swings == 1, sine, (1 - sine) / 2);
}

/// Whether the wave is `sine_wave` and no more: it neither rests nor is clamped.
[[nodiscard]] bool is_pure_sine(const Wave& wave);

/// How far into a cycle the wave is.
[[nodiscard]] Time time_in_cycle(const Wave& wave, Time time);

}  // namespace cueline::detail
