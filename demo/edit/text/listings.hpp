#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "edit/text/path.hpp"

namespace cueline::edit {

/// Finds values in one document. It lists a long list or map only once, so a step costs the same however long that is.
class Listings {
 public:
  /// As `find_value`, but an alias at the end of the path is not followed.
  [[nodiscard]] std::optional<YamlNode> written(YamlNode root, const Path& path);
  /// The lists and maps that `node` is written in, from the root down.
  [[nodiscard]] std::vector<YamlNode> ancestors(YamlNode root, YamlNode node);

 private:
  [[nodiscard]] std::span<const YamlNode> children_of(YamlNode collection);
  [[nodiscard]] std::optional<YamlNode> child(YamlNode node, const Step& step);

  // By where the list or map begins.
  std::unordered_map<std::size_t, std::vector<YamlNode>> children_;
  std::unordered_map<std::size_t, std::vector<YamlNode::Entry>> entries_;
};

}  // namespace cueline::edit
