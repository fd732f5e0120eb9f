// Reading a changed file again: the innermost list or map that holds the change is read alone.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "characters.hpp"
#include "encoding.hpp"
#include "graft.hpp"
#include "tree.hpp"

namespace cueline::detail {
namespace {

/// A list or a map of the old tree, and the old text that is to be read again.
struct ChangedPart {
  std::vector<YamlTree::Index> ancestors;
  YamlTree::Index node = 0;
  std::size_t begin = 0, end = 0;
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
