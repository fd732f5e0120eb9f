#include <cmath>

#include "window/model/dropping.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/model/lane_modes.hpp"
#include "window/model/menus.hpp"
#include "window/panels/large_graph.hpp"
#include "window/panels/panels.hpp"
#include "window/panels/timeline_parts.hpp"
#include "window/ui/widgets.hpp"

namespace cueline::window {
namespace {

constexpr float pan_per_notch = 60;
constexpr double zoom_per_notch = 1.25;

void make_navigable(Region& region, Workspace& work) {
  region.pan = [&work](ScreenPoint step) {
    work.view.pan(step.x);
    work.lanes.scroll -= step.y;
  };
  region.wheel = [&work](const Wheel& wheel) {
    work.view.pan(-wheel.turn.x * pan_per_notch);
    if (wheel.held.shift) {
      work.view.pan(wheel.turn.y * pan_per_notch);
    } else if (wheel.held.ctrl || wheel.at.x < work.view.area().x) {
      work.lanes.scroll -= wheel.turn.y * pan_per_notch;
    } else {
      work.view.zoom(wheel.at.x, std::pow(zoom_per_notch, wheel.turn.y), work.preview->length());
    }
  };
}

std::function<void(const std::string&, ScreenPoint)> timeline_drop(Workspace& work, const Action& select) {
  return [&work, select](const std::string& file, ScreenPoint at) {
    select();
    drop_file(work, file, spot_on_timeline(work, {at}));
  };
}

Rect place_of(const Lane& lane, const Workspace& work, Rect column) {
  return {column.x, column.y + lane.top - work.lanes.scroll, column.w, lane.height};
}

void draw_lane_ground(Screen& screen, Workspace& work, const Lane& lane, Rect area) {
  if (!lane.track) {
    const TrackIndex::Group& group = work.preview->index().groups[lane.group];
    screen.fill(area, theme::panel);
    if (!work.lanes.is_folded(group) || group.start > group.end) return;
    const float left = work.view.x_of(group.start);
    screen.fill({left, area.center().y - 3, std::max(6.0F, work.view.x_of(group.end) - left), 6}, theme::border, 3);
    return;
  }
  if (lane.track == work.selected_lane()) screen.fill(area, theme::accent.faded(0.06F));
  screen.fill({area.x, area.bottom() - 1, area.w, 1}, theme::panel);
  Region& region = screen.region("lane " + std::to_string(*lane.track), area);
  region.drag = rubber_band_drag(work);
  region.click = [&work, track = *lane.track] { work.select(Selection::of_track(*work.preview, track)); };
  region.menu = timeline_menu(work, Menus::lanes, region.click);
  region.drop = timeline_drop(work, region.click);
  region.double_click = [&work, track = *lane.track](const Pointer& pointer) { add_clip(work, track, pointer); };
}

void draw_lanes(Screen& screen, Workspace& work, Rect area) {
  const Canvas::Confined confined(screen, area);
  const std::span<const Lane> lanes = work.lanes.in_view(area.h);
  Region& ground = screen.region("lanes", area);
  ground.drag = rubber_band_drag(work);
  ground.click = [&work] { work.select({}); };
  screen.fill(area, theme::well);
  for (const Lane& lane : lanes) draw_lane_ground(screen, work, lane, place_of(lane, work, area));
  for (const TimeView::Tick& tick : work.view.ticks(work.preview->rate())) {
    if (!tick.label.empty()) screen.fill({tick.x, area.y, 1, area.h}, theme::white.faded(0.035F));
  }
  for (const Lane& lane : lanes) {
    if (!lane.track) continue;
    Rect rows = place_of(lane, work, area);
    for (const ClipRow& row : work.preview->index().tracks[*lane.track].rows) {
      const Rect strip = rows.cut_top(clip_row_height);
      if (!strip.within(area).empty()) draw_clip_row(screen, work, *lane.track, row, strip);
    }
  }
  if (lanes.empty() && !work.lanes.filter().empty())
    screen.text(area, "No lane has that in its name or its clips.", theme::faint, Font::body, Align::center);
  if (work.rubber_band) {
    screen.fill(*work.rubber_band, theme::accent.faded(0.12F));
    screen.outline(*work.rubber_band, theme::accent.faded(0.8F));
  }
}

void draw_headers(Screen& screen, Workspace& work, Rect area) {
  screen.fill(area, theme::panel);
  Rect corner = area.cut_top(scale_height + cue_strip_height);
  screen.fill(corner.cut_bottom(1), theme::backdrop);
  const Rect above = corner.inset(theme::gap, 6).cut_top(24);
  corner = corner.cut_bottom(theme::control_height).inset(theme::gap, 3);
  if (work.arrangement.large_graph) {
    icon_button(screen, corner.cut_right(22), Icon::close,
                {"close graph", "Back to the lanes  ·  G", [&work] { toggle_large_graph(work); }});
    screen.text(corner.inset(4, 0), "GRAPH", theme::faint, Font::strong);
    draw_large_graph_legend(screen, work, area);
    return;
  }
  draw_lane_filter(screen, work, above);
  for (const bool fold : {false, true}) {
    const auto fold_all = [&work, fold] {
      work.lanes.set_folded(work.preview->index(), work.preview->index().groups, fold);
    };
    icon_button(screen, corner.cut_right(22), fold ? Icon::folded : Icon::unfolded,
                {fold ? "fold all" : "unfold all", fold ? "Fold all groups" : "Unfold all groups", fold_all});
  }
  screen.text(corner.inset(4, 0), "TRACKS", theme::faint, Font::strong);
  const Canvas::Confined confined(screen, area);
  for (const Lane& lane : work.lanes.in_view(area.h)) draw_lane_header(screen, work, lane, place_of(lane, work, area));
}

/// Darkens what lies outside the timeline, and outside the loop range.
void draw_shades(Canvas& canvas, const Workspace& work, Rect area) {
  const auto shade_outside = [&](Time from, Time to, float depth) {
    const float right = work.view.x_of(to);
    canvas.fill({area.x, area.y, work.view.x_of(from) - area.x, area.h}, theme::backdrop.faded(depth));
    canvas.fill({right, area.y, area.right() - right, area.h}, theme::backdrop.faded(depth));
  };
  shade_outside({}, work.preview->player().timeline().duration(), 0.55F);
  if (work.transport.is_looping() && work.transport.has_loop_range()) {
    shade_outside(work.transport.loop_start(), work.transport.loop_end(), 0.45F);
  }
}

void draw_playhead(Canvas& canvas, const Workspace& work, Rect area) {
  if (work.snap_line) canvas.fill({work.view.x_of(*work.snap_line), area.y, 1, area.h}, theme::warning);
  const float x = std::round(work.view.x_of(work.transport.time()));
  if (x < area.x || x > area.right()) return;
  canvas.fill({x - 1, area.y + 4, 2, area.h}, theme::accent);
  const std::string text = fixed_text(to_seconds(work.transport.time()), 2);
  const float width = canvas.width_of(text, Font::small);
  const Rect head = Rect::around({x, area.y + 11}, std::ceil(width / 2) * 2 + 8, 16).kept_in(area);
  canvas.fill(head, theme::accent, theme::radius);
  canvas.polygon({{x - 5, head.bottom() - 1}, {x + 5, head.bottom() - 1}, {x, head.bottom() + 5}}, theme::accent);
  canvas.text(head, text, theme::backdrop, Font::small, Align::center);
}

void draw_timeline_scrollbars(Screen& screen, Workspace& work, Rect area) {
  if (!work.arrangement.large_graph)
    vertical_scrollbar(screen, "lanes scrollbar", area, work.lanes.height() + theme::padding, work.lanes.scroll);
  const double first = std::max(0.0, to_seconds(work.view.first()));
  const double last = to_seconds(work.view.last());
  area.cut_right(10);
  scrollbar(screen, "time scrollbar", area.cut_bottom(10),
            {first, last - first, std::max(last, to_seconds(work.preview->length()))},
            [&work](double offset) { work.view.scroll_to(offset > 0 ? offset : -1e9); });
}

}  // namespace

void draw_timeline(Screen& screen, Workspace& work, Rect area) {
  Region& whole = screen.region("timeline", area);
  make_navigable(whole, work);
  whole.menu = timeline_menu(work, Menus::lanes, [&work] { work.select({}); });
  whole.drop = timeline_drop(work, [&work] { work.select({}); });
  float& header_width = work.arrangement.header_width;
  const Rect headers = area.cut_left(limited(header_width, 120.0F, area.w / 2));
  const Rect divider = area.cut_left(1);
  Rect lanes = area;
  const Rect ruler = lanes.cut_top(scale_height + cue_strip_height);
  work.view.place(lanes);
  work.lanes.scroll = std::round(limited(work.lanes.scroll, 0.0F, work.lanes.height() + theme::padding - lanes.h));

  draw_headers(screen, work, headers);
  {
    const Canvas::Confined confined(screen, area);
    (work.arrangement.large_graph ? draw_large_graph : draw_lanes)(screen, work, lanes);
    draw_shades(screen, work, lanes);
    draw_ruler(screen, work, ruler);
    draw_playhead(screen, work, area);
    draw_timeline_scrollbars(screen, work, lanes);
  }
  splitter(screen, "headers splitter", divider, [&header_width](ScreenPoint at) { header_width = std::round(at.x); });
}

}  // namespace cueline::window
