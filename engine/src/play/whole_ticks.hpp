#pragma once

#include <cstdint>

#include "basics/packs.hpp"
#include "program/timing.hpp"

namespace cueline::detail {

/// Rounded as `to_time` does it, without that function's checks, which lengthen every step.
[[nodiscard]] inline Time whole_ticks(double ticks) {
  const double raised = greater_of(ticks, 0.0) + 0.5;
  return ticks < static_cast<double>(horizon.count()) ? Time{static_cast<std::int64_t>(raised)} : horizon;
}

}  // namespace cueline::detail
