#pragma once

#include <string>
#include <string_view>

#include "cueline/yaml.hpp"

namespace cueline::testing {

inline Result<Description> describe(std::string_view bytes, const Limits& limits = {}) {
  const auto read = [&](const std::string&, std::size_t) { return Result<std::string>(std::string(bytes)); };
  return file_describer({nullptr, limits, read})("scene.yaml");
}

/// A node in flow style, with quoted text in `<>` and `_` for no value.
inline std::string spell(const Node& node) {
  std::string inner;
  for (const Node& item : node.items()) inner += (inner.empty() ? "" : ", ") + spell(item);
  for (const Node::Entry& entry : node.entries()) {
    inner += (inner.empty() ? "" : ", ") + entry.key + ": " + spell(entry.value);
  }
  if (node.kind() == Node::Kind::list) return "[" + inner + "]";
  if (node.kind() == Node::Kind::map) return "{" + inner + "}";
  if (!node) return "_";
  return node.is_unquoted() ? std::string(node.text()) : "<" + std::string(node.text()) + ">";
}

/// One `line:column message` a line.
inline std::string spell(const Diagnostics& diagnostics) {
  std::string lines;
  for (const Diagnostic& one : diagnostics) {
    lines += std::to_string(one.line) + ":" + std::to_string(one.column) + " " + one.message + "\n";
  }
  return lines;
}

/// What the reader makes of a file: its values, or its problems.
inline std::string reading_of(std::string_view bytes, const Limits& limits = {}) {
  const Result<Description> description = describe(bytes, limits);
  return description ? spell(description->root) : spell(description.error());
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

/// The code units of UTF-16 or UTF-32 text as bytes.
template <class Unit>
std::string bytes_of(std::basic_string_view<Unit> text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t i = 0; i < sizeof unit; ++i) {
      bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof unit - 1 - i : i)));
    }
  }
  return bytes;
}

}  // namespace cueline::testing
