#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cueline/result.hpp"
#include "cueline/time.hpp"

namespace cueline::detail {

/// A marker, or a named clip.
struct Anchor {
  std::string name;
  Time start{}, end{};
  std::uint32_t line = 0;
  bool is_marker = false;
};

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
