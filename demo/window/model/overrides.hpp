#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "cueline/player.hpp"

namespace cueline::window {

/// Gives a player the base values, variables and answers from the command line.
using BaseSetter = std::function<Result<void>(Player&)>;

/// What the user is trying out. None of it is written to the file.
struct Overrides {
  std::set<std::string> muted, soloed;    ///< By TrackIndex's keys.
  std::map<std::string, Vec3> positions;  ///< Base positions, by actor.
  std::map<std::string, Node> variables;
  std::vector<std::string> answers;  ///< For the choices in turn.
};

/// Gives a stopped player the command line's inputs, and then the overrides' positions, variables and answers. An
/// override that no longer fits the file is passed over. The result is that of `apply_base`.
Result<void> set_inputs(Player& player, const BaseSetter& apply_base, const Overrides& overrides);

}  // namespace cueline::window
