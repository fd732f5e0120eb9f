#include "edit/text/items.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "edit/refusal.hpp"
#include "edit/text/emitter.hpp"

namespace cueline::edit {
namespace {

/// The text of an item, free of its place.
struct LooseItem {
  std::string text;     ///< Without a dash. Later lines are indented from the item's own column.
  std::string in_flow;  ///< For a list in brackets. Empty if that would lose a comment.
  std::string comment;  ///< At the end of its last line, with the spaces before it.
  bool is_block = false;
};

/// Where a node starts with its anchor and tag.
std::size_t outer_begin(std::string_view text, YamlNode node) {
  std::size_t begin = node.begin();
  for (const std::string_view property : {node.anchor(), node.tag()}) {
    if (!property.empty()) begin = std::min(begin, static_cast<std::size_t>(property.data() - text.data()));
  }
  return begin;
}

std::string_view outer_text(std::string_view text, YamlNode node) {
  const std::size_t begin = outer_begin(text, node);
  return text.substr(begin, node.end() - begin);
}

std::size_t column_at(std::string_view text, std::size_t offset) {
  return offset - (text.substr(0, offset).rfind('\n') + 1);
}

bool starts_its_line(std::string_view text, std::size_t offset) {
  return text.find_first_not_of(" \t", offset - column_at(text, offset)) == offset;
}

std::string_view rest_of_line(std::string_view text, std::size_t offset) {
  return text.substr(offset, text.find('\n', offset) - offset);
}

/// Takes up to `less` spaces from the front of each line but the first, and then adds `more` to those with any text.
std::string reindented(std::string_view text, std::size_t less, std::size_t more) {
  std::string result(rest_of_line(text, 0));
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
    std::string_view line = rest_of_line(text, end + 1);
    line.remove_prefix(std::min({less, line.find_first_not_of(' '), line.size()}));
    result.append(1, '\n').append(line.empty() ? 0 : more, ' ').append(line);
  }
  return result;
}

bool holds_comment(std::string_view text, YamlNode node) {
  std::size_t reached = node.begin();
  const auto comment_before = [&](std::size_t end) {
    return end > reached && text.substr(reached, end - reached).find('#') != std::string_view::npos;
  };
  for (const YamlNode inner : all_within(node)) {
    if (inner.kind() != YamlNode::Kind::scalar) continue;
    if (comment_before(inner.begin())) return true;
    reached = inner.end();
  }
  return comment_before(node.end());
}

/// The node on one line in brackets, with its anchors and aliases.
std::string in_brackets(const Emitter& emitter, std::string_view text, YamlNode node) {
  std::string flow;
  for (const std::string_view property : {node.anchor(), node.tag()}) {
    if (!property.empty()) flow.append(property).append(" ");
  }
  const bool is_map = node.kind() == YamlNode::Kind::map;
  if (node.kind() == YamlNode::Kind::scalar && node.text() != "<<")
    return flow + emitter.scalar(node.text(), node.style(), true);
  if (!is_map && node.kind() != YamlNode::Kind::list) return std::string(outer_text(text, node));
  const std::vector<YamlNode> children = node.children();
  flow += is_map ? '{' : '[';
  for (std::size_t i = 0; i < children.size(); ++i) {
    if (i > 0) flow += is_map && i % 2 == 1 ? ": " : ", ";
    flow += in_brackets(emitter, text, children[i]);
  }
  return flow + (is_map ? '}' : ']');
}

/// The dash before an item of a block list.
std::size_t dash_of(std::string_view text, YamlNode list, YamlNode item) {
  std::size_t dash = text.rfind('-', outer_begin(text, item) - 1);
  while (dash > list.begin() && !starts_its_line(text, dash)) dash = text.rfind('-', dash - 1);
  return dash;
}

LooseItem loosened(const YamlDocument& document, YamlNode list, YamlNode item) {
  const std::string_view text = document.text();
  const bool has_dash = list.style() == YamlNode::Style::block;
  const std::size_t begin =
      has_dash ? text.find_first_not_of(" \t\n", dash_of(text, list, item) + 1) : outer_begin(text, item);
  LooseItem loose;
  loose.is_block = item.style() == YamlNode::Style::block;
  loose.text =
      reindented(text.substr(begin, item.end() - begin), column_at(text, loose.is_block ? item.begin() : begin), 0);
  if (!loose.is_block) {
    loose.in_flow = loose.text;
  } else if (text[begin] != '#' && !holds_comment(text, item)) {
    loose.in_flow = in_brackets(Emitter(document), text, item);
  }
  std::string_view rest = rest_of_line(text, item.end());
  if (const std::size_t sign = rest.find_first_not_of(" \t,"); sign != std::string_view::npos && rest[sign] == '#') {
    rest.remove_prefix(rest.substr(0, sign).rfind(',') + 1);
    if (has_dash || starts_its_line(text, begin)) loose.comment = rest;
  }
  return loose;
}

void splice_all(YamlBuffer& buffer, const Splices& splices) {
  std::string bytes = buffer.bytes();
  for (std::size_t i = splices.size(); i-- > 0;)
    bytes = splice_text(bytes, splices[i].begin, splices[i].end, splices[i].text);
  buffer = YamlBuffer(std::move(bytes));
}

/// The list or map at `path`, if it is in brackets and its parts could each take a line in block style.
std::optional<YamlNode> spreadable(const YamlBuffer& buffer, const Path& path) {
  if (path.steps.empty()) return std::nullopt;
  const std::string_view text = buffer.document().text();
  const YamlNode parent = buffer.find(path.parent()).value();
  const YamlNode node = child_of(parent, path.steps.back()).value();
  const auto has_lines = [text](YamlNode part) { return outer_text(text, part).find('\n') != std::string_view::npos; };
  const bool fits = parent.style() == YamlNode::Style::block && node.style() == YamlNode::Style::flow &&
                    lies_in(node, parent) && outer_begin(text, node) == node.begin() &&
                    !starts_its_line(text, node.begin()) && !holds_comment(text, node) &&
                    std::ranges::none_of(node.children(), has_lines);
  return fits ? std::optional(node) : std::nullopt;
}

/// Rewrites a spreadable list in block style, with one more item.
void spread_list(YamlBuffer& buffer, const Path& path, std::size_t index, const LooseItem& added) {
  const std::string_view text = buffer.document().text();
  const YamlNode list = buffer.find(path).value();
  const std::size_t column = column_at(text, buffer.find(path.parent()).value().begin()) + 2;
  std::vector<std::string> items;
  for (const YamlNode item : list.children()) items.emplace_back(outer_text(text, item));
  items.insert(items.begin() + static_cast<std::ptrdiff_t>(index), reindented(added.text, 0, column + 2));
  std::string lines;
  for (const std::string& item : items) lines.append(1, '\n').append(column, ' ').append("- ").append(item);
  // A comment after the brackets stays with the key.
  const std::size_t line_end = list.end() + rest_of_line(text, list.end()).size();
  splice_all(buffer, {{text.find_last_not_of(" \t", list.begin() - 1) + 1, list.end()}, {line_end, line_end, lines}});
}

Splices insertion_into(const YamlDocument& document, YamlNode list, std::size_t index, const LooseItem& added) {
  const std::string_view text = document.text();
  const Layout layout(document, list);
  if (list.style() == YamlNode::Style::block) {
    const std::size_t column = column_at(text, list.begin());
    const std::string element = "- " + reindented(added.text, 0, column + 2);
    if (index > 0) return layout.insert_after(index - 1, element);
    return {{list.begin(), list.begin(), element + '\n' + std::string(column, ' ')}};
  }
  if (added.in_flow.empty()) throw Refusal("the list there is in brackets, and has no place for this step's comments");
  const std::size_t first = layout.size() == 0 ? list.begin() + 1 : outer_begin(text, list.children().front());
  const std::string element = reindented(added.in_flow, 0, column_at(text, first));
  if (index > 0 || layout.size() == 0) return layout.insert_after(index - 1, element);
  const std::string gap =
      starts_its_line(text, first) ? ",\n" + layout.indent_of(first) : std::string(Emitter(document).comma());
  return {{first, first, element + gap}};
}

void add_comment(YamlBuffer& buffer, const Path& list, std::size_t index, const std::string& comment) {
  const std::size_t end = buffer.find(list).value().children().at(index).end();
  const std::string_view rest = rest_of_line(buffer.document().text(), end);
  if (rest.find_first_not_of(" ,]}") != std::string_view::npos)
    throw Refusal("the list there is in brackets, and has no place for this step's comment");
  splice_all(buffer, {{end + rest.size(), end + rest.size(), comment}});
}

void place_item(YamlBuffer& buffer, const Path& path, std::size_t index, const LooseItem& added) {
  const std::optional<YamlNode> old = buffer.find(path);
  const std::size_t size = old ? old->children().size() : 0;
  if (index > size) throw Refusal("the list has no such place");
  const bool wants_lines = size == 0 || added.is_block || !added.comment.empty();
  if (wants_lines) spread_item(buffer, path.parent());
  if (const std::optional<YamlNode> list = buffer.find(path); !list || is_null(*list)) buffer.set(path, Node::List{});
  if (wants_lines && spreadable(buffer, path)) {
    spread_list(buffer, path, index, added);
  } else {
    splice_all(buffer, insertion_into(buffer.document(), buffer.find(path).value(), index, added));
  }
  if (!added.comment.empty()) add_comment(buffer, path, index, added.comment);
}

}  // namespace

