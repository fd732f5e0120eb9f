#pragma once

#include "problems.hpp"
#include "tree.hpp"

namespace cueline::detail {

/// Finds duplicate keys, keys that are not text or have no colon, and merges of what is not a map.
void check_map(const YamlTree& tree, YamlTree::Index map, YamlProblems& problems);

/// Finds single values that a comma has split: `[1,5, 2]` and `[rgb(1, 2, 3)]`.
void check_flow_list(const YamlTree& tree, YamlTree::Index list, YamlProblems& problems);

}  // namespace cueline::detail
