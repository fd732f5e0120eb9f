// Reading a changed file again. A list or a map means the same wherever it stands, as long as it has no anchors,
// aliases or tags and keeps its indentation. So the innermost one that holds the change is read alone, and its nodes
// are put in place of the old ones.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "characters.hpp"
#include "encoding.hpp"
#include "tree.hpp"

namespace cueline::detail {
namespace {

/// A list or a map of the old tree, and the old text that is to be read again.
struct ChangedPart {
  std::vector<YamlTree::Index> ancestors;
  YamlTree::Index node = 0;
  std::size_t begin = 0, end = 0;
};

bool holds_nodes(const YamlTree::Item& item) {
  return item.kind == YamlTree::Kind::list || item.kind == YamlTree::Kind::map;
}

/// A collection in block style owns the comments and blank lines after it, which may belong to its last scalar.
std::size_t reach_of(const YamlTree& tree, YamlTree::Index node) {
  const YamlTree::Item& item = tree.items[node];
  if (item.style != YamlTree::Style::block) return item.end;
  const std::size_t next = next_token(tree.text, item.end);
  return next >= tree.text.size() ? tree.text.size() : tree.text.rfind('\n', next) + 1;
}

std::optional<ChangedPart> find_changed_part(const YamlTree& old, std::string_view text) {
  const std::string_view before = old.text;
  const auto same_head = static_cast<std::size_t>(std::ranges::mismatch(before, text).in1 - before.begin());
  const std::size_t shorter = std::min(before.size(), text.size());
  std::size_t same_tail = 0;
  while (same_tail < shorter && before[before.size() - 1 - same_tail] == text[text.size() - 1 - same_tail]) ++same_tail;
  const auto holds_change = [&](YamlTree::Index node) {
    const YamlTree::Item& item = old.items[node];
    if (!holds_nodes(item) || item.begin > same_head) return false;
    const std::size_t tail = before.size() - reach_of(old, node);
    return tail <= same_tail && item.begin + tail < text.size();
  };
  ChangedPart part;
  for (YamlTree::Index child = 1; child < old.after(part.node);) {
    if (!holds_change(child)) {
      child = old.after(child);
      continue;
    }
    // Aliases repeat what is anchored, and what a merge brings in is checked with the map that it is merged into.
    if (!old.property(old.anchors, child).empty() || old.is_merge_key(child - 1)) return std::nullopt;
    part.ancestors.push_back(std::exchange(part.node, child++));
  }
  if (part.ancestors.empty() || !old.property(old.anchors, 0).empty()) return std::nullopt;
  return part;
}

bool has_properties(const YamlTree& tree, YamlTree::Index node) {
  const auto lies_within = [&](const YamlTree::Property& at) { return at.node >= node && at.node < tree.after(node); };
  return std::ranges::any_of(tree.anchors, lies_within) || std::ranges::any_of(tree.tags, lies_within);
}

/// Whether the text around a collection has no say in how the collection reads. It decides where a missing last value
/// lies, and how far the further lines of a scalar in brackets must be indented.
bool reads_alone(const YamlTree& tree, YamlTree::Index node) {
  if (has_properties(tree, node) || tree.items[tree.after(node) - 1].kind == YamlTree::Kind::empty) return false;
  if (tree.items[node].style != YamlTree::Style::flow) return tree.items[node].style == YamlTree::Style::block;
  for (YamlTree::Index inner = node; inner < tree.after(node); ++inner) {
    if (!holds_nodes(tree.items[inner]) && tree.written(inner).find('\n') != std::string_view::npos) return false;
  }
  return true;
}

/// Reads the new text of a part, at its indentation if it is in block style.
std::optional<YamlTree> read_part(const YamlTree& old, const ChangedPart& part, std::string_view text) {
  const YamlTree::Item& was = old.items[part.node];
  const bool is_block = was.style == YamlTree::Style::block;
  const std::size_t indent = is_block ? was.place.column - 1 : 0;
  if (is_block && part.end < old.text.size() && !text.ends_with('\n')) return std::nullopt;
  Limits limits = old.limits;
  limits.nesting -= part.ancestors.size();
  limits.nodes -= old.weight;
  YamlProblems problems;
  YamlTree tree = read_tree(std::string(indent, ' ').append(text), limits, problems);
  if (problems.has_errors() || !problems.warnings({}, tree.text).empty()) return std::nullopt;
  const YamlTree::Item& now = tree.items.front();
  const bool fills_part = now.begin == indent && reach_of(tree, 0) == indent + text.size();
  if (now.kind != was.kind || now.style != was.style || !fills_part || !reads_alone(tree, 0)) return std::nullopt;
  return tree;
}

/// Offsets, indices and places are unsigned, so a shift toward the start wraps round, and adding it wraps back.
std::uint32_t shift_between(std::size_t from, std::size_t to) { return static_cast<std::uint32_t>(to - from); }

void append_part(YamlTree& tree, const YamlTree& read, const YamlTree::Item& was) {
  const auto first = static_cast<YamlTree::Index>(tree.items.size());
  const YamlTree::Item root = read.items.front();
  for (YamlTree::Item item : read.items) {
    item.begin += shift_between(root.begin, was.begin);
    item.end += shift_between(root.begin, was.begin);
    if (item.place.line == 1) item.place.column += shift_between(root.place.column, was.place.column);
    item.place.line += was.place.line - 1;
    if (holds_nodes(item)) {
      item.link += first;
    } else if (item.link != 0) {
      item.link += static_cast<YamlTree::Index>(tree.decoded.size());
    }
    tree.items.push_back(item);
  }
  tree.decoded.insert(tree.decoded.end(), read.decoded.begin(), read.decoded.end());
}

/// The place of `end`, counted from the start of its line and the line of `part`.
Place place_of_end(std::string_view text, const ChangedPart& part, std::uint32_t first_line, std::size_t end) {
  const std::size_t line_start = text.substr(0, part.begin).rfind('\n') + 1;
  Place place = PlaceCounter(text.substr(line_start)).at(end - line_start);
  place.line += first_line - 1;
  return place;
}

YamlTree with_part(const YamlTree& old, const ChangedPart& part, const YamlTree& read, std::string text) {
  const YamlTree::Item& was = old.items[part.node];
  const std::uint32_t bytes = shift_between(old.text.size(), text.size());
  const std::uint32_t nodes = shift_between(was.link - part.node, read.items.size());
  const Place old_end = place_of_end(old.text, part, was.place.line, part.end);
  const Place new_end = place_of_end(text, part, was.place.line, part.end + text.size() - old.text.size());

  YamlTree tree{std::move(text), {}, old.decoded, old.anchors, old.tags, old.weight + read.weight, old.limits, {}};
  tree.items.reserve(old.items.size() + read.items.size());
  tree.items.assign(old.items.begin(), old.items.begin() + part.node);
  append_part(tree, read, was);
  for (const YamlTree::Index ancestor : part.ancestors) {
    YamlTree::Item& item = tree.items[ancestor];
    item.end = item.end == was.end ? tree.items[part.node].end : item.end + bytes;
    item.link += nodes;
  }
  for (YamlTree::Index index = was.link; index < old.items.size(); ++index) {
    YamlTree::Item& item = tree.items.emplace_back(old.items[index]);
    item.begin += bytes;
    item.end += bytes;
    if (item.place.line == old_end.line) item.place.column += new_end.column - old_end.column;
    item.place.line += new_end.line - old_end.line;
    if (item.kind != YamlTree::Kind::scalar && item.link >= was.link) item.link += nodes;
  }
  for (std::vector<YamlTree::Property>* properties : {&tree.anchors, &tree.tags}) {
    for (YamlTree::Property& property : *properties) {
      if (property.node >= was.link) property = {property.node + nodes, property.offset + bytes};
    }
  }
  return tree;
}

}  // namespace

std::optional<YamlTree> reread_tree(const YamlTree& old, std::string_view bytes) {
  YamlProblems problems;
  std::string text = decode_text(bytes, problems);
  if (problems.has_errors() || !old.warnings.empty()) return std::nullopt;
  if (std::optional<YamlTree> respelled = respell_tree(old, text)) return respelled;
  std::optional<ChangedPart> part = find_changed_part(old, text);
  // Text that is added right after a list or a map may belong to the one around it.
  for (; part && !part->ancestors.empty(); part->ancestors.pop_back()) {
    if (!reads_alone(old, part->node)) break;
    part->begin = old.items[part->node].begin;
    part->end = reach_of(old, part->node);
    const std::size_t size = part->end - part->begin + text.size() - old.text.size();
    if (const std::optional<YamlTree> read = read_part(old, *part, std::string_view(text).substr(part->begin, size)))
      return with_part(old, *part, *read, std::move(text));
    part->node = part->ancestors.back();
  }
  return std::nullopt;
}

}  // namespace cueline::detail
