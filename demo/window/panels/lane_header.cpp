#include <algorithm>

#include "window/model/format.hpp"
#include "window/model/menus.hpp"
#include "window/model/track_commands.hpp"
#include "window/panels/timeline_parts.hpp"
#include "window/ui/widgets.hpp"

namespace cueline::window {
namespace {

struct Switch {
  std::string_view word;
  std::string_view letter;
  std::string_view tip;
  std::set<std::string> Overrides::* keys;
  Rgba color;
};

constexpr Switch solo_switch{"solo", "S", "Solo: play only this", &Overrides::soloed, theme::warning};
constexpr Switch mute_switch{"mute", "M", "Mute: play without this", &Overrides::muted, theme::error};

/// Mute and solo for some tracks, at the right of `row`.
void draw_switches(Screen& screen, Workspace& work, const std::string& owner, std::span<const std::size_t> tracks,
                   Rect& row, bool always) {
  for (const Switch* kind : {&solo_switch, &mute_switch}) {
    const auto key_of = [&work](std::size_t track) { return work.preview->index().tracks[track].key; };
    std::set<std::string>& keys = work.overrides.*kind->keys;
    const bool on =
        !keys.empty() && std::ranges::all_of(tracks, [&](std::size_t t) { return keys.contains(key_of(t)); });
    const auto flip = [&work, &keys, key_of, on, chosen = std::vector(tracks.begin(), tracks.end())] {
      for (const std::size_t track : chosen) on ? void(keys.erase(key_of(track))) : void(keys.insert(key_of(track)));
      work.refresh();
    };
    const Rect rect = Rect::around(row.cut_right(20).center(), 18, 16);
    const bool hot = clickable(screen, rect, {std::string(kind->word) + " " + owner, std::string(kind->tip), flip});
    if (on || hot) screen.fill(rect, on ? kind->color : theme::border, 3);
    const Rgba letter = on ? theme::backdrop : hot ? theme::text : theme::faint.faded(0.8F);
    if (on || always) screen.text(rect, kind->letter, letter, Font::small, Align::center);
  }
}

bool pointer_is_in(const Screen& screen, Rect area) {
  return !screen.hot().empty() && screen.pointer() && area.within(screen.scissor()).contains(*screen.pointer());
}

void draw_heading(Screen& screen, Workspace& work, std::size_t place, Rect area) {
  const TrackIndex::Group& group = work.preview->index().groups[place];
  const bool folded = work.lanes.is_folded(group);
  const auto fold = [&work, place, folded] {
    const TrackIndex& index = work.preview->index();
    work.lanes.set_folded(index, {&index.groups[place], 1}, !folded);
  };
  const bool hovered = pointer_is_in(screen, area);
  screen.fill(area, hovered ? theme::hover : theme::raised);
  Region& region = screen.region("group " + group.name, area);
  region.click = fold;
  if (group.actor) {
    region.click = [&work, actor = *group.actor] { work.select(Selection::of_actor(*work.preview, actor)); };
    region.double_click = [fold](const Pointer&) { fold(); };
    region.menu = timeline_menu(work, Menus::actor, region.click);
  }
  area.cut_right(6);
  draw_switches(screen, work, "group " + group.name, group.tracks, area, hovered);
  const Rect arrow = area.cut_left(26);
  const bool hot = clickable(screen, arrow, {"fold " + group.name, folded ? "Unfold" : "Fold", fold});
  draw_icon(screen, folded ? Icon::folded : Icon::unfolded, arrow.center() + ScreenPoint{2, 0},
            hot ? theme::text : theme::dim);
  const bool selected = group.actor && group.actor == work.selection.actor();
  area.cut_left(screen.text(area, group.name, selected ? theme::accent : theme::text, Font::strong) + theme::gap);
  if (folded) screen.text(area, std::to_string(group.tracks.size()), theme::faint, Font::small);
}

void draw_track_header(Screen& screen, Workspace& work, std::size_t place, Rect area) {
  const Outline::Track& track = work.outline().tracks[place];
  const std::string& title = work.preview->index().tracks[place].title;
  const bool selected = work.selected_lane() == place;
  const bool silent = work.preview->is_silent(place);
  if (selected || pointer_is_in(screen, area)) {
    screen.fill(area, selected ? theme::accent.faded(0.13F) : theme::white.faded(0.03F));
  }
  screen.fill({area.x, area.bottom() - 1, area.w, 1}, theme::well);
  Region& region = screen.region("track " + std::to_string(place), area);
  region.tip = title + "\n" + track.kind + (track.in_sequence ? " steps  ·  " : " track  ·  ") +
               place_text(track.file, track.line);
  region.click = [&work, place] { work.select(Selection::of_track(*work.preview, place)); };
  region.menu = timeline_menu(work, Menus::lanes, region.click);
  region.drag = [&work, place](const Pointer&) { return drag_track(work, place); };

  Rect row = area.cut_top(clip_row_height);
  row.cut_right(6);
  if (track.muted) {
    screen.text(row.cut_right(40), "muted", theme::faint, Font::small, Align::center);
  } else {
    draw_switches(screen, work, std::to_string(place), {&place, 1}, row, true);
  }
  const Rect chip = Rect::around(row.cut_left(26).center() + ScreenPoint{2, 0}, 4, 14);
  screen.fill(chip, silent ? theme::border : theme::color_of_kind(track.kind), 2);
  screen.text(row, title, silent ? theme::faint : selected ? theme::text : theme::dim.toward(theme::text, 0.4F));
}

}  // namespace

void draw_lane_header(Screen& screen, Workspace& work, const Lane& lane, Rect area) {
  if (lane.track) {
    draw_track_header(screen, work, *lane.track, area);
  } else {
    draw_heading(screen, work, lane.group, area);
  }
}

}  // namespace cueline::window
