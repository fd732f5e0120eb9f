#pragma once

#include "edit/cutscene/cutscene.hpp"
#include "window/model/preview.hpp"

namespace cueline::window {

/// Where an actor, a variable or an option has another name in `after`, what was tried under the old one goes on under
/// the new, also if the command line set it. Says whether there was any.
bool follow_renames(Overrides& overrides, const Preview& before, const edit::Cutscene& after);

}  // namespace cueline::window
