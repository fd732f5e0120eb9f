#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "edit/text/path.hpp"
#include "window/model/format.hpp"
#include "window/panels/field_control.hpp"
#include "window/panels/inspector_parts.hpp"
#include "window/panels/pickers.hpp"
#include "window/ui/utf8.hpp"
#include "window/ui/widgets.hpp"

namespace cueline::window {
namespace {

using FieldKind = edit::InspectorField::Kind;
using FieldRow = std::span<const edit::InspectorField* const>;

constexpr std::ptrdiff_t most_fields_on_a_row = 4;
constexpr std::size_t most_lines_of_prose = 6;
constexpr float box_margin = 1.5F;
constexpr float key_time_width = 52;

void draw_field_ground(Screen& screen, const FieldControl& control, Rect box) {
  screen.fill(box, control.field.written ? theme::raised : theme::well.toward(theme::panel, 0.4F), theme::radius);
  if (screen.is_hot(control.name())) screen.outline(box, theme::faint, theme::radius);
}

Region& add_typing_region(Screen& screen, const FieldControl& control, Rect box) {
  Region& region = screen.region(control.name(), box);
  region.tip = control.field.help;
  region.cursor = Cursor::text;
  region.click = [control] { control.begin_typing(); };
  if (control.field.key != edit::source_field) region.focus = region.click;
  return region;
}

/// `component` is the letter of one of a vector's numbers, or empty.
void draw_control(Screen& screen, const FieldControl& control, Rect box, std::string_view component) {
  const edit::InspectorField& field = control.field;
  const bool hot = screen.is_hot(control.name());
  draw_field_ground(screen, control, box);
  Region& region = add_typing_region(screen, control, box);
  Rect inside = box.inset(6, 0);
  if ((field.kind == FieldKind::number || field.kind == FieldKind::time) && !field.text.empty()) {
    region.cursor = Cursor::sideways;
    region.drag = [control](const Pointer& from) { return control.drag(from); };
    region.tip += std::string(field.help.empty() ? "" : "\n") + "Click to type, or drag sideways (Shift: faster).";
  } else if (field.kind == FieldKind::ease || field.kind == FieldKind::choice) {
    region.cursor = Cursor::hand;
    region.click = [control, box] { control.open_list(box); };
    draw_icon(screen, Icon::unfolded, inside.cut_right(10).center(), hot ? theme::text : theme::faint);
    if (const std::optional<Ease> ease = control.ease()) {
      draw_ease_preview(screen, *ease, inside.cut_right(34).inset(7, 5), field.written ? theme::accent : theme::faint);
    }
  } else if (field.kind == FieldKind::color) {
    const Rect swatch = inside.cut_left(32);
    draw_swatch(screen, Rect{swatch.x - 3, swatch.y + 3, 28, swatch.h - 6},
                parse_color(field.text).value_or({0, 0, 0, 0}));
    clickable(screen, swatch, {"swatch " + field.key, "Pick a colour", [control, box] { control.open_colors(box); }});
  }
  if (!component.empty()) {
    const Rgba color = theme::components[std::string_view("xyzw").find(component)];
    screen.text(inside.cut_left(13), component, color, Font::small);
  }
  if (field.text.empty()) screen.text(inside, field.hint, theme::faint.faded(0.7F), Font::small);
  screen.text(inside, field.text, field.written ? theme::text : theme::faint);
}

/// A field that is as tall as its words. It cuts its room off `column`, and gives that.
Rect draw_prose(Screen& screen, const FieldControl& control, Rect& column) {
  const float width = column.w - inspector_label_width - 2 * typing_margin.x;
  const auto cut_row = [&column](float text_height) {
    return column.cut_top(std::max(inspector_row, text_height + 2 * (typing_margin.y + box_margin)));
  };
  const auto box_of = [](Rect row) { return row.cut_right(row.w - inspector_label_width).inset(0, box_margin); };
  if (control.is_being_typed()) {
    TextInput& input = control.work->typing->input;
    input.wrap_in(screen, width);
    const Rect row = cut_row(input.height());
    draw_inspector_typing(screen, *control.work, box_of(row));
    return row;
  }
  const std::string_view text = control.field.text;
  constexpr std::size_t most_bytes_shown = 1000;
  std::vector<std::string> lines =
      screen.wrap(text.substr(0, character_start(text, std::min(text.size(), most_bytes_shown))), width);
  if (lines.size() > most_lines_of_prose) {
    lines.resize(most_lines_of_prose);
    lines.back() += " …";
  }
  const Rect row = cut_row(static_cast<float>(lines.size()) * theme::line_height);
  draw_field_ground(screen, control, box_of(row));
  add_typing_region(screen, control, box_of(row)).tip += "\nShift+Enter starts a new line.";
  Rect rows = box_of(row).inset(typing_margin.x, typing_margin.y);
  for (const std::string& line : lines) screen.text(rows.cut_top(theme::line_height), line, theme::text);
  return row;
}

bool needs_lines(const Canvas& canvas, const edit::InspectorField& field, const Rect& column) {
  if (field.kind != FieldKind::text) return false;
  return field.is_prose || field.text.find('\n') != std::string::npos ||
         canvas.width_of(field.text) > column.w - inspector_label_width - 2 * typing_margin.x;
}

/// `x` for `to.x`; empty for a key that is no part of a vector.
std::string_view component_of(std::string_view key) {
  const bool is_part = key.size() > 2 && key[key.size() - 2] == '.' && key.back() >= 'w' && key.back() <= 'z';
  return is_part ? key.substr(key.size() - 1) : std::string_view();
}

/// What the fields on one row have in common: `to` for `to.x`, `look.size` for `look.size[0]`, and `keys[1]` for
/// its time and its value.
std::string_view stem_of(std::string_view key) {
  if (key.ends_with("].time")) return key.substr(0, key.rfind('.'));
  if (const std::size_t value = key.rfind("].value"); value != std::string_view::npos) return key.substr(0, value + 1);
  if (key.ends_with(']')) return key.substr(0, key.rfind('['));
  return component_of(key).empty() ? key : key.substr(0, key.size() - 2);
}

/// `look.animations.walk` for `look.animations.walk.fps`: too long for a label, it heads its rows. Empty for short
/// keys.
std::string_view heading_of(std::string_view key) {
  const std::string_view stem = stem_of(key);
  return std::ranges::count(stem, '.') < 2 && stem.find("].") == std::string_view::npos
             ? std::string_view()
             : stem.substr(0, stem.rfind('.'));
}

/// Keys differ at their ends, so one that is too wide loses the parts at its front.
void draw_key(Canvas& canvas, Rect cell, std::string_view key, Rgba color, Font font = Font::body) {
  std::string shown(key);
  while (key.find('.') != std::string_view::npos && canvas.width_of(shown, font) > cell.w) {
    key.remove_prefix(key.find('.') + 1);
    shown.assign("…").append(key);
  }
  canvas.text(cell, shown, color, font);
}

bool is_curve_key(FieldRow fields) { return fields.size() > 1 && fields[0]->key.ends_with("].time"); }

void draw_label(Screen& screen, FieldRow fields, Rect row) {
  const bool written = std::ranges::any_of(fields, &edit::InspectorField::written);
  const Rect label = row.cut_top(inspector_row).cut_left(inspector_label_width);
  const std::string_view stem = stem_of(fields[0]->key);
  screen.region("label " + fields[0]->key, label).tip = std::string(stem) + "\n" + fields[0]->help;
  const std::string_view heading = heading_of(fields[0]->key);
  const float indent = heading.empty() ? 0 : theme::gap;
  draw_key(screen, {label.x + indent, label.y, label.w - indent - 4, label.h},
           stem.substr(heading.empty() ? 0 : heading.size() + 1), written ? theme::dim : theme::faint);
}

void draw_key_captions(Canvas& canvas, Rect row) {
  row.cut_left(inspector_label_width + typing_margin.x);
  canvas.text(row.cut_left(key_time_width + 4), "time", theme::faint, Font::small);
  canvas.text(row, "value", theme::faint, Font::small);
}

void draw_field_row(Screen& screen, Workspace& work, const edit::EditTarget& subject, FieldRow fields, Rect row) {
  draw_label(screen, fields, row);
  row.cut_left(inspector_label_width);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const edit::InspectorField& field = *fields[i];
    const FieldControl control{&work, subject, field};
    const float share = (row.w + 4) / static_cast<float>(fields.size() - i) - 4;
    const Rect box = row.cut_left(i == 0 && is_curve_key(fields) ? key_time_width : share).inset(0, box_margin);
    row.cut_left(4);
    if (control.is_being_typed()) {
      draw_inspector_typing(screen, work, box);
    } else if (field.kind == FieldKind::boolean) {
      const bool on = edit::spells_true(field.text);
      draw_checkbox(screen, box,
                    {control.name(), field.help, [control, on] { control.set(on ? "false" : "true"); }, on});
    } else {
      draw_control(screen, control, box, component_of(field.key));
    }
  }
}

void draw_field_list(Screen& screen, Workspace& work, const edit::EditTarget& subject, FieldRow fields, Rect& column) {
  std::string_view heading;
  for (auto first = fields.begin(); first != fields.end();) {
    const std::string_view stem = stem_of((*first)->key);
    const auto is_apart = [&](const edit::InspectorField* field) {
      return stem_of(field->key) != stem || field->key == stem;
    };
    const auto last = std::find_if(first + 1, first + std::min(most_fields_on_a_row, fields.end() - first), is_apart);
    const FieldRow cells(std::exchange(first, last), last);
    const std::string_view own_heading = heading_of(cells[0]->key);
    if (!own_heading.empty() && own_heading != heading)
      draw_key(screen, column.cut_top(inspector_row), own_heading, theme::faint, Font::small);
    heading = is_curve_key(cells) && own_heading.empty() ? stem : own_heading;
    if (is_curve_key(cells) && stem.ends_with("[0]")) draw_key_captions(screen, column.cut_top(18));
    if (cells.size() == 1 && needs_lines(screen, *cells[0], column)) {
      draw_label(screen, cells, draw_prose(screen, {&work, subject, *cells[0]}, column));
    } else if (const Rect row = column.cut_top(inspector_row); is_near_view(screen, row)) {
      draw_field_row(screen, work, subject, cells, row);
    }
  }
}

}  // namespace

