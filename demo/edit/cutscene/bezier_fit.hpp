#pragma once

#include <array>
#include <functional>

namespace cueline::edit {

/// The four numbers of a `cubic-bezier`.
using BezierHandles = std::array<double, 4>;

/// Improves a guess at the handles of the ease that is nearest to `curve`, which runs from (0, 0) to (1, 1).
[[nodiscard]] BezierHandles fitted_to(const std::function<double(double)>& curve, BezierHandles guess);

}  // namespace cueline::edit
