// The types that a game may give a variable, as plain data.

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "cueline/detail/text.hpp"
#include "cueline/player.hpp"
#include "play/playback.hpp"

namespace cueline {
namespace {

/// The number that the float's shortest spelling stands for.
Node as_written(float value) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  return detail::parse_number({digits.data(), end}).value_or(double{value});
}

std::string as_hex(Color color) {
  std::string text = "#";
  for (const float part : {color.r, color.g, color.b, color.a}) {
    const auto byte = static_cast<std::size_t>(std::lround(std::clamp(part, 0.0F, 1.0F) * 255));
    text += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  return text;
}

}  // namespace

Result<void> Player::set_variable(std::string_view name, const Node& value) {
  return playback().set_variable(name, value);
}

Result<void> Player::set_float_variable(std::string_view name, float value) {
  return set_variable(name, as_written(value));
}

Result<void> Player::set_variable(std::string_view name, Vec2 value) {
  return set_variable(name, Node::List{as_written(value.x), as_written(value.y)});
}

Result<void> Player::set_variable(std::string_view name, Vec3 value) {
  return set_variable(name, Node::List{as_written(value.x), as_written(value.y), as_written(value.z)});
}

Result<void> Player::set_vec4_variable(std::string_view name, Vec4 value) {
  return set_variable(name,
                      Node::List{as_written(value.x), as_written(value.y), as_written(value.z), as_written(value.w)});
}

/// A default such as `red` or `"#ff4040"` makes the variable text.
Result<void> Player::set_variable(std::string_view name, Color value) {
  const Node* declared = playback().default_of(name);
  if (declared != nullptr && parse_color(declared->text()) && std::isfinite(value.r + value.g + value.b + value.a))
    return set_variable(name, as_hex(value));
  return set_variable(name,
                      Node::List{as_written(value.r), as_written(value.g), as_written(value.b), as_written(value.a)});
}

Result<Node> Player::variable(std::string_view name) const { return playback().variable(name); }

Result<void> Player::set_answers(std::span<const std::string> options) { return playback().set_answers(options); }

}  // namespace cueline