Region& draw_typing(Screen& screen, Workspace& work, Rect box) {
  screen.fill(box, theme::backdrop, theme::radius);
  screen.outline(box, work.typing->refused ? theme::error : theme::accent, theme::radius);
  const Rect inside = box.inset(typing_margin.x, work.typing->input.is_wrapped() ? typing_margin.y : 0);
  work.typing->input.draw(screen, inside);
  const auto place_caret = [&work, &screen, inside](const Pointer& pointer, bool extend) {
    if (work.typing) work.typing->input.place_caret(work.typing->input.offset_at(screen, inside, pointer.at), extend);
  };
  Region& region = screen.region(work.typing->region, box);
  region.cursor = Cursor::text;
  region.press = [place_caret](const Pointer& pointer) { place_caret(pointer, pointer.held.shift); };
  region.double_click = [&work](const Pointer&) { work.typing->input.select_word(); };
  region.drag = [place_caret](const Pointer&) {
    return Drag{.move = [place_caret](const Pointer& to) { place_caret(to, true); }};
  };
  return region;
}

void draw_inspector_typing(Screen& screen, Workspace& work, Rect box) {
  draw_typing(screen, work, box).focus = [] {};
  if (!std::exchange(work.typing->is_to_be_revealed, false)) return;
  const Rect view = screen.scissor().inset(0, theme::gap);
  float& scroll = work.arrangement.fields_scroll;
  scroll = std::max(0.0F, limited(scroll, scroll + box.bottom() - view.bottom(), scroll + box.y - view.y));
  screen.ask_again();
}

