// `$name`, in the checker.

#include <algorithm>
#include <utility>

#include "cueline/detail/text.hpp"
#include "describe/checker.hpp"

namespace cueline::detail {
namespace {

void put_at(Node& node, Place place) {
  node.set_place(place);
  if (Node::List* items = node.as_list()) {
    for (Node& item : *items) item.set_place(place);
  }
}

}  // namespace

bool Checker::check_field(Node& node, const Field& field, std::size_t depth) {
  // Words are translated before they are filled in, and a condition names variables itself. So both stay as written.
  const bool is_condition = field.yields && field.name == "when";
  if (is_condition && node.kind() == Node::Kind::text && canonical_word(node.text()) != "always")
    return refuse(node, R"("when" is a map from variables to tests, such as {gold: "> 5"} or {met: true})");
  const bool stays = field.translated || is_condition;
  const VariableValues* variables = std::exchange(variables_, stays ? nullptr : variables_);
  const bool passed = check(node, field.shape, Mention::of_key(field.name), depth);
  variables_ = variables;
  return passed;
}

bool Checker::substitute(Node& node, const Shape& shape) {
  if (node.text().find('$') == std::string_view::npos) return true;
  const Result<std::vector<TextPart>> parts = variables_->split(node.text());
  if (!parts) return refuse(node, parts.error().front().message);

  const bool wants_text = shape.scalar == Shape::Scalar::text || shape.scalar == Shape::Scalar::file;
  const bool may_be_text = shape.scalar == Shape::Scalar::any || shape.scalar == Shape::Scalar::unparsed;
  for (const TextPart& part : *parts) {
    if (!part.variable) continue;
    const Variable& variable = variables_->declared().all[*part.variable];
    if (variable.is_answer() && !wants_text && !may_be_text) {
      return refuse(node, "the answer to " + quote(variable.name) +
                              R"( can stand only in text and data; to branch on it, use "when")");
    }
    if (std::ranges::count(uses_, *part.variable) == 0) uses_.push_back(*part.variable);
  }
  const Place place = node.place();
  const bool is_whole = parts->size() == 1 && parts->front().variable;
  node = is_whole && !wants_text ? variables_->value(*parts->front().variable) : Node(variables_->join(*parts));
  put_at(node, place);
  return true;
}

}  // namespace cueline::detail
