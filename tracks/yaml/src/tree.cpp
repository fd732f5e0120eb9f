#include "tree.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "characters.hpp"

namespace cueline::detail {

std::string_view YamlTree::written(Index node) const {
  return std::string_view(text).substr(items[node].begin, items[node].end - items[node].begin);
}

std::string_view YamlTree::scalar(Index node) const {
  node = resolved(node);
  const Item& item = items[node];
  if (item.kind != Kind::scalar) return {};
  if (item.link != 0) return decoded[item.link - 1];
  return item.style == Style::plain ? written(node) : written(node).substr(1, item.end - item.begin - 2);
}

std::string_view YamlTree::property(const std::vector<Property>& properties, Index node) const {
  const auto found = std::ranges::lower_bound(properties, node, {}, &Property::node);
  if (found == properties.end() || found->node != node) return {};
  return std::string_view(text).substr(found->offset, end_of_name(text, found->offset) - found->offset);
}

bool YamlTree::has_property(Index node) const {
  return items[node].tag != Tag::none || !property(anchors, node).empty();
}

bool YamlTree::shows_indentation(Index node) const {
  const Item& item = items[node];
  if (item.style != Style::block || has_property(node)) return false;
  // An anchor or a `?` before the first key would hide it.
  return item.kind == Kind::list ||
         (item.kind == Kind::map && !has_property(node + 1) && item.begin == items[node + 1].begin);
}

bool YamlTree::has_key(Index map, std::string_view name) const {
  for (Index key = map + 1; key < after(map); key = after(after(key))) {
    if (scalar(key) == name) return true;
  }
  return false;
}

bool YamlTree::is_unquoted(Index node) const {
  const Item& item = items[node];
  if (item.kind != Kind::scalar) return false;
  return item.tag == Tag::none ? item.style == Style::plain : item.tag != Tag::text && item.tag != Tag::non_specific;
}

bool YamlTree::is_merge_key(Index node) const { return is_unquoted(node) && scalar(node) == "<<"; }

std::size_t YamlTree::count_children(Index node) const {
  std::size_t count = 0;
  for (Index child = node + 1; child < after(node); child = after(child)) ++count;
  return count;
}

std::vector<YamlTree::Index> YamlTree::children(Index node) const {
  std::vector<Index> found;
  for (Index child = node + 1; child < after(node); child = after(child)) found.push_back(child);
  return found;
}

std::vector<YamlTree::Entry> YamlTree::entries(Index map) const {
  std::vector<Entry> found;
  if (items[map].kind != Kind::map) return found;
  found.reserve(count_children(map) / 2);
  std::unordered_set<std::string_view> taken;
  for (Index key = map + 1; items[map].merges && key < after(map); key = after(after(key))) taken.insert(scalar(key));

  for (Index key = map + 1; key < after(map); key = after(after(key))) {
    if (!is_merge_key(key)) {
      found.push_back({key, after(key)});
      continue;
    }
    const Index value = resolved(after(key));
    for (const Index source : items[value].kind == Kind::list ? children(value) : std::vector{value}) {
      for (const Entry& entry : entries(resolved(source))) {
        if (taken.insert(scalar(entry.key)).second) found.push_back(entry);
      }
    }
  }
  return found;
}

namespace {

Node::List to_list(const YamlTree& tree, YamlTree::Index list) {
  Node::List items;
  items.reserve(tree.count_children(list));
  for (YamlTree::Index item = list + 1; item < tree.after(list); item = tree.after(item)) {
    items.push_back(to_node(tree, item));
  }
  return items;
}

Node::Map to_map(const YamlTree& tree, YamlTree::Index map) {
  Node::Map entries;
  entries.reserve(tree.count_children(map) / 2);
  tree.visit_entries(map, [&](YamlTree::Index key, YamlTree::Index value) {
    // A key with no colon has been reported already.
    if (tree.items[value].lacks_colon) return;
    entries.push_back({std::string(tree.scalar(key)), to_node(tree, value), tree.items[key].place});
  });
  return entries;
}

Node to_value(const YamlTree& tree, YamlTree::Index index) {
  const YamlTree::Item& item = tree.items[index];
  if (item.kind == YamlTree::Kind::list) return to_list(tree, index);
  if (item.kind == YamlTree::Kind::map) return to_map(tree, index);
  std::string text(tree.scalar(index));
  if (tree.is_unquoted(index)) return text.empty() && item.tag == Tag::null ? Node() : Node::unquoted(std::move(text));
  return item.kind == YamlTree::Kind::scalar || item.tag == Tag::text ? Node(std::move(text)) : Node();
}

}  // namespace

Node to_node(const YamlTree& tree, YamlTree::Index index) {
  Node node = to_value(tree, tree.resolved(index));
  node.set_place(tree.items[index].place);
  return node;
}

}  // namespace cueline::detail
