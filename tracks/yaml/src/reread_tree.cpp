// Reading a changed file again. A list or a map means the same wherever it stands, as long as it has no anchors,
// aliases or tags and keeps its indentation. So the innermost one that holds the change is read alone, and its nodes
// are put in place of the old ones. Whole items or entries that are added on lines of their own are read alone too.
#include <algorithm>
#include <optional>
#include <span>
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

/// How many bytes two texts share at their starts, and at their ends. The two stretches may overlap.
struct SameEnds {
  std::size_t head = 0, tail = 0;
};

SameEnds same_ends_of(std::string_view before, std::string_view text) {
  SameEnds same{static_cast<std::size_t>(std::ranges::mismatch(before, text).in1 - before.begin())};
  const std::size_t shorter = std::min(before.size(), text.size());
  while (same.tail < shorter && before[before.size() - 1 - same.tail] == text[text.size() - 1 - same.tail]) ++same.tail;
  return same;
}

std::optional<ChangedPart> find_changed_part(const YamlTree& old, std::string_view text, SameEnds same) {
  const std::string_view before = old.text;
  const auto holds_change = [&](YamlTree::Index node) {
    const YamlTree::Item& item = old.items[node];
    if (!holds_nodes(item) || item.begin > same.head) return false;
    const std::size_t tail = before.size() - reach_of(old, node);
    return tail <= same.tail && item.begin + tail < text.size();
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

/// Nothing unless the text is one list or map that means the same at that depth in the old tree, with no warnings.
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

/// Reads the new text of a part, at its indentation if it is in block style.
std::optional<YamlTree> read_part(const YamlTree& old, const ChangedPart& part, std::string_view text) {
  const YamlTree::Item& was = old.items[part.node];
  const bool is_block = was.style == YamlTree::Style::block;
  const std::size_t indent = is_block ? was.place.column - 1 : 0;
  if (is_block && part.end < old.text.size() && !text.ends_with('\n')) return std::nullopt;
  std::optional<YamlTree> tree = read_alone(old, part.ancestors.size(), std::string(indent, ' ').append(text));
  if (!tree) return std::nullopt;
  const YamlTree::Item& now = tree->items.front();
  if (now.kind != was.kind || now.style != was.style || now.begin != indent) return std::nullopt;
  return tree;
}

/// Offsets, indices and places are unsigned, so a shift toward the start wraps round, and adding it wraps back.
std::uint32_t shift_between(std::size_t from, std::size_t to) { return static_cast<std::uint32_t>(to - from); }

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

/// The place of `end`, counted from the start of its line and the line of `part`.
Place place_of_end(std::string_view text, const ChangedPart& part, std::uint32_t first_line, std::size_t end) {
  const std::size_t line_start = text.substr(0, part.begin).rfind('\n') + 1;
  Place place = PlaceCounter(text.substr(line_start)).at(end - line_start);
  place.line += first_line - 1;
  return place;
}

Graft graft_in_place_of(const YamlTree& old, const ChangedPart& part, std::string_view text) {
  const YamlTree::Item& was = old.items[part.node];
  return {.ancestors = part.ancestors,
          .first = part.node,
          .after = was.link,
          .begin = was.begin,
          .place = was.place,
          .shared_end = was.end,
          .old_end = place_of_end(old.text, part, was.place.line, part.end),
          .new_end = place_of_end(text, part, was.place.line, part.end + text.size() - old.text.size())};
}

/// Whether the lines after a list or a map have no say in how its last value reads.
bool ends_for_sure(const YamlTree& tree, YamlTree::Index node) {
  const YamlTree::Item& last = tree.items[tree.after(node) - 1];
  return last.kind != YamlTree::Kind::empty && last.style != YamlTree::Style::block;
}

/// Finds the list or map that has the `column` of lines that are added at `at`, and the gap in it that they fill.
std::optional<Graft> gap_at(const YamlTree& old, std::size_t at, YamlTree::Kind kind, std::uint32_t column) {
  Graft graft{.with_root = false};
  for (YamlTree::Index node = 0; old.shows_indentation(node) && old.items[node].begin < at;) {
    graft.ancestors.push_back(node);
    YamlTree::Index previous = node + 1;
    bool is_whole_element = old.items[node].kind == YamlTree::Kind::list;
    while (old.after(previous) < old.after(node) && old.items[old.after(previous)].begin < at) {
      previous = old.after(previous);
      is_whole_element = old.items[node].kind == YamlTree::Kind::list || !is_whole_element;
    }
    if (!is_whole_element || old.is_merge_key(previous - 1)) return std::nullopt;
    if (old.items[node].kind != kind || old.items[node].place.column != column) {
      node = previous;
      continue;
    }
    graft.first = graft.after = old.after(previous);
    graft.shared_end = old.items[previous].end;
    const bool is_in_gap = graft.shared_end < at && next_token(old.text, graft.shared_end) >= at;
    return is_in_gap && ends_for_sure(old, previous) ? std::optional(graft) : std::nullopt;
  }
  return std::nullopt;
}

/// Nothing unless the lines that `text` has more at `at` are whole items of a list, or new entries of a map.
std::optional<YamlTree> with_lines_at(const YamlTree& old, const std::string& text, std::size_t at) {
  const std::string_view added = std::string_view(text).substr(at, text.size() - old.text.size());
  const std::size_t first = next_token(added, 0);
  const std::size_t after = at + added.size();
  if (first == added.size() || !added.ends_with('\n') || text.find('\t', at) < next_token(text, after) ||
      is_before_a_numbered_comment(text, at) || is_before_a_numbered_comment(text, after)) {
    return std::nullopt;
  }
  const Place place = PlaceCounter(added).at(first);
  const bool is_list = added[first] == '-' && ends_word(added[first + 1]);
  const YamlTree::Kind kind = is_list ? YamlTree::Kind::list : YamlTree::Kind::map;
  std::optional<Graft> graft = gap_at(old, at, kind, place.column);
  const std::optional<YamlTree> read = graft ? read_alone(old, graft->ancestors.size() - 1, added) : std::nullopt;
  if (!read) return std::nullopt;
  const YamlTree::Item& root = read->items.front();
  if (root.kind != kind || root.begin != first || root.merges || !read->shows_indentation(0) ||
      !ends_for_sure(*read, 0))
    return std::nullopt;
  for (const YamlTree::Entry& entry : read->entries(0)) {
    if (old.has_key(graft->ancestors.back(), read->scalar(entry.key))) return std::nullopt;
  }
  const auto lines_in = [](std::string_view part) {
    return static_cast<std::uint32_t>(std::ranges::count(part, '\n'));
  };
  const std::uint32_t lines_before = lines_in(std::string_view(text).substr(0, at));
  graft->begin = static_cast<std::uint32_t>(at + first);
  graft->place = {lines_before + place.line, place.column};
  graft->old_end = {lines_before + 1, 1};
  graft->new_end = {lines_before + 1 + lines_in(added), 1};
  return with_graft(old, *graft, *read, text);
}

/// Where the added lines begin like those after them, there are several places at which they may have gone in.
std::optional<YamlTree> with_added_lines(const YamlTree& old, const std::string& text, SameEnds same) {
  constexpr int most_tries = 8;
  std::size_t at = same.head + 1;
  for (int tries = 0; tries < most_tries && text.size() > old.text.size() && at > 1; ++tries) {
    at = text.rfind('\n', at - 2) + 1;
    if (at + same.tail < old.text.size()) break;
    if (std::optional<YamlTree> tree = with_lines_at(old, text, at)) return tree;
  }
  return std::nullopt;
}

}  // namespace

std::optional<YamlTree> reread_tree(const YamlTree& old, std::string_view bytes) {
  YamlProblems problems;
  std::string text = decode_text(bytes, problems);
  if (problems.has_errors() || !old.warnings.empty()) return std::nullopt;
  if (std::optional<YamlTree> respelled = respell_tree(old, text)) return respelled;
  const SameEnds same = same_ends_of(old.text, text);
  if (std::optional<YamlTree> longer = with_added_lines(old, text, same)) return longer;
  std::optional<ChangedPart> part = find_changed_part(old, text, same);
  // Text that is added right after a list or a map may belong to the one around it.
  for (; part && !part->ancestors.empty(); part->ancestors.pop_back()) {
    if (!reads_alone(old, part->node)) break;
    part->begin = old.items[part->node].begin;
    part->end = reach_of(old, part->node);
    const std::size_t size = part->end - part->begin + text.size() - old.text.size();
    if (const std::optional<YamlTree> read = read_part(old, *part, std::string_view(text).substr(part->begin, size))) {
      const Graft graft = graft_in_place_of(old, *part, text);
      return with_graft(old, graft, *read, std::move(text));
    }
    part->node = part->ancestors.back();
  }
  return std::nullopt;
}

}  // namespace cueline::detail
