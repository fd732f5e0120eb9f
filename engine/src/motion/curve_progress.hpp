#pragma once

#include "cueline/curve.hpp"

namespace cueline::detail {

/// The curve a share of the way, in 0..1, from its first key to its last.
[[nodiscard]] double curve_at_progress(const Curve& curve, double progress);

}  // namespace cueline::detail
