#include <algorithm>

#include "window/model/format.hpp"
#include "window/model/places.hpp"
#include "window/panels/inspector_parts.hpp"
#include "window/panels/pickers.hpp"
#include "window/ui/widgets.hpp"

namespace cueline::window {
namespace {

constexpr float step_height = 20;
constexpr float step_indent = 12;

void draw_step(Canvas& canvas, Rect row, const std::string& label, const AnyValue& value, Rgba color = theme::dim) {
  const float room = std::min(canvas.width_of(label, Font::small) + theme::gap, 0.6F * row.w);
  Rect rest{row.x + room, row.y, row.w - room, row.h};
  draw_value(canvas, rest, value, color);
  canvas.text({row.x, row.y, room + rest.w, row.h}, label, color, Font::small);
}

Rect indented(Rect& column, float height = step_height) {
  Rect row = column.cut_top(height);
  row.cut_left(step_indent);
  return row;
}

void draw_reads(Canvas& canvas, Rect& column, const std::vector<Explanation::Read>& reads) {
  for (const Explanation::Read& read : reads)
    draw_step(canvas, indented(column), "reads " + read.path, read.value, theme::faint);
}

void draw_meter(Canvas& canvas, Rect cell, std::string_view label, double share, Rgba color) {
  Rect bar = cell.cut_bottom(3);
  canvas.text(cell, label, theme::faint, Font::small);
  canvas.text(cell, fixed_text(share, 2), theme::dim, Font::small, Align::right);
  canvas.fill(bar, theme::border, 1.5F);
  canvas.fill(bar.cut_left(bar.w * static_cast<float>(std::clamp(share, 0.0, 1.0))), color, 1.5F);
}

std::string clip_title(const Workspace& work, ClipRef place) {
  const Outline::Clip& clip = work.clip_at(place);
  return (clip.name.empty() ? clip.label : clip.name) + "  ·  line " + std::to_string(clip.line);
}

std::string held_title(const Workspace& work, ClipRef place) {
  const Outline::Clip& clip = work.clip_at(place);
  return "held from " + (clip.name.empty() ? "line " + std::to_string(clip.line) : clip_title(work, place));
}

void draw_input(Screen& screen, Workspace& work, Rect& column, std::size_t track, const Explanation::Input& input) {
  const ClipRef clip{track, input.clip};
  const Rgba color = theme::color_of_kind(work.outline().tracks[track].kind);
  Rect card = indented(column, 46);
  const auto select = [&work, clip] { work.select(Selection::of_clip(*work.preview, clip)); };
  const std::string name = "input " + std::to_string(track) + " " + std::to_string(input.clip);
  screen.fill(card, clickable(screen, card, {name, input.source, select}) ? theme::hover : theme::raised,
              theme::radius);
  card = card.inset(theme::gap, 3);
  const std::string pass = work.clip_at(clip).loops != 1 ? "  ·  pass " + std::to_string(input.pass + 1) : "";
  draw_step(screen, card.cut_top(step_height), clip_title(work, clip) + pass, input.value, theme::text);
  card.cut_bottom(2);
  draw_meter(screen, card.cut_left(card.w / 2 - 6), "progress", input.progress, color);
  draw_meter(screen, card.cut_right(card.w - 12), "weight", input.weight, theme::text);
  column.cut_top(3);
  draw_reads(screen, column, input.reads);
}

void draw_layer(Screen& screen, Workspace& work, Rect& column, const Explanation::Layer& layer) {
  const Outline::Track& track = work.outline().tracks[layer.track];
  std::string label = (track.name.empty() ? track.kind : track.name) + "  ·  " + layer.mix;
  if (layer.weight != 1) label += " × " + number_text(layer.weight);
  if (!layer.space.empty()) label += "  ·  " + layer.space;
  Rect row = column.cut_top(step_height + 2);
  const auto open = [&work, place = FilePlace{track.file, track.line}] { open_place(work, place); };
  const std::string tip = label + "\nOpen " + place_text(track.file, track.line) + " in your text editor";
  if (clickable(screen, row, {"layer " + std::to_string(layer.track), tip, open}))
    screen.fill(row.inset(-6, 0), theme::raised, theme::radius);
  const Rgba color = layer.acts ? theme::color_of_kind(track.kind) : theme::border;
  screen.dot({row.cut_left(step_indent).x + 3, row.center().y}, 3, color);
  if (!layer.acts) {
    row.cut_right(screen.text(row, "no effect now", theme::faint, Font::small, Align::right));
    screen.text(row, label, theme::faint, Font::small);
    return;
  }
  draw_step(screen, row, label, layer.result);
  for (const Explanation::Input& input : layer.inputs) draw_input(screen, work, column, layer.track, input);
  if (layer.rest_weight > 1e-9) {
    const std::string source = layer.held_clip ? held_title(work, {layer.track, *layer.held_clip}) : "at rest";
    const std::string share = layer.rest_weight < 1 ? " × " + number_text(layer.rest_weight) : "";
    draw_step(screen, indented(column), source + share, layer.rest, theme::faint);
  }
  draw_reads(screen, column, layer.reads);
}

}  // namespace

void draw_value(Canvas& canvas, Rect& row, const AnyValue& value, Rgba color) {
  row.cut_right(canvas.text(row, value_text(value), color, Font::code, Align::right) + 2);
  if (const Color* shown = std::get_if<Color>(&value)) {
    draw_swatch(canvas, Rect::around(row.cut_right(20).center(), 12, 12), *shown);
  }
}

void draw_explanation(Screen& screen, Workspace& work, Rect& column) {
  const Result<Explanation> explained = explain(work.preview->player(), work.selection.path());
  if (!explained) return;
  Rect head = column.cut_top(step_height + 2);
  head.cut_left(screen.text(head, property_name(work.selection.path()), theme::text, Font::strong) + theme::gap);
  draw_value(screen, head, explained->value, theme::accent);
  if (explained->reads.empty()) draw_step(screen, column.cut_top(step_height), "base", explained->base);
  draw_reads(screen, column, explained->reads);
  for (const Explanation::Layer& layer : explained->layers) draw_layer(screen, work, column, layer);
}

}  // namespace cueline::window
