#include "window/panels/posing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <string>
#include <utility>

#include "edit/cutscene/pose.hpp"
#include "edit/cutscene/spelling.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/ui/widgets.hpp"

namespace cueline::window {
namespace {

/// Handles keep at least this far from the middle of a small actor, so that it can still be gripped.
constexpr float least_handle_reach = 14;
constexpr float turn_handle_stalk = 24;

ScreenPoint mapped(const stage::Transform& transform, ScreenPoint point) {
  const Vec2 result = transform({point.x, point.y});
  return {result.x, result.y};
}

float rounded_to(float value, float step) {
  return static_cast<float>(std::round(value / step) * static_cast<double>(step));
}

template <class Value>
Value live_value(const Workspace& work, std::size_t actor, const std::string& property) {
  return work.preview->player().value<Value>(work.outline().actors[actor].name + '.' + property).value_or({});
}

/// Records what `value_for` makes of the pointer.
Drag drag_property(Workspace& work, std::size_t actor, std::string property,
                   const std::function<AnyValue(const Pointer&)>& value_for) {
  work.transport.pause();
  return drag_edit(
      work, {},
      [&work, spot = edit::PoseSpot{actor, std::move(property), work.transport.time()}, value_for](const Pointer& to) {
        return work.editor->apply(
            [&](const edit::Cutscene& scene) { return edit::with_pose(scene, spot, value_for(to)); });
      });
}

/// From the window to the space of an actor's `position`.
stage::Transform into_parent(const Workspace& work, std::size_t actor, const stage::Transform& from_world) {
  return (from_world * work.preview->scene().parent(work.preview->player(), actor))
      .inverse()
      .value_or(stage::Transform{});
}

/// By whole degrees, or fifteen with Shift. It counts whole turns, since a rotation is never wrapped.
Drag drag_turn(Workspace& work, std::size_t actor, const stage::Transform& from_world, const Pointer& from) {
  const Vec3 pivot = live_value<Vec3>(work, actor, "position");
  const auto bearing = [pivot, back = into_parent(work, actor, from_world)](const Pointer& pointer) {
    const ScreenPoint arm = mapped(back, pointer.at) - ScreenPoint{pivot.x, pivot.y};
    return std::atan2(arm.y, arm.x) * 180 / std::numbers::pi_v<float>;
  };
  return drag_property(
      work, actor, "rotation",
      [bearing, last = bearing(from), angle = live_value<float>(work, actor, "rotation")](const Pointer& to) mutable {
        angle += std::remainder(bearing(to) - std::exchange(last, bearing(to)), 360.0F);
        return rounded_to(angle, to.held.shift ? 15 : to.held.alt ? 0.1F : 1);
      });
}

/// Keeps the actor's proportions, unless Shift is held.
Drag drag_scale(Workspace& work, std::size_t actor, const stage::Transform& from_world, const Pointer& from) {
  const stage::Transform to_window = from_world * work.preview->scene().world(work.preview->player(), actor);
  const stage::Transform back = to_window.inverse().value_or(stage::Transform{});
  const ScreenPoint grip = mapped(back, from.at);
  return drag_property(
      work, actor, "scale", [back, grip, old = live_value<Vec3>(work, actor, "scale")](const Pointer& to) {
        const ScreenPoint now = mapped(back, to.at);
        const auto scaled = [&to](float scale, float reach, float first_reach) {
          return std::abs(first_reach) < 1e-3F ? scale
                                               : rounded_to(scale * reach / first_reach, to.held.alt ? 0.001F : 0.05F);
        };
        if (to.held.shift) return Vec3{scaled(old.x, now.x, grip.x), scaled(old.y, now.y, grip.y), old.z};
        const auto evenly = [&](float scale) {
          return scaled(scale, now.x * grip.x + now.y * grip.y, grip.x * grip.x + grip.y * grip.y);
        };
        return Vec3{evenly(old.x), evenly(old.y), evenly(old.z)};
      });
}

/// The corners of an actor's picture in the window, clockwise from its own top left.
std::array<ScreenPoint, 4> corners_of(const Workspace& work, const StageView& view, std::size_t actor) {
  const stage::Transform unit =
      view.onto_picture(work, actor)
          .value_or(view.from_world(work, actor) * work.preview->scene().world(work.preview->player(), actor) *
                    stage::Transform::onto({-16, -16, 32, 32}));
  std::array<ScreenPoint, 4> corners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  const ScreenPoint middle = mapped(unit, {0.5F, 0.5F});
  for (ScreenPoint& corner : corners) {
    const ScreenPoint reach = mapped(unit, corner) - middle;
    const ScreenPoint way = reach.length() > 1e-3F ? reach : corner - ScreenPoint{0.5F, 0.5F};
    corner = middle + way * (std::max(reach.length(), least_handle_reach) / way.length());
  }
  return corners;
}

void draw_actor_handles(Screen& screen, Workspace& work, const StageView& view, std::size_t actor) {
  const stage::Transform from_world = view.from_world(work, actor);
  const std::array<ScreenPoint, 4> corners = corners_of(work, view, actor);
  const auto add = [&](const std::string& name, ScreenPoint at, const char* tip, auto begin_drag) {
    Region& region = screen.region(name, Rect::around(at, 14, 14));
    region.cursor = Cursor::move;
    region.slide = Slide::freely;
    region.tip = tip;
    region.drag = [&work, actor, from_world, begin_drag](const Pointer& from) {
      return begin_drag(work, actor, from_world, from);
    };
    return screen.is_hot(name) ? theme::error : theme::white;
  };
  const ScreenPoint middle = (corners[0] + corners[2]) * 0.5F;
  const ScreenPoint top = (corners[0] + corners[1]) * 0.5F;
  const ScreenPoint knob = top + (top - middle) * (turn_handle_stalk / std::max(1.0F, (top - middle).length()));
  screen.line({knob, top}, theme::error, 1.25F);
  for (std::size_t i = 0; i < corners.size(); ++i) screen.line({corners[i], corners[(i + 1) % 4]}, theme::error, 1.25F);
  screen.dot(knob, 6, theme::error);
  screen.dot(knob, 4.5F, add("turn handle", knob, "Drag to turn (Shift: by 15°)", drag_turn));
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Rgba color =
        add("scale handle " + std::to_string(i), corners[i], "Drag to scale (Shift: each axis alone)", drag_scale);
    screen.fill(Rect::around(corners[i], 9, 9), theme::error, 1.5F);
    screen.fill(Rect::around(corners[i], 7, 7), color, 1);
  }
  // An actor that is hidden, or under another, can be moved by this.
  add("move handle", middle, "Drag to move (Shift: along one axis)", drag_pose);
}

}  // namespace

