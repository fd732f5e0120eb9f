#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compile/build.hpp"

namespace cueline::detail {

/// Measures the distances in a linked Program, from the inputs' base, and gives each clip with a `speed` the length
/// that it needs. Returns those whose lengths have changed, the earliest to start first.
[[nodiscard]] std::vector<Build::Traveller> measure_distances(const Build& build, LayoutRequest& request);

}  // namespace cueline::detail
