#pragma once

#include <span>
#include <string_view>

#include "window/model/workspace.hpp"
#include "window/ui/widgets.hpp"

namespace cueline::window {

/// Something that a key does. One table serves the keyboard, the buttons and the list of keys.
struct Command {
  std::string_view section;
  std::string_view chord;
  std::string_view does;    ///< Empty for a second key of the same command, which the list leaves out.
  void (*run)(Workspace&);  ///< Null for what the mouse does, which is only listed.
};

[[nodiscard]] std::span<const Command> commands();
/// Does nothing if no command has that chord.
void run_command(Workspace& work, std::string_view chord);
/// A button named `button CHORD` that does what the key does, and says so in its tip.
[[nodiscard]] ButtonSpec button_for(Workspace& work, std::string_view chord, bool on = false, bool enabled = true);

}  // namespace cueline::window
