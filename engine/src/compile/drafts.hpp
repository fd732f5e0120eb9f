#pragma once

#include <memory>
#include <optional>

#include "compile/read/loader.hpp"
#include "cueline/detail/editing.hpp"

namespace cueline::detail {

/// Lays out a cutscene whose outermost file has been read, taking it to be much as `like` was. Nothing if it is not,
/// has errors, or has no inputs and so nothing to gain; it can then still be loaded the long way.
[[nodiscard]] std::optional<Layouts> draft(const std::shared_ptr<CheckedCutscene>& cutscene, Loader& loader,
                                           const SideBySide& side_by_side, const Layouts& like);

}  // namespace cueline::detail