bool is_near_view(const Canvas& canvas, Rect row) {
  return !row.within(canvas.scissor().inset(0, -4 * inspector_row)).empty();
}

void draw_checkbox(Screen& screen, Rect cell, const ButtonSpec& spec) {
  const bool on = spec.on;
  const Rect box = Rect::around(cell.cut_left(16).center(), 16, 16);
  const bool hot = clickable(screen, box.inset(-3, -3), spec);
  screen.fill(box, on ? theme::accent : theme::well, 3);
  if (hot || !on) screen.outline(box, hot ? theme::dim : theme::border, 3);
  if (on) draw_icon(screen, Icon::check, box.center(), theme::backdrop);
}

bool draw_fold(Screen& screen, Workspace& work, Rect row, const std::string& name, const std::string& label,
               bool& is_open) {
  // What opens would be out of sight below a row that is low in its panel.
  const float rise = std::max(0.0F, row.y - screen.scissor().y - screen.scissor().h / 3);
  const auto flip = [&is_open, &scroll = work.arrangement.fields_scroll, rise] {
    is_open = !is_open;
    if (is_open) scroll += rise;
  };
  const bool hot = clickable(screen, row, {name, "", flip});
  if (hot) screen.fill(row.inset(-6, 0), theme::raised, theme::radius);
  const Rgba color = hot ? theme::text : theme::dim;
  draw_icon(screen, is_open ? Icon::unfolded : Icon::folded, row.cut_left(16).center() - ScreenPoint{3, 0}, color);
  screen.text(row, label, color, Font::small);
  return is_open;
}

void draw_fields(Screen& screen, Workspace& work, const edit::EditTarget& subject,
                 std::span<const edit::InspectorField> fields, Rect& column) {
  std::vector<const edit::InspectorField*> usual;
  std::vector<const edit::InspectorField*> seldom;
  for (const edit::InspectorField& field : fields) (field.seldom ? seldom : usual).push_back(&field);
  draw_field_list(screen, work, subject, usual, column);
  if (seldom.empty()) return;
  const std::string label = count_text(seldom.size(), "more key");
  if (draw_fold(screen, work, column.cut_top(inspector_row), "more keys", label, work.arrangement.all_fields))
    draw_field_list(screen, work, subject, seldom, column);
}

}  // namespace cueline::window
