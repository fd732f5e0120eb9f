#include "collection_checks.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "characters.hpp"
#include "cueline/detail/text.hpp"

namespace cueline::detail {
namespace {

using Index = YamlTree::Index;

bool is_plain(const YamlTree& tree, Index node) {
  return tree.items[node].kind == YamlTree::Kind::scalar && tree.items[node].style == YamlTree::Style::plain;
}

bool lacks_colon(const YamlTree& tree, Index key) { return tree.items[tree.after(key)].lacks_colon; }

std::string_view written_span(const YamlTree& tree, Index first, Index last) {
  return std::string_view(tree.text).substr(tree.items[first].begin, tree.items[last].end - tree.items[first].begin);
}

/// Whether two plain scalars are digits with nothing but a comma between them.
bool is_split_number(const YamlTree& tree, Index left, Index right) {
  const std::string_view whole = tree.written(left);
  const bool numeric = whole.find_first_not_of("+-0123456789: ") == std::string_view::npos ||
                       whole.find_first_of("+-") != std::string_view::npos;  // An anchor's offset.
  return tree.items[left].end + 1 == tree.items[right].begin && numeric && is_figure(whole.back()) &&
         is_figure(tree.written(right).front());
}

std::string decimal_comma_message(std::string_view number) {
  std::string mended(number);
  std::ranges::replace(mended, ',', '.');
  return quote(number) + " has a decimal comma, which YAML takes for the end of the value; write " + quote(mended);
}

std::string split_text_message(std::string_view text) {
  return "a comma ends a value inside { } or [ ], so this needs quotes: " + quote(text);
}

/// Reports the run of keys with no colon that starts at `key`, and returns the last of them.
Index report_bare_keys(const YamlTree& tree, Index map, Index previous_value, Index key, YamlProblems& problems) {
  const std::string_view word = tree.written(key);
  const bool continues_value = tree.items[map].style == YamlTree::Style::flow && previous_value != map &&
                               is_plain(tree, previous_value) && word.find_first_of(":=") == std::string_view::npos;
  if (!continues_value) {
    problems.add(tree.items[key].begin, missing_colon_message(word));
    return key;
  }
  Index last = key;
  for (Index next = key; next < tree.after(map) && lacks_colon(tree, next); next = tree.after(tree.after(next))) {
    last = next;
  }
  const std::string_view value = written_span(tree, previous_value, last);
  const bool number = last == key && is_split_number(tree, previous_value, key);
  const bool numbers = value.find_first_not_of("+-0123456789., ") == std::string_view::npos;
  std::string message = number ? decimal_comma_message(value) : split_text_message(value);
  if (!number && numbers) message += "; a list of numbers needs [ ]";
  problems.add(tree.items[previous_value].begin, std::move(message));
  return last;
}

void check_merge(const YamlTree& tree, Index written, YamlProblems& problems) {
  const Index value = tree.resolved(written);
  const auto is_map = [&](Index node) { return tree.items[tree.resolved(node)].kind == YamlTree::Kind::map; };
  if (tree.items[value].kind == YamlTree::Kind::list ? !std::ranges::all_of(tree.children(value), is_map)
                                                     : !is_map(value)) {
    problems.add(tree.items[written].begin, R"("<<" merges a map or a list of maps, as in "<<: *name")");
  }
}

/// Remembers the keys of one map. Most maps are short, and are searched in place with no memory taken.
class KeysSeen {
 public:
  KeysSeen(const YamlTree& tree, Index map) : tree_(tree), map_(map), short_(tree.count_children(map) <= 32) {}

  /// The first key of the map that has the same text as `key`.
  Index first_like(Index key) {
    const std::string_view name = tree_.scalar(key);
    if (!short_) return firsts_.try_emplace(name, key).first->second;
    Index other = map_ + 1;
    while (tree_.scalar(other) != name) other = tree_.after(tree_.after(other));
    return other;
  }

 private:
  const YamlTree& tree_;
  Index map_;
  bool short_;
  std::unordered_map<std::string_view, Index> firsts_;
};

void check_parentheses(const YamlTree& tree, Index list, YamlProblems& problems) {
  Index opener = list;
  for (Index item = list + 1; item < tree.after(list); item = tree.after(item)) {
    const std::string_view text = is_plain(tree, item) ? tree.written(item) : std::string_view();
    if (opener != list && text.ends_with(')')) {
      problems.add(tree.items[opener].begin, split_text_message(written_span(tree, opener, item)));
      opener = list;
    } else if (text.find('(') != std::string_view::npos && text.find(')') == std::string_view::npos) {
      opener = item;
    }
  }
}

/// `[1,5]` and `[1,2,3, 4,5,6]` are plainly lists, and so is one with a decimal point. `[1,5, 2]` is in doubt.
void check_decimal_commas(const YamlTree& tree, Index list, YamlProblems& problems) {
  Index first_split = list;
  bool spaced = false;
  bool after_split = false;
  for (Index item = list + 1; item < tree.after(list); ++item) {
    if (!is_plain(tree, item) || tree.written(item).find('.') != std::string_view::npos) return;
    if (item == list + 1) continue;
    const bool split = is_split_number(tree, item - 1, item);
    if (split && after_split) return;
    if (split && first_split == list) first_split = item - 1;
    spaced = spaced || tree.items[item - 1].end + 1 < tree.items[item].begin;
    after_split = split;
  }
  if (first_split == list || !spaced) return;
  problems.add(tree.items[first_split].begin, decimal_comma_message(written_span(tree, first_split, first_split + 1)) +
                                                  ", or put a space after the comma if these are two numbers");
}

}  // namespace

void check_map(const YamlTree& tree, Index map, YamlProblems& problems) {
  KeysSeen seen(tree, map);
  Index previous_value = map;
  for (Index key = map + 1; key < tree.after(map) && !problems.full(); key = tree.after(previous_value)) {
    const YamlTree::Item& item = tree.items[key];
    if (item.kind == YamlTree::Kind::empty) {
      problems.add_consequence(tree.text, item.begin, "a key is missing here; write \"key: value\"");
    } else if (tree.items[tree.resolved(key)].kind != YamlTree::Kind::scalar) {
      problems.add_fatal(item.begin, "a key must be a name, not a list or a map; is there a bracket too many?");
    } else if (lacks_colon(tree, key)) {
      key = report_bare_keys(tree, map, previous_value, key, problems);
    } else if (const Index first = seen.first_like(key); first != key) {
      problems.add(item.begin, "duplicate key " + quote(tree.scalar(key)) + "; it is first written on line " +
                                   std::to_string(tree.items[first].place.line) +
                                   (tree.is_merge_key(key) ? "; to merge several maps, write \"<<: [*a, *b]\"" : ""));
    } else if (tree.is_merge_key(key)) {
      check_merge(tree, tree.after(key), problems);
    }
    previous_value = tree.after(key);
  }
}

void check_flow_list(const YamlTree& tree, Index list, YamlProblems& problems) {
  check_parentheses(tree, list, problems);
  check_decimal_commas(tree, list, problems);
}

}  // namespace cueline::detail
