#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cueline/compile.hpp"
#include "cueline/shape.hpp"
#include "describe/report.hpp"
#include "describe/variables.hpp"

namespace cueline::detail {

/// What a message calls a node. Nearly every node passes, so the words are put together only for one that fails.
struct Mention {
  /// A key, in quotes.
  [[nodiscard]] static Mention of_key(std::string_view key) { return {.words = key, .is_key = true}; }
  /// Such as `this position track`.
  [[nodiscard]] static Mention of_part(std::string_view kind, std::string_view part) { return {kind, part}; }

  [[nodiscard]] std::string text() const;

  std::string_view words;
  std::string_view part{};
  bool is_key = false;
  bool is_item = false;  ///< It is an item of that, at any depth.
};

/// Holds the nodes of one file to their shapes, and tidies them in place: keys and words take their own spelling, and
/// text becomes the number, time or colour that is due. What fails is reported; a scalar or list that fails becomes
/// null, and a map keeps the entries that passed.
class Checker {
 public:
  Checker(SourceReport report, const Limits& limits, const Shape& curve)
      : report_(report), limits_(&limits), curve_(&curve) {}

  void set_frame_rate(FrameRate rate) { rate_ = rate; }
  /// From now on `$name` stands for a variable, with the value that `values` gives. Null turns that off.
  void set_variables(const VariableValues* values) { variables_ = values; }
  /// The variables that have been met since the last call.
  [[nodiscard]] std::vector<std::uint32_t> take_uses() { return std::exchange(uses_, {}); }

  /// Whether all of `node` passed.
  bool check(Node& node, const Shape& shape, const Mention& subject) { return check(node, shape, subject, 0); }

 private:
  bool check(Node& node, const Shape& shape, const Mention& subject, std::size_t depth);
  bool check_list(Node& node, const Shape& shape, const Mention& subject, std::size_t depth);
  bool check_keys(Node& node);
  bool check_record(Node& node, const Shape& shape, const Mention& subject, std::size_t depth);
  bool check_table(Node& node, const Shape& shape, std::size_t depth);
  bool check_data(Node& node, std::size_t depth);
  bool check_color_list(Node& node, Shape::Scalar sort, const Mention& subject, std::size_t depth);

  /// For an unquoted `null` or `~`: keeps it, with a warning, where the shape takes such text, and else empties it.
  void settle_null(Node& node, const Shape& shape);

  /// Tidies the node; or leaves it and says why, with an empty message for a value of the wrong sort.
  Result<void> scalar(Node& node, const Shape& shape);
  [[nodiscard]] bool would_pass(Node node, const Shape& shape) { return scalar(node, shape).has_value(); }
  Result<void> time(Node& node, Shape::Scalar sort) const;
  Result<void> name(std::string_view text) const;
  Result<void> file(Node& node);

  /// Puts the values of the variables into a node of text.
  bool substitute(Node& node, const Shape& shape);
  bool check_field(Node& node, const Field& field, std::size_t depth);

  bool refuse(Node& node, std::string cause);
  bool mismatch(Node& node, const Shape& shape, const Mention& subject);

  SourceReport report_;
  const Limits* limits_;
  const Shape* curve_;
  FrameRate rate_;
  const VariableValues* variables_ = nullptr;
  std::vector<std::uint32_t> uses_;
};

/// Gives a node another value, at the place where it was written.
void rewrite(Node& node, Node&& value);

/// The value of one of the format's own keys in a map that has not been checked, or null.
[[nodiscard]] Node* find_word(Node& map, std::string_view key);

/// What a shape allows, for a message: `a time such as 1.5, 250ms or 36f, or forever`.
[[nodiscard]] std::string expectation(const Shape& shape);

}  // namespace cueline::detail
