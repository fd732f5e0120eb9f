#include <algorithm>
#include <cmath>

#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/model/menus.hpp"
#include "window/model/snapping.hpp"
#include "window/panels/pickers.hpp"
#include "window/panels/timeline_parts.hpp"
#include "window/ui/widgets.hpp"

namespace cueline::window {
namespace {

/// Markers or cues that are closer than this are drawn as one.
constexpr float cue_spacing = 4;

Time scrubbed_time(const Workspace& work, const Pointer& pointer) {
  const Time time = std::max(Time{}, work.view.time_at(pointer.at.x));
  return pointer.held.alt ? time
                          : Snapper(work.preview->index().edges, work.view, work.preview->rate()).for_playhead(time);
}

void scrub_to(Workspace& work, const Pointer& pointer) {
  work.transport.pause();
  work.transport.seek(scrubbed_time(work, pointer));
}

/// Calls `draw` with each item in view, from a list in order of time, leaving out those that another would hide.
template <class Item, class Draw>
void for_each_in_view(const std::vector<Item>& items, const TimeView& view, const Draw& draw) {
  auto item = std::ranges::lower_bound(items, view.first(), {}, &Item::time);
  if (item != items.begin()) --item;
  while (item != items.end() && item->time <= view.last()) {
    draw(*item);
    const Time hidden_until = item->time + view.duration_of(cue_spacing);
    item = std::ranges::upper_bound(item + 1, items.end(), hidden_until, {}, &Item::time);
  }
}

template <class Item>
float x_of_next(const std::vector<Item>& items, const TimeView& view, Time after) {
  const auto next = std::ranges::upper_bound(items, after + view.duration_of(cue_spacing), {}, &Item::time);
  return view.x_of(next != items.end() ? next->time : forever);
}

void draw_scale(Canvas& canvas, const Workspace& work, Rect area) {
  constexpr float tag_reach = 18;  // To each side of the playhead; a label that is half hidden would mislead.
  const float playhead = work.view.x_of(work.transport.time());
  for (const TimeView::Tick& tick : work.view.ticks(work.preview->rate())) {
    const float height = tick.label.empty() ? 4 : 16;
    canvas.fill({tick.x, area.bottom() - height, 1, height}, theme::border);
    const float left = tick.x + 5;
    const float right = left + canvas.width_of(tick.label, Font::small);
    const bool is_whole = left >= canvas.scissor().x && right <= canvas.scissor().right();
    if (is_whole && (playhead + tag_reach < left || playhead - tag_reach > right))
      canvas.text({left, area.y + 4, 80, 14}, tick.label, theme::dim, Font::small);
  }
}

void draw_loop_range(Screen& screen, Workspace& work, Rect area) {
  if (!work.transport.has_loop_range()) return;
  const Rgba color = work.transport.is_looping() ? theme::good : theme::faint;
  const float left = work.view.x_of(work.transport.loop_start());
  const float right = work.view.x_of(work.transport.loop_end());
  screen.fill({left, area.y, right - left, area.h}, color.faded(0.14F));
  screen.fill({left, area.y, right - left, 2}, color);
  for (const bool start : {true, false}) {
    const Rect bracket{start ? left : right - 2, area.y, 2, area.h};
    screen.fill(bracket, color);
    const float x = start ? left : right;
    screen.polygon({{x, area.y}, {x + (start ? 9.0F : -9.0F), area.y}, {x, area.y + 9}}, color);
    Region& region = screen.region(start ? "loop start" : "loop end", bracket.inset(-5, 0).cut_top(9));
    region.cursor = Cursor::sideways;
    region.tip = "Drag to change the loop range  ·  X clears it";
    region.drag = [&work, start](const Pointer&) {
      return Drag{.move = [&work, start](const Pointer& to) {
        const Time time = scrubbed_time(work, to);
        start ? work.transport.set_loop_start(time) : work.transport.set_loop_end(time);
      }};
    };
  }
}

/// `taken` is how far along the strip the markers before it reach. Gives how far this one does.
float draw_marker(Screen& screen, Workspace& work, const Outline::Marker& marker, Rect strip, float taken) {
  const Outline& outline = work.outline();
  const float x = std::round(work.view.x_of(marker.time));
  const float next = x_of_next(outline.markers, work.view, marker.time);
  const std::string name = "marker " + marker.name;
  const bool hot = screen.is_hot(name);
  const Rgba color = hot ? theme::white : theme::marker;
  const float top = strip.y + 3;
  screen.fill({x, top, 1, work.view.area().bottom() - top}, color.faded(hot ? 0.7F : 0.22F));
  screen.polygon({{x, top},
                  {x + 9, top},
                  {x + 6, top + 4},
                  {x + 9, top + 8},
                  {x + 1, top + 8},
                  {x + 1, strip.bottom()},
                  {x, strip.bottom()}},
                 color);
  // A name that the end of the ruler would cut goes on the left of its flag, if there is more room.
  const float wanted = std::ceil(screen.width_of(marker.name, Font::small));
  const float room = std::min(next, strip.right()) - x - 20;
  const float room_before = x - std::max(taken, strip.x) - 13;
  const bool goes_left = next > strip.right() && room < wanted && room_before > room;
  const float width = std::min(wanted, goes_left ? room_before : room);
  const Rect label{goes_left ? x - 5 - width : x + 12, strip.y, width, strip.h};
  screen.text(label, marker.name, color, Font::small);

  const float left = std::min(x - 3, label.x);
  const float right = std::max(x + 12, label.right());
  Region& region = screen.region(name, {left, strip.y, right - left, strip.h});
  region.cursor = Cursor::sideways;
  region.tip = "Marker " + marker.name + " at " + seconds_text(marker.time) + "\n" +
               place_text(work.editor->path(), marker.line);
  region.click = [&work, time = marker.time] { work.transport.seek(time); };
  region.menu = [&work, marker](const Pointer& pointer) {
    open_context_menu(work, Menus::marker | Menus::ruler,
                      {.at = pointer.at, .time = marker.time, .marker = marker.name});
  };
  region.slide = Slide::sideways;
  region.room_on_left = [&work, time = marker.time] { return work.view.width_of(time); };
  region.drag = [&work, marker](const Pointer& from) { return drag_marker(work, marker, from); };
  return right;
}

void draw_cue(Screen& screen, Workspace& work, const Outline::Cue& cue, Rect strip) {
  const ClipRef place{cue.track, cue.clip};
  const std::string name = "cue " + std::to_string(cue.track) + " " + std::to_string(cue.clip);
  const ScreenPoint center{std::round(work.view.x_of(cue.time)), strip.center().y};
  const float glow = work.transport.glow_of(cue.track, cue.clip);
  const bool lit = screen.is_hot(name) || work.selection.is(place);
  Rgba color = (cue.waits ? theme::warning : theme::color_of_kind("signal")).toward(theme::white, lit ? 0.7F : glow);
  if (work.preview->is_silent(cue.track)) color = theme::faint;
  if (work.outline().tracks[cue.track].kind == "dialogue") {
    screen.dot(center, 2.5F, lit ? color : color.faded(0.6F));
  } else if (cue.waits) {
    screen.fill({center.x, center.y - 2, work.view.x_of(cue.time + cue.length) - center.x, 4}, color.faded(0.45F), 2);
    screen.dot(center, 7.5F, theme::panel);
    screen.dot(center, 6.5F, color);
    for (const float offset : {-3.0F, 1.0F}) screen.fill({center.x + offset, center.y - 3, 2, 6}, theme::backdrop);
  } else {
    if (glow > 0) screen.dot(center, 12 - 4 * glow, color.faded(0.45F * glow));
    screen.diamond(center, 6.5F, theme::panel);
    screen.diamond(center, 5, color);
  }
  Region& region = screen.region(name, Rect::around(center, 11, 14));
  region.cursor = Cursor::sideways;
  region.tip = (cue.waits ? "Wait " : "Signal ") + cue.name + " at " + seconds_text(cue.time);
  region.menu = clip_menu(work, place);
  make_clip_grip(region, work, place, ClipPart::body);
}

void open_options(Workspace& work, std::size_t place, Rect anchor) {
  const Outline::Choice& choice = work.outline().choices[place];
  std::vector<MenuItem> items;
  for (const Outline::Choice::Option& option : choice.options) {
    const std::size_t index = items.size();
    const std::string note = option.offered ? "" : "  (not offered)";
    items.push_back({option.name + "  ·  " + option.text + note, index == choice.taken,
                     [&work, place, index] { work.take_option(place, index); }, std::nullopt, option.offered});
  }
  open_menu(work, anchor, std::move(items));
}

/// A tag with the answer that is laid out, which opens the list of the others. One that the end of the ruler would cut
/// goes on the left of its line. `taken` and the result are as for `draw_marker`.
float draw_choice(Screen& screen, Workspace& work, const Outline::Choice& choice, Rect strip, float taken) {
  const auto place = static_cast<std::size_t>(&choice - work.outline().choices.data());
  const std::string& answer = choice.options[choice.taken].name;
  const float x = std::round(work.view.x_of(choice.time));
  const float room = x_of_next(work.outline().choices, work.view, choice.time) - x - 2;
  constexpr float least_width = 16;
  const float wanted = limited(std::ceil(screen.width_of(answer, Font::small)) + 26, least_width, room);
  const float room_after = strip.right() - x;
  const float room_before = x - std::max(taken, strip.x);
  const bool goes_left = room_after < wanted && room_before > room_after;
  const float width = limited(goes_left ? room_before : room_after, least_width, wanted);
  const Rect whole{std::min(goes_left ? x + 3 - width : x - 3, strip.right() - width), strip.y + 1, width, 16};
  const std::string tip =
      "Choice " + choice.name + " at " + seconds_text(choice.time) + "\nClick to lay out another answer.";
  const bool hot =
      clickable(screen, whole,
                {"route " + std::to_string(place), tip, [&work, place, whole] { open_options(work, place, whole); }});
  const Rgba color = theme::warning.toward(theme::white, hot ? 0.4F : 0);
  screen.fill({x, whole.y, 1, work.view.area().bottom() - whole.y}, color.faded(0.45F));
  screen.fill(whole, color, 3);
  Rect tag = whole;
  draw_icon(screen, Icon::unfolded, tag.cut_right(16).center(), theme::backdrop);
  tag.cut_left(6);
  screen.text(tag, answer, theme::backdrop, Font::small);
  return whole.right();
}

}  // namespace

std::function<Drag(const Pointer&)> scrub_drag(Workspace& work) {
  return [&work](const Pointer&) { return Drag{.move = [&work](const Pointer& to) { scrub_to(work, to); }}; };
}

void draw_ruler(Screen& screen, Workspace& work, Rect area) {
  Region& region = screen.region("ruler", area);
  region.drags_at_once = true;
  region.drag = scrub_drag(work);
  region.menu = timeline_menu(work, Menus::ruler);
  screen.fill(area, theme::panel);
  const Rect scale = area.cut_top(scale_height);
  screen.fill({area.x, area.y, area.w, 1}, theme::raised);
  screen.fill({area.x, area.bottom() - 1, area.w, 1}, theme::backdrop);
  draw_scale(screen, work, scale);
  draw_loop_range(screen, work, scale);
  const Outline& outline = work.outline();
  const Rect flags = area.cut_top(marker_row_height);
  float taken = area.x;
  for_each_in_view(outline.markers, work.view,
                   [&](const auto& marker) { taken = draw_marker(screen, work, marker, flags, taken); });
  for_each_in_view(outline.cues, work.view, [&](const auto& cue) { draw_cue(screen, work, cue, area); });
  taken = area.x;
  for_each_in_view(outline.choices, work.view,
                   [&](const auto& choice) { taken = draw_choice(screen, work, choice, area, taken); });
}

}  // namespace cueline::window
