#pragma once

#include <functional>

#include "cueline/compile.hpp"

// The engine starts no threads. The window, which compiles at each step of a drag, lends it one.
namespace cueline::detail {

/// Runs two tasks, perhaps at once, and returns when both are done.
using SideBySide = std::function<void(const std::function<void()>& first, const std::function<void()>& second)>;

/// Gives what `compile` does. The kinds and the resources may be called from both tasks, as by two players.
Result<Timeline> compile_side_by_side(const SideBySide& side_by_side, Description description, const Registry& kinds,
                                      const Limits& limits, const Describer& describe, Resources resources);

}  // namespace cueline::detail
