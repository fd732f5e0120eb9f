#pragma once

#include <cstdint>
#include <set>
#include <unordered_map>

#include "describe/report.hpp"
#include "program/inputs.hpp"

namespace cueline::detail {

/// What a pass of the compiler does with a problem that only some layouts have, such as a negative length.
enum class Rigor : std::uint8_t {
  strict,   ///< Refuses it, and gives warnings. For the layout that the file declares.
  lenient,  ///< Mends it. For a player's layouts, which must not fail.
  /// Lays out every step and option, whatever the variables say, one option after another. That is no timeline to play,
  /// but it shows the faults on the routes that the defaults do not take.
  survey,
};

/// What has been found out about a clip with a `speed`.
struct Pace {
  Time length{};
  double distance = 0;
  std::uint32_t restarts = 0;  ///< How often it has been the earliest clip whose length changed.
  bool is_fixed = false;       ///< Its length needs itself, and is left as it stands.
};

/// What one pass of the compiler is asked to lay out.
struct LayoutRequest {
  const Inputs* inputs = nullptr;
  Rigor rigor = Rigor::strict;
  /// The pass is for measuring distances. So a clip with a `speed` lasts at least a tick, which keeps it apart from the
  /// steps after it, and has its values even on a muted track.
  bool measures = false;
  std::unordered_map<StepKey, Pace> paces{};
  std::set<SourcePlace>
      inert{};  ///< Clips that take their time but do nothing, since this layout has them in a circle.
};

}  // namespace cueline::detail
