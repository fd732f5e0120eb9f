#pragma once

#include <array>
#include <cstdint>

// What the built-in kinds tell the engine's cache about themselves, so that it need not ask them in every frame.
namespace cueline::detail {

/// Marks a function of a public class that is for the built-in kinds alone, and may change in any release.
struct Shortcut {};

/// What an observer gives all through one crossfade, as a function of the two clips' weights.
struct ByWeights {
  std::array<double, 4> (*value)(const ByWeights& self, double leaving, double coming) = nullptr;
  std::array<double, 4> numbers{};  ///< These two are for `value` to use.
  std::uint8_t flags = 0;
};

}  // namespace cueline::detail
