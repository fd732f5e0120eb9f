#include "edit/text/emitter.hpp"

#include <algorithm>
#include <vector>

namespace cueline::edit {
namespace {

bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

bool can_be_plain(std::string_view text, bool in_flow) {
  constexpr auto npos = std::string_view::npos;
  if (text.empty() || text == "-" || text == "<<" || std::ranges::any_of(text, is_control)) return false;
  if (text.substr(0, 1).find_first_of(" ?:,[]{}#&*!|>'\"%@`") != npos || text.starts_with("- ")) return false;
  if (text.ends_with(' ') || text.ends_with(':') || text.find(": ") != npos || text.find(" #") != npos) return false;
  return !in_flow || text.find_first_of(",[]{}?") == npos;
}

/// Numbers as this module writes them, and the three words.
bool is_json_literal(std::string_view text) {
  if (text == "true" || text == "false" || text == "null") return true;
  if (text.starts_with('-')) text.remove_prefix(1);
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  if (text.empty() || !is_digit(text.front()) || !is_digit(text.back())) return false;
  if (text.size() > 1 && text[0] == '0' && text[1] != '.') return false;
  return text.find_first_not_of("0123456789.") == std::string_view::npos && std::ranges::count(text, '.') <= 1;
}

std::string in_double_quotes(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '\n') {
      quoted += "\\n";
    } else if (is_control(c)) {
      quoted.append("\\u00").append({hex[c / 16], hex[c % 16]});
    } else {
      quoted.append(c == '"' || c == '\\' ? 1 : 0, '\\') += c;
    }
  }
  return quoted + '"';
}

std::string in_single_quotes(std::string_view text) {
  std::string quoted = "'";
  for (const char c : text) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + '\'';
}

bool goes_on_lines(const Node& value, int levels) {
  return levels > 0 && !(value.items().empty() && value.entries().empty());
}

bool lists_maps(const Node::Entry& entry) {
  const auto is_map = [](const Node& item) { return item.kind() == Node::Kind::map; };
  return !entry.value.items().empty() && std::ranges::all_of(entry.value.items(), is_map);
}

}  // namespace

Emitter::Emitter(const YamlDocument& document) {
  const std::vector<YamlNode> parts = document.root().children();
  for (const YamlNode part : parts) {
    if (part.style() != YamlNode::Style::block || part.kind() == YamlNode::Kind::scalar) continue;
    const auto column = [&](YamlNode node) {
      return node.begin() - (document.text().substr(0, node.begin()).rfind('\n') + 1);
    };
    (part.kind() == YamlNode::Kind::list ? list_indent_ : map_indent_) = column(part) - column(document.root());
  }
  if (document.root().style() != YamlNode::Style::flow || parts.size() < 2) return;
  json_ = parts[0].style() == YamlNode::Style::double_quoted;
  tight_ = json_ && parts[1].begin() == parts[0].end() + 1;
}

std::string Emitter::scalar(std::string_view text, YamlNode::Style style, bool in_flow) const {
  if (style == YamlNode::Style::plain && (json_ ? is_json_literal(text) : can_be_plain(text, in_flow))) {
    return std::string(text);
  }
  const bool single = style == YamlNode::Style::single_quoted && std::ranges::none_of(text, is_control);
  return single ? in_single_quotes(text) : in_double_quotes(text);
}

std::string Emitter::entry(std::string_view key, const Node& value) const {
  return scalar(key, YamlNode::Style::plain, true) + (tight_ ? ":" : ": ") + this->value(value);
}

std::string Emitter::lines(const Node& value, const std::string& indent, int levels) const {
  std::string text;
  const auto add = [&](const std::string& line) { text.append(text.empty() ? "" : '\n' + indent).append(line); };
  for (const Node& item : value.items())
    add("- " + (goes_on_lines(item, levels - 1) ? lines(item, indent + "  ", levels - 1) : this->value(item)));
  for (const Node::Entry& part : value.entries())
    add(scalar(part.key, YamlNode::Style::plain, true) + ':' + after_key(part.value, indent, levels - 1));
  return text;
}

std::string Emitter::after_key(const Node& value, const std::string& indent, int levels) const {
  if (!goes_on_lines(value, levels)) return ' ' + this->value(value);
  const std::string inner = indent + std::string(value.kind() == Node::Kind::list ? list_indent_ : map_indent_, ' ');
  return '\n' + inner + lines(value, inner, levels);
}

std::string Emitter::item(const Node& value, const std::string& indent) const {
  if (std::ranges::none_of(value.entries(), lists_maps)) return this->value(value);
  const std::string inner = indent + std::string(list_indent_, ' ');
  std::string text;
  for (const Node::Entry& part : value.entries()) {
    text.append(text.empty() ? "" : '\n' + indent).append(scalar(part.key, YamlNode::Style::plain, true)).append(":");
    if (!lists_maps(part)) {
      text.append(" ").append(this->value(part.value));
      continue;
    }
    for (const Node& map : part.value.items())
      text.append("\n").append(inner).append("- ").append(item(map, inner + "  "));
  }
  return text;
}

std::string Emitter::value(const Node& value) const {
  if (value.kind() == Node::Kind::text) {
    return scalar(value.text(), value.is_unquoted() ? YamlNode::Style::plain : YamlNode::Style::double_quoted, true);
  }
  std::string inner;
  const auto add = [&](const std::string& part) { inner.append(inner.empty() ? "" : comma()).append(part); };
  for (const Node& item : value.items()) add(this->value(item));
  for (const Node::Entry& part : value.entries()) add(entry(part.key, part.value));
  return value.kind() == Node::Kind::list ? '[' + inner + ']' : '{' + inner + '}';
}

}  // namespace cueline::edit
