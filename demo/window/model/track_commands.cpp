#include "window/model/track_commands.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/tracks.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/model/making.hpp"

namespace cueline::window {
namespace {

using edit::Cutscene;

bool is_sound_file(const std::string& path) {
  constexpr std::array<std::string_view, 15> endings{".wav", ".ogg", ".oga", ".opus", ".mp3", ".flac", ".aif", ".aiff",
                                                     ".voc", ".mod", ".xm",  ".s3m",  ".it",  ".mid",  ".midi"};
  return std::ranges::count(endings, file_ending(path)) > 0;
}

void show_last_clip_of(Workspace& work, std::optional<std::size_t> track) {
  if (!track) return;
  work.select(Selection::of_clip(*work.preview, {*track, work.outline().tracks[*track].clips.size() - 1}));
  work.lanes.reveal(work.preview->index(), *track, work.view.area().h);
}

void show_new_track(Workspace& work) { show_last_clip_of(work, edit::last_track(work.editor->scene())); }

Offer track_offer(Workspace& work, const edit::NewTrack& track, Time start) {
  const bool is_parameter = !track.parameter.empty();
  return {is_parameter ? track.parameter : track.kind, is_parameter ? "parameter" : "", [&work, track, start] {
            make_edit(
                work, {}, [track, start](const Cutscene& scene) { return edit::with_new_track(scene, track, start); },
                [&work] { show_new_track(work); });
          }};
}

std::vector<Offer> tracks_for_actor(Workspace& work, std::size_t actor, Time start) {
  const std::string name = work.outline().actors[actor].name;
  std::vector<Offer> offers;
  for (const char* kind : {"position", "rotation", "scale", "opacity", "color", "active", "text", "orientation"})
    offers.push_back(track_offer(work, {kind, name}, start));
  const auto animate = [name, start](const Cutscene& scene, const std::string& typed) {
    const FrameRate rate = scene.timeline().frame_rate();
    const Node time = Node::unquoted(edit::spell_time(edit::tidy_time(start, rate), {}, rate));
    return edit::with_track_of(scene, {"animation", name}, Node::Map{{"start", time}, {"set", edit::name_node(typed)}});
  };
  offers.push_back({"animation…", "", [&work, animate] {
                      ask_and_make(work, "Name of the animation to play", "", animate,
                                   [&work](const std::string&) { show_new_track(work); });
                    }});
  for (const Outline::Property& property : work.outline().properties) {
    if (property.path.starts_with(name + ".parameters."))
      offers.push_back(track_offer(work, {"parameter", name, property_name(property.path)}, start));
  }
  for (const char* kind : {"dialogue", "signal"}) offers.push_back(track_offer(work, {kind, name}, start));
  return offers;
}

Offer file_track_offer(Workspace& work, const std::string& kind, const std::string& what, Time start) {
  const auto add = [kind, start](const Cutscene& scene, const std::string& typed) {
    return edit::with_file_clip(scene, kind, edit::path_beside(scene.path(), typed), start, std::nullopt);
  };
  return {kind + "…", "", [&work, what, add] {
            ask_and_make(work, "Path of the " + what + ", from this cutscene’s folder", "", add,
                         [&work](const std::string&) { show_new_track(work); });
          }};
}

void add_track(Workspace& work) {
  const Time start = spot_of(work).time;
  const auto choose_kind = [&work, start, spot = work.menu_spot](std::size_t actor) {
    const std::optional<Spot> outer = std::exchange(work.menu_spot, spot);
    choose_among(work, "Which track for " + work.outline().actors[actor].name + "?",
                 tracks_for_actor(work, actor, start));
    work.menu_spot = outer;
  };
  if (selects_only_an_actor(work)) {
    choose_kind(*work.selection.actor());
    return;
  }
  std::vector<Offer> offers;
  for (std::size_t actor = 0; actor < work.outline().actors.size(); ++actor) {
    const std::string& name = work.outline().actors[actor].name;
    if (name.find('/') == std::string::npos)
      offers.push_back({name + "…", "actor", [choose_kind, actor] { choose_kind(actor); }});
  }
  offers.push_back(file_track_offer(work, "audio", "sound", start));
  offers.back().starts_group = offers.size() > 1;
  for (const char* kind : {"signal", "dialogue"}) offers.push_back(track_offer(work, {kind}, start));
  offers.push_back(file_track_offer(work, "timeline", "cutscene to play", start));
  choose_among(work, "A track for which actor, or of which kind?", std::move(offers));
}

bool selects_only_a_track(const Workspace& work) {
  return work.selection.track() && !work.selection.clip() &&
         !work.outline().tracks[*work.selection.track()].in_sequence;
}

void show_track_written_at(Workspace& work, const std::string& file, std::size_t index) {
  if (const std::optional<std::size_t> track = edit::track_written_at(work.outline(), file, index))
    work.select(Selection::of_track(*work.preview, *track));
}

void rename_track(Workspace& work) {
  const std::size_t track = *work.selection.track();
  const Outline::Track& listed = work.outline().tracks[track];
  warn_then(work, work.editor->sharing(edit::TrackRef{track}, std::array<std::string_view, 1>{"name"}),
            [&work, track, name = listed.name] {
              ask_and_make(
                  work, "Name of the track", name,
                  [track](const Cutscene& scene, const std::string& typed) {
                    return edit::with_track_renamed(scene, track, typed);
                  },
                  [&work, track](const std::string&) { work.select(Selection::of_track(*work.preview, track)); });
            });
}

/// What to say before a track is moved or deleted, which changes the list that it is in.
std::optional<std::string> warning_for_track(const Workspace& work, std::size_t track) {
  return work.editor->sharing(edit::TrackRef{track}, std::array<std::string_view, 2>{"name", "mute"});
}

void delete_track(Workspace& work) {
  const std::size_t track = *work.selection.track();
  make_deletion(
      work, warning_for_track(work, track),
      [track](const Cutscene& scene) { return edit::without_track(scene, track); }, [&work] { work.select({}); });
}

/// The tracks of the same file in a track's group, itself too, from the top down.
std::vector<std::size_t> tracks_beside(const Workspace& work, std::size_t track) {
  const std::vector<Outline::Track>& all = work.outline().tracks;
  for (const TrackIndex::Group& group : work.preview->index().groups) {
    if (std::ranges::count(group.tracks, track) == 0) continue;
    std::vector<std::size_t> beside = group.tracks;
    std::erase_if(beside, [&](std::size_t other) {
      return all[other].in_sequence || all[other].file != all[track].file ||
             (other != track && all[other].index == all[track].index);
    });
    return beside;
  }
  return {};
}

std::optional<std::size_t> neighbour_of_selected(const Workspace& work, int direction) {
  if (!selects_only_a_track(work)) return std::nullopt;
  const std::vector<std::size_t> beside = tracks_beside(work, *work.selection.track());
  const std::ptrdiff_t place = std::ranges::find(beside, *work.selection.track()) - beside.begin() + direction;
  return place >= 0 && place < std::ssize(beside) ? std::optional(beside[static_cast<std::size_t>(place)])
                                                  : std::nullopt;
}

template <int Direction>
bool can_move_track(const Workspace& work) {
  return neighbour_of_selected(work, Direction).has_value();
}

template <int Direction>
void move_track(Workspace& work) {
  const std::size_t track = *work.selection.track();
  const std::size_t other = *neighbour_of_selected(work, Direction);
  const Outline::Track& goal = work.outline().tracks[other];
  make_edit(
      work, warning_for_track(work, track),
      [=](const Cutscene& scene) { return edit::with_track_moved(scene, track, other); },
      [&work, file = goal.file, index = goal.index] { show_track_written_at(work, file, index); });
}

constexpr auto track_table = std::to_array<Command>({
    {"Tracks", "", "Add a track…", add_track, Menus::actor | Menus::lanes},
    {"Tracks", "F2", "Rename the track…", rename_track, Menus::lanes, selects_only_a_track},
    {"Tracks", "Alt+Up", "Move the track up", move_track<-1>, Menus::lanes, can_move_track<-1>},
    {"Tracks", "Alt+Down", "Move the track down", move_track<1>, Menus::lanes, can_move_track<1>},
    {"Tracks", "Delete", "Delete the track", delete_track, Menus::lanes, selects_only_a_track},
});

}  // namespace

std::span<const Command> track_commands() { return track_table; }

bool add_sound_clip(Workspace& work, const std::string& file, Time start) {
  if (!is_sound_file(file)) return false;
  const std::optional<std::size_t> track = work.selection.track();
  const std::size_t tracks = work.outline().tracks.size();
  make_edit(
      work, {}, [=](const Cutscene& scene) { return edit::with_file_clip(scene, "audio", file, start, track); },
      [&work, track, tracks] {
        work.outline().tracks.size() > tracks ? show_new_track(work) : show_last_clip_of(work, track);
      });
  return true;
}

Drag drag_track(Workspace& work, std::size_t track) {
  struct Place {
    std::size_t track, index;
    float middle;  ///< Of its lane, in the window.
  };
  const std::vector<std::size_t> beside = tracks_beside(work, track);
  std::vector<Place> places;
  for (const Lane& lane : work.lanes.in_view(work.view.area().h)) {
    if (!lane.track || std::ranges::count(beside, *lane.track) == 0) continue;
    places.push_back({*lane.track, work.outline().tracks[*lane.track].index,
                      work.view.area().y + lane.top + lane.height / 2 - work.lanes.scroll});
  }
  if (work.outline().tracks[track].in_sequence || places.empty()) return {};
  return drag_edit(work, warning_for_track(work, track),
                   [&work, track, places, file = work.outline().tracks[track].file](const Pointer& to) {
                     const Place goal = std::ranges::min(
                         places, {}, [&](const Place& place) { return std::abs(place.middle - to.at.y); });
                     return make_now(
                         work, [&](const Cutscene& scene) { return edit::with_track_moved(scene, track, goal.track); },
                         [&] { show_track_written_at(work, file, goal.index); });
                   });
}

}  // namespace cueline::window
