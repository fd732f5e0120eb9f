#pragma once

#include "edit/cutscene/cutscene.hpp"

// Conditions and `$name` read the answer to a choice, by the choice's name and those of its options.
namespace cueline::edit {

/// Whether the value there is a `choose`, or the `name` of an option.
[[nodiscard]] bool names_an_answer(const Path& path);

/// `patched` is the file with another name written at `name`. What read the old name follows, unless another choice
/// still has it.
[[nodiscard]] CutscenePtr with_answer_renamed(const Cutscene& scene, const Location& name, YamlBuffer patched);

/// Compiles files from which steps or options were deleted. It is refused if one still reads an answer that is gone,
/// since no value could stand in for that.
[[nodiscard]] CutscenePtr with_steps_deleted(const Cutscene& scene, const Cutscene::Sources& patched);

}  // namespace cueline::edit
