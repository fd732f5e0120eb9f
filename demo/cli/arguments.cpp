#include "cli/arguments.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <memory>
#include <vector>

#include "cli/spelling.hpp"
#include "cueline/explain.hpp"

namespace cueline::cli {
namespace {

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

/// `30,40` or `[30, 40]`.
template <class Number = float>
Result<std::vector<Number>> read_numbers(std::string_view text) {
  text = without_spaces(text);
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::vector<Number> numbers;
  for (const std::string_view part : split_at_commas(text)) {
    const Result<double> number = read_number(part);
    if (!number) return number.error();
    numbers.push_back(static_cast<Number>(*number));
  }
  return numbers;
}

/// In any of the format's spellings.
Result<bool> read_boolean(std::string_view text) {
  std::string word(without_spaces(text));
  for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return failure("expected true or false");
}

Result<Node> read_number_variable(std::string_view text, FrameRate rate) {
  const Result<double> number = read_number(text);
  if (number) return Node(*number);
  const Result<Time> time = parse_time(without_spaces(text), rate);
  if (!time) return number.error();
  return failure(json_string(text) + " is a time; in seconds, write " + format_time(*time));
}

/// A list of three or four may be a colour, and so may be given as one.
Result<void> set_list_variable(Player& player, std::string_view name, const Node& present, std::string_view text) {
  const Result<std::vector<double>> numbers = read_numbers<double>(text);
  if (numbers) return player.set_variable(name, Node::List(numbers->begin(), numbers->end()));
  if (without_spaces(text) == "[]") return player.set_variable(name, Node::List{});
  const bool may_be_color = present.items().size() == 3 || present.items().size() == 4;
  if (const Result<Color> color = parse_color(text); color && may_be_color) return player.set_variable(name, *color);
  return failure(json_string(name) + " holds a list of numbers, such as 30,40" + (may_be_color ? ", or a colour" : "") +
                 ", but " + numbers.error().front().message);
}

/// The diagnostics, with the argument at fault named in the first.
Diagnostics blaming(const std::string& argument, Diagnostics reasons) {
  reasons.front().message.insert(0, argument + ": ");
  return reasons;
}

/// Reads the text as a value of the type that the property has, and makes that its base.
struct BaseParser {
  Player* player;
  std::string_view path;
  std::string_view text;
  ValueType type;

  Result<void> operator()(float /*old*/) const {
    const Result<double> number = read_number(text);
    if (!number) return number.error();
    if (type != ValueType::whole) return player->set_base(path, static_cast<float>(*number));
    return *number == std::floor(*number) ? player->set_base(path, *number) : failure("expected a whole number");
  }

  Result<void> operator()(bool /*old*/) const {
    const Result<bool> truth = read_boolean(text);
    return truth ? player->set_base(path, *truth) : truth.error();
  }

  Result<void> operator()(const Vec3& old) const {
    const Result<std::vector<float>> numbers = read_numbers(text);
    if (!numbers) return numbers.error();
    const std::vector<float>& n = *numbers;
    if (n.size() == 1 && path.ends_with(".scale")) return player->set_base(path, Vec3{n[0], n[0], n[0]});
    if (type == ValueType::vector2 && n.size() != 2) return failure("expected x,y");
    if (n.size() != 2 && n.size() != 3) return failure("expected x,y or x,y,z");
    return player->set_base(path, Vec3{n[0], n[1], n.size() == 3 ? n[2] : old.z});
  }

  Result<void> operator()(const Color& /*old*/) const {
    const Result<std::vector<float>> numbers = read_numbers(text);
    if (!numbers) {
      const Result<Color> color = parse_color(text);
      if (!color) return color.error();
      return player->set_base(path, *color);
    }
    const std::vector<float>& n = *numbers;
    const bool is_hdr = type == ValueType::hdr_color;
    const bool in_range = std::ranges::all_of(n, [is_hdr](float part) { return part >= 0 && (is_hdr || part <= 1); }) &&
                          (n.size() < 4 || n[3] <= 1);
    if (!in_range || (n.size() != 3 && n.size() != 4)) {
      return failure(std::string("expected a name, #rrggbb, rgb(255, 0, 0), or r,g,b or r,g,b,a ") +
                     (is_hdr ? "with none below 0 and a up to 1" : "in 0..1"));
    }
    return player->set_base(path, Color{n[0], n[1], n[2], n.size() == 4 ? n[3] : 1});
  }

