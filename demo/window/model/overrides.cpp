#include "window/model/overrides.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "window/model/format.hpp"

namespace cueline::window {
namespace {

/// Whether a new name has taken the place of the one at `index`, which is gone.
template <class Named>
bool is_renamed(const std::vector<Named>& before, const std::vector<Named>& after, std::size_t index) {
  return before.size() == after.size() && before[index].name != after[index].name &&
         std::ranges::count(after, before[index].name, &Named::name) == 0 &&
         std::ranges::count(before, after[index].name, &Named::name) == 0;
}

bool follow_actors(Overrides& overrides, const Outline& before, const Outline& after) {
  bool any = false;
  for (std::size_t index = 0; index < before.actors.size(); ++index) {
    if (!overrides.positions.contains(before.actors[index].name) || !is_renamed(before.actors, after.actors, index))
      continue;
    overrides.positions[after.actors[index].name] = overrides.positions.extract(before.actors[index].name).mapped();
    any = true;
  }
  return any;
}

bool follow_variables(Overrides& overrides, const Outline& before, const Outline& after) {
  bool any = false;
  for (std::size_t index = 0; index < before.variables.size(); ++index) {
    if (!is_renamed(before.variables, after.variables, index)) continue;
    const Outline::Variable& old = before.variables[index];
    // The command line may have set it.
    if (overrides.variables.erase(old.name) == 0 && variable_text(old.value) == variable_text(old.declared)) continue;
    overrides.variables[after.variables[index].name] = old.value;
    any = true;
  }
  return any;
}

/// The routes part where the option that was taken is renamed.
bool follow_options(Overrides& overrides, const Outline& before, const Outline& after) {
  for (std::size_t turn = 0; turn < std::min(before.choices.size(), after.choices.size()); ++turn) {
    const Outline::Choice& old = before.choices[turn];
    const Outline::Choice& now = after.choices[turn];
    if (old.taken == now.taken) continue;
    if (!is_renamed(old.options, now.options, old.taken)) return false;
    overrides.answers.clear();
    for (const Outline::Choice& round : before.choices) {
      const bool is_same_choice =
          round.name == old.name && round.options[round.taken].name == old.options[old.taken].name;
      overrides.answers.push_back(is_same_choice ? now.options[old.taken].name : round.options[round.taken].name);
    }
    return true;
  }
  return false;
}

}  // namespace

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

bool follow_renames(Overrides& overrides, const Outline& before, const Outline& after) {
  const bool actors = follow_actors(overrides, before, after);
  const bool variables = follow_variables(overrides, before, after);
  return follow_options(overrides, before, after) || actors || variables;
}

}  // namespace cueline::window
