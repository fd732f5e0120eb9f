#pragma once

#include <string>
#include <vector>

#include "edit/cutscene/cutscene.hpp"
#include "edit/cutscene/names.hpp"

// Edits of which variables there are. An impossible edit throws a Refusal.
namespace cueline::edit {

/// Declares a variable, or gives one another default. `typed` is a number, `true` or `false`, numbers with commas
/// between them, or else text.
[[nodiscard]] CutscenePtr with_variable(const Cutscene& scene, const std::string& name, const std::string& typed);
/// Also renames it in conditions and translations. A nested file that knew it by its name gets it through `with`.
[[nodiscard]] CutscenePtr with_variable_renamed(const Cutscene& scene, const std::string& name,
                                                const std::string& new_name);
/// Its default is written wherever its value was used, and conditions no longer test it.
[[nodiscard]] CutscenePtr without_variable(const Cutscene& scene, const std::string& name);

/// For an edit that gives the outermost file a variable or a choice. If it had none, a `$` that was text stays so.
void escape_dollars(const Cutscene& scene, Patches& patches);
/// For an edit that may have taken away the last of those: `$$` is then written `$`.
[[nodiscard]] CutscenePtr with_dollars_as_in(const Cutscene& before, CutscenePtr after);

/// Where each condition of a file tests the variable.
[[nodiscard]] std::vector<Path> tests_of(const YamlBuffer& file, const std::string& name);
/// The values of a file that hold `$name`.
[[nodiscard]] std::vector<YamlNode> uses_of_variable(const YamlBuffer& file, const std::string& name);
/// Renames it in one file's values, conditions and translations.
void rename_uses(const Cutscene& scene, Patches& patches, const std::string& file, const std::string& name,
                 const std::string& new_name);

}  // namespace cueline::edit
