// Reading a changed file again without the parser. One simple word or number in the place of another, as the value of a
// key or an item of a list, changes nothing in the tree but where things lie. A simple key and value that are added to
// a map are two more nodes.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "characters.hpp"
#include "cueline/detail/text.hpp"
#include "tree.hpp"

namespace cueline::detail {
namespace {

constexpr bool is_letter_or_figure(char c) { return is_figure(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// The text from `at` on that reads as itself in any style, such as `-2.5`, `1:30` or `walk.end + 36f`. It may be
/// empty.
std::string_view simple_value_at(std::string_view text, std::size_t at) {
  const bool is_negative = char_at(text, at) == '-' && is_figure(char_at(text, at + 1));
  if (!is_negative && !is_letter_or_figure(char_at(text, at))) return {};
  const auto belongs = [text](std::size_t offset) {
    const char c = char_at(text, offset);
    if (c == ':') return is_figure(text[offset - 1]) && is_figure(char_at(text, offset + 1));
    return is_letter_or_figure(c) || is_one_of(c, "._+- ");
  };
  std::size_t end = at;
  while (belongs(end)) ++end;
  while (text[end - 1] == ' ') --end;
  const std::string_view value = text.substr(at, end - at);
  return value.size() < YamlTree::text_per_node && !is_null_word(value) ? value : std::string_view();
}

/// The same, bare or in quotes, as a node that has no place yet. It may have no length.
YamlTree::Item simple_scalar_at(std::string_view text, std::uint32_t at) {
  using Style = YamlTree::Style;
  const char first = char_at(text, at);
  const Style style = first == '"' ? Style::double_quoted : first == '\'' ? Style::single_quoted : Style::plain;
  const std::uint32_t quote = style == Style::plain ? 0 : 1;
  const auto size = static_cast<std::uint32_t>(simple_value_at(text, at + quote).size());
  const bool is_whole = size > 0 && (quote == 0 || char_at(text, at + 1 + size) == first);
  return {.begin = at, .end = is_whole ? at + size + 2 * quote : at, .kind = YamlTree::Kind::scalar, .style = style};
}

/// Copies a tree in the order of its text, and takes in each difference from the new text as it comes to it.
class Respeller {
 public:
  Respeller(const YamlTree& old, std::string_view text)
      : old_(old), tree_{std::string(text), {}, old.decoded, {}, {}, old.weight, old.limits, {}} {}

  /// Nothing if the texts differ in any other way.
  [[nodiscard]] std::optional<YamlTree> respelled() && {
    // A node that is added takes at least two bytes.
    const std::size_t growth = tree_.text.size() - std::min(tree_.text.size(), old_.text.size());
    tree_.items.reserve(old_.items.size() + growth / 2);
    find_difference(0);
    copy(0, false);
    if (differs_ != std::string_view::npos) return std::nullopt;
    return std::move(tree_);
  }

 private:
  using Index = YamlTree::Index;
  using Item = YamlTree::Item;
  using Kind = YamlTree::Kind;
  using Style = YamlTree::Style;

  void find_difference(std::uint32_t from) {
    const std::string_view rest = std::string_view(old_.text).substr(from);
    const std::string_view new_rest = std::string_view(tree_.text).substr(from + bytes_);
    const auto [here, there] = std::ranges::mismatch(rest, new_rest);
    const bool are_same = here == rest.end() && there == new_rest.end();
    differs_ = are_same ? std::string_view::npos : from + static_cast<std::size_t>(here - rest.begin());
  }

  [[nodiscard]] std::uint32_t columns_in(std::uint32_t line) const {
    return line == shifted_line_.line ? shifted_line_.column : 0;
  }

  /// The old text from `end` on now lies `growth` further.
  void grow(std::uint32_t end, std::uint32_t growth, Place shifted_line) {
    bytes_ += growth;
    shifted_line_ = shifted_line;
    find_difference(end);
  }

  /// Says whether the node has such a property.
  bool copy_property(const std::vector<YamlTree::Property>& all, std::vector<YamlTree::Property>& copied,
                     Index node) const {
    if (copied.size() == all.size() || all[copied.size()].node != node) return false;
    copied.push_back({static_cast<Index>(tree_.items.size()), all[copied.size()].offset + bytes_});
    return true;
  }

  /// `is_repeated` within what has an anchor, where a new node would count once for each alias.
  void copy(Index node, bool is_repeated) {
    const Item& was = old_.items[node];
    is_repeated = copy_property(old_.anchors, tree_.anchors, node) || is_repeated;
    copy_property(old_.tags, tree_.tags, node);
    Item& item = tree_.items.emplace_back(was);
    item.begin += bytes_;
    item.end += bytes_;
    item.place = {was.place.line + lines_, was.place.column + columns_in(was.place.line)};
    if (was.kind == Kind::alias) {
      const auto anchor = std::ranges::lower_bound(old_.anchors, was.link, {}, &YamlTree::Property::node);
      item.link = tree_.anchors[static_cast<std::size_t>(anchor - old_.anchors.begin())].node;
    }
    if (was.kind == Kind::list || was.kind == Kind::map) copy_contents(node, is_repeated);
  }

  void copy_contents(Index node, bool is_repeated) {
    const Item& was = old_.items[node];
    const std::size_t here = tree_.items.size() - 1;
    std::optional<std::uint32_t> end_with_last;
    bool is_value = false;
    Index key = 0;
    bool may_grow = !is_repeated;
    for (Index child = node + 1; child < was.link && differs_ >= old_.items[child].begin; child = old_.after(child)) {
      std::size_t last = tree_.items.size();
      copy(child, is_repeated);
      if ((is_value || was.kind == Kind::list) && differs_ <= old_.items[child].end) respell(child);
      if (is_value && may_grow && differs_soon_after(child) && add_entry(node, {key, child})) {
        last = tree_.items.size() - 1;
        may_grow = false;
      }
      if (old_.items[child].end == was.end) end_with_last = tree_.items[last].end;
      is_value = was.kind == Kind::map && !is_value;
      key = child;
    }
    tree_.items[here].end = end_with_last.value_or(was.end + bytes_);
    tree_.items[here].link = static_cast<Index>(tree_.items.size());
  }

  /// Takes in a new spelling of the value that has just been copied.
  void respell(Index node) {
    const Item& was = old_.items[node];
    // An alias may use a value that has an anchor as a key.
    if (was.kind != Kind::scalar || differs_ < was.begin || old_.has_property(node) ||
        is_before_a_numbered_comment(old_.text, was.end) || simple_scalar_at(old_.text, was.begin).end != was.end) {
      return;
    }
    Item& item = tree_.items.back();
    const Item now = simple_scalar_at(tree_.text, item.begin);
    if (now.end == now.begin || now.style != was.style) return;
    item.end = now.end;
    const std::uint32_t growth = (now.end - now.begin) - (was.end - was.begin);
    grow(was.end, growth, {was.place.line, columns_in(was.place.line) + growth});
  }

  /// A key that is added may begin with the same letters as the next.
  [[nodiscard]] bool differs_soon_after(Index node) const {
    const Index next = old_.after(node);
    if (next == old_.items.size()) return differs_ <= old_.text.size();
    return differs_ <= (old_.items[next].kind == Kind::scalar ? old_.items[next].end : old_.items[next].begin);
  }

  /// Where in the old text an entry would be added after a value, if it would leave the meaning of all else alone.
  [[nodiscard]] std::optional<std::uint32_t> place_after(Index map, Index value) const {
    const Item& was = old_.items[value];
    const bool is_closed = was.kind == Kind::scalar ? was.style != Style::block : was.style == Style::flow;
    if (!is_closed || old_.has_property(value) || old_.written(value).find('\n') != std::string_view::npos)
      return std::nullopt;
    const std::string_view text = old_.text;
    const std::size_t next = next_token(text, was.end);
    const bool has_tab = text.substr(was.end, next - was.end).find('\t') != std::string_view::npos;
    if (has_tab && old_.items.front().style != Style::flow) return std::nullopt;
    if (old_.items[map].style == Style::flow)
      return is_one_of(char_at(text, next), ",}") && text[was.end] != '#' ? std::optional(was.end) : std::nullopt;
    if (!old_.shows_indentation(map)) return std::nullopt;
    return static_cast<std::uint32_t>(end_of_line(text, was.end));
  }

  /// What comes before a key that is added after `key`: in brackets, a new line only if that key begins one.
  [[nodiscard]] std::string lead_after(Index map, Index key) const {
    if (old_.items[map].style != Style::flow) return '\n' + std::string(old_.items[map].place.column - 1, ' ');
    const std::string_view before = std::string_view(old_.text).substr(0, old_.items[key].begin);
    const std::size_t last = before.find_last_not_of(" \t");
    return before[last] == '\n' ? ',' + std::string(before.substr(last)) : ",";
  }

  /// Takes in `, key: value` or a line with `key: value`, if the new text has that after the entry just copied.
  bool add_entry(Index map, YamlTree::Entry previous) {
    const std::optional<std::uint32_t> place = place_after(map, previous.value);
    if (!place || differs_ < *place || is_before_a_numbered_comment(old_.text, *place)) return false;
    const std::string_view text = tree_.text;
    const std::uint32_t begin = *place + bytes_;
    std::string lead = lead_after(map, previous.key);
    if (lead == "," && char_at(text, begin + 1) == ' ') lead += ' ';
    if (!text.substr(begin).starts_with(lead)) return false;
    Item key = simple_scalar_at(text, begin + static_cast<std::uint32_t>(lead.size()));
    const bool has_space = char_at(text, key.end + 1) == ' ';
    const bool needs_space = key.style != Style::double_quoted || old_.items[map].style != Style::flow;
    if (key.end == key.begin || char_at(text, key.end) != ':' || (needs_space && !has_space) ||
        old_.has_key(map, simple_value_at(text, key.begin + (key.style == Style::plain ? 0 : 1)))) {
      return false;
    }
    Item value = simple_scalar_at(text, key.end + (has_space ? 2 : 1));
    if (value.end == value.begin || tree_.weight + 2 > tree_.limits.nodes) return false;

    const Place before = old_.items[previous.value].place;
    const std::string_view written = old_.written(previous.value);
    const std::uint32_t old_end = before.column + PlaceCounter(written).at(written.size()).column - 1;
    const Place after_lead = PlaceCounter(lead).at(lead.size());
    lines_ += after_lead.line - 1;
    const std::uint32_t columns_before = after_lead.line > 1 ? 0 : old_end + columns_in(before.line) - 1;
    key.place = {before.line + lines_, columns_before + after_lead.column};
    value.place = {key.place.line, key.place.column + (value.begin - key.begin)};
    tree_.items.insert(tree_.items.end(), {key, value});
    tree_.weight += 2;
    grow(*place, value.end - begin, {before.line, key.place.column + (value.end - key.begin) - old_end});
    return true;
  }

  const YamlTree& old_;
  YamlTree tree_;
  std::size_t differs_ = 0;  ///< Where in the old text the next difference is, or `npos`.
  // How far the old text has moved by now. The shifts are unsigned, and wrap round toward the start.
  std::uint32_t bytes_ = 0, lines_ = 0;
  Place shifted_line_{0, 0};  ///< The old line of the last change, and the shift of the rest of it.
};

}  // namespace

std::optional<YamlTree> respell_tree(const YamlTree& old, std::string_view text) {
  return Respeller(old, text).respelled();
}

}  // namespace cueline::detail
