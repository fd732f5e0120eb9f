#include "window/sdl/desktop_host.hpp"

#include <glib.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "stage/sound/sound_file.hpp"
#include "window/sdl/text_editor.hpp"

namespace cueline::window {

std::string recovery_folder() { return std::string(g_get_user_state_dir()) + "/cueline/recovery"; }

Host host_for(Display& display, stage::Assets& assets, stage::AudioPlayer& audio) {
  Host host;
  host.measure_text = [&display](std::string_view text, Font font) { return display.width_of(text, font); };
  host.measure_item = [&assets](const stage::Frame& frame, const stage::Item& item) {
    return assets.bounds(frame, item);
  };
  host.dialogue_layout = [&assets](const stage::Frame& frame) { return assets.dialogue_layout(frame); };
  host.peaks_of = [&audio](const Outline::Audio& sound) -> Peaks {
    const std::shared_ptr<const stage::Recording> recording = audio.recording(sound.file);
    if (!recording) return {};
    const float loudest = std::max(0.05F, recording->peak({}, to_time(recording->length())));
    return [recording, loudest, again = sound.repeats ? std::optional(sound.clip_in) : std::nullopt](
               Time from, Time to) { return recording->peak(from, to, again) / loudest; };
  };
  host.sound_length = stage::sound_length;
  host.load_art = [&assets, &audio](const Outline& outline, const Stage& stage, bool forget) {
    if (forget) assets.clear();
    if (forget) audio.clear();
    assets.preload(stage, outline);
    audio.preload(outline);
    Diagnostics problems = assets.problems();
    problems.insert(problems.end(), audio.problems().begin(), audio.problems().end());
    return problems;
  };
  host.linked_art = [&assets] { return assets.linked_files(); };
  host.copy = [](const std::string& text) { SDL_SetClipboardText(text.c_str()); };
  host.paste = [] { return std::string(SdlOwned<char>(SDL_GetClipboardText()).get()); };
  host.recovery_folder = recovery_folder();
  host.open_in_editor = [](const std::string& file, std::uint32_t line) {
    const auto variable = [](const char* name) {
      const char* value = g_getenv(name);
      return std::string(value != nullptr ? value : "");
    };
    return open_in_text_editor(variable, file, line);
  };
  return host;
}

}  // namespace cueline::window
