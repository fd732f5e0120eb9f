#include "window/model/commands.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <vector>

#include "window/model/actor_commands.hpp"
#include "window/model/clip_commands.hpp"
#include "window/model/dialogue.hpp"
#include "window/model/edits.hpp"
#include "window/model/files.hpp"
#include "window/model/marker_commands.hpp"
#include "window/model/menus.hpp"
#include "window/model/places.hpp"
#include "window/model/recording.hpp"
#include "window/model/screenplay_commands.hpp"
#include "window/model/track_commands.hpp"
#include "window/model/variable_commands.hpp"

namespace cueline::window {
namespace {

template <auto Move, auto... Arguments>
void move_playhead(Workspace& work) {
  (work.transport.*Move)(Arguments...);
  work.view.reveal(work.transport.time());
}

template <bool ToEnd>
void jump_to_end(Workspace& work) {
  work.transport.seek(ToEnd ? work.preview->length() : Time{});
  work.view.reveal(work.transport.time());
}

template <bool Arrangement::* Option>
void toggle(Workspace& work) {
  work.arrangement.*Option = !(work.arrangement.*Option);
}

template <int Direction>
void zoom_at_playhead(Workspace& work) {
  const Rect area = work.view.area();
  const float x = limited(work.view.x_of(work.transport.time()), area.x, area.right());
  work.view.zoom(x, Direction > 0 ? 1.5 : 1 / 1.5, work.preview->length());
}

void fit_all(Workspace& work) {
  work.view.fit(work.preview->extent());
  work.arrangement.stage_zoom = 1;
  work.arrangement.stage_shift = {};
}

template <int Direction>
void select_next(Workspace& work) {
  work.select(work.selection.stepped(*work.preview, Direction));
  if (const std::optional<ClipRef> place = work.selection.clip()) {
    work.lanes.reveal(work.preview->index(), place->track, work.view.area().h);
    work.view.reveal(work.clip_at(*place).start);
  }
}

constexpr std::string_view playing = "Playing";
constexpr std::string_view seeing = "Seeing";
constexpr std::string_view editing = "Editing";
constexpr std::string_view mouse = "Mouse";

constexpr auto command_table = std::to_array<Command>({
    {playing, "Space", "Play or pause", move_playhead<&Transport::toggle_play>},
    {playing, "J", "Play backward; again for faster", move_playhead<&Transport::shuttle, -1>},
    {playing, "K", "Pause", move_playhead<&Transport::pause>},
    {playing, "L", "Play forward; again for faster", move_playhead<&Transport::shuttle, 1>},
    {playing, "Enter", "Go on from a wait or a line", go_on},
    {playing, "Down", "Next option (Up: previous)", [](Workspace& w) { move_highlight(w, 1); }},
    {playing, "Up", "", [](Workspace& w) { move_highlight(w, -1); }},
    {playing, "1 to 9", "Choose that option", nullptr},
    {playing, "Left", "Back a frame (Shift: ten)", move_playhead<&Transport::step_frames, -1>},
    {playing, "Right", "On a frame (Shift: ten)", move_playhead<&Transport::step_frames, 1>},
    {playing, "Shift+Left", "", move_playhead<&Transport::step_frames, -10>},
    {playing, "Shift+Right", "", move_playhead<&Transport::step_frames, 10>},
    {playing, "Ctrl+Left", "To the edge before", move_playhead<&Transport::jump_to_edge, -1>},
    {playing, "Ctrl+Right", "To the next edge", move_playhead<&Transport::jump_to_edge, 1>},
    {playing, "Home", "To the start", jump_to_end<false>},
    {playing, "End", "To the end", jump_to_end<true>},
    {playing, "I", "Start the loop range here", [](Workspace& w) { w.transport.set_loop_start(spot_of(w).time); },
     Menus::ruler},
    {playing, "O", "End the loop range here", [](Workspace& w) { w.transport.set_loop_end(spot_of(w).time); },
     Menus::ruler},
    {playing, "X", "Clear the loop range", [](Workspace& w) { w.transport.clear_loop_range(); }, Menus::ruler},
    {playing, "R", "Loop on or off", [](Workspace& w) { w.transport.toggle_looping(); }},
    {playing, "M", "Sound on or off", toggle<&Arrangement::sound>},

    {seeing, "A", "Fit all", fit_all, Menus::stage | Menus::lanes | Menus::ruler},
    {seeing, "+", "Zoom in", zoom_at_playhead<1>},
    {seeing, "=", "", zoom_at_playhead<1>},
    {seeing, "-", "Zoom out", zoom_at_playhead<-1>},
    {seeing, "P", "Motion path on or off", toggle<&Arrangement::motion_path>, Menus::actor},
    {seeing, "N", "Onion skins on or off", toggle<&Arrangement::onion_skins>, Menus::actor},
    {seeing, "Ctrl+K", "Find a command, actor or marker", open_palette},
    {seeing, "?", "List the keys", [](Workspace& w) { w.shows_keys = !w.shows_keys; }},

    {editing, "Tab", "Select the next clip (Shift: previous)", select_next<1>},
    {editing, "Shift+Tab", "", select_next<-1>},
    {editing, "Alt+Left", "Move the clip a frame earlier", [](Workspace& w) { nudge_selection(w, -1); }},
    {editing, "Alt+Right", "Move the clip a frame later", [](Workspace& w) { nudge_selection(w, 1); }},
    {editing, "Ctrl+D", "Duplicate the clip", duplicate_selection, Menus::clip, selects_a_clip},
    {editing, "Delete", "Delete the clip", delete_selection, Menus::clip, selects_a_clip},
    {editing, "Backspace", "", delete_selection, Menus::none, selects_a_clip},
    {editing, "Escape", "Cancel a drag, or deselect", [](Workspace& w) { w.select({}); }},
    {editing, "Ctrl+Z", "Undo", undo},
    {editing, "Ctrl+Shift+Z", "Redo", redo},
    {editing, "Ctrl+Y", "", redo},
    {editing, "Ctrl+S", "Save", [](Workspace& w) { save_file(w); }},
    {editing, "Ctrl+Shift+S", "Save as…", save_file_as},
    {editing, "Ctrl+Q", "Close the window", close_window},

    {mouse, "Right-click", "Open a menu", nullptr},
    {mouse, "Wheel", "Zoom at the pointer", nullptr},
    {mouse, "Shift+Wheel", "Pan in time", nullptr},
    {mouse, "Ctrl+Wheel", "Scroll the lanes", nullptr},
    {mouse, "Middle drag", "Pan the lanes or the stage", nullptr},
    {mouse, "Alt+Drag", "Drag without snapping", nullptr},
    {mouse, "Double-click", "Add a clip to a lane, or a key to a clip", nullptr},
});

/// The first command with that chord that applies, or else the first with it.
const Command* command_with(const Workspace& work, std::string_view chord) {
  const Command* first = nullptr;
  for (const Command& command : commands()) {
    if (command.chord != chord || chord.empty() || command.run == nullptr) continue;
    if (command.applies_to(work)) return &command;
    if (first == nullptr) first = &command;
  }
  return first;
}

/// What the commands with that chord do, as in `rename the actor or rename the track`.
std::string uses_of(std::string_view chord) {
  std::vector<std::string> uses;
  for (const Command& command : commands()) {
    if (command.chord != chord || command.does.empty()) continue;
    std::string& use = uses.emplace_back(command.label().substr(0, command.label().find("…")));
    use.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(use.front())));
  }
  std::string text;
  for (const std::string& use : uses) {
    if (!text.empty()) text += &use == &uses.back() ? " or " : ", ";
    text += use;
  }
  return text;
}

}  // namespace

