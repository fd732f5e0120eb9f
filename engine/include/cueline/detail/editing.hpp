#pragma once

#include <functional>
#include <optional>

#include "cueline/compile.hpp"
#include "cueline/player.hpp"

// Shortcuts for the window, which compiles at each step of a drag.
namespace cueline::detail {

/// Runs two tasks, perhaps at once, and returns when both are done. The engine starts no threads.
using SideBySide = std::function<void(const std::function<void()>& first, const std::function<void()>& second)>;

struct Layouts {
  Timeline declared;                   ///< What `compile` gives.
  std::optional<Timeline> for_inputs;  ///< For the inputs of `before_drag`. Empty if that is left to a player.
};

/// The kinds and the resources may be called from several tasks, as by players.
///
/// `before_drag` is an earlier version of the cutscene, as a stopped player has it. With one, the layouts are made at
/// once where they can be. Their values are those of any other load, but they lack the fingerprint that `Player::save`,
/// `restore` and `reload` need.
Result<Layouts> compile_side_by_side(const SideBySide& side_by_side, Description description, const Registry& kinds,
                                     const Limits& limits, const Describer& describe, Resources resources,
                                     const Timeline* before_drag = nullptr);

/// Whether players can have other layouts of it.
[[nodiscard]] bool has_inputs(const Timeline& timeline);

/// While this is on, a player makes no layout. Setting a variable or answers succeeds and does nothing, and base values
/// are only noted. So it can be given again, for little, all the inputs that led to its timeline.
void keep_variables_and_answers(Player& player, bool is_on);

}  // namespace cueline::detail
