#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cueline/yaml_document.hpp"

namespace cueline::edit {

/// A key of a map or an index in a list.
using Step = std::variant<std::string, std::size_t>;

/// The way from a document's root to a value. It leads through aliases and merges, and outlasts a patch.
struct Path {
  static constexpr std::size_t usual_length = 6;

  std::vector<Step> steps;

  [[nodiscard]] Path parent() const { return {{steps.begin(), steps.end() - 1}}; }
  friend Path operator/(Path&& path, Step step) {
    path.steps.reserve(usual_length);
    path.steps.push_back(std::move(step));
    return std::move(path);
  }
  friend Path operator/(const Path& path, Step step) {
    Path copy;
    copy.steps.reserve(usual_length);
    copy.steps = path.steps;
    return std::move(copy) / std::move(step);
  }
};

/// As the format compares its own words: any case, `-` for `_`, `colour` for `color`.
[[nodiscard]] bool same_word(std::string_view left, std::string_view right);

/// An exact key beats the same word.
[[nodiscard]] std::optional<YamlNode> value_among(std::span<const YamlNode::Entry> entries, std::string_view key);

/// One step down, to the value as it is written, which may be an alias.
[[nodiscard]] std::optional<YamlNode> child_of(YamlNode node, const Step& step);

/// The value at `path`, with any alias resolved.
[[nodiscard]] std::optional<YamlNode> find_value(YamlNode root, const Path& path);

/// Whether `value` is written in `node` itself, rather than merged into it or reached through an alias.
[[nodiscard]] inline bool lies_in(YamlNode value, YamlNode node) {
  return value.begin() >= node.begin() && value.end() <= node.end();
}

/// Whether the value is missing, or is YAML's null: `~`, an unquoted `null`, or tagged `!!null`.
[[nodiscard]] bool is_null(YamlNode node);
[[nodiscard]] bool spells_null(std::string_view text);
[[nodiscard]] bool spells_true(std::string_view text);

/// A name or other text to write: with no quotes, unless it would then read as null.
[[nodiscard]] Node name_node(std::string name);

/// `node` and everything that is written in it, in order. Aliases are not followed.
[[nodiscard]] std::vector<YamlNode> all_within(YamlNode node);

}  // namespace cueline::edit
