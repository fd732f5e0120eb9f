// Reading a changed file again without the parser. One simple word or number in the place of another, as the value of a
// key, changes nothing in the tree but where things lie.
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

/// A value that has another length now. The shifts are unsigned, and wrap round toward the start.
struct Respelling {
  std::uint32_t end = 0, line = 0;  ///< In the old text.
  std::uint32_t bytes = 0;          ///< How far the text after it has moved.
  std::uint32_t columns = 0;        ///< How far the rest of its line has.
};

constexpr bool is_figure(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter_or_figure(char c) { return is_figure(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// The text from `at` on that reads as itself in any style, such as `-2.5` or `walk.end + 36f`. It may be empty.
std::string_view simple_value_at(std::string_view text, std::size_t at) {
  const bool is_negative = char_at(text, at) == '-' && is_figure(char_at(text, at + 1));
  if (!is_negative && !is_letter_or_figure(char_at(text, at))) return {};
  std::size_t end = at;
  while (is_letter_or_figure(char_at(text, end)) || is_one_of(char_at(text, end), "._+- ")) ++end;
  while (text[end - 1] == ' ') --end;
  const std::string_view value = text.substr(at, end - at);
  return value.size() < YamlTree::text_per_node && !is_null_word(value) ? value : std::string_view();
}

bool may_be_respelled(const YamlTree& tree, YamlTree::Index node) {
  const YamlTree::Item& item = tree.items[node];
  if (item.kind != YamlTree::Kind::scalar || item.style != YamlTree::Style::plain || item.tag != Tag::none)
    return false;
  // An alias may use it as a key.
  if (!tree.property(tree.anchors, node).empty()) return false;
  // Whether `#1` after it earns a warning depends on the value.
  const std::size_t next = tree.text.find_first_not_of(" \t\n", item.end);
  if (char_at(tree.text, next) == '#' && is_figure(char_at(tree.text, next + 1))) return false;
  return simple_value_at(tree.text, item.begin).size() == item.end - item.begin;
}

std::vector<bool> which_are_values(const YamlTree& tree) {
  std::vector<bool> are_values(tree.items.size());
  for (YamlTree::Index map = 0; map < tree.items.size(); ++map) {
    if (tree.items[map].kind != YamlTree::Kind::map) continue;
    for (YamlTree::Index key = map + 1; key < tree.after(map); key = tree.after(tree.after(key)))
      are_values[tree.after(key)] = true;
  }
  return are_values;
}

/// Nothing if the texts differ in any other way.
std::optional<std::vector<Respelling>> find_respellings(const YamlTree& old, std::string_view text) {
  const std::string_view before = old.text;
  const std::vector<bool> are_values = which_are_values(old);
  std::vector<Respelling> found;
  YamlTree::Index node = 0;
  for (Respelling last;; found.push_back(last)) {
    const std::string_view rest = before.substr(last.end);
    const std::string_view new_rest = text.substr(last.end + last.bytes);
    const auto [here, there] = std::ranges::mismatch(rest, new_rest);
    if (here == rest.end() && there == new_rest.end()) return found;
    const std::size_t differs = last.end + static_cast<std::size_t>(here - rest.begin());
    const auto reaches_it = [&](const YamlTree::Item& item) {
      return item.kind == YamlTree::Kind::scalar && item.end >= differs;
    };
    while (node < old.items.size() && !reaches_it(old.items[node])) ++node;
    if (node == old.items.size() || !are_values[node] || !may_be_respelled(old, node)) return std::nullopt;
    const YamlTree::Item& item = old.items[node++];
    const std::string_view value = simple_value_at(text, item.begin + last.bytes);
    if (item.begin > differs || value.empty()) return std::nullopt;
    const std::uint32_t growth = static_cast<std::uint32_t>(value.size()) - (item.end - item.begin);
    last = {item.end, item.place.line, last.bytes + growth, (last.line == item.place.line ? last.columns : 0) + growth};
  }
}

void shift_items(YamlTree& tree, const std::vector<Respelling>& respellings) {
  const auto last_before = [&](std::uint32_t offset, std::size_t& count) {
    while (count < respellings.size() && respellings[count].end <= offset) ++count;
    return count == 0 ? Respelling() : respellings[count - 1];
  };
  std::size_t passed = 0;
  for (YamlTree::Item& item : tree.items) {
    const Respelling last = last_before(item.begin, passed);
    std::size_t within = passed;
    item.begin += last.bytes;
    item.end += last_before(item.end, within).bytes;
    if (item.place.line == last.line) item.place.column += last.columns;
  }
  for (std::vector<YamlTree::Property>* properties : {&tree.anchors, &tree.tags}) {
    passed = 0;
    for (YamlTree::Property& property : *properties) property.offset += last_before(property.offset, passed).bytes;
  }
}

}  // namespace

std::optional<YamlTree> respell_tree(const YamlTree& old, std::string_view text) {
  const std::optional<std::vector<Respelling>> respellings = find_respellings(old, text);
  if (!respellings) return std::nullopt;
  YamlTree tree{std::string(text), old.items, old.decoded, old.anchors, old.tags, old.weight, old.limits, {}};
  shift_items(tree, *respellings);
  return tree;
}

}  // namespace cueline::detail
