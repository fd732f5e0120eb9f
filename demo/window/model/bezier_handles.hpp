#pragma once

#include "cueline/ease.hpp"
#include "edit/cutscene/bezier_fit.hpp"

namespace cueline::window {

using edit::BezierHandles;

/// An ease's own handles, or else those of a Bézier ease that is near it.
[[nodiscard]] BezierHandles handles_of(const Ease& ease);

}  // namespace cueline::window
