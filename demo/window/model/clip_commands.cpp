#include "window/model/clip_commands.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <vector>

#include "edit/cutscene/clipboard.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/copied_steps.hpp"
#include "edit/cutscene/repetition.hpp"
#include "edit/cutscene/shifts.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/split.hpp"
#include "edit/cutscene/step_edits.hpp"
#include "edit/refusal.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/model/lane_modes.hpp"
#include "window/model/making.hpp"
#include "window/model/screenplay.hpp"

namespace cueline::window {
namespace {

/// The outermost file's clips in the lanes that pass the filter.
std::vector<ClipRef> listed_clips(const Workspace& work) {
  const TrackIndex& index = work.preview->index();
  std::vector<ClipRef> clips;
  for (const TrackIndex::Group& group : index.groups) {
    for (const std::size_t lane : group.tracks) {
      if (group.nested || !work.lanes.passes_filter(index, lane)) continue;
      for (const ClipRow& row : index.tracks[lane].rows) {
        for (const ClipSpan& span : row) clips.push_back(span.place);
      }
    }
  }
  return clips;
}

void select_all_clips(Workspace& work) { work.select(Selection::of_clips(*work.preview, listed_clips(work))); }

std::optional<std::string> text_of_selection(Workspace& work) {
  try {
    return edit::copied_text(work.editor->scene(), work.selection.clips());
  } catch (const edit::Refusal& refusal) {
    work.report(refusal.reasons());
    return std::nullopt;
  }
}

template <bool Cuts>
void copy_selection(Workspace& work) {
  const std::optional<std::string> text = text_of_selection(work);
  if (!text) return;
  work.host.copy(*text);
  work.tell("Copied " + count_text(work.selection.clips().size(), "clip") + " as YAML.");
  if (Cuts) delete_selected_clips(work);
}

void paste_text(Workspace& work, const std::string& text, const edit::PastePlace& place) {
  const auto added = std::make_shared<std::vector<ClipRef>>();
  const auto paste = [text, place, added](const edit::Cutscene& scene) {
    edit::CutscenePtr pasted = edit::with_pasted(scene, text, place);
    *added = edit::pasted_clips(scene, *pasted, place);
    return pasted;
  };
  std::optional<std::string> sharing;
  if (place.step) sharing = edit::sharing_of_steps(work.editor->scene(), *place.step);
  make_edit(work, sharing, paste, [&work, added] { work.select(Selection::of_clips(*work.preview, *added)); });
}

void paste_clipboard(Workspace& work) {
  edit::PastePlace place{spot_of(work).time, work.selection.track()};
  if (work.selection.clips().size() > 1) {
    place.step = edit::CopiedSteps(work.editor->scene(), work.selection.clips()).place_after();
  } else if (selected_step(work)) {
    place.step = place_for_new_step(work);
  }
  paste_text(work, work.host.paste(), place);
}

/// The selected clips that are playing at a time.
std::vector<ClipRef> selected_across(const Workspace& work, Time time) {
  std::vector<ClipRef> clips;
  for (const ClipRef place : work.selection.clips()) {
    const Outline::Clip& clip = work.clip_at(place);
    if (!clip.left_out && clip.start < time && time < clip.end) clips.push_back(place);
  }
  return clips;
}

void split_selection(Workspace& work) {
  const Time time = edit::tidy_time(work.transport.time(), work.preview->rate());
  const std::vector<ClipRef> clips = selected_across(work, time);
  if (clips.empty()) {
    work.tell("Put the playhead inside a selected clip to split it there.");
    return;
  }
  make_edit(work, sharing_of_clips(work, clips), [clips, time](const edit::Cutscene& scene) {
    edit::CutscenePtr split = scene.shared_from_this();
    // From the last, so that the others keep their places.
    const std::vector<ClipRef> distinct = edit::distinct_clips(scene, clips);
    for (std::size_t i = distinct.size(); i-- > 0;) split = edit::with_clip_split(*split, distinct[i], time);
    return split;
  });
}

template <bool Removes>
void ask_for_time(Workspace& work) {
  const FrameRate rate = work.preview->rate();
  const Time at = edit::tidy_time(spot_of(work).time, rate);
  const std::vector<Time>& edges = work.preview->index().edges;
  const auto next = std::ranges::upper_bound(edges, at);
  const Time offered = Removes && next != edges.end() ? *next - at : Time(std::chrono::seconds(1));
  const auto change = [at, rate](const edit::Cutscene& scene, const std::string& typed) {
    const Time amount = edit::or_refuse(parse_time(typed, rate));
    if (amount <= Time{}) throw edit::Refusal("type a time above 0");
    return edit::with_time_inserted(scene, at, Removes ? -amount : amount);
  };
  ask_and_make(work, std::string("Time to ") + (Removes ? "remove from " : "insert at ") + seconds_text(at),
               edit::spell_time(offered, {}, rate), change);
}

constexpr auto clip_table = std::to_array<Command>({
    {"Editing", "Ctrl+A", "Select all clips", select_all_clips, Menus::lanes},
    {"Editing", "Ctrl+X", "Cut", copy_selection<true>, Menus::clip, selects_a_clip},
    {"Editing", "Ctrl+C", "Copy (as YAML)", copy_selection<false>, Menus::clip, selects_a_clip},
    {"Editing", "Ctrl+V", "Paste", paste_clipboard, Menus::lanes | Menus::clip},
    {"Editing", "S", "Split at the playhead", split_selection, Menus::clip, selects_a_clip},
    {"Editing", "", "Insert time…", ask_for_time<false>, Menus::ruler},
    {"Editing", "", "Remove time…", ask_for_time<true>, Menus::ruler},
    {"Seeing", "Ctrl+F", "Filter the lanes", begin_lane_filter},
    {"Seeing", "G", "Large graph on or off", toggle_large_graph, Menus::clip},
    {"Mouse", "Shift+Click", "Select more clips", nullptr},
    {"Mouse", "Drag", "Select the clips in a box", nullptr},
});

}  // namespace

std::span<const Command> clip_commands() { return clip_table; }

void repeat_selected_clips(Workspace& work) {
  try {
    const edit::Repetition copy = edit::repetition_of(work.editor->scene(), work.selection.clips());
    paste_text(work, copy.text, copy.place);
  } catch (const edit::Refusal& refusal) {
    work.report(refusal.reasons());
  }
}

}  // namespace cueline::window
