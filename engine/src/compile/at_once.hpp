#pragma once

#include <memory>
#include <optional>

#include "compile/read/loader.hpp"
#include "cueline/detail/editing.hpp"

namespace cueline::detail {

/// For a cutscene whose outermost file has been read, makes three things at once: the declared layout, the survey, and
/// the layout for the inputs of `before_drag`. It gives nothing for errors, where `before_drag` has no inputs, or where
/// that misleads about speeds or nested files. The cutscene can then still be laid out the usual way.
[[nodiscard]] std::optional<Layouts> lay_out_at_once(const std::shared_ptr<CheckedCutscene>& cutscene, Loader& loader,
                                                     const SideBySide& side_by_side, const Timeline& before_drag);

}  // namespace cueline::detail
