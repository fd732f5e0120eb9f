#include "window/model/places.hpp"

#include <array>

#include "window/model/format.hpp"
#include "window/model/screenplay.hpp"

namespace cueline::window {
namespace {

constexpr auto text_editor_commands = std::to_array<Command>({
    {"Editing", "Ctrl+Shift+E", "Open in the text editor", [](Workspace& w) { open_place(w, selected_place(w)); },
     Menus::clip | Menus::actor},
});

}  // namespace

FilePlace selected_place(const Workspace& work) {
  const Outline& outline = work.outline();
  if (const auto track = work.selection.track()) {
    const std::optional<ClipRef> clip = work.selection.clip();
    return {outline.tracks[*track].file, clip ? work.clip_at(*clip).line : outline.tracks[*track].line};
  }
  if (const auto actor = work.selection.actor()) return {outline.actors[*actor].file, outline.actors[*actor].line};
  const std::optional<StepRef> step = selected_step(work);
  return {work.editor->path(), step ? screenplay_of(work)->find(*step)->node.place().line : 0};
}

void open_place(Workspace& work, const FilePlace& place) {
  const Result<void> opened = work.host.open_in_editor(place.file, place.line);
  if (!opened) {
    work.tell("No editor opened: " + opened.error().front().message, theme::error);
  } else if (work.editor->dirty()) {
    work.tell("Your editor shows the file as it was last saved. Ctrl+S saves the edits made here.", theme::warning);
  } else {
    work.tell("Opening " + place_text(place.file, place.line) + " in your editor.");
  }
}

std::span<const Command> place_commands() { return text_editor_commands; }

}  // namespace cueline::window
