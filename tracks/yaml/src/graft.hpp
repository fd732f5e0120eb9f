#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tree.hpp"

// A list or a map means the same wherever it stands, as long as it has no anchors, aliases or tags and keeps its
// indentation. So a changed part of a file can be read alone, and its nodes put into the old tree.
namespace cueline::detail {

[[nodiscard]] inline bool holds_nodes(const YamlTree::Item& item) {
  return item.kind == YamlTree::Kind::list || item.kind == YamlTree::Kind::map;
}

/// A collection in block style owns the comments and blank lines after it, which may belong to its last scalar.
[[nodiscard]] std::size_t reach_of(const YamlTree& tree, YamlTree::Index node);

/// Whether the text around a collection has no say in how the collection reads. It decides where a missing last value
/// lies, and how far the further lines of a scalar in brackets must be indented.
[[nodiscard]] bool reads_alone(const YamlTree& tree, YamlTree::Index node);

/// Nothing unless the text is one list or map that means the same at that depth in the old tree, with no warnings.
[[nodiscard]] std::optional<YamlTree> read_alone(const YamlTree& old, std::size_t depth, std::string_view text);

/// How the nodes of a text that was read alone go into an old tree.
struct Graft {
  std::vector<YamlTree::Index> ancestors;
  YamlTree::Index first = 0, after = 0;  ///< The old nodes that they replace.
  bool with_root = true;                 ///< Or else only what the list or map holds.
  std::uint32_t begin = 0;               ///< Where the list or map lies.
  Place place;
  std::uint32_t shared_end = 0;  ///< The ancestors that ended here now end with the new nodes.
  Place old_end, new_end;        ///< Of the changed text.
};

[[nodiscard]] YamlTree with_graft(const YamlTree& old, const Graft& graft, const YamlTree& read, std::string text);

/// How many bytes two texts share at their starts, and at their ends. The two stretches may overlap.
struct SameEnds {
  std::size_t head = 0, tail = 0;
};

/// Nothing unless all that `text` has more is whole items or entries, on lines of their own.
[[nodiscard]] std::optional<YamlTree> with_added_lines(const YamlTree& old, const std::string& text, SameEnds same);

}  // namespace cueline::detail