  Result<void> operator()(const Quat& /*old*/) const {
    const Result<std::vector<float>> numbers = read_numbers(text);
    if (!numbers) return numbers.error();
    const std::vector<float>& n = *numbers;
    if (type == ValueType::vector4)
      return n.size() == 4 ? player->set_base(path, Vec4{n[0], n[1], n[2], n[3]}) : failure("expected x,y,z,w");
    const float length = n.size() == 4 ? std::hypot(std::hypot(n[0], n[1]), n[2], n[3]) : 0;
    if (length == 0) return failure("expected a quaternion x,y,z,w that is not all zeros");
    return player->set_base(path, Quat{n[0] / length, n[1] / length, n[2] / length, n[3] / length});
  }

  Result<void> operator()(const std::string& /*old*/) const { return player->set_base(path, text); }
};

Result<void> apply_base_setting(Player& player, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) return failure("expected PATH=VALUE, such as hero.position=30,40");
  const std::string_view path = setting.substr(0, equals);
  const Result<Explanation> property = explain(player, path);
  if (!property) return property.error();
  return std::visit(BaseParser{&player, path, setting.substr(equals + 1), property->type}, property->base);
}

}  // namespace

std::vector<std::string_view> split_at_commas(std::string_view text) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(',', start) - start));
  }
  return parts;
}

Result<double> read_number(std::string_view text) {
  std::string_view digits = without_spaces(text);
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
  double number = 0;
  const char* const end = std::to_address(digits.end());
  const auto [stop, error] = std::from_chars(std::to_address(digits.begin()), end, number);
  if (error == std::errc::invalid_argument || stop != end) return failure(json_string(text) + " is not a number");
  if (error != std::errc{} || !(std::abs(number) <= std::numeric_limits<float>::max())) {
    return failure(json_string(text) + " is not a finite number that a float can hold");
  }
  return number;
}

Result<Time> read_moment(const Timeline& timeline, std::string_view text) {
  text = without_spaces(text);
  Result<Time> plain = parse_time(text, timeline.frame_rate());
  return plain ? plain : timeline.time_of(text);
}

Result<void> apply_variable(Player& player, std::string_view setting) {
  const std::size_t sign = setting.find('=');
  if (sign == std::string_view::npos) return failure("write NAME=VALUE, such as gold=50");
  const std::string_view name = setting.substr(0, sign);
  const std::string_view text = setting.substr(sign + 1);
  const Result<Node> present = player.variable(name);
  if (!present) return present.error();
  if (present->kind() == Node::Kind::text) return player.set_variable(name, text);
  if (present->kind() == Node::Kind::list) return set_list_variable(player, name, *present, text);
  if (present->kind() == Node::Kind::boolean) {
    const Result<bool> truth = read_boolean(text);
    return truth ? player.set_variable(name, Node(*truth)) : failure(json_string(name) + " holds true or false");
  }
  const Result<Node> number = read_number_variable(text, player.timeline().frame_rate());
  if (!number) return failure(json_string(name) + " holds a number, but " + number.error().front().message);
  return player.set_variable(name, *number);
}

Result<void> apply_bases(Player& player, std::span<const std::string> settings) {
  for (const std::string& setting : settings) {
    if (const Result<void> applied = apply_base_setting(player, setting); !applied)
      return blaming("--base " + setting, applied.error());
  }
  return {};
}

Result<void> apply_inputs(Player& player, const InputOptions& inputs) {
  Result<void> first_failure;
  const auto note = [&](const std::string& argument, const Result<void>& applied) {
    if (first_failure && !applied) first_failure = blaming(argument, applied.error());
  };
  for (const std::string& setting : inputs.bases) note("--base " + setting, apply_base_setting(player, setting));
  // The variables decide which options are offered, so they come before the answers.
  for (const std::string& setting : inputs.variables) note("--set " + setting, apply_variable(player, setting));
  if (!inputs.answers.empty()) note("--answer", player.set_answers(inputs.answers));
  return first_failure;
}

}  // namespace cueline::cli
