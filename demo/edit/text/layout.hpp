#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/yaml_document.hpp"

namespace cueline::edit {

/// Replaces a range of a document's text.
struct Splice {
  std::size_t begin = 0, end = 0;
  std::string text;
};
/// In rising order, with no overlap.
using Splices = std::vector<Splice>;

/// Where the elements of one list or map lie among the dashes, commas, comments and line ends, and how to add or
/// remove one without disturbing the others. An element is an item with its dash, or a key with its value.
class Layout {
 public:
  Layout(const YamlDocument& document, YamlNode collection);

  [[nodiscard]] std::size_t size() const { return elements_.size(); }
  /// The spaces that bring a new line to the column at which `offset` lies.
  [[nodiscard]] std::string indent_of(std::size_t offset) const;
  /// An element's text, less its anchors.
  [[nodiscard]] std::string copy_of(std::size_t index) const;
  /// `element` is whole: in a block list it has its dash. The index does not matter if there is none yet.
  [[nodiscard]] Splices insert_after(std::size_t index, const std::string& element) const;
  /// Puts a whole element before the first.
  [[nodiscard]] Splices insert_first(const std::string& element) const;
  /// The comments on an element's own lines, and right above them, move with it.
  [[nodiscard]] Splices move(std::size_t from, std::size_t to) const;
  /// Whether an empty line lies before the element at `index`. At either end, the nearest two elements decide.
  [[nodiscard]] bool is_spaced_at(std::size_t index) const;
  /// A comment at the end of the element's own line goes with it.
  [[nodiscard]] Splices remove(std::size_t index) const;

 private:
  struct Range {
    std::size_t begin, end;  ///< With the blank lines that a `|+` block at its end keeps.
  };

  [[nodiscard]] std::size_t end_of_block(YamlNode block) const;
  [[nodiscard]] Splices insert_line_after(std::size_t index, const std::string& element) const;
  [[nodiscard]] Splice remove_after_block(std::size_t index, YamlNode block) const;
  [[nodiscard]] std::size_t line_start(std::size_t offset) const;
  [[nodiscard]] std::size_t line_end(std::size_t offset) const;
  [[nodiscard]] std::size_t next_sign(std::size_t offset) const;
  [[nodiscard]] std::size_t with_comma(Range element) const;
  [[nodiscard]] bool has_own_lines(Range element) const;
  [[nodiscard]] bool has_comment(std::size_t begin, std::size_t end) const;
  [[nodiscard]] Range with_comments(Range element) const;
  [[nodiscard]] Splice remove_lines(Range element) const;
  [[nodiscard]] std::optional<std::size_t> end_of_key_above(Range element) const;
  [[nodiscard]] Splices remove_only_element() const;
  [[nodiscard]] Splices remove_from_block(std::size_t index) const;

  YamlDocument document_;
  std::string_view text_;
  YamlNode collection_;
  std::vector<Range> elements_;
  std::vector<YamlNode> values_;  ///< Of the elements.
};

}  // namespace cueline::edit
