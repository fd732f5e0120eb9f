#pragma once

#include "mix/program.hpp"

namespace cueline::detail {

/// A clip's pass, time and progress at an instant that is not before its start.
[[nodiscard]] Sample sample_timing(const Program& program, const Clip& clip, Instant instant);

/// The sample at another time in the same pass.
[[nodiscard]] Sample moved_to(Sample sample, Time elapsed, const Ease& ease);

}  // namespace cueline::detail
