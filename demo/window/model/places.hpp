#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "window/model/commands.hpp"

// Places in a file, as links to the user's text editor.
namespace cueline::window {

struct FilePlace {
  std::string file;
  std::uint32_t line = 0;  ///< 0 for the file as a whole.
};

/// Where the selection is written, or else the cutscene's file.
[[nodiscard]] FilePlace selected_place(const Workspace& work);
void open_place(Workspace& work, const FilePlace& place);

[[nodiscard]] std::span<const Command> place_commands();

}  // namespace cueline::window