void draw_pose_handles(Screen& screen, Workspace& work, const StageView& view, Rect area) {
  screen.outline(area, theme::error.faded(0.8F), 0, 2);
  Rect row = area.inset(8, 8).cut_top(18);
  draw_pill(screen, row, "Recording at " + seconds_text(work.transport.time()), theme::white,
            theme::error.toward(theme::backdrop, 0.35F));
  if (work.selection.actor() && !work.selection.clip()) draw_actor_handles(screen, work, view, *work.selection.actor());
}

Drag drag_pose(Workspace& work, std::size_t actor, const stage::Transform& from_world, const Pointer& from) {
  const stage::Transform back = into_parent(work, actor, from_world);
  return drag_property(
      work, actor, "position", [back, from, old = live_value<Vec3>(work, actor, "position")](const Pointer& to) {
        ScreenPoint step = mapped(back, to.at) - mapped(back, from.at);
        if (to.held.shift) (std::abs(step.x) < std::abs(step.y) ? step.x : step.y) = 0;
        const float unit = to.held.alt ? 0.01F : 1;
        const auto moved = [unit](float value, float by) {
          // An axis that stays keeps what an author may have typed, but not the digits of a tween.
          const bool is_kept = std::abs(by) < unit / 2 && value == static_cast<float>(edit::with_decimals(value, 2));
          return is_kept ? value : rounded_to(value + by, unit);
        };
        return Vec3{moved(old.x, step.x), moved(old.y, step.y), old.z};
      });
}

}  // namespace cueline::window
