#pragma once

#include <string>

#include "edit/cutscene/cutscene.hpp"

// Conditions and `$name` read the answer to a choice, by the choice's name and those of its options.
namespace cueline::edit {

/// Whether the value there is a `choose`, or the `name` of an option.
[[nodiscard]] bool names_an_answer(const Path& path);

/// `patched` is the file with another name written at `name`. What read the old name follows, unless another choice
/// still has it.
[[nodiscard]] CutscenePtr with_answer_renamed(const Cutscene& scene, const Location& name, YamlBuffer patched);

/// Throws a Refusal if `patched` still reads a choice or an option that the file has lost. No value could stand in for
/// the answer.
void require_answers_kept(const Cutscene& scene, const std::string& path, const YamlBuffer& patched);

}  // namespace cueline::edit
