#pragma once

#include <string>

#include "window/model/workspace.hpp"

// Opening, reloading, saving and closing. Whatever could lose the user's edits, or those made on disk, asks first.
namespace cueline::window {

void open_file(Workspace& work, const std::string& path);
/// Takes in what has changed on disk. Says whether anything had.
bool follow_files(Workspace& work);
/// `then` runs once the file is saved.
void save_file(Workspace& work, const Action& then = {});
void close_window(Workspace& work);

}  // namespace cueline::window