void insert_item(YamlBuffer& buffer, const Path& list, std::size_t index, const Node& item) {
  const std::optional<YamlNode> old = buffer.find(list);
  const std::vector<YamlNode> others = old ? old->children() : std::vector<YamlNode>();
  const bool all_block = !others.empty() && std::ranges::all_of(others, [](YamlNode other) {
    return other.style() == YamlNode::Style::block;
  });
  const Emitter emitter(buffer.document());
  LooseItem added{.text = emitter.item(item, ""), .in_flow = emitter.value(item)};
  added.is_block = added.text != added.in_flow;
  place_item(buffer, list, index, added);
  if (all_block) spread_item(buffer, list / index);
}

void repeat_item(YamlBuffer& buffer, const Path& item, const Path& list, std::size_t index) {
  const YamlNode source = buffer.find(item.parent()).value();
  const YamlNode written = child_of(source, item.steps.back()).value();
  const std::string before = Emitter(buffer.document()).value(plain_data_of(written));
  place_item(buffer, list, index, loosened(buffer.document(), source, written));
  // The blank lines after a `|+` block are a part of its text, and an alias may come to mean another anchor.
  if (Emitter(buffer.document()).value(plain_data_of(buffer.find(list / index).value())) != before)
    throw Refusal("its text would read differently there; move it in the file");
}

