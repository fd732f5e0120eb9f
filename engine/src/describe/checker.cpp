// Lists and maps.
#include "describe/checker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "cueline/detail/text.hpp"

namespace cueline::detail {
namespace {

bool is_note(std::string_view key) {
  return key.size() > 1 && (key[0] == 'x' || key[0] == 'X') && (key[1] == '-' || key[1] == '_');
}

const Field* field_for(const std::vector<Field>& fields, const std::string& key) {
  auto found = std::ranges::find_if(fields, [&key](const Field& field) { return same_key(field.name, key); });
  if (found == fields.end()) found = std::ranges::find(fields, canonical_word(key), &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

bool has_entry(std::span<const Node::Entry> entries, std::string_view key) {
  return std::ranges::any_of(entries, [key](const Node::Entry& entry) { return same_key(entry.key, key); });
}

std::string unknown_key(const std::string& key, const Shape& shape, const Mention& subject) {
  const std::vector<std::string_view> names = candidates(shape.fields, &Field::name);
  // What other dialogue tools call the same thing.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> synonyms{
      {{"if", "when"}, {"speaker", "actor"}, {"text", "say"}, {"speed", "typing"}, {"choices", "options"}}};
  std::string hint = suggestion(canonical_word(key), names);
  for (const auto& [theirs, ours] : synonyms) {
    if (canonical_word(key) == theirs && std::ranges::count(names, ours) > 0)
      hint = "; did you mean " + quote(ours) + '?';
  }
  for (const Field& field : shape.fields) {
    if (hint.empty() && field_for(field.shape.fields, key) != nullptr)
      hint = "; it belongs inside " + quote(field.name);
  }
  return "unknown key " + quote(key) + " in " + subject.text() +
         (hint.empty() ? "; it takes " + alternatives(names) : hint);
}

bool takes_only_a_map(const Shape& shape) {
  return shape.scalar == Shape::Scalar::none && shape.words.empty() && shape.items.empty();
}

/// What YAML's core schema makes of text with no quotes. A number with a leading zero, such as 007, stays text.
Node typed_data(const Node& node) {
  const std::string_view text = node.text();
  if (is_null_word(text)) return {};
  if (text == "true" || text == "True" || text == "TRUE") return true;
  if (text == "false" || text == "False" || text == "FALSE") return false;
  constexpr double exact_wholes = 9007199254740992;
  const bool padded = text.size() > 1 && text[0] == '0' && text[1] >= '0' && text[1] <= '9';
  const Result<double> number = parse_number(text);
  if (!number || padded) return std::string(text);
  const bool loses_digits = std::abs(*number) >= exact_wholes && text.find_first_of(".eE") == std::string_view::npos;
  return loses_digits ? Node(std::string(text)) : Node(*number);
}

}  // namespace

std::string Mention::text() const {
  const std::string whole = is_key         ? quote(words)
                            : part.empty() ? std::string(words)
                                           : "this " + std::string(words) + ' ' + std::string(part);
  return is_item ? "an item of " + whole : whole;
}

void rewrite(Node& node, Node&& value) {
  value.set_place(node.place());
  node = std::move(value);
}

Node* find_word(Node& map, std::string_view key) {
  if (map.as_map() == nullptr) return nullptr;
  for (Node::Entry& entry : *map.as_map()) {
    if (spells_word(entry.key, key)) return &entry.value;
  }
  return nullptr;
}

bool Checker::refuse(Node& node, std::string cause) {
  report_.error(node, std::move(cause));
  rewrite(node, {});
  return false;
}

bool Checker::mismatch(Node& node, const Shape& shape, const Mention& subject) {
  std::string cause = subject.text() + (node ? " must be " : " has no value; it must be ") + expectation(shape);
  if (node.kind() == Node::Kind::text && parse_number(node.text())) {
    cause += ", not " + format_number(*parse_number(node.text()));
  } else if (node.kind() == Node::Kind::text) {
    cause += ", not " + quote(node.text()) +
             suggestion(canonical_word(node.text()), candidates(shape.words, std::identity()));
    const auto named =
        std::ranges::find(shape.fields, Shape::Scalar::name, [](const Field& field) { return field.shape.scalar; });
    if (named != shape.fields.end() && !shape.items.empty() && name(node.text()))
      cause += "; did you mean {" + named->name + ": " + std::string(node.text()) + "}?";
  } else if (node.kind() == Node::Kind::number) {
    cause += ", not " + quote(format_number(node.number()));
  } else if (node && shape.scalar == Shape::Scalar::text && node.kind() >= Node::Kind::list) {
    cause += "; put it in quotes, since YAML gives a meaning to [, { and a colon before a space";
  }
  return refuse(node, std::move(cause));
}

void Checker::settle_null(Node& node, const Shape& shape) {
  // An anchor or an ease is looked up later, so it passes here whatever it is; but nothing can be named "~".
  const bool looked_up = shape.scalar == Shape::Scalar::moment || shape.scalar == Shape::Scalar::ease;
  if (!would_pass(node, shape) || (looked_up && !name(node.text()))) {
    rewrite(node, {});
    return;
  }
  report_.warn(node, quote(node.text()) + " is read as that text here, not as YAML's null; put it in quotes if the " +
                         "text is meant, or else remove the key");
}

bool Checker::check(Node& node, const Shape& shape, const Mention& subject, std::size_t depth) {
  if (report_.report->full()) return refuse(node, {});
  if (depth > limits_->nesting) return refuse(node, over_limit(limits_->nesting, "levels of nesting"));
  if (shape.scalar == Shape::Scalar::any) return check_data(node, depth);
  if (node.is_unquoted() && is_null_word(node.text())) settle_null(node, shape);
  if (variables_ != nullptr && !substitute(node, shape)) return false;
  if (!node && takes_only_a_map(shape)) rewrite(node, Node::Map{});
  switch (node.kind()) {
    case Node::Kind::null: return mismatch(node, shape, subject);
    case Node::Kind::list:
      if (shape.scalar == Shape::Scalar::color || shape.scalar == Shape::Scalar::hdr_color)
        return check_color_list(node, shape.scalar, subject, depth);
      return check_list(node, shape.scalar == Shape::Scalar::ease ? *curve_ : shape, subject, depth);
    case Node::Kind::map:
      if (!shape.entries.empty()) return check_table(node, shape.entries.front(), depth);
      return shape.fields.empty() ? mismatch(node, shape, subject) : check_record(node, shape, subject, depth);
    default: break;
  }
  const Result<void> tidy = scalar(node, shape);
  if (tidy) return true;
  const std::string& cause = tidy.error().front().message;
  if (cause.empty()) return mismatch(node, shape, subject);
  std::string hint = suggestion(canonical_word(node.text()), candidates(shape.words, std::identity()));
  if (shape.scalar == Shape::Scalar::number_or_boolean) {
    const auto takes_it = [&](const Field& field) { return would_pass(node, field.shape); };
    if (const auto field = std::ranges::find_if(shape.fields, takes_it); field != shape.fields.end())
      hint = "; did you mean {" + field->name + ": " + quote(node.text()) + "}?";
  }
  return refuse(node, subject.text() + ": " + cause + hint);
}

bool Checker::check_list(Node& node, const Shape& shape, const Mention& subject, std::size_t depth) {
  Node::List& items = *node.as_list();
  if (shape.items.empty() || items.size() < shape.min_items || items.size() > shape.max_items) {
    if (shape.items.empty() || items.size() < shape.min_items) return mismatch(node, shape, subject);
    return refuse(node, subject.text() + " must be " + expectation(shape) + ", but this list has " +
                            std::to_string(items.size()) + " items; if one has a decimal comma, write a point");
  }
  Mention item_subject = subject;
  item_subject.is_item = true;
  bool passed = true;
  for (std::size_t i = 0; i < items.size(); ++i) {
    passed = check(items[i], shape.items[std::min(i, shape.items.size() - 1)], item_subject, depth + 1) && passed;
  }
  if (passed && (!shape.timed || check_keys(node))) return true;
  rewrite(node, {});
  return false;
}

bool Checker::check_keys(Node& node) {
  Time earlier{-1};
  for (Node& key : *node.as_list()) {
    if (Node::List* pair = key.as_list()) {
      Node::Map entries(2);
      entries[0] = {"time", std::move(pair->front()), key.place()};
      entries[1] = {"value", std::move(pair->back()), key.place()};
      rewrite(key, std::move(entries));
    }
    if (key["time"].time() <= earlier) {
      report_.error(key, "keys must be in rising time order, but this one is not after " + format_time(earlier));
      return false;
    }
    if (key["slope"] && (key["in_slope"] || key["out_slope"])) {
      report_.error(key, R"("slope" sets both slopes, so it cannot stand with "in_slope" or "out_slope")");
      return false;
    }
    earlier = key["time"].time();
  }
  return true;
}

bool Checker::check_record(Node& node, const Shape& shape, const Mention& subject, std::size_t depth) {
  Node::Map& entries = *node.as_map();
  bool passed = true;
  bool all_known = true;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    Node::Entry& entry = entries[i];
    const Field* field = field_for(shape.fields, entry.key);
    if (field == nullptr) {
      if (is_note(entry.key) || report_.report->full()) continue;
      report_.error(entry.place, unknown_key(entry.key, shape, subject));
      all_known = false;
    } else if (has_entry(std::span(entries).first(kept), field->name)) {
      report_.error(entry.place,
                    "duplicate key: " + quote(entry.key) + " is another spelling of " + quote(field->name));
      passed = false;
    } else {
      if (!same_key(entry.key, field->name)) entry.key = field->name;
      passed = check_field(entry.value, *field, depth + 1) && passed;
      if (kept++ != i) entries[kept - 1] = std::move(entry);
    }
  }
  entries.resize(kept);
  // A key that is missing beside an unknown one has most likely been misspelt, and that has been said.
  for (const Field& field : shape.fields) {
    if (!field.required || !all_known || has_entry(entries, field.name)) continue;
    report_.error(node, subject.text() + " needs " + quote(field.name));
    passed = false;
  }
  return passed && all_known;
}

bool Checker::check_table(Node& node, const Shape& shape, std::size_t depth) {
  bool passed = true;
  std::unordered_set<std::string_view> names(node.entries().size());
  for (Node::Entry& entry : *node.as_map()) {
    if (const Result<void> fit = name(entry.key); !fit) {
      report_.error(entry.place, fit.error().front().message);
      passed = false;
    } else if (!names.insert(entry.key).second) {
      report_.error(entry.place, "duplicate key " + quote(entry.key));
      passed = false;
    }
    passed = check(entry.value, shape, Mention::of_key(entry.key), depth + 1) && passed;
  }
  return passed;
}

bool Checker::check_data(Node& node, std::size_t depth) {
  if (depth > limits_->nesting) return refuse(node, over_limit(limits_->nesting, "levels of nesting"));
  if (!std::isfinite(node.number())) return refuse(node, "a number must be finite");
  if (variables_ != nullptr && !substitute(node, Shape::of(Shape::Scalar::any))) return false;
  if (node.is_unquoted()) rewrite(node, typed_data(node));
  bool passed = true;
  if (Node::List* items = node.as_list()) {
    for (Node& item : *items) passed = check_data(item, depth + 1) && passed;
  } else if (Node::Map* entries = node.as_map()) {
    for (Node::Entry& entry : *entries) passed = check_data(entry.value, depth + 1) && passed;
  }
  return passed;
}

bool Checker::check_color_list(Node& node, Shape::Scalar sort, const Mention& subject, std::size_t depth) {
  if (!check_list(node, Shape::list(Shape::number(0), 3, 4), subject, depth)) return false;
  Node::List& parts = *node.as_list();
  const bool is_hdr = sort == Shape::Scalar::hdr_color;
  if (is_hdr && parts.size() == 4 && parts[3].number() > 1) return refuse(node, "a colour's alpha runs from 0 to 1");
  if (!is_hdr && std::ranges::any_of(parts, [](const Node& part) { return part.number() > 1; })) {
    return refuse(node, "the numbers of a colour list run from 0 to 1; for 0 to 255 write \"rgb(" +
                            format_number(parts[0].number()) + ", " + format_number(parts[1].number()) + ", " +
                            format_number(parts[2].number()) + ")\"");
  }
  parts.resize(4, Node(1));
  return true;
}

}  // namespace cueline::detail
