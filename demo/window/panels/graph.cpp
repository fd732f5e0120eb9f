#include <algorithm>
#include <cmath>

#include "window/model/format.hpp"
#include "window/panels/inspector_parts.hpp"
#include "window/panels/plot.hpp"

namespace cueline::window {
namespace {

/// The components that change; or the first component, if none does.
std::vector<std::size_t> components_to_show(const SampledCurve& series) {
  std::vector<std::size_t> shown;
  for (std::size_t component = 0; component < series.components; ++component) {
    const auto differs = [&](const std::array<float, 4>& value) {
      return value[component] != series.values[0][component];
    };
    if (std::ranges::any_of(series.values, differs)) shown.push_back(component);
  }
  if (shown.empty()) shown.push_back(0);
  return shown;
}

void draw_component(Canvas& canvas, const Plot& plot, const SampledCurve& series, std::size_t component,
                    float playhead) {
  std::vector<ScreenPoint> points;
  points.reserve(series.values.size());
  const float step = plot.area.w / static_cast<float>(series.values.size() - 1);
  for (const std::array<float, 4>& value : series.values) {
    points.push_back({plot.area.x + step * static_cast<float>(points.size()), plot.y_of(value[component])});
  }
  const Rgba color = series.components == 1 ? theme::accent : theme::components[component];
  const float place = std::round((playhead - plot.area.x) / step);
  if (place >= 0 && place < static_cast<float>(points.size()))
    canvas.dot(points[static_cast<std::size_t>(place)], 3, color);
  canvas.line(std::move(points), color, 1.4F);
}

}  // namespace

void draw_graph(Screen& screen, Workspace& work, Rect area) {
  screen.fill(area, theme::well, theme::radius);
  const Canvas::Confined confined(screen, area);
  Plot plot{area.inset(graph_margin, 18), std::max(Time{}, work.view.first()),
            std::min(work.view.last(), work.preview->player().timeline().duration())};
  const SampledCurve& series = work.preview->series(work.selection.path(), plot.from, std::max(plot.from, plot.to),
                                                    static_cast<std::size_t>(plot.area.w) + 2);
  if (series.components == 0 || plot.to <= plot.from) {
    screen.text(area, series.components == 0 ? "Text has no graph" : "Past the end", theme::faint, Font::small,
                Align::center);
    return;
  }
  const std::vector<std::size_t> shown = components_to_show(series);
  plot.low = plot.high = series.values[0][shown[0]];
  for (const std::array<float, 4>& value : series.values) {
    for (const std::size_t component : shown) {
      plot.low = std::min(plot.low, value[component]);
      plot.high = std::max(plot.high, value[component]);
    }
  }

  if (const std::optional<ClipRef> clip = work.selection.clip()) {
    const float left = plot.x_of(work.clip_at(*clip).start);
    screen.fill({left, area.y, plot.x_of(work.clip_at(*clip).end) - left, area.h}, theme::accent.faded(0.08F));
  }
  for (const float y : {plot.area.y, plot.area.center().y, plot.area.bottom()})
    screen.fill({area.x, y, area.w, 1}, theme::raised);
  const float playhead = plot.x_of(work.transport.time());
  screen.fill({playhead, area.y, 1, area.h}, theme::accent.faded(0.7F));
  Rect top = area.inset(6, 1).cut_top(16);
  if (plot.low < plot.high) {
    screen.text(top, number_text(plot.high), theme::faint, Font::small);
    screen.text(area.inset(6, 1).cut_bottom(16), number_text(plot.low), theme::faint, Font::small);
  } else {
    screen.text(top, "stays at " + number_text(plot.high), theme::faint, Font::small);
  }
  const std::string_view letters = work.selection.path().ends_with(".color") ? "rgba" : "xyzw";
  Rect legend = top.cut_right(12 * static_cast<float>(shown.size()));
  for (const std::size_t component : shown) {
    draw_component(screen, plot, series, component, playhead);
    if (series.components == 1) continue;
    screen.text(legend.cut_left(12), letters.substr(component, 1), theme::components[component], Font::small,
                Align::right);
  }

  Region& region = screen.region("graph", area);
  region.drags_at_once = true;
  region.drag = [&work, plot](const Pointer&) {
    return Drag{.move = [&work, plot](const Pointer& to) {
      const double share = std::clamp((to.at.x - plot.area.x) / plot.area.w, 0.0F, 1.0F);
      const FrameRate rate = work.preview->rate();
      work.transport.pause();
      work.transport.seek(rate.time_of(rate.frame_at(plot.from + to_time((plot.to - plot.from) * share))));
    }};
  };
}

}  // namespace cueline::window
