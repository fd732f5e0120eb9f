#pragma once

#include <string_view>

#include "cueline/node.hpp"

namespace cueline::tracks {

/// A clip's `file`, without its folder.
[[nodiscard]] inline std::string_view file_label(const Node& clip) {
  const std::string_view path = clip["file"].text();
  return path.substr(path.find_last_of("/\\") + 1);
}

}  // namespace cueline::tracks
