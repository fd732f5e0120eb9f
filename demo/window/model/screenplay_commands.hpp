#pragma once

#include <span>

#include "window/model/commands.hpp"

// The screenplay's commands, and the menus that offer them.
namespace cueline::window {

[[nodiscard]] std::span<const Command> screenplay_commands();

void add_walk(Workspace& work, const StepRef& place);
void add_pause(Workspace& work, const StepRef& place);
/// Every kind of step, to put at `place`.
void open_new_step_menu(Workspace& work, ScreenPoint at, const StepRef& place);
/// Selects a row, and offers what can be done with it.
void open_step_menu(Workspace& work, ScreenPoint at, const StepRef& step);
/// The actors to give a step to.
void open_cast_menu(Workspace& work, ScreenPoint at, const StepRef& step);

}  // namespace cueline::window
