#include <algorithm>
#include <cmath>

#include "window/model/commands.hpp"
#include "window/model/dialogue.hpp"
#include "window/model/dropping.hpp"
#include "window/model/format.hpp"
#include "window/model/menus.hpp"
#include "window/panels/panels.hpp"
#include "window/panels/posing.hpp"
#include "window/panels/problems.hpp"
#include "window/panels/stage_guides.hpp"

namespace cueline::window {
namespace {

constexpr int ghosts_each_way = 3;
constexpr Time ghost_spacing = std::chrono::milliseconds(200);

Rect picture_rect(Rect area, Vec2 size, const Arrangement& arrangement) {
  const Rect room = area.inset(theme::padding, theme::padding);
  const float scale = std::min(room.w / size.x, room.h / size.y) * arrangement.stage_zoom;
  const Rect exact = Rect::around(area.center() + arrangement.stage_shift, size.x * scale, size.y * scale);
  return {std::round(exact.x), std::round(exact.y), std::max(1.0F, std::round(exact.w)),
          std::max(1.0F, std::round(exact.h))};
}

/// Puts faint copies of the selected actor, as it is a little earlier and later, just behind it.
stage::Frame with_onion_skins(const Workspace& work, stage::Frame frame) {
  const std::optional<std::size_t> actor = work.selection.actor();
  if (!work.arrangement.onion_skins || !actor) return frame;
  const Player& player = work.preview->player();
  std::vector<stage::Item> ghosts;
  for (int step = ghosts_each_way; step > 0; --step) {
    for (const int way : {-1, 1}) {
      const Time time = player.time() + way * step * ghost_spacing;
      if (time < Time{} || time > player.timeline().duration()) continue;
      for (stage::Item& item : work.preview->scene().frame(player, time).items) {
        item.tint.a *= 0.55F - 0.12F * static_cast<float>(step);
        if (item.actor == *actor) ghosts.push_back(item);
      }
    }
  }
  frame.items.insert(std::ranges::find(frame.items, *actor, &stage::Item::actor), ghosts.begin(), ghosts.end());
  return frame;
}

/// The actors under a point, the smallest first: what covers the whole stage is seldom what is meant.
std::vector<std::size_t> actors_under(const Workspace& work, const stage::Transform& to_window, ScreenPoint at) {
  const stage::Frame frame = work.preview->scene().frame(work.preview->player());
  const auto measure = [&](const stage::Item& item) { return work.host.measure_item(frame, item); };
  const Vec2 point = to_window.inverse().value_or(stage::Transform{})({at.x, at.y});
  std::vector<std::size_t> actors = stage::actors_at(frame, point, measure);
  std::ranges::stable_sort(actors, {}, [&](std::size_t actor) {
    const stage::Item& item = *std::ranges::find(frame.items, actor, &stage::Item::actor);
    const Vec2 stretch = frame.to_stage(item).stretch();
    return std::pair(item.look->additive, measure(item).width * stretch.x * measure(item).height * stretch.y);
  });
  return actors;
}

/// Selects an actor. At the same spot as last time, that is the one `step` further down.
void pick_actor(Workspace& work, const stage::Transform& to_window, ScreenPoint at, std::ptrdiff_t step) {
  const std::vector<std::size_t> actors = actors_under(work, to_window, at);
  const bool again = work.last_pick && (*work.last_pick - at).length() < 4;
  work.last_pick = at;
  if (actors.empty()) {
    work.select({});
    return;
  }
  const auto current = std::ranges::find_if(actors, [&](std::size_t actor) { return actor == work.selection.actor(); });
  const std::size_t actor =
      actors[again && current != actors.end() ? (current - actors.begin() + step) % std::ssize(actors) : 0];
  if (actor == work.selection.actor() && step == 0) return;
  work.show_actor(actor);
}

/// The point of the world that is drawn at a point of the window.
Vec2 world_point(const Workspace& work, const stage::Transform& to_window, ScreenPoint at) {
  const stage::Transform camera = work.preview->scene().camera(work.preview->player());
  return (to_window * camera).inverse().value_or(stage::Transform{})({at.x, at.y});
}

void add_stage_region(Screen& screen, Workspace& work, Rect area, const stage::Transform& to_window) {
  Region& region = screen.region("stage", area);
  Arrangement& arrangement = work.arrangement;
  region.click = [&work, &screen, to_window] {
    pick_actor(work, to_window, screen.pointer().value_or(ScreenPoint{}), 1);
  };
  region.slide = Slide::freely;
  region.shape = {};
  region.drag = [&work, to_window](const Pointer& from) {
    pick_actor(work, to_window, from.at, 0);
    const std::optional<std::size_t> actor = work.selection.actor();
    if (!actor) return Drag{};
    const StageView view{{.camera = work.preview->scene().camera(work.preview->player())}, to_window};
    return (work.recording ? drag_pose : drag_base)(work, *actor, view.from_world(work, *actor), from);
  };
  region.menu = [&work, to_window](const Pointer& pointer) {
    pick_actor(work, to_window, pointer.at, 0);
    open_context_menu(
        work, work.selection.actor() ? Menus::stage | Menus::actor : Menus::stage,
        {.at = pointer.at, .time = work.transport.time(), .on_stage = world_point(work, to_window, pointer.at)});
  };
  region.drop = [&work, to_window](const std::string& file, ScreenPoint at) {
    drop_file(work, file, {.time = work.transport.time(), .on_stage = world_point(work, to_window, at)});
  };
  region.pan = [&arrangement](ScreenPoint step) { arrangement.stage_shift = arrangement.stage_shift + step; };
  region.wheel = [&arrangement, area](const Wheel& wheel) {
    const float zoom = std::clamp(arrangement.stage_zoom * std::pow(1.15F, wheel.turn.y), 0.1F, 4.0F);
    const ScreenPoint fixed = wheel.at - area.center();
    arrangement.stage_shift = fixed + (arrangement.stage_shift - fixed) * (zoom / arrangement.stage_zoom);
    arrangement.stage_zoom = zoom;
  };
}

/// While the cutscene is paused in the middle of a line, clicks pass through the box to the actors.
void add_dialogue_regions(Screen& screen, Workspace& work, const StageView& view) {
  if (!view.frame.dialogue || !(work.transport.is_running() || view.frame.dialogue->waiting)) return;
  const auto add = [&](std::string name, const stage::Box& box, Action click) -> Region& {
    const Vec2 first = view.to_window({box.x, box.y});
    const Vec2 last = view.to_window({box.x + box.width, box.y + box.height});
    Region& region = screen.region(std::move(name), {first.x, first.y, last.x - first.x, last.y - first.y});
    region.cursor = click ? Cursor::hand : Cursor::arrow;
    region.click = std::move(click);
    return region;
  };
  const stage::DialogueLayout layout = work.host.dialogue_layout(view.frame);
  add("dialogue box", layout.box, layout.options.empty() ? Action([&work] { work.transport.confirm(); }) : Action());
  for (std::size_t i = 0; i < layout.options.size(); ++i) {
    Region& option = add("option " + std::to_string(i), layout.options[i], [&work, i] { choose_option(work, i); });
    option.hover = [&work, i] { work.transport.point_at_option(i); };
  }
}

void draw_readout(Screen& screen, const Workspace& work, const StageView& view, Rect area) {
  const std::optional<ScreenPoint> pointer = screen.pointer();
  if (!pointer || !area.contains(*pointer) || work.dialog) return;
  Rect row = area.inset(6, 6).cut_bottom(18);
  const auto show = [&](const std::string& space, const stage::Transform& to_window) {
    const Vec2 at = to_window.inverse().value_or(stage::Transform{})({pointer->x, pointer->y});
    draw_pill(screen, row, space + "  " + number_text(at.x, 0) + ", " + number_text(at.y, 0), theme::text,
              theme::raised);
  };
  show("stage", view.to_window);
  if (view.frame.camera != stage::Transform{}) show("world", view.to_window * view.frame.camera);
}

void draw_flashes(Canvas& canvas, const Workspace& work, Rect area) {
  constexpr std::ptrdiff_t most_shown = 6;
  const std::deque<Flash>& flashes = work.transport.flashes();
  Rect column = area.inset(theme::padding + 6, theme::padding + 6);
  for (auto flash = flashes.end() - std::min(most_shown, std::ssize(flashes)); flash != flashes.end(); ++flash) {
    const float opacity = std::min(1.0F, 3 * flash->glow);
    const Rgba color = theme::color_of_kind("signal");
    Rect pill = column.cut_top(26).inset(0, 2).cut_right(std::min(240.0F, canvas.width_of(flash->text)) + 32);
    canvas.fill(pill, theme::raised.toward(color, std::max(0.0F, 3 * flash->glow - 2.3F)).faded(opacity), 11);
    canvas.diamond(pill.cut_left(22).center() + ScreenPoint{1, 0}, 4.5F, color.faded(opacity));
    canvas.text(pill, flash->text, theme::text.faded(opacity));
  }
}

void draw_wait_prompt(Screen& screen, Workspace& work, Rect area) {
  const std::optional<std::string> wait = work.transport.wait();
  if (!wait) return;
  const std::string text = "Waiting for “" + *wait + "”";
  const float width = std::min(std::ceil(screen.width_of(text)) + 104, area.w);
  Rect card{std::round(area.center().x - width / 2), area.y + 20, width, 34};
  draw_card(screen, card, theme::warning);
  const bool hot = clickable(screen, card, button_for(work, "Enter"));
  draw_icon(screen, Icon::pause, card.cut_left(36).center() + ScreenPoint{1, 0}, theme::warning);
  Rect key = card.cut_right(54);
  draw_pill(screen, key, "Enter", theme::backdrop, hot ? theme::white : theme::warning);
  screen.text(card, text, theme::text);
}

}  // namespace

void draw_stage(Screen& screen, Workspace& work, Rect area) {
  const Canvas::Confined confined(screen, area);
  screen.fill(area, theme::backdrop);
  if (work.has_loaded) {
    StageView view{work.preview->scene().frame(work.preview->player(), work.transport.waits())};
    if (view.frame.dialogue) view.frame.dialogue->highlighted = highlighted_option(work);
    const Rect picture = picture_rect(area, view.frame.size, work.arrangement);
    view.to_window = stage::Transform::onto({picture.x, picture.y, picture.w, picture.h}) *
                     stage::Transform::scaling(1 / view.frame.size.x, 1 / view.frame.size.y);
    screen.picture({picture, with_onion_skins(work, view.frame)});
    screen.outline(picture.inset(-1, -1), theme::raised);
    add_stage_region(screen, work, area, view.to_window);
    add_dialogue_regions(screen, work, view);
    draw_stage_guides(screen, work, view);
    if (work.recording) draw_pose_handles(screen, work, view, area);
    draw_readout(screen, work, view, area);
    draw_flashes(screen, work, area);
    if (!view.frame.dialogue || !view.frame.dialogue->waiting) draw_wait_prompt(screen, work, area);
  }
  draw_errors(screen, work, area);
}

}  // namespace cueline::window
