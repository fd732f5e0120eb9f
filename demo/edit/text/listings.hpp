#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "edit/text/path.hpp"

namespace cueline::edit {

/// Finds values in one document. It lists each list or map only once, so a step costs the same however long a list is.
class Listings {
 public:
  [[nodiscard]] std::span<const YamlNode> children_of(YamlNode collection);
  /// As `child_of` and `find_value`.
  [[nodiscard]] std::optional<YamlNode> child(YamlNode node, const Step& step);
  [[nodiscard]] std::optional<YamlNode> find(YamlNode root, const Path& path);
  /// The lists and maps that `node` is written in, from the root down.
  [[nodiscard]] std::vector<YamlNode> ancestors(YamlNode root, YamlNode node);

 private:
  // By where the list or map begins.
  std::unordered_map<std::size_t, std::vector<YamlNode>> children_;
  std::unordered_map<std::size_t, std::vector<YamlNode::Entry>> entries_;
};

}  // namespace cueline::edit
