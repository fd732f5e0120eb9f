#include "window/model/overrides.hpp"

#include <map>
#include <span>
#include <tuple>

namespace cueline::window {

Result<void> set_inputs(Player& player, const BaseSetter& apply_base, const Overrides& overrides) {
  Result<void> given = apply_base ? apply_base(player) : Result<void>();
  for (const auto& [actor, position] : overrides.positions)
    std::ignore = player.set_base(actor + ".position", position);
  // One value may fit only once another has been set.
  auto waiting = overrides.variables;
  const auto is_taken = [&player](const auto& tried) {
    return player.set_variable(tried.first, tried.second).has_value();
  };
  while (std::erase_if(waiting, is_taken) > 0) {
  }
  // A variable or an edit may have closed the route part of the way along.
  std::span<const std::string> answers = overrides.answers;
  while (!answers.empty() && !player.set_answers(answers)) answers = answers.first(answers.size() - 1);
  return given;
}

}  // namespace cueline::window