void spread_item(YamlBuffer& buffer, const Path& item) {
  const std::optional<YamlNode> map = spreadable(buffer, item);
  if (!map || map->kind() != YamlNode::Kind::map || !std::holds_alternative<std::size_t>(item.steps.back())) return;
  const std::string_view text = buffer.document().text();
  const std::vector<YamlNode> parts = map->children();
  std::string lines;
  for (std::size_t i = 0; i < parts.size(); i += 2) {
    if (i > 0) lines.append(1, '\n').append(column_at(text, map->begin()), ' ');
    const std::string_view value = outer_text(text, parts[i + 1]);
    lines.append(outer_text(text, parts[i])).append(value.empty() ? ":" : ": ").append(value);
  }
  if (!parts.empty()) splice_all(buffer, {{map->begin(), map->end(), lines}});
}

bool is_written_elsewhere(const YamlBuffer& buffer, const Path& path) {
  YamlNode node = buffer.document().root();
  for (const Step& step : path.steps) {
    const std::optional<YamlNode> child = child_of(node, step);
    if (!child) return false;
    if (child->kind() == YamlNode::Kind::alias || !lies_in(*child, node)) return true;
    node = *child;
  }
  return false;
}

Node plain_data_of(YamlNode node) {
  node = node.resolved();
  if (node.kind() == YamlNode::Kind::map) {
    Node::Map entries;
    for (const YamlNode::Entry& entry : node.entries())
      entries.push_back({std::string(entry.key.text()), plain_data_of(entry.value)});
    return entries;
  }
  if (node.kind() == YamlNode::Kind::list) {
    Node::List items;
    for (const YamlNode item : node.children()) items.push_back(plain_data_of(item));
    return items;
  }
  if (is_null(node)) return Node::unquoted("null");
  return node.is_unquoted() ? Node::unquoted(std::string(node.text())) : Node(node.text());
}

}  // namespace cueline::edit
