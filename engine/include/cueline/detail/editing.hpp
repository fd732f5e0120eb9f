#pragma once

#include <functional>

#include "cueline/compile.hpp"
#include "cueline/player.hpp"

// Shortcuts for the window, which compiles at each step of a drag.
namespace cueline::detail {

/// Runs two tasks, perhaps at once, and returns when both are done. The engine starts no threads.
using SideBySide = std::function<void(const std::function<void()>& first, const std::function<void()>& second)>;

/// One cutscene as it is declared, and as it is laid out for the inputs of a new play, which may be the same.
struct Layouts {
  Timeline declared, laid_out;
};

/// Gives what `compile` does, twice. The kinds and the resources may be called from several tasks, as by players.
///
/// With `like`, the step before, it gives a *draft*, and lays it out for the same inputs if it can. While the lengths
/// from a `speed` stay the same from step to step, each starts from them, which saves a run; but then one that depends
/// on itself may settle elsewhere. A draft has no fingerprint, so its players must not be saved, restored or reloaded.
Result<Layouts> compile_side_by_side(const SideBySide& side_by_side, Description description, const Registry& kinds,
                                     const Limits& limits, const Describer& describe, Resources resources,
                                     const Layouts* like = nullptr);

/// Whether a draft is sure to play as if it had been made with no `like`.
[[nodiscard]] bool are_final(const Layouts& layouts);

/// Whether players can have other layouts of it.
[[nodiscard]] bool has_inputs(const Timeline& timeline);

/// Gives a new player the base values, variables and answers that `set` does, in place of those that its timeline was
/// laid out for. They cost one layout together, or none if they are the same. False if some variable's value does not
/// suit a place that uses it; to learn which, start again and set them one by one.
[[nodiscard]] bool set_together(Player& player, const std::function<void()>& set);

}  // namespace cueline::detail
