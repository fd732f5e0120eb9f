#include "values/condition.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "cueline/detail/text.hpp"

namespace cueline {

bool SpriteAnimation::Condition::holds(float actual) const {
  switch (test) {
    case Test::equal: return actual == value;
    case Test::not_equal: return actual != value;
    case Test::less: return actual < value;
    case Test::at_most: return actual <= value;
    case Test::greater: return actual > value;
    case Test::at_least: return actual >= value;
  }
  return false;
}

Result<SpriteAnimation::Condition> tracks::read_condition(const Node::Entry& entry) {
  using Test = SpriteAnimation::Condition::Test;
  constexpr std::array<std::pair<std::string_view, Test>, 8> signs{{{"<=", Test::at_most},
                                                                    {">=", Test::at_least},
                                                                    {"==", Test::equal},
                                                                    {"!=", Test::not_equal},
                                                                    {"<", Test::less},
                                                                    {">", Test::greater},
                                                                    {"=", Test::equal},
                                                                    {"", Test::equal}}};
  std::string_view text = entry.value.text();
  const auto& [sign, test] =
      *std::ranges::find_if(signs, [&](const auto& known) { return text.starts_with(known.first); });
  text.remove_prefix(std::min(text.find_first_not_of(' ', sign.size()), text.size()));
  const std::optional<bool> boolean = detail::parse_boolean(text);
  const Result<double> number = boolean ? Result<double>(*boolean ? 1.0 : 0.0) : detail::parse_number(text);
  if (!number)
    return failure(
        R"(a condition is a number or a boolean, after one of <, <=, >, >=, == and != in quotes, as in "> 0.5": )" +
        number.error().front().message);
  return SpriteAnimation::Condition{entry.key, test, static_cast<float>(*number)};
}

}  // namespace cueline
