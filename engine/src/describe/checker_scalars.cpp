// Scalars, and the words for what a shape expects.
#include <algorithm>
#include <cmath>
#include <limits>

#include "cueline/detail/text.hpp"
#include "cueline/detail/utf.hpp"
#include "cueline/values.hpp"
#include "describe/checker.hpp"
#include "describe/paths.hpp"

namespace cueline::detail {
namespace {

Diagnostics wrong_sort() { return failure({}); }

Result<void> passes_as(Node& node, Node&& value) {
  rewrite(node, std::move(value));
  return {};
}

Result<void> tidy_number(Node& node, const Shape& shape) {
  double number = node.number();
  if (node.kind() == Node::Kind::text) {
    const Result<double> parsed = parse_number(node.text());
    if (!parsed) return parsed.error();
    number = *parsed;
  } else if (node.kind() != Node::Kind::number) {
    return wrong_sort();
  } else if (!(std::abs(number) <= std::numeric_limits<float>::max())) {
    return failure("a number must be finite and fit a float");
  }
  const bool fits = number >= shape.min && number <= shape.max &&
                    (shape.scalar != Shape::Scalar::whole || number == std::floor(number));
  return fits ? passes_as(node, number) : wrong_sort();
}

Result<void> tidy_boolean(Node& node) {
  if (node.kind() == Node::Kind::boolean) return {};
  const std::optional<bool> boolean = parse_boolean(node.text());
  return boolean ? passes_as(node, *boolean) : wrong_sort();
}

Result<void> tidy_color(Node& node) {
  if (node.kind() != Node::Kind::text) return wrong_sort();
  const Result<Color> color = parse_color(node.text());
  if (!color) return color.error();
  return passes_as(node, Node::List{double{color->r}, double{color->g}, double{color->b}, double{color->a}});
}

Result<void> tidy_frame_rate(Node& node) {
  const std::string text = node.kind() == Node::Kind::number ? format_number(node.number()) : std::string(node.text());
  const Result<FrameRate> rate = parse_frame_rate(text);
  return rate ? passes_as(node, text) : rate.error();
}

bool may_be_time(std::string_view text) {
  return !text.empty() && std::string_view("0123456789+-.").find(text[0]) != std::string_view::npos;
}

/// Characters above ASCII are the letters of other scripts, but for the C1 controls and the no-break space.
bool has_name_characters(std::string_view text) {
  if (text.starts_with(' ') || text.ends_with(' ')) return false;
  for (std::string_view rest = text; !rest.empty();) {
    const auto [code, size, valid] = first_character(rest);
    const bool ascii = (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') || (code >= '0' && code <= '9') ||
                       code == '_' || code == '-' || code == ' ';
    if (valid && !ascii && code <= 0xA0) return false;
    rest.remove_prefix(size);
  }
  return !text.empty();
}

std::string number_expectation(const Shape& shape) {
  const std::string sort = shape.scalar == Shape::Scalar::whole ? "a whole number" : "a number";
  constexpr double vast = 1e9;
  if (shape.min == shape.max) return format_number(shape.min);
  if (shape.min < -vast) return shape.max > vast ? sort : sort + " up to " + format_number(shape.max);
  if (shape.max > vast) return sort + " of " + format_number(shape.min) + " or more";
  return sort + " from " + format_number(shape.min) + " to " + format_number(shape.max);
}

std::string scalar_expectation(const Shape& shape) {
  using Scalar = Shape::Scalar;
  switch (shape.scalar) {
    case Scalar::boolean: return "true or false";
    case Scalar::number:
    case Scalar::whole: return number_expectation(shape);
    case Scalar::number_or_boolean: return "a number, true or false";
    case Scalar::length:
    case Scalar::offset: return "a time such as 1.5, 250ms or 36f";
    case Scalar::moment: return "a time or an anchor";
    case Scalar::frame_rate: return "a frame rate such as 60 or 30000/1001";
    case Scalar::name: return "a name";
    case Scalar::text: return "text";
    case Scalar::file: return "the path of a file";
    case Scalar::color: return R"(a colour such as "#ff4040", red or [1, 0.25, 0.25])";
    case Scalar::hdr_color: return R"(a colour such as "#ff4040", red or [4, 1, 1])";
    case Scalar::unparsed: return "a number, true, false, text";
    case Scalar::ease: return "the name of an ease, or a list of keys";
    case Scalar::none:
    case Scalar::any: break;
  }
  return {};
}

std::string list_expectation(const Shape& shape) {
  const bool numbers = shape.items.size() == 1 && shape.items[0].scalar == Shape::Scalar::number;
  const std::string items = shape.timed ? " keys" : numbers ? " numbers" : " items";
  const std::string least = std::to_string(shape.min_items);
  if (shape.max_items == SIZE_MAX) return shape.min_items == 0 ? "a list" : "a list of " + least + " or more" + items;
  if (shape.min_items == shape.max_items) return "a list of " + least + items;
  return "a list of " + least + " to " + std::to_string(shape.max_items) + items;
}

}  // namespace

std::string expectation(const Shape& shape) {
  std::vector<std::string> forms = shape.words;
  if (shape.scalar != Shape::Scalar::none) forms.insert(forms.begin(), scalar_expectation(shape));
  if (!shape.items.empty()) forms.push_back(list_expectation(shape));
  if (!shape.entries.empty()) forms.emplace_back("a map from names to values");
  if (!shape.fields.empty()) {
    constexpr std::size_t shown = 3;
    std::string keys;
    for (const Field& field : std::span(shape.fields).first(std::min(shape.fields.size(), shown)))
      keys += field.name + ", ";
    forms.push_back("a map {" + (shape.fields.size() > shown ? keys + "..." : keys.substr(0, keys.size() - 2)) + "}");
  }
  return alternatives(candidates(forms, std::identity()));
}

Result<void> Checker::scalar(Node& node, const Shape& shape) {
  using Scalar = Shape::Scalar;
  if (!shape.words.empty()) {
    const std::string_view written = node.time() == forever ? "forever" : node.text();
    const auto is_written = [written](const std::string& word) { return spells_word(written, word); };
    if (const auto word = std::ranges::find_if(shape.words, is_written); word != shape.words.end())
      return passes_as(node, *word);
    // A tool that follows YAML 1.1 rewrites a word such as `off` as `false`.
    if (spells_word(written, "true") || spells_word(written, "false")) {
      const auto same = std::ranges::find(shape.words, parse_boolean(written), parse_boolean);
      if (same != shape.words.end()) return passes_as(node, *same);
    }
  }
  switch (shape.scalar) {
    case Scalar::boolean: return tidy_boolean(node);
    case Scalar::number_or_boolean: return tidy_boolean(node) ? Result<void>() : tidy_number(node, shape);
    case Scalar::number:
    case Scalar::whole: return tidy_number(node, shape);
    case Scalar::length:
    case Scalar::offset:
    case Scalar::moment: return time(node, shape.scalar);
    case Scalar::frame_rate: return tidy_frame_rate(node);
    case Scalar::name: return node.kind() == Node::Kind::text ? name(node.text()) : wrong_sort();
    case Scalar::file: return file(node);
    case Scalar::color:
    case Scalar::hdr_color: return tidy_color(node);
    case Scalar::unparsed:
      return node.kind() == Node::Kind::text || node.kind() == Node::Kind::boolean ? Result<void>()
                                                                                   : tidy_number(node, shape);
    case Scalar::text:
    case Scalar::ease: return node.kind() == Node::Kind::text ? Result<void>() : wrong_sort();
    case Scalar::none:
    case Scalar::any: break;
  }
  return wrong_sort();
}

Result<void> Checker::time(Node& node, Shape::Scalar sort) const {
  Time time = node.time();
  if (node.kind() == Node::Kind::text) {
    if (sort == Shape::Scalar::moment && !may_be_time(node.text())) return {};
    const Result<Time> parsed = parse_time(node.text(), rate_);
    // A name may begin with a digit, so only the anchors can tell whether this is a mistake.
    if (!parsed) return sort == Shape::Scalar::moment ? Result<void>() : parsed.error();
    time = *parsed;
  } else if (node.kind() == Node::Kind::number && std::isfinite(node.number())) {
    time = to_time(std::chrono::duration<double>(node.number()));
  } else if (node.kind() != Node::Kind::time) {
    return wrong_sort();
  }
  if (time < Time{} && sort == Shape::Scalar::length) return failure("it cannot be negative");
  if (time > limits_->time || time < -limits_->time) return failure(past_time_limit(limits_->time));
  return passes_as(node, time);
}

Result<void> Checker::name(std::string_view text) const {
  if (spells_word(text, "forever") || (may_be_time(text) && parse_time(text, rate_))) {
    return failure("the name " + quote(text) + " reads as a time; add a letter to it");
  }
  if (!has_name_characters(text)) {
    return failure(quote(text) + " cannot be a name: a name holds letters, digits, _, - and inner spaces");
  }
  return {};
}

Result<void> Checker::file(Node& node) {
  if (node.text().empty() || node.text().find('\0') != std::string_view::npos) return wrong_sort();
  const std::uint32_t written_in = report_.report->locate({report_.source, node.place()}).source;
  std::string path = path_beside(report_.report->name_of(written_in), node.text());
  report_.report->mention_file(path, {report_.source, node.place()});
  return passes_as(node, std::move(path));
}

}  // namespace cueline::detail
