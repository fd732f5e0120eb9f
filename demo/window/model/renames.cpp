#include "window/model/renames.hpp"

#include <algorithm>
#include <vector>

#include "cueline/explain.hpp"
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

Vec3 start_of(const Timeline& timeline, const Outline::Actor& actor) {
  return std::get<Vec3>(explain(Player(timeline), actor.name + ".position").value().base);
}

bool follow_actors(Overrides& overrides, const Preview& before, const edit::Cutscene& after) {
  const std::vector<Outline::Actor>& old = before.outline().actors;
  bool any = false;
  for (std::size_t index = 0; index < old.size(); ++index) {
    if (!is_renamed(old, after.outline().actors, index)) continue;
    const Vec3 tried = before.base_position(index);
    if (overrides.positions.erase(old[index].name) == 0 && tried == start_of(before.cutscene().declared(), old[index]))
      continue;
    overrides.positions[after.outline().actors[index].name] = tried;
    any = true;
  }
  return any;
}

bool follow_variables(Overrides& overrides, const Outline& before, const Outline& after) {
  bool any = false;
  for (std::size_t index = 0; index < before.variables.size(); ++index) {
    if (!is_renamed(before.variables, after.variables, index)) continue;
    const Outline::Variable& old = before.variables[index];
    if (variable_text(old.declared) != variable_text(after.variables[index].declared)) continue;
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

bool follow_renames(Overrides& overrides, const Preview& before, const edit::Cutscene& after) {
  const bool actors = follow_actors(overrides, before, after);
  const bool variables = follow_variables(overrides, before.outline(), after.outline());
  return follow_options(overrides, before.outline(), after.outline()) || actors || variables;
}

}  // namespace cueline::window
