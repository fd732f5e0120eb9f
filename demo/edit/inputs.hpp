#pragma once

#include <functional>

#include "cueline/player.hpp"
#include "cueline/result.hpp"

namespace cueline::edit {

/// Gives a stopped player the base values, variables and answers for which a cutscene is laid out, shown and edited.
using InputSetter = std::function<Result<void>(Player&)>;

/// A stopped player that has been given those.
struct PreparedPlayer {
  Player player;
  Diagnostics problems{};  ///< What the InputSetter said.
};

}  // namespace cueline::edit
