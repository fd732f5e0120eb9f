#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "edit/cutscene/screenplay.hpp"
#include "window/model/workspace.hpp"

// What the user does to the steps of the sequence. Each change is one step of undo, and selects what it made or moved.
namespace cueline::window {

using ScreenplayRow = edit::Screenplay::Row;
using RowForm = ScreenplayRow::Form;

/// Of the cutscene as it is now.
[[nodiscard]] std::shared_ptr<const edit::Screenplay> screenplay_of(const Workspace& work);
[[nodiscard]] bool shows_screenplay(const Workspace& work);

/// The selected step or option, whether it is a clip or not.
[[nodiscard]] std::optional<StepRef> selected_step(const Workspace& work);
/// The step that began last before the playhead.
[[nodiscard]] std::optional<StepRef> playing_step(const Workspace& work);
void select_step(Workspace& work, const StepRef& step);
/// Selects a step, lays out the answers that lead to it, and puts the playhead there.
void go_to_step(Workspace& work, const StepRef& step);

/// After the selected step, at the end of the selected group or option, or else at the end of the sequence.
[[nodiscard]] StepRef place_for_new_step(const Workspace& work);
/// The actors that a step can name. Those who have lines come first.
[[nodiscard]] std::vector<std::string> cast_of(const Workspace& work);

/// Makes an edit of the list that has `place` in it, and then goes to `next`. With no `next` it is a deletion. Says
/// what `apply_edit` does.
bool change_steps(Workspace& work, const StepRef& place, const edit::Edit& change, const std::optional<StepRef>& next);
bool add_step(Workspace& work, const StepRef& place, const Node& step);
void move_step(Workspace& work, const StepRef& from, const StepRef& to);
/// Sets or, with empty text, removes one key.
bool set_step_key(Workspace& work, const StepRef& step, const std::string& key, const std::string& text);

}  // namespace cueline::window
