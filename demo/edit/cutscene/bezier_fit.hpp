#pragma once

#include <array>
#include <functional>
#include <string>

#include "cueline/ease.hpp"

namespace cueline::edit {

/// The x and y of the first handle of a `cubic-bezier`, and those of the second.
using BezierHandles = std::array<double, 4>;

/// Those of the Bézier ease that is nearest to `curve`, which runs from (0, 0) to (1, 1).
[[nodiscard]] BezierHandles fitted_handles(const std::function<double(double)>& curve);
[[nodiscard]] BezierHandles rounded_handles(BezierHandles handles, int decimals);
[[nodiscard]] Ease bezier_ease(const BezierHandles& handles);
/// `cubic-bezier(0.4, 0, 0.2, 1)`.
[[nodiscard]] std::string bezier_text(const BezierHandles& handles);

}  // namespace cueline::edit
