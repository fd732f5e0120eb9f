#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/yaml_document.hpp"
#include "problems.hpp"
#include "tags.hpp"

namespace cueline::detail {

/// A YAML document in one array, each list or map before its contents. The root is node 0.
struct YamlTree {
  using Index = std::uint32_t;
  using Kind = YamlNode::Kind;
  using Style = YamlNode::Style;

  /// Long text counts as several nodes, about as many as would take the same memory.
  static constexpr std::size_t text_per_node = 64;

  struct Item {
    std::uint32_t begin = 0, end = 0;
    Place place;
    /// A list or map: the node after its last. An alias: its target. A scalar: 0 if it says what is written, or else
    /// its number in `decoded`, from 1.
    Index link = 0;
    Kind kind = Kind::empty;
    Style style = Style::plain;
    Tag tag = Tag::none;
    bool merges : 1 = false;       ///< A map with a `<<`.
    bool lacks_colon : 1 = false;  ///< The empty value of a key that has neither a colon after it nor a `?` before.
  };
  /// Where a node's anchor or tag is written.
  struct Property {
    Index node;
    std::uint32_t offset;
  };
  struct Entry {
    Index key, value;
  };

  std::string text;
  std::vector<Item> items;
  std::vector<std::string> decoded;
  std::vector<Property> anchors, tags;  ///< Sorted by node.
  std::size_t weight = 0;               ///< No less than what counts toward `Limits::nodes`.
  Limits limits;                        ///< Those that it was read under.
  Diagnostics warnings;                 ///< Filled only for a YamlDocument.

  [[nodiscard]] Index after(Index node) const {
    return items[node].kind == Kind::list || items[node].kind == Kind::map ? items[node].link : node + 1;
  }
  [[nodiscard]] Index resolved(Index node) const { return items[node].kind == Kind::alias ? items[node].link : node; }
  [[nodiscard]] std::string_view written(Index node) const;
  [[nodiscard]] std::string_view scalar(Index node) const;
  /// The text of the node's entry in `anchors` or `tags`, or nothing.
  [[nodiscard]] std::string_view property(const std::vector<Property>& properties, Index node) const;
  /// Whether the node itself has an anchor or a tag.
  [[nodiscard]] bool has_property(Index node) const;
  /// Whether it is a list or a map in block style whose column is that of its dashes or keys.
  [[nodiscard]] bool shows_indentation(Index node) const;
  /// Among the keys that are written in it.
  [[nodiscard]] bool has_key(Index map, std::string_view name) const;
  /// Whether the node is a scalar whose type is left to its spelling, by its style or its tag.
  [[nodiscard]] bool is_unquoted(Index node) const;
  [[nodiscard]] bool is_merge_key(Index node) const;
  [[nodiscard]] std::size_t count_children(Index node) const;
  [[nodiscard]] std::vector<Index> children(Index node) const;
  /// With merges applied: a written key beats a merged one, and an earlier merged map beats a later one.
  [[nodiscard]] std::vector<Entry> entries(Index map) const;
  /// Calls `visit` with the key and the value of each of those.
  template <class Visit>
  void visit_entries(Index map, const Visit& visit) const {
    if (items[map].merges) {
      for (const Entry& entry : entries(map)) visit(entry.key, entry.value);
    } else {
      for (Index key = map + 1; key < after(map); key = after(after(key))) visit(key, after(key));
    }
  }
};

/// Unless a problem is fatal the tree is whole, and it is within the limits when its aliases are expanded.
[[nodiscard]] YamlTree read_tree(std::string_view bytes, const Limits& limits, YamlProblems& problems);

/// The tree that `read_tree` would give for `bytes`, made from that of an earlier version by reading only the lines
/// that were added, or the list or map that has changed. Nothing if that is not sure to give the same tree, with no
/// errors or warnings.
[[nodiscard]] std::optional<YamlTree> reread_tree(const YamlTree& old, std::string_view bytes);

/// The same, with nothing read, if the decoded `text` differs only in values and added keys that are simple words or
/// numbers, bare or in quotes.
[[nodiscard]] std::optional<YamlTree> respell_tree(const YamlTree& old, std::string_view text);

/// With aliases expanded and merges applied.
[[nodiscard]] Node to_node(const YamlTree& tree, YamlTree::Index index = 0);

}  // namespace cueline::detail
