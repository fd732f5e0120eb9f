#pragma once

#include "cueline/ease.hpp"
#include "cueline/node.hpp"

namespace cueline::edit {

/// An ease that runs as `ease` does between two progresses, to a two-hundredth of the whole: a name or a `cubic-bezier`
/// if one will do, and else a list of keys. Throws a Refusal if there is no short one.
[[nodiscard]] Node part_of_ease(const Ease& ease, double from, double to);

}  // namespace cueline::edit
