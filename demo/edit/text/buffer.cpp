#include "edit/text/buffer.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "edit/refusal.hpp"
#include "edit/text/aliases.hpp"

namespace cueline::edit {
namespace {

/// New lines under the `|` or `>` of a block scalar, unless the text would read differently there.
std::optional<Splice> rewrite_block(std::string_view source, YamlNode node, std::string_view text) {
  if (node.text().ends_with('\n') && text.ends_with('\n')) text = text.substr(0, text.find_last_not_of('\n') + 1);
  const std::size_t begin = source.find_first_not_of(" \n", source.find('\n', node.begin()));
  const auto unfit = [](char c) { return c != '\n' && static_cast<unsigned char>(c) < ' '; };
  if (begin >= node.end() || text.empty() || text.front() == ' ' || text.front() == '\n' || text.back() == '\n' ||
      text.find("\n ") != std::string_view::npos || std::ranges::any_of(text, unfit)) {
    return std::nullopt;
  }
  const std::size_t indent = begin - source.rfind('\n', begin) - 1;
  std::string lines;
  for (std::size_t i = 0; i < text.size(); ++i) {
    lines += text[i];
    if (text[i] != '\n' || text[i + 1] == '\n') continue;
    lines.append(source[node.begin()] == '>' ? 1 : 0, '\n').append(indent, ' ');
  }
  return Splice{begin, node.end(), std::move(lines)};
}

/// Which element of `collection` the step names, if it is written there.
std::optional<std::size_t> own_element(YamlNode collection, const Step& step) {
  const std::optional<YamlNode> value = child_of(collection, step);
  const std::vector<YamlNode> children = collection.children();
  const auto found = std::ranges::find_if(children, [&](YamlNode child) { return child == value; });
  if (found == children.end()) return std::nullopt;
  return static_cast<std::size_t>(found - children.begin()) / (collection.kind() == YamlNode::Kind::map ? 2 : 1);
}

/// Takes a node's tag out of `source`, with the spaces between it and whatever follows on its line.
Splice remove_tag(std::string_view source, YamlNode node) {
  const auto begin = static_cast<std::size_t>(node.tag().data() - source.data());
  const std::size_t end = begin + node.tag().size();
  const std::size_t next = std::min(source.find_first_not_of(' ', end), node.begin());
  if (next > end) return {begin, next};
  return {source.substr(0, begin).find_last_not_of(' ') + 1, end};
}

YamlNode::Kind value_kind(const Node& value) {
  return value.kind() == Node::Kind::list ? YamlNode::Kind::list : YamlNode::Kind::map;
}

/// Makes `element` the one at `place`. If it has several lines, or is about to, it is set apart as its neighbours
/// are.
Splices insertion(const Layout& layout, std::size_t place, const std::string& element, bool will_grow = false) {
  Splices splices = place == 0 ? layout.insert_first(element) : layout.insert_after(place - 1, element);
  if ((will_grow || element.find('\n') != std::string::npos) && layout.is_spaced_at(place))
    splices.front().text.insert(place == 0 ? element.size() : 0, "\n");
  return splices;
}

/// Whether a reader would overlook a key that came after this value.
bool is_long_value(YamlNode value) {
  if (value.kind() == YamlNode::Kind::map) return value.style() == YamlNode::Style::block;
  if (value.kind() != YamlNode::Kind::list) return false;
  const auto is_map = [](YamlNode item) { return item.resolved().kind() == YamlNode::Kind::map; };
  return value.style() == YamlNode::Style::block || std::ranges::any_of(value.children(), is_map);
}

/// Sorts the splices of a batch, and drops those that repeat.
Splices in_order(Splices splices) {
  const auto range_of = [](const Splice& splice) { return std::tie(splice.begin, splice.end); };
  if (!std::ranges::is_sorted(splices, {}, range_of)) std::ranges::stable_sort(splices, {}, range_of);
  const auto same = [](const Splice& a, const Splice& b) {
    return a.begin == b.begin && a.end == b.end && a.text == b.text;
  };
  splices.erase(std::ranges::unique(splices, same).begin(), splices.end());
  const auto overlap = [](const Splice& a, const Splice& b) { return a.end > b.begin; };
  if (std::ranges::adjacent_find(splices, overlap) != splices.end())
    throw Refusal("one value is shared through an alias, and would have to change in two ways");
  return splices;
}

std::string spliced(std::string_view text, const Splices& splices) {
  std::string result;
  std::size_t copied = 0;
  for (const Splice& splice : splices) {
    result.append(text.substr(copied, splice.begin - copied)).append(splice.text);
    copied = splice.end;
  }
  return result.append(text.substr(copied));
}

}  // namespace

YamlBuffer::YamlBuffer(std::string bytes, std::optional<YamlDocument> document)
    : bytes_(std::move(bytes)), document_(std::move(document)) {}

const YamlDocument& YamlBuffer::document() const {
  if (!document_) document_ = or_refuse(YamlDocument::parse(bytes_));
  if (!patched_) return *document_;
  // Reading a few small parts again is quicker than reading all that lies between them.
  std::string text(far_apart_.empty() ? "" : document_->text());
  for (; far_apart_.size() > 1; far_apart_.pop_back()) {
    const Splice& last = far_apart_.back();
    text.replace(last.begin, last.end - last.begin, last.text);
    if (Result<YamlDocument> read = document_->reparse(text)) document_ = std::move(*read);
  }
  far_apart_.clear();
  listings_ = std::make_shared<Listings>();
  document_ = or_refuse(document_->reparse(bytes_));
  patched_ = false;
  return *document_;
}

std::optional<YamlNode> YamlBuffer::find(const Path& path) const {
  const std::optional<YamlNode> value = written(path);
  return value ? std::optional(value->resolved()) : std::nullopt;
}

std::optional<YamlNode> YamlBuffer::written(const Path& path) const {
  const YamlNode root = document().root();
  return listings_->written(root, path);
}

std::vector<YamlNode> YamlBuffer::ancestors_of(YamlNode node) const {
  const YamlNode root = document().root();
  return listings_->ancestors(root, node);
}

const YamlBuffer::AliasLists& YamlBuffer::alias_lists() const {
  if (aliases_) return *aliases_;
  std::vector<YamlNode> nodes;
  if (document().text().find('*') != std::string_view::npos) nodes = all_within(document().root());
  std::erase_if(nodes, [](YamlNode node) { return node.kind() != YamlNode::Kind::alias; });
  std::vector<YamlNode> targets;
  std::ranges::transform(nodes, std::back_inserter(targets), &YamlNode::resolved);
  std::ranges::stable_sort(targets, {}, [](YamlNode node) { return std::pair(node.begin(), node.end()); });
  targets.erase(std::ranges::unique(targets).begin(), targets.end());
  return aliases_.emplace(AliasLists{std::move(nodes), std::move(targets)});
}

const Emitter& YamlBuffer::emitter() const { return emitter_ ? *emitter_ : emitter_.emplace(document()); }

std::string YamlBuffer::text(const Path& path) const {
  const std::optional<YamlNode> node = find(path);
  return std::string(node ? node->text() : "");
}

YamlNode YamlBuffer::existing(const Path& path) const {
  const std::optional<YamlNode> node = find(path);
  if (!node) throw Refusal("that value is not in the file");
  return *node;
}

bool YamlBuffer::in_flow(YamlNode node) const {
  return std::ranges::any_of(ancestors_of(node), [](YamlNode outer) { return outer.style() == YamlNode::Style::flow; });
}

std::string YamlBuffer::lead_for_empty(YamlNode node) const {
  const std::vector<YamlNode> ancestors = ancestors_of(node);
  if (ancestors.empty()) return " ";
  const YamlNode parent = ancestors.back();
  // The value of a `? key` may be left out with its colon.
  const bool lacks_colon = std::ranges::any_of(parent.entries(), [&](const YamlNode::Entry& entry) {
    return entry.value == node && entry.key.end() == node.begin();
  });
  if (!lacks_colon) return " ";
  return in_flow(node) ? " : " : '\n' + Layout(document(), parent).indent_of(parent.begin()) + ": ";
}

void YamlBuffer::apply(const Splices& splices) {
  if (splices.empty()) return;
  if (batch_) {
    batch_->insert(batch_->end(), splices.begin(), splices.end());
    return;
  }
  for (std::size_t i = splices.size(); i-- > 0;) {
    bytes_ = splice_text(bytes_, splices[i].begin, splices[i].end, splices[i].text);
  }
  patched_ = true;
  aliases_.reset();
  emitter_.reset();
}

void YamlBuffer::batch(const std::function<void()>& changes) {
  const YamlDocument before = document();
  batch_.emplace();
  changes();
  const Splices splices = in_order(*std::exchange(batch_, std::nullopt));
  if (splices.empty()) return;
  const std::string_view text = before.text();
  if (text == bytes_ || splice_text(bytes_, 0, text.size(), text) == bytes_) {
    apply({{0, text.size(), spliced(text, splices)}});
  } else {
    apply(splices);
  }
  constexpr std::size_t few = 24;
  if (splices.size() <= few) far_apart_ = splices;
}

Splices YamlBuffer::splices_for(YamlNode node, const Node& value) const {
  const bool text_for_text = node.kind() == YamlNode::Kind::scalar && value.kind() == Node::Kind::text;
  Splice splice{node.begin(), node.end(), text_for_text ? "" : emitter().value(value)};
  if (node.kind() == YamlNode::Kind::empty) {
    splice.text.insert(0, lead_for_empty(node));
  } else if (text_for_text) {
    if (node.text() == value.text()) return {};
    YamlNode::Style style = node.style();
    if (node.is_unquoted()) style = value.is_unquoted() ? YamlNode::Style::plain : YamlNode::Style::double_quoted;
    // Most text is spelled the same in both styles, which spares the search for what it lies in.
    splice.text = emitter().scalar(value.text(), style, false);
    if (std::string flow = emitter().scalar(value.text(), style, true); flow != splice.text && in_flow(node))
      splice.text = std::move(flow);
    if (node.style() == YamlNode::Style::block) {
      splice = rewrite_block(document().text(), node, value.text()).value_or(splice);
    }
  } else if (node.kind() == YamlNode::Kind::list && node.style() == YamlNode::Style::block) {
    splice.text.insert(0, "  ");
  }
  // A tag such as `!!int` or `!!seq` may be untrue of the new value. Only one that marks text as text stays.
  const bool drops_tag = !node.tag().empty() && (!text_for_text || node.is_unquoted());
  return drops_tag ? Splices{remove_tag(document().text(), node), splice} : Splices{splice};
}

void YamlBuffer::replace_all(const std::vector<Replacement>& replacements) {
  batch([&] {
    for (const auto& [node, value] : replacements) replace(node, value);
  });
}

void YamlBuffer::add_entry(YamlNode map, std::string_view key, const Node& value) {
  if (map.kind() != YamlNode::Kind::map) throw Refusal("there is no place for \"" + std::string(key) + "\" there");
  const std::vector<YamlNode> parts = map.children();
  std::size_t place = parts.size() / 2;
  // An empty list is about to get items.
  const bool goes_last =
      value.kind() == Node::Kind::list && (value.items().empty() || value.items().front().kind() == Node::Kind::map);
  while (!goes_last && place > 0 && parts[2 * place - 2].text() != "<<" && is_long_value(parts[2 * place - 1])) --place;
  apply(insertion(Layout(document(), map), place, emitter().entry(key, value),
                  goes_last && map.style() == YamlNode::Style::block));
}

void YamlBuffer::set(const Path& path, const Node& value) {
  if (const std::optional<YamlNode> node = find(path)) {
    replace(*node, value);
    return;
  }
  const auto* key = std::get_if<std::string>(&path.steps.back());
  if (key == nullptr) throw Refusal("the list has no such item");
  const std::optional<YamlNode> parent = find(path.parent());
  if (parent && !is_null(*parent)) {
    add_entry(*parent, *key, value);
  } else {
    set(path.parent(), Node::Map{{*key, value}});
  }
}

void YamlBuffer::set_own_value(const Path& path, const Node& value) {
  const Path map_path = path.parent();
  const YamlNode place = child_of(existing(map_path.parent()), map_path.steps.back()).value();
  if (place.kind() == YamlNode::Kind::alias) {
    apply({{place.begin(), place.begin(), "{<<: "}, {place.end(), place.end(), "}"}});
  }
  const YamlNode map = existing(map_path);
  if (own_element(map, path.steps.back())) {
    replace(child_of(map, path.steps.back()).value(), value);
    return;
  }
  // Only a key that is spelled the same overrides a merged one.
  std::string key = std::get<std::string>(path.steps.back());
  for (const YamlNode::Entry& entry : map.entries()) {
    if (same_word(entry.key.text(), key)) key = entry.key.text();
  }
  add_entry(map, key, value);
}

void YamlBuffer::fill(const Path& path, const Node& value, int levels) {
  const std::optional<YamlNode> old = find(path);
  if (!old) {
    insert(path, value, levels);
    return;
  }
  const std::string_view text = document().text();
  const YamlNode parent = existing(path.parent());
  const std::size_t colon = text.substr(0, old->begin()).find_last_not_of(' ');
  if (parent.style() != YamlNode::Style::block || !lies_in(*old, parent) || text[colon] != ':' || levels == 0) {
    replace(*old, value);
    return;
  }
  const std::size_t line_end = std::min(text.find('\n', old->end()), text.size());
  const std::string indent = Layout(document(), parent).indent_of(parent.begin());
  apply({{colon + 1, old->end()}, {line_end, line_end, emitter().after_key(value, indent, levels)}});
}

void YamlBuffer::insert(const Path& path, const Node& value, int levels, std::span<const std::string_view> before) {
  const auto& key = std::get<std::string>(path.steps.back());
  const std::optional<YamlNode> map = find(path.parent());
  if (path.steps.size() > 1 && (!map || map->children().empty())) {
    fill(path.parent(), Node::Map{{key, value}}, levels + 1);
    return;
  }
  const std::vector<YamlNode> parts = existing(path.parent()).children();
  std::size_t place = 0;
  const auto is_later = [&](std::string_view word) { return same_word(parts[2 * place].text(), word); };
  while (2 * place < parts.size() && std::ranges::none_of(before, is_later)) ++place;

  const Layout layout(document(), *map);
  // The values of a document's keys are too unlike to be models for each other.
  if (place > 0 && path.steps.size() > 1 && parts[2 * place - 1].style() == YamlNode::Style::flow &&
      parts[2 * place - 1].kind() == value_kind(value)) {
    levels = 0;
  }
  const Node entry(Node::Map{{key, value}});
  const std::string element = map->style() == YamlNode::Style::block
                                  ? emitter().lines(entry, layout.indent_of(map->begin()), levels + 1)
                                  : emitter().entry(key, value);
  apply(insertion(layout, place, element));
}

void YamlBuffer::append_nested(const Path& list, const Node& item, int levels) {
  const std::optional<YamlNode> node = find(list);
  if (!node || node->kind() != YamlNode::Kind::list || node->children().empty()) {
    fill(list, Node::List{item}, item.kind() == Node::Kind::map ? levels + 1 : 0);
    return;
  }
  const Layout layout(document(), *node);
  const YamlNode last = node->children().back();
  const bool on_lines = last.kind() == YamlNode::Kind::map && last.style() == YamlNode::Style::block;
  const std::string element =
      node->style() == YamlNode::Style::block
          ? emitter().lines(Node::List{item}, layout.indent_of(node->begin()), on_lines ? std::max(levels, 1) + 1 : 1)
          : emitter().value(item);
  apply(insertion(layout, layout.size(), element));
}

void YamlBuffer::move(const Path& item, std::size_t to) {
  const Layout layout(document(), existing(item.parent()));
  const std::size_t from = std::get<std::size_t>(item.steps.back());
  if (std::max(from, to) >= layout.size()) throw Refusal("the list has no such item");
  apply(layout.move(from, to));
}

void YamlBuffer::remove_all(const std::vector<Path>& items) {
  struct Doomed {
    Path list;
    std::set<std::size_t> indices;
  };
  // The deepest lists come first, since a removal changes the paths to what lies in later items. Aliases may lead to
  // one list by several paths.
  std::map<std::size_t, std::map<std::size_t, Doomed>, std::greater<>> by_depth;
  for (const Path& item : items) {
    const Path list = item.parent();
    by_depth[list.steps.size()]
        .try_emplace(existing(list).begin(), Doomed{list, {}})
        .first->second.indices.insert(std::get<std::size_t>(item.steps.back()));
  }
  // Neighbours share a comma, and a removal may move an anchor into any later item. So a round takes every other item,
  // or in a file with aliases only one.
  const bool singly = !aliases().empty();
  const auto remove_some = [&](Doomed& doomed) {
    std::set<std::size_t> left;
    std::size_t removed = 0;
    bool spares_next = false;
    for (const std::size_t index : doomed.indices) {
      if (spares_next) {
        left.insert(index - removed);
      } else {
        remove(doomed.list / index);
        ++removed;
      }
      spares_next = singly || !spares_next;
    }
    doomed.indices = std::move(left);
  };
  for (auto& level : by_depth) {
    std::map<std::size_t, Doomed>& lists = level.second;
    while (!lists.empty()) {
      batch([&] {
        for (auto list = lists.begin(); list != (singly ? std::next(lists.begin()) : lists.end()); ++list)
          remove_some(list->second);
      });
      std::erase_if(lists, [](const auto& list) { return list.second.indices.empty(); });
    }
  }
}

void YamlBuffer::duplicate(const Path& item) {
  const Layout layout(document(), existing(item.parent()));
  const std::size_t index = std::get<std::size_t>(item.steps.back());
  apply(layout.insert_after(index, layout.copy_of(index)));
}

void YamlBuffer::remove(const Path& path) {
  const YamlNode parent = existing(path.parent());
  const std::optional<std::size_t> element = own_element(parent, path.steps.back());
  if (!element) throw Refusal("that value is merged in with \"<<\"; remove it where it is written");
  Splices splices = Layout(document(), parent).remove(*element);
  std::ranges::move(anchors_moved_out_of(document(), child_of(parent, path.steps.back()).value()),
                    std::back_inserter(splices));
  apply(splices);
}

}  // namespace cueline::edit
