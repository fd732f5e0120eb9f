#pragma once

#include <functional>

#include "cueline/compile.hpp"
#include "cueline/player.hpp"

// Shortcuts for the window, which compiles at each step of a drag.
//
// Given `like`, the timeline of the step before, these make a *draft*: the lengths from a `speed` are settled from
// those of `like` instead of from guesses, which saves a run. Where a length depends on itself, it may settle
// elsewhere.
// A draft has no fingerprint, so its players must not be saved, restored or reloaded.
namespace cueline::detail {

/// Runs two tasks, perhaps at once, and returns when both are done. The engine starts no threads.
using SideBySide = std::function<void(const std::function<void()>& first, const std::function<void()>& second)>;

/// Gives what `compile` does, or a draft of it. The kinds and the resources may be called from both tasks, as by two
/// players.
Result<Timeline> compile_side_by_side(const SideBySide& side_by_side, Description description, const Registry& kinds,
                                      const Limits& limits, const Describer& describe, Resources resources,
                                      const Timeline* like = nullptr);

/// Whether players can have other layouts of it.
[[nodiscard]] bool has_inputs(const Timeline& timeline);

/// Gives a new player the base values, variables and answers that `set` does, in place of those that its timeline was
/// laid out for. They cost one layout together, or none if they are the same. False if some variable's value does not
/// suit a place that uses it; to learn which, start again and set them one by one.
[[nodiscard]] bool set_together(Player& player, const std::function<void()>& set, const Timeline* like = nullptr);

/// Whether two drafts, or one given twice, are sure to play as if they had been made with no `like`.
[[nodiscard]] bool are_final(const Timeline& one, const Timeline& other);

}  // namespace cueline::detail