std::span<const Command> commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> joined;
    const auto add = [&joined](std::span<const Command> table) {
      joined.insert(joined.end(), table.begin(), table.end());
    };
    add(command_table);
    add(clip_commands());
    add(actor_commands());
    add(posing_commands());
    add(track_commands());
    add(marker_commands());
    add(variable_commands());
    add(place_commands());
    add(screenplay_commands());
    return joined;
  }();
  return all;
}

void run_command(Workspace& work, std::string_view chord) {
  const Command* command = command_with(work, chord);
  if (command == nullptr) return;
  if (command->applies_to(work)) {
    command->run(work);
  } else {
    const std::string uses = uses_of(chord);
    work.tell(std::string(chord) + " has nothing to act on." +
              (uses.empty() ? "" : " With the right thing selected, it will " + uses + '.'));
  }
}

Spot spot_of(const Workspace& work) {
  if (work.menu_spot) return *work.menu_spot;
  const std::vector<Outline::Marker>& markers = work.outline().markers;
  const auto marker = std::ranges::find(markers, work.transport.time(), &Outline::Marker::time);
  return {.time = work.transport.time(), .marker = marker != markers.end() ? marker->name : ""};
}

bool selects_a_clip(const Workspace& work) { return work.selection.clip().has_value(); }

bool selects_only_an_actor(const Workspace& work) { return work.selection.actor() && !work.selection.track(); }

ButtonSpec button_for(Workspace& work, std::string_view chord, bool on, bool enabled) {
  const std::string key(chord);
  return {"button " + key, std::string(command_with(work, chord)->label()) + "  ·  " + key,
          [&work, key] { run_command(work, key); }, on, enabled};
}

}  // namespace cueline::window
