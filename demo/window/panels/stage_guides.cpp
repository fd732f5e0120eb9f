#include "window/panels/stage_guides.hpp"

#include <algorithm>
#include <cmath>

#include "edit/cutscene/points.hpp"
#include "edit/cutscene/vectors.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/model/key_gestures.hpp"
#include "window/ui/widgets.hpp"

namespace cueline::window {
namespace {

/// The motion path covers the block of frames that the playhead is in, and one on each side.
constexpr std::int64_t trail_block = 1800;

ScreenPoint placed(const stage::Transform& transform, Vec2 point) {
  const Vec2 result = transform(point);
  return {result.x, result.y};
}

/// Where a position goes when its picture is dragged, to whole units unless Alt is held.
std::function<Vec3(const Pointer&)> position_dragger(Vec3 position, const stage::Transform& to_window,
                                                     const Pointer& from) {
  return [position, from, back = to_window.inverse()](const Pointer& to) {
    if (!back) return position;
    const ScreenPoint step = placed(*back, {to.at.x, to.at.y}) - placed(*back, {from.at.x, from.at.y});
    const float precision = to.held.alt ? 100 : 1;
    const auto moved = [precision](float value, float by) {
      return std::abs(by) * precision < 0.5F ? value : std::round((value + by) * precision) / precision;
    };
    return Vec3{moved(position.x, step.x), moved(position.y, step.y), position.z};
  };
}

void draw_actor_outline(Canvas& canvas, const Workspace& work, const StageView& view, std::size_t actor) {
  const std::optional<stage::Transform> unit = view.onto_picture(work, actor);
  if (!unit) return;
  std::vector<ScreenPoint> corners;
  for (const Vec2 corner : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}) corners.push_back(placed(*unit, corner));
  for (std::size_t i = 1; i < corners.size(); ++i)
    canvas.line({corners[i - 1], corners[i]}, theme::accent.faded(0.8F), 1);
}

/// Every tenth dot is larger, so that the pace shows even where the others touch.
void draw_trail(Canvas& canvas, std::span<const Vec2> trail, std::int64_t frame, const stage::Transform& to_window,
                Rgba color) {
  std::vector<ScreenPoint> points;
  std::vector<ScreenPoint> tenths;
  for (const Vec2 position : trail) {
    const ScreenPoint point = placed(to_window, position);
    const bool moved = points.empty() || (point - points.back()).length() >= 0.5F;
    if (moved) points.push_back(point);
    if (moved && frame % 10 == 0) tenths.push_back(point);
    ++frame;
  }
  if (points.size() < 2) return;
  canvas.line(points, theme::backdrop.faded(0.45F), 4);
  canvas.line(points, color.faded(0.45F), 1);
  canvas.dots(std::move(points), 0.9F, color);
  canvas.dots(std::move(tenths), 2.2F, color);
}

void draw_motion_path(Canvas& canvas, Workspace& work, const StageView& view, std::size_t actor) {
  const FrameRate rate = work.preview->rate();
  const Time shown = std::max(work.preview->length(), work.transport.time());
  const std::int64_t block = rate.frame_at(work.transport.time()) / trail_block;
  const std::int64_t first = std::max<std::int64_t>(0, (block - 1) * trail_block);
  const std::int64_t count = std::min(rate.frame_at(shown) + 1, (block + 2) * trail_block) - first;
  const std::span<const Vec2> trail = work.preview->trail(actor, first, count);
  const stage::Transform to_window = view.from_world(work, actor);
  draw_trail(canvas, trail, first, to_window, theme::white.faded(work.details.points.empty() ? 0.9F : 0.6F));
  if (work.details.points.empty()) return;
  const Outline::Clip& clip = work.clip_at(*work.selection.clip());
  const auto index_at = [&](Time time) {
    return limited<std::int64_t>(rate.frame_at(std::min(time, shown)) - first, 0, count - 1);
  };
  const std::int64_t start = index_at(clip.start);
  draw_trail(canvas, trail.subspan(start, index_at(clip.end) - start + 1), first + start, to_window, theme::accent);
}

/// The animator's heading if the actor has one, and else the way that it is moving; in the world.
ScreenPoint heading_of(const Workspace& work, std::size_t actor) {
  const Player& player = work.preview->player();
  const stage::Scene& scene = work.preview->scene();
  for (const Outline::Track& track : work.outline().tracks) {
    if (track.actor != actor || track.kind != "position" || track.paths.size() < 4) continue;
    const Vec2 heading{player.value<float>(track.paths[2]).value_or(0),
                       player.value<float>(track.paths[3]).value_or(0)};
    const stage::Transform parent = scene.parent(player, actor);
    return placed(parent, heading) - placed(parent, {});
  }
  const stage::Transform next = scene.world(player, actor, player.time() + work.preview->rate().time_of(1));
  return placed(next, {}) - placed(scene.world(player, actor), {});
}

void draw_heading_arrow(Canvas& canvas, const Workspace& work, const StageView& view, std::size_t actor) {
  const stage::Transform to_window = view.from_world(work, actor);
  const ScreenPoint here = placed(to_window, work.preview->scene().world(work.preview->player(), actor).origin());
  const ScreenPoint heading = heading_of(work, actor);
  const ScreenPoint way = placed(to_window, {heading.x, heading.y}) - placed(to_window, {});
  if (way.length() > 1e-3F) {
    const ScreenPoint along = way * (1 / way.length());
    const ScreenPoint across{-along.y * 5, along.x * 5};
    const ScreenPoint neck = here + along * 30;
    canvas.line({here, neck}, theme::warning, 2);
    canvas.polygon({neck + across, neck + along * 10, neck - across}, theme::warning);
  }
  canvas.dot(here, 4.5F, theme::backdrop);
  canvas.dot(here, 3.25F, theme::warning);
}

void draw_base_handle(Screen& screen, Workspace& work, const StageView& view, std::size_t actor) {
  const Vec3 base = work.preview->base_position(actor);
  const stage::Transform from_world = view.from_world(work, actor);
  const ScreenPoint at =
      placed(from_world * work.preview->scene().parent(work.preview->player(), actor, Time{}), {base.x, base.y});
  if (!screen.scissor().inset(-40, -40).contains(at)) return;
  const bool tried = work.overrides.positions.contains(work.outline().actors[actor].name);
  const Rgba color = (tried ? theme::warning : theme::good).toward(theme::white, screen.is_hot("base") ? 0.5F : 0);
  const Rect tag = Rect::around({std::round(at.x), std::round(at.y) + 22}, 42, 16);
  screen.polygon({at + ScreenPoint{0, 5}, {tag.center().x + 5, tag.y + 1}, {tag.center().x - 5, tag.y + 1}}, color);
  screen.fill(tag, color, theme::radius);
  screen.text(tag, "start", theme::backdrop, Font::small, Align::center);
  Region& region = screen.region("base", tag.inset(0, -4));
  region.cursor = Cursor::move;
  region.tip = "Base position " + value_text(base) + "\nDrag to try another. The file is not changed.";
  region.slide = Slide::freely;
  region.drag = [&work, actor, from_world](const Pointer& from) { return drag_base(work, actor, from_world, from); };
}

std::string name_of(const edit::ControlPoint& point) {
  switch (point.role) {
    case edit::ControlPoint::Role::start: return "start point";
    case edit::ControlPoint::Role::end: return "end point";
    case edit::ControlPoint::Role::follow: return "offset point";
    case edit::ControlPoint::Role::key: return "key " + std::to_string(point.index + 1);
    case edit::ControlPoint::Role::path: break;
  }
  return "path point " + std::to_string(point.index + 1);
}

/// The transform to the window from the space in which a clip's point is written.
stage::Transform space_of(const Workspace& work, const StageView& view, ClipRef clip, const edit::ControlPoint& point) {
  const std::size_t actor = *work.selection.actor();
  const Outline::Clip& timing = work.clip_at(clip);
  const bool is_end = point.role == edit::ControlPoint::Role::end;
  const Time time = is_end && timing.pass != forever ? timing.start + timing.pass : timing.start;
  const stage::Transform to_window = view.from_world(work, actor);
  const Vec3 beneath = is_end ? work.details.end_origin : work.details.start_origin;
  const auto origin = stage::Transform::translation(beneath.x, beneath.y);
  if (work.details.points_are_in_world) return to_window * origin;
  return to_window * work.preview->scene().parent(work.preview->player(), actor, time) * origin;
}

/// A plus sign that becomes the path's point of that index when it is clicked or dragged.
void draw_new_point_handle(Screen& screen, Workspace& work, const stage::Transform& to_window, std::size_t index,
                           Vec3 position) {
  position = {std::round(position.x), std::round(position.y), position.z};
  const ScreenPoint at = placed(to_window, {position.x, position.y});
  if (!screen.scissor().contains(at)) return;
  const std::string name = "new path point " + std::to_string(index + 1);
  const Rgba ink = screen.is_hot(name) ? theme::white : theme::accent;
  const float radius = screen.is_hot(name) ? 8 : 7;
  screen.dot(at, radius, ink);
  screen.dot(at, radius - 1, theme::panel);
  screen.line({at - ScreenPoint{3, 0}, at + ScreenPoint{3, 0}}, ink, 1.4F);
  screen.line({at - ScreenPoint{0, 3}, at + ScreenPoint{0, 3}}, ink, 1.4F);
  const ClipRef clip = *work.selection.clip();
  const auto add_at = [&work, clip, index](Vec3 where) {
    work.selection.select_point(index);
    return work.editor->apply(
        [&](const edit::Cutscene& scene) { return edit::with_path_point(scene, clip, index, where); }, clip);
  };
  Region& region = screen.region(name, Rect::around(at, 14, 14));
  region.cursor = Cursor::hand;
  region.tip = "Click or drag to add a point to the path";
  region.click = [&work, clip, add_at, position] {
    apply_edit(work, work.editor->sharing(clip, edit::point_keys), [add_at, position] { return add_at(position); });
  };
  region.slide = Slide::freely;
  region.drag = [&work, clip, add_at, position, to_window](const Pointer& from) {
    return drag_edit(work, work.editor->sharing(clip, edit::point_keys),
                     [add_at, dragged = position_dragger(position, to_window, from)](const Pointer& to) {
                       return add_at(dragged(to));
                     });
  };
}

/// One between each two points that have room for it, and one beyond the last.
void draw_new_point_handles(Screen& screen, Workspace& work, const StageView& view, ClipRef clip) {
  constexpr float room = 36;
  const std::vector<edit::ControlPoint>& points = work.details.points;
  if (points.size() < 2 || screen.is_dragging() || !edit::takes_path_points(work.editor->scene(), clip)) return;
  for (std::size_t index = 0; index + 1 < points.size(); ++index) {
    const stage::Transform to_window = space_of(work, view, clip, points[index + 1]);
    const Vec3 from = points[index].position;
    const Vec3 way = edit::plus(points[index + 1].position, from, -1);
    const float length = (placed(to_window, {way.x, way.y}) - placed(to_window, {})).length();
    if (length >= room) draw_new_point_handle(screen, work, to_window, index, edit::plus(from, way, 0.5F));
    if (index + 2 == points.size() && length > 0)
      draw_new_point_handle(screen, work, to_window, index + 1, edit::plus(from, way, 1 + room / length));
  }
}

void draw_point_handle(Screen& screen, Workspace& work, const StageView& view, ClipRef clip,
                       const edit::ControlPoint& point) {
  const bool is_end = point.role == edit::ControlPoint::Role::end;
  const std::string& source = work.clip_at(clip).label;
  const bool is_listed = point.role != edit::ControlPoint::Role::start && (source == "path" || source == "keys");
  const bool selected = is_listed && work.selection.point() == point.index;
  const stage::Transform to_window = space_of(work, view, clip, point);
  const ScreenPoint at = placed(to_window, {point.position.x, point.position.y});
  if (!screen.scissor().inset(-8, -8).contains(at)) return;
  const std::string name = name_of(point);
  const float radius = (is_end || point.role == edit::ControlPoint::Role::start ? 6.0F : 4.5F) +
                       (screen.is_hot(name) || selected ? 1.5F : 0);
  screen.dot(at, radius + 1.5F, theme::backdrop.faded(0.7F));
  screen.dot(at, radius, theme::white);
  screen.dot(at, radius - 1.75F,
             point.role == edit::ControlPoint::Role::start ? theme::panel
             : selected                                    ? theme::warning
                                                           : theme::accent);
  Region& region = screen.region(name, Rect::around(at, 16, 16));
  region.cursor = Cursor::move;
  if (is_listed) make_point_selectable(region, work, point.index);
  region.tip = "The clip’s " + name + ": " + value_text(point.position);
  region.slide = Slide::freely;
  region.drag = [&work, clip, point, to_window](const Pointer& from) {
    return drag_edit(work, work.editor->sharing(clip, edit::point_keys),
                     [&work, clip, point, dragged = position_dragger(point.position, to_window, from)](
                         const Pointer& to) { return work.editor->set_point(clip, point, dragged(to)); });
  };
}

}  // namespace

