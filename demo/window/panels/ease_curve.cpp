#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "window/model/bezier_handles.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/panels/large_graph.hpp"

namespace cueline::window {
namespace {

/// `first` is the index of the handle's x among the `handles`.
Drag drag_bezier_handle(Workspace& work, const Plot& plot, const BezierHandles& handles, std::size_t first,
                        const Pointer& from) {
  const ClipRef clip = *work.selection.clip();
  const float width = work.view.width_of(work.clip_at(clip).pass);
  return drag_edit(work, work.editor->sharing(clip, std::array<std::string_view, 1>{"ease"}),
                   [=, &work](const Pointer& to) {
                     BezierHandles moved = handles;
                     moved.at(first) = std::clamp(handles.at(first) + (to.at.x - from.at.x) / width, 0.0, 1.0);
                     moved.at(first + 1) += (from.at.y - to.at.y) * plot.value_per_point();
                     return work.editor->set_field(clip, "ease", edit::bezier_text(edit::rounded_handles(moved, 2)));
                   });
}

}  // namespace

void draw_ease_curve(Screen& screen, Workspace& work, Rect area) {
  constexpr int steps = 240;
  const Outline::Clip& clip = work.clip_at(*work.selection.clip());
  const BezierHandles handles = handles_of(clip.ease);
  std::vector<double> values{handles[1], handles[3], 0, 1};
  for (int step = 0; step <= steps; ++step) values.push_back(clip.ease(static_cast<double>(step) / steps));
  const Plot plot = begin_plot(screen, work, area, values);
  const auto place_of = [&](double progress, double share) {
    return ScreenPoint{work.view.x_of(clip.start + to_time(clip.pass * progress)), plot.y_of(share)};
  };
  std::vector<ScreenPoint> points;
  for (int step = 0; step <= steps; ++step) {
    const double progress = static_cast<double>(step) / steps;
    points.push_back(place_of(progress, clip.ease(progress)));
  }
  screen.line(std::move(points), theme::accent, 1.6F);
  for (const std::size_t first : {0U, 2U}) {
    const ScreenPoint root = first == 0 ? place_of(0, 0) : place_of(1, 1);
    Region& region = draw_curve_handle(screen, first == 0 ? "first ease handle" : "second ease handle", root,
                                       place_of(handles.at(first), handles.at(first + 1)), theme::warning);
    region.tip = number_text(handles.at(first)) + ", " + number_text(handles.at(first + 1));
    region.drag = [&work, plot, handles, first](const Pointer& from) {
      return drag_bezier_handle(work, plot, handles, first, from);
    };
    screen.dot(root, 3.5F, theme::accent);
  }
}

}  // namespace cueline::window
