// Reading only the lines that were added to a file.
#include <algorithm>

#include "characters.hpp"
#include "graft.hpp"

namespace cueline::detail {
namespace {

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

}  // namespace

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

}  // namespace cueline::detail