std::optional<stage::Transform> StageView::onto_picture(const Workspace& work, std::size_t actor) const {
  const auto shown = std::ranges::find(frame.items, actor, &stage::Item::actor);
  const std::optional<stage::Item> item =
      shown != frame.items.end() ? *shown : work.preview->scene().item(work.preview->player(), actor);
  if (!item) return std::nullopt;
  return to_window * frame.to_stage(*item) * stage::Transform::onto(work.host.measure_item(frame, *item));
}

Drag drag_base(Workspace& work, std::size_t actor, const stage::Transform& from_world, const Pointer& from) {
  const stage::Transform to_window = from_world * work.preview->scene().parent(work.preview->player(), actor, Time{});
  const auto dragged = position_dragger(work.preview->base_position(actor), to_window, from);
  return {[&work, actor, dragged](const Pointer& to) { work.try_position(actor, dragged(to)); },
          [&work, before = work.overrides](bool cancelled) {
            if (!cancelled) return;
            work.overrides = before;
            work.retime();
          }};
}

void draw_stage_guides(Screen& screen, Workspace& work, const StageView& view) {
  const std::optional<std::size_t> actor = work.selection.actor();
  if (!actor) return;
  draw_actor_outline(screen, work, view, *actor);
  if (work.arrangement.motion_path) draw_motion_path(screen, work, view, *actor);
  draw_heading_arrow(screen, work, view, *actor);
  draw_base_handle(screen, work, view, *actor);
  if (work.selection.clip()) draw_new_point_handles(screen, work, view, *work.selection.clip());
  for (const edit::ControlPoint& point : work.details.points)
    draw_point_handle(screen, work, view, *work.selection.clip(), point);
}

}  // namespace cueline::window
