// What declares a file's variables: `variables`, each `choose`, and `translations`.

#include <algorithm>

#include "compile/read/file_reader.hpp"
#include "cueline/detail/text.hpp"
#include "describe/newer_fields.hpp"

namespace cueline::detail {
namespace {

/// As `find_word`, in a node that is only read.
const Node& word_in(const Node& map, std::string_view key) {
  for (const Node::Entry& entry : map.entries()) {
    if (spells_word(entry.key, key)) return entry.value;
  }
  return map[key];
}

std::string unfit_name(std::string_view name) {
  return quote(name) + " cannot name a variable: such a name holds ASCII letters, digits and _, with a letter first";
}

}  // namespace

void CheckedFileReader::declare_variables(const Node::List& steps) {
  Variables& variables = file_->variables;
  Node& document = file_->document;
  const Node* written = has_built_in(shapes_->document, "variables") ? find_word(document, "variables") : nullptr;
  // One that is not a map stays in the document, for the checker to refuse.
  if (written != nullptr && written->kind() == Node::Kind::map) {
    Node table = *take_word(document, "variables");
    for (Node::Entry& entry : *table.as_map()) declare_variable(entry);
  }
  if (std::ranges::any_of(cutscene_->kinds.kinds(), is_dialogue)) {
    for (const Node& step : steps) declare_answers(step, 0);
  }

  const bool has_translations =
      has_built_in(shapes_->document, "translations") && find_word(document, "translations") != nullptr;
  variables.replaces_dollars = has_translations || !variables.all.empty();
  const auto language = variables.by_name.find("language");
  if (language == variables.by_name.end()) {
    if (has_translations || cutscene_->resources.translate) variables.add({"language", "en"});
  } else if (const Variable& own = variables.all[language->second];
             has_translations && (own.value.kind() != Node::Kind::text || own.is_answer())) {
    report_.error(own.value, R"(with "translations", the variable "language" must hold text, such as en)");
  }
  if (variables.replaces_dollars) checker_.set_variables(this);
  cutscene_->has_inputs = cutscene_->has_inputs || !variables.all.empty();
}

void CheckedFileReader::declare_variable(Node::Entry& entry) {
  checker_.check(entry.value, Shape::of(Shape::Scalar::any), Mention::of_key(entry.key));
  if (entry.value.kind() == Node::Kind::time) entry.value = to_seconds(entry.value.time());
  if (!is_variable_name(entry.key)) {
    report_.error(entry.place, unfit_name(entry.key));
  } else if (file_->variables.by_name.contains(entry.key)) {
    report_.error(entry.place, "duplicate key " + quote(entry.key));
  } else if (kind_of_value(entry.value).empty()) {
    report_.error(entry.place,
                  "the variable " + quote(entry.key) +
                      R"( needs a default: a number, true or false, text ("" for none), or a list of numbers)");
    file_->variables.add({entry.key, 1});  // So that its uses add few errors.
  } else {
    file_->variables.add({entry.key, std::move(entry.value)});
  }
}

/// A step may read an answer before its choice is read, so all are declared first.
void CheckedFileReader::declare_answers(const Node& step, std::size_t depth) {
  const Node& type = word_in(step, "type");
  if (depth > cutscene_->limits.nesting || (type && !spells_word(type.text(), "dialogue"))) return;
  for (const std::string_view key : {"sequence", "together"}) {
    for (const Node& inner : word_in(step, key).items()) declare_answers(inner, depth + 1);
  }
  const std::span<const Node> options = word_in(step, "options").items();
  for (const Node& option : options) declare_answers(option, depth + 1);

  const Node& name = word_in(step, "choose");
  if (name.kind() != Node::Kind::text || options.empty()) return;
  Variables& variables = file_->variables;
  const auto known = variables.by_name.find(name.text());
  if (!is_variable_name(name.text())) {
    report_.error(name, unfit_name(name.text()));
  } else if (known != variables.by_name.end() && !variables.all[known->second].is_answer()) {
    report_.error(name,
                  quote(name.text()) + R"( holds the answer to this choice, so it cannot be set under "variables")");
  } else {
    const std::uint32_t index =
        known != variables.by_name.end() ? known->second : variables.add({std::string(name.text()), ""});
    for (const Node& option : options) variables.all[index].options.emplace_back(word_in(option, "name").text());
    cutscene_->has_branches = true;
  }
}

void CheckedFileReader::read_translations() {
  if (!has_built_in(shapes_->document, "translations")) return;
  for (const Node::Entry& entry : file_->document["translations"].entries()) {
    const bool is_read = entry.value && !cutscene_->resources.translate;
    file_->translations.push_back({entry.key, is_read ? loader_->catalog(entry.value, report_) : nullptr});
  }
}

}  // namespace cueline::detail
