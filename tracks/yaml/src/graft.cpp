#include "graft.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "characters.hpp"

namespace cueline::detail {
namespace {

bool has_properties(const YamlTree& tree, YamlTree::Index node) {
  const auto lies_within = [&](const YamlTree::Property& at) { return at.node >= node && at.node < tree.after(node); };
  return std::ranges::any_of(tree.anchors, lies_within) || std::ranges::any_of(tree.tags, lies_within);
}

/// Offsets, indices and places are unsigned, so a shift toward the start wraps round, and adding it wraps back.
std::uint32_t shift_between(std::size_t from, std::size_t to) { return static_cast<std::uint32_t>(to - from); }

void append_graft(YamlTree& tree, const YamlTree& read, const Graft& graft) {
  const std::size_t skipped = graft.with_root ? 0 : 1;
  const YamlTree::Item root = read.items.front();
  for (YamlTree::Item item : std::span(read.items).subspan(skipped)) {
    item.begin += shift_between(root.begin, graft.begin);
    item.end += shift_between(root.begin, graft.begin);
    if (item.place.line == root.place.line) item.place.column += shift_between(root.place.column, graft.place.column);
    item.place.line += shift_between(root.place.line, graft.place.line);
    if (holds_nodes(item)) {
      item.link += shift_between(skipped, graft.first);
    } else if (item.link != 0) {
      item.link += static_cast<YamlTree::Index>(tree.decoded.size());
    }
    tree.items.push_back(item);
  }
  tree.decoded.insert(tree.decoded.end(), read.decoded.begin(), read.decoded.end());
}

}  // namespace

std::size_t reach_of(const YamlTree& tree, YamlTree::Index node) {
  const YamlTree::Item& item = tree.items[node];
  if (item.style != YamlTree::Style::block) return item.end;
  const std::size_t next = next_token(tree.text, item.end);
  return next >= tree.text.size() ? tree.text.size() : tree.text.rfind('\n', next) + 1;
}

bool reads_alone(const YamlTree& tree, YamlTree::Index node) {
  if (has_properties(tree, node) || tree.items[tree.after(node) - 1].kind == YamlTree::Kind::empty) return false;
  if (tree.items[node].style != YamlTree::Style::flow) return tree.items[node].style == YamlTree::Style::block;
  for (YamlTree::Index inner = node; inner < tree.after(node); ++inner) {
    if (!holds_nodes(tree.items[inner]) && tree.written(inner).find('\n') != std::string_view::npos) return false;
  }
  return true;
}

std::optional<YamlTree> read_alone(const YamlTree& old, std::size_t depth, std::string_view text) {
  Limits limits = old.limits;
  limits.nesting -= depth;
  limits.nodes -= old.weight;
  YamlProblems problems;
  YamlTree tree = read_tree(text, limits, problems);
  if (problems.has_errors() || !problems.warnings({}, tree.text).empty() || !holds_nodes(tree.items.front()) ||
      !reads_alone(tree, 0) || reach_of(tree, 0) != text.size()) {
    return std::nullopt;
  }
  return tree;
}

YamlTree with_graft(const YamlTree& old, const Graft& graft, const YamlTree& read, std::string text) {
  const std::uint32_t bytes = shift_between(old.text.size(), text.size());
  YamlTree tree{std::move(text), {}, old.decoded, old.anchors, old.tags, old.weight + read.weight, old.limits, {}};
  tree.items.reserve(old.items.size() + read.items.size());
  tree.items.assign(old.items.begin(), old.items.begin() + graft.first);
  append_graft(tree, read, graft);
  const std::uint32_t nodes = shift_between(graft.after, tree.items.size());
  const std::uint32_t end = graft.begin + read.items.front().end - read.items.front().begin;
  for (const YamlTree::Index ancestor : graft.ancestors) {
    YamlTree::Item& item = tree.items[ancestor];
    item.end = item.end == graft.shared_end ? end : item.end + bytes;
    item.link += nodes;
  }
  for (YamlTree::Index index = graft.after; index < old.items.size(); ++index) {
    YamlTree::Item& item = tree.items.emplace_back(old.items[index]);
    item.begin += bytes;
    item.end += bytes;
    if (item.place.line == graft.old_end.line) item.place.column += graft.new_end.column - graft.old_end.column;
    item.place.line += graft.new_end.line - graft.old_end.line;
    if (item.kind != YamlTree::Kind::scalar && item.link >= graft.after) item.link += nodes;
  }
  for (std::vector<YamlTree::Property>* properties : {&tree.anchors, &tree.tags}) {
    for (YamlTree::Property& property : *properties) {
      if (property.node >= graft.after) property = {property.node + nodes, property.offset + bytes};
    }
  }
  return tree;
}

}  // namespace cueline::detail
