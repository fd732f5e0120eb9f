#include "window/model/variable_commands.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "edit/cutscene/variables.hpp"
#include "edit/refusal.hpp"
#include "window/model/format.hpp"
#include "window/model/making.hpp"

namespace cueline::window {
namespace {

using edit::Cutscene;

template <void (*Act)(Workspace&, const std::string&)>
void on_a_variable(Workspace& work) {
  act_on_one_of(work, work.outline().variables, "", "Which variable?", Act);
}

bool has_variables(const Workspace& work) { return !work.outline().variables.empty(); }

void ask_for_default(Workspace& work, const std::string& name) {
  const std::vector<Outline::Variable>& variables = work.outline().variables;
  const auto old = std::ranges::find(variables, name, &Outline::Variable::name);
  ask_and_make(
      work, "Default of “" + name + "”: a number, true, false, or text",
      old != variables.end() ? variable_text(old->declared) : "0",
      [name](const Cutscene& scene, const std::string& typed) { return edit::with_variable(scene, name, typed); });
}

void add_variable(Workspace& work) {
  ask_for_text(work, "Name of the new variable", "", [&work](const std::string& name) -> Result<void> {
    if (std::ranges::count(work.outline().variables, name, &Outline::Variable::name) > 0)
      return failure("there is a variable \"" + name + "\" already");
    // Tried with some default, so that a bad name is refused while it can still be retyped.
    const Result<void> fits =
        work.editor->would_take([&](const Cutscene& scene) { return edit::with_variable(scene, name, "0"); });
    if (fits) ask_for_default(work, name);
    return fits;
  });
}

std::optional<std::string> warning_for_variable(const Workspace& work, const std::string& name) {
  const Cutscene& scene = work.editor->scene();
  for (const std::string& file : edit::answer([&] { return scene.file_and_includes(scene.path()); })) {
    if (file != scene.path() && edit::declares(scene.source(file), "variables", name))
      return "This variable is declared in " + file_name(file) + ". Other cutscenes that use that file are not mended.";
  }
  return std::nullopt;
}

void rename_variable(Workspace& work, const std::string& name) {
  warn_then(work, warning_for_variable(work, name), [&work, name] {
    ask_and_make(work, "Rename the variable “" + name + "”", name,
                 [name](const Cutscene& scene, const std::string& typed) {
                   return edit::with_variable_renamed(scene, name, typed);
                 });
  });
}

void delete_variable(Workspace& work, const std::string& name) {
  make_deletion(
      work,
      "The default of “" + name + "” is written wherever it is used, and conditions no longer test it. " +
          warning_for_variable(work, name).value_or(""),
      [name](const Cutscene& scene) { return edit::without_variable(scene, name); },
      [&work, name] { work.overrides.variables.erase(name); });
}

constexpr auto variable_table = std::to_array<Command>({
    {"Variables", "", "Add a variable…", add_variable},
    {"Variables", "", "Rename a variable…", on_a_variable<rename_variable>, Menus::none, has_variables},
    {"Variables", "", "Change a variable’s default…", on_a_variable<ask_for_default>, Menus::none, has_variables},
    {"Variables", "", "Delete a variable…", on_a_variable<delete_variable>, Menus::none, has_variables},
});

}  // namespace

std::span<const Command> variable_commands() { return variable_table; }

}  // namespace cueline::window
