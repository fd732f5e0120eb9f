#pragma once

#include <memory>

#include "compile/read/checked_cutscene.hpp"
#include "cueline/timeline.hpp"
#include "program/inputs.hpp"

// What the compiler does for a player.
namespace cueline::detail {

/// Lays a loaded cutscene out for some inputs. What would be refused in the declared layout is mended, so it fails only
/// for a variable's value that does not suit a place that uses it, or past a limit.
Result<Timeline> lay_out(const std::shared_ptr<const CheckedCutscene>& cutscene, Inputs inputs);

/// Whether `lay_out` would take the values of the variables. It costs less.
Result<void> check_variables(const CheckedCutscene& cutscene, const Inputs& inputs);

}  // namespace cueline::detail
