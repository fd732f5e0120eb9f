#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "edit/cutscene/cutscene.hpp"

// Edits of which steps the outermost file's sequence has, and in what order. An impossible edit throws a Refusal.
namespace cueline::edit {

/// Puts a step at `place`. The one that is there, and those after it, move down.
[[nodiscard]] CutscenePtr with_step(const Cutscene& scene, const StepRef& place, const Node& step);
/// Puts an option at `place`, named after its text. A line that gets its first option becomes a choice.
[[nodiscard]] CutscenePtr with_option(const Cutscene& scene, const StepRef& place, std::string_view text);
/// Removes a step or an option with all that it holds. A choice that loses its last option becomes a line, and a
/// group goes with its last step.
[[nodiscard]] CutscenePtr without_step(const Cutscene& scene, const StepRef& step);
/// The copy comes next, and what has a name in it gets a new one. A group in a `together` gets a `delay` too.
[[nodiscard]] CutscenePtr with_step_repeated(const Cutscene& scene, const StepRef& step);

/// Moves a step or an option to the gap before `to`, which may be one past the end of its list. A group that
/// it leaves empty goes.
[[nodiscard]] CutscenePtr with_step_moved(const Cutscene& scene, const StepRef& from, const StepRef& to);
/// Where that leaves it.
[[nodiscard]] StepRef place_after_move(const Cutscene& scene, const StepRef& from, StepRef to);

/// Puts `count` steps, from `step` on, in a new group. `key` is `together` or `sequence`.
[[nodiscard]] CutscenePtr with_steps_grouped(const Cutscene& scene, const StepRef& step, std::size_t count,
                                             const std::string& key);
/// Puts the steps of a group in its place. It is refused if the group has a key of its own, which would be lost.
[[nodiscard]] CutscenePtr with_group_dissolved(const Cutscene& scene, const StepRef& group);

/// `{actor: bram, say: Hello}`; narration if there is no actor.
[[nodiscard]] Node line_step(const std::string& actor, std::string_view words);

/// What to say before the list that has `place` in it is changed, if aliases share that list.
[[nodiscard]] std::optional<std::string> sharing_of_steps(const Cutscene& scene, const StepRef& place);

}  // namespace cueline::edit
