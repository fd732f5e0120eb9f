#include "window/model/recording.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <optional>
#include <utility>
#include <vector>

#include "edit/cutscene/pose.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/model/menus.hpp"

namespace cueline::window {
namespace {

void toggle_recording(Workspace& work) {
  work.recording = !work.recording;
  work.transport.allow_past_end(work.recording);
  if (!work.recording) return;
  work.transport.pause();
  // Lanes that show the whole cutscene also get room for keys after it.
  const Time with_room = std::max<Time>(work.preview->extent() * 5 / 4, std::chrono::seconds(4));
  if (work.view.first() <= Time{} && work.view.last() >= work.preview->extent() && work.view.last() < with_room)
    work.view.fit(with_room);
  // The inspector shows an actor's properties only while no track or clip is selected.
  if (work.selection.actor()) work.select(Selection::of_actor(*work.preview, *work.selection.actor()));
}

void hold_property(Workspace& work) {
  std::vector<Offer> offers;
  for (const char* property : {"position", "rotation", "scale", "opacity", "color"}) {
    const edit::Edit hold =
        [spot = edit::PoseSpot{*work.selection.actor(), property, work.transport.time()}](const edit::Cutscene& scene) {
          return edit::with_pose(scene, spot, edit::posed_value(scene, spot));
        };
    offers.push_back({property, "", [&work, hold] { apply_edit(work, {}, [&] { return work.editor->apply(hold); }); }});
  }
  choose_among(work, "Which property keeps its value until " + seconds_text(work.transport.time()) + "?",
               std::move(offers));
}

constexpr auto posing_table = std::to_array<Command>({
    {"Actors", "Shift+R", "Recording on or off", toggle_recording, Menus::stage},
    {"Actors", "", "Key a property as it is…", hold_property, Menus::actor,
     [](const Workspace& work) { return work.selection.actor().has_value(); }},
});

}  // namespace

std::span<const Command> posing_commands() { return posing_table; }

void follow_playhead_in_recording(Workspace& work) {
  const std::optional<Time> time = work.recording ? std::optional(work.transport.time()) : std::nullopt;
  if (time == work.editor->recording_at()) return;
  work.editor->record_at(time);
  if (work.selection.actor() && !work.selection.track()) work.select(work.selection);
}

}  // namespace cueline::window
