#pragma once

#include <string>

#include "stage/sound/audio.hpp"
#include "window/model/host.hpp"
#include "window/sdl/display.hpp"

namespace cueline::window {

[[nodiscard]] std::string recovery_folder();
/// The real fonts, art, sounds, clipboard and text editor. It borrows all three arguments.
[[nodiscard]] Host host_for(Display& display, stage::Assets& assets, stage::AudioPlayer& audio);

}  // namespace cueline::window
