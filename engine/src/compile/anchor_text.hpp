#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "cueline/result.hpp"
#include "mix/program.hpp"

namespace cueline::detail {

struct AnchorUse {
  std::size_t anchor = 0;
  bool is_end = false;
  Time offset{};
};

/// The order in which `parse_anchor` wants the anchors.
[[nodiscard]] inline std::pair<std::string_view, bool> anchor_key(const Anchor& anchor) {
  return {anchor.name, anchor.is_marker};
}

/// Reads `arrive`, `climb.start` or `climb.end - 0.2`. An exact name beats an offset, as in `act-1`.
Result<AnchorUse> parse_anchor(std::string_view text, std::span<const Anchor> anchors, FrameRate rate);

}  // namespace cueline::detail
