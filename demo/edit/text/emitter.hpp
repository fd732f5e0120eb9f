#pragma once

#include <string>
#include <string_view>

#include "cueline/node.hpp"
#include "cueline/yaml_document.hpp"

namespace cueline::edit {

/// Writes new text in the manner of a document: JSON stays JSON, and text with no spaces gets none.
class Emitter {
 public:
  explicit Emitter(const YamlDocument& document);

  /// In flow style. Scalars are text, and quoted where they have to be or are not `Node::unquoted`.
  [[nodiscard]] std::string value(const Node& value) const;
  /// `key: value`.
  [[nodiscard]] std::string entry(std::string_view key, const Node& value) const;
  /// The items or entries of `value` on a line each, with those of `levels - 1` more levels in block style too. Every
  /// line but the first begins with `indent`.
  [[nodiscard]] std::string lines(const Node& value, const std::string& indent, int levels) const;
  /// What is written after the colon of a key that stands at `indent`: a space and a value, or lines below it.
  [[nodiscard]] std::string after_key(const Node& value, const std::string& indent, int levels) const;
  /// An item of a block list, after its dash. It is in flow style, unless it holds a list of maps: then each of its
  /// keys and each of those maps gets a line. Every line but the first begins with `indent`.
  [[nodiscard]] std::string item(const Node& value, const std::string& indent) const;
  /// A scalar in place of one in `style`, which it keeps if the text allows.
  [[nodiscard]] std::string scalar(std::string_view text, YamlNode::Style style, bool in_flow) const;
  [[nodiscard]] std::string_view comma() const { return tight_ ? "," : ", "; }

 private:
  bool json_ = false;
  bool tight_ = false;
  std::size_t map_indent_ = 2, list_indent_ = 2;  ///< Of a block under its key.
};

}  // namespace cueline::edit
