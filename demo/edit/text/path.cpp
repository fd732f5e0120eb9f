#include "edit/text/path.hpp"

#include <algorithm>
#include <utility>

namespace cueline::edit {
namespace {

bool same_letters(std::string_view left, std::string_view right) {
  const auto folded = [](char c) {
    if (c >= 'A' && c <= 'Z') return static_cast<char>(c - 'A' + 'a');
    return c == '-' ? '_' : c;
  };
  return std::ranges::equal(left, right, {}, folded, folded);
}

void collect_nodes(YamlNode node, std::vector<YamlNode>& found) {
  found.push_back(node);
  for (const YamlNode child : node.children()) collect_nodes(child, found);
}

}  // namespace

bool same_word(std::string_view left, std::string_view right) {
  const auto is_color = [](std::string_view word) {
    return same_letters(word, "color") || same_letters(word, "colour");
  };
  return same_letters(left, right) || (is_color(left) && is_color(right));
}

std::optional<YamlNode> value_among(std::span<const YamlNode::Entry> entries, std::string_view key) {
  std::optional<YamlNode> alike;
  for (const YamlNode::Entry& entry : entries) {
    const std::string_view written = entry.key.text();
    if (!same_word(written, key)) continue;
    if (written == key) return entry.value;
    if (!alike) alike = entry.value;
  }
  return alike;
}

std::optional<YamlNode> child_of(YamlNode node, const Step& step) {
  node = node.resolved();
  if (const auto* index = std::get_if<std::size_t>(&step)) {
    const std::vector<YamlNode> items = node.children();
    if (node.kind() != YamlNode::Kind::list || *index >= items.size()) return std::nullopt;
    return items[*index];
  }
  return value_among(node.entries(), std::get<std::string>(step));
}

std::optional<YamlNode> find_value(YamlNode root, const Path& path) {
  std::optional<YamlNode> node = root;
  for (const Step& step : path.steps) {
    node = child_of(*node, step);
    if (!node) return std::nullopt;
  }
  return node->resolved();
}

bool spells_true(std::string_view text) {
  return same_word(text, "true") || same_word(text, "yes") || same_word(text, "on");
}

bool spells_null(std::string_view text) { return text == "~" || text == "null" || text == "Null" || text == "NULL"; }

Node name_node(std::string name) { return spells_null(name) ? Node(std::move(name)) : Node::unquoted(std::move(name)); }

bool is_null(YamlNode node) {
  return node.kind() == YamlNode::Kind::empty ||
         (node.is_unquoted() && (node.text().empty() || spells_null(node.text())));
}

std::vector<YamlNode> all_within(YamlNode node) {
  std::vector<YamlNode> found;
  collect_nodes(node, found);
  return found;
}

}  // namespace cueline::edit
