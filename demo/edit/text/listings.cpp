#include "edit/text/listings.hpp"

#include <algorithm>

namespace cueline::edit {

std::span<const YamlNode> Listings::children_of(YamlNode collection) {
  if (collection.kind() != YamlNode::Kind::list && collection.kind() != YamlNode::Kind::map) return {};
  const auto [listed, added] = children_.try_emplace(collection.begin());
  if (added) listed->second = collection.children();
  return listed->second;
}

std::optional<YamlNode> Listings::child(YamlNode node, const Step& step) {
  node = node.resolved();
  const auto* index = std::get_if<std::size_t>(&step);
  if (node.kind() != (index != nullptr ? YamlNode::Kind::list : YamlNode::Kind::map)) return std::nullopt;
  // To list a short one again is quicker than to keep its listing.
  constexpr std::size_t few_bytes = 256;
  if (node.end() - node.begin() < few_bytes) return child_of(node, step);
  if (index != nullptr) {
    const std::span<const YamlNode> items = children_of(node);
    return *index < items.size() ? std::optional(items[*index]) : std::nullopt;
  }
  const auto [listed, added] = entries_.try_emplace(node.begin());
  if (added) listed->second = node.entries();
  return value_among(listed->second, std::get<std::string>(step));
}

std::optional<YamlNode> Listings::written(YamlNode root, const Path& path) {
  std::optional<YamlNode> node = root;
  for (const Step& step : path.steps) {
    node = child(*node, step);
    if (!node) return std::nullopt;
  }
  return node;
}

std::vector<YamlNode> Listings::ancestors(YamlNode root, YamlNode node) {
  std::vector<YamlNode> found;
  for (YamlNode outer = root; outer != node;) {
    found.push_back(outer);
    const std::span<const YamlNode> all = children_of(outer);
    const auto first = std::ranges::lower_bound(all, node.begin(), {}, &YamlNode::end);
    const auto last = std::find_if(first, all.end(), [&](YamlNode each) { return each.begin() > node.begin(); });
    // An empty value touches its neighbours.
    const std::span<const YamlNode> touching(first, last);
    auto inner = std::ranges::find(touching, node);
    if (inner == touching.end())
      inner = std::ranges::find_if(touching, [&](YamlNode each) { return lies_in(node, each); });
    if (inner == touching.end()) break;
    outer = *inner;
  }
  return found;
}

}  // namespace cueline::edit
