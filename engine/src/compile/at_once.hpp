#pragma once

#include <memory>
#include <optional>

#include "compile/read/loader.hpp"
#include "cueline/detail/editing.hpp"

namespace cueline::detail {

/// For a cutscene whose outermost file has been read, makes three things at once: the declared layout, the survey, and
/// the layout for the inputs of `step_before`. Nothing if it has errors, has gained or lost its speeds or its nested
/// files, or has no inputs and so needs only one run. It can then still be laid out the usual way.
[[nodiscard]] std::optional<Layouts> lay_out_at_once(const std::shared_ptr<CheckedCutscene>& cutscene, Loader& loader,
                                                     const SideBySide& side_by_side, const Timeline& step_before);

}  // namespace cueline::detail
