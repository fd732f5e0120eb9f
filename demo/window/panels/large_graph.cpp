#include "window/panels/large_graph.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string_view>

#include "window/model/commands.hpp"
#include "window/model/format.hpp"
#include "window/panels/inspector_parts.hpp"
#include "window/panels/timeline_parts.hpp"

namespace cueline::window {
namespace {

std::shared_ptr<const edit::ClipKeys> selected_keys(Workspace& work) {
  const std::optional<ClipRef> clip = work.selection.clip();
  return clip ? work.preview->keys_of(*work.editor, *clip) : nullptr;
}

bool selects_an_eased_clip(const Workspace& work) {
  if (!work.selection.clip()) return false;
  const Outline::Clip& clip = work.clip_at(*work.selection.clip());
  const bool has_ease = clip.label == "to" || clip.label == "by" || clip.label == "path";
  return has_ease && !work.selection.path().empty() && !clip.left_out && clip.pass > Time{} && clip.pass != forever;
}

/// 1, 2 or 5 times a power of ten, and at least `least`.
double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void draw_paragraph(Canvas& canvas, Rect& column, std::string_view text, Rgba color) {
  for (const std::string& line : canvas.wrap(text, column.w, Font::small))
    canvas.text(column.cut_top(16), line, color, Font::small);
  column.cut_top(6);
}

}  // namespace

Plot begin_plot(Screen& screen, Workspace& work, Rect area, std::span<const double> values) {
  if (!screen.is_dragging()) {
    const auto [least, most] = std::ranges::minmax(values);
    const double margin = most > least ? 0 : std::max(std::abs(most) / 2, 0.5);
    work.graph_range = {static_cast<float>(least - margin), static_cast<float>(most + margin)};
  }
  const Plot plot{area.inset(0, std::min(36.0F, area.h / 6)), work.view.first(), work.view.last(),
                  work.graph_range.first, work.graph_range.second};
  const Outline::Clip& clip = work.clip_at(*work.selection.clip());
  const float left = plot.x_of(clip.start);
  screen.fill({left, area.y, plot.x_of(clip.end) - left, area.h}, theme::accent.faded(0.05F));
  const double step = round_step(std::max(32 * plot.value_per_point(), 1e-4));
  const float labels = std::max(area.x, plot.x_of({})) + 6;
  const double first = std::ceil(plot.value_at(area.bottom()) / step);
  for (int line = 0; line < 100 && (first + line) * step <= plot.value_at(area.y); ++line) {
    const double value = (first + line) * step;
    const float y = std::round(plot.y_of(value));
    screen.fill({area.x, y, area.w, 1}, theme::white.faded(first + line == 0 ? 0.12F : 0.045F));
    if (y - 15 >= area.y) screen.text({labels, y - 15, 80, 15}, number_text(value, 4), theme::faint, Font::small);
  }
  return plot;
}

Region& draw_curve_handle(Screen& screen, const std::string& name, ScreenPoint root, ScreenPoint tip, Rgba color) {
  screen.line({root, tip}, color.faded(0.7F), 1);
  const float radius = screen.is_hot(name) ? 5.5F : 4.5F;
  screen.dot(tip, radius, color.toward(theme::white, 0.6F));
  screen.dot(tip, radius - 1.5F, theme::well);
  Region& region = screen.region(name, Rect::around(tip, 16, 16));
  region.cursor = Cursor::move;
  region.slide = Slide::freely;
  return region;
}

void draw_large_graph(Screen& screen, Workspace& work, Rect area) {
  const Canvas::Confined confined(screen, area);
  screen.fill(area, theme::well);
  screen.region("large graph", area).drag = scrub_drag(work);
  // A click that just misses a key must not make Delete take the whole clip.
  screen.keyboard.key = [&work](const std::string& chord) {
    if ((chord != "Delete" && chord != "Backspace") || !work.selection.clip() || work.selection.point()) return false;
    work.tell("In the graph, this deletes a key that you have clicked. The inspector’s bin deletes the whole clip.");
    return true;
  };
  for (const TimeView::Tick& tick : work.view.ticks(work.preview->rate())) {
    if (!tick.label.empty()) screen.fill({tick.x, area.y, 1, area.h}, theme::white.faded(0.035F));
  }
  const std::shared_ptr<const edit::ClipKeys> keys = selected_keys(work);
  if (keys && !keys->curves.empty()) {
    draw_key_curves(screen, work, *keys, area);
  } else if (selects_an_eased_clip(work)) {
    draw_ease_curve(screen, work, area);
  } else if (work.selection.path().empty()) {
    screen.text(area, "Select a clip, a track or an actor. Tab goes to the next clip.", theme::faint, Font::body,
                Align::center);
  } else {
    const float left = work.view.x_of(std::max(Time{}, work.view.first()));
    const float right = work.view.x_of(std::min(work.view.last(), work.preview->player().timeline().duration()));
    draw_graph(screen, work, Rect{left, area.y, std::max(right - left, 1.0F), area.h}.inset(-graph_margin, 0));
  }
}

void draw_large_graph_legend(Screen& screen, Workspace& work, Rect area) {
  const Canvas::Confined confined(screen, area);
  Rect column = area.inset(theme::padding, theme::gap);
  const std::shared_ptr<const edit::ClipKeys> keys = selected_keys(work);
  const std::string& path = work.selection.path();
  screen.text(column.cut_top(22), path.empty() && keys ? "volume" : path, theme::text, Font::strong);
  if (keys && !keys->curves.empty()) {
    Rect row = column.cut_top(22);
    row.cut_left(screen.text(row, count_text(keys->keys.size(), "key"), theme::dim, Font::small) + theme::padding);
    for (std::size_t component = 0; component < keys->curves.size() && keys->curves.size() > 1; ++component) {
      screen.text(row.cut_left(14), std::string_view(keys->is_color ? "rgba" : "xyzw").substr(component, 1),
                  theme::components.at(component), Font::strong);
    }
    column.cut_top(6);
    if (keys->is_warped) draw_paragraph(screen, column, "Shown before the clip’s ease and reverse.", theme::warning);
    draw_paragraph(screen, column, "Drag a key. Double-click to add one; Delete removes it.", theme::faint);
    if (!keys->is_color)
      draw_paragraph(screen, column, "Drag its handles for the slope; with Shift, one side only.", theme::faint);
  } else if (selects_an_eased_clip(work)) {
    draw_paragraph(screen, column, work.clip_at(*work.selection.clip()).ease.name(), theme::dim);
    draw_paragraph(screen, column, "The share of the way that the clip has gone. Drag a handle to shape it.",
                   theme::faint);
  } else {
    draw_paragraph(screen, column, "Select a clip with keys or an ease to edit its curve.", theme::faint);
  }
}

}  // namespace cueline::window
