#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "edit/cutscene/spelling.hpp"
#include "window/model/format.hpp"
#include "window/panels/inspector_parts.hpp"
#include "window/panels/pickers.hpp"

namespace cueline::window {
namespace {

/// Reads text as a value of the kind that `model` is. What cannot be read stays text, for the player to refuse.
Node typed_value(const std::string& text, const Node& model) {
  if (model.kind() == Node::Kind::text) return text;
  std::string rest = text;
  std::ranges::replace_if(rest, [](char c) { return c == '[' || c == ']'; }, ' ');
  Node::List numbers;
  for (std::size_t begin = 0; begin <= rest.size();) {
    const std::size_t comma = std::min(rest.find(',', begin), rest.size());
    const std::optional<double> number = edit::read_number(rest.substr(begin, comma - begin));
    if (!number) return text;
    numbers.emplace_back(*number);
    begin = comma + 1;
  }
  return model.kind() == Node::Kind::number && numbers.size() == 1 ? numbers.front() : Node(numbers);
}

void open_languages(Workspace& work, const Outline::Variable& variable, Rect anchor) {
  std::vector<std::string> languages = work.outline().languages;
  const std::string original(variable.declared.text());
  if (std::ranges::count(languages, original) == 0) languages.insert(languages.begin(), original);
  std::vector<MenuItem> items;
  items.reserve(languages.size());
  for (const std::string& language : languages) {
    items.push_back(
        {language, language == variable.value.text(), [&work, language] { work.try_variable("language", language); }});
  }
  open_menu(work, anchor, std::move(items));
}

/// A number moves by whole units, or by hundredths if it or its default has a fraction.
Drag drag_number(Workspace& work, const Outline::Variable& variable, const Pointer& from) {
  const double old = variable.value.number();
  const double declared = variable.declared.number();
  const double step = old == std::round(old) && declared == std::round(declared) ? 1 : 0.01;
  return {[&work, name = variable.name, old, step, from](const Pointer& to) {
            const double moved = old + std::round(to.at.x - from.at.x) * step * (to.held.shift ? 10 : 1);
            work.try_variable(name, edit::read_number(edit::spell_number(moved)).value_or(moved));
          },
          [&work, before = work.overrides](bool cancelled) {
            if (!cancelled) return;
            work.overrides = before;
            work.retime();
          }};
}

void draw_variable_box(Screen& screen, Workspace& work, const Outline::Variable& variable, Rect box, Rgba ink) {
  const std::string name = "variable " + variable.name;
  const bool hot = screen.is_hot(name);
  screen.fill(box, theme::raised, theme::radius);
  if (hot) screen.outline(box, theme::faint, theme::radius);
  Region& region = screen.region(name, box);
  region.tip = "Try another value. The file is not changed.";
  region.cursor = Cursor::text;
  region.click = [&work, name, variable] {
    work.typing = Typing{name, TextInput(variable_text(variable.value)), [&work, variable](const std::string& text) {
                           return work.try_variable(variable.name, typed_value(text, variable.declared));
                         }};
  };
  region.focus = region.click;
  Rect inside = box.inset(6, 0);
  if (variable.name == "language" && !work.outline().languages.empty()) {
    region.cursor = Cursor::hand;
    region.click = [&work, variable, box] { open_languages(work, variable, box); };
    draw_icon(screen, Icon::unfolded, inside.cut_right(10).center(), hot ? theme::text : theme::faint);
  } else if (variable.value.kind() == Node::Kind::number) {
    region.cursor = Cursor::sideways;
    region.drag = [&work, variable](const Pointer& from) { return drag_number(work, variable, from); };
  }
  screen.text(inside, variable_text(variable.value), ink);
}

void draw_variable(Screen& screen, Workspace& work, const Outline::Variable& variable, Rect row) {
  const bool tried = variable_text(variable.value) != variable_text(variable.declared);
  screen.text(row.cut_left(inspector_label_width - 4), variable.name, tried ? theme::warning : theme::dim);
  row.cut_left(4);
  if (tried) {
    icon_button(screen, row.cut_right(24), Icon::undo,
                {"reset " + variable.name, "Go back to the default: " + variable_text(variable.declared),
                 [&work, name = variable.name] { work.reset_variable(name); }});
    row.cut_right(2);
  }
  const Rect box = row.inset(0, 1.5F);
  if (work.typing && work.typing->region == "variable " + variable.name) {
    draw_inspector_typing(screen, work, box);
  } else if (variable.value.kind() == Node::Kind::boolean) {
    const bool on = variable.value.boolean();
    draw_checkbox(
        screen, box,
        {"variable " + variable.name, "", [&work, name = variable.name, on] { work.try_variable(name, !on); }, on});
  } else {
    draw_variable_box(screen, work, variable, box, tried ? theme::warning : theme::text);
  }
}

}  // namespace

void draw_variables(Screen& screen, Workspace& work, Rect& column) {
  if (work.outline().variables.empty()) return;
  draw_section(screen, column.cut_top(inspector_row + 12), "VARIABLES", "tried here, not saved");
  for (const Outline::Variable& variable : work.outline().variables) {
    const Rect row = column.cut_top(inspector_row);
    if (is_near_view(screen, row)) draw_variable(screen, work, variable, row);
    if (!work.refused_variable || work.refused_variable->name != variable.name) continue;
    column.cut_top(3);
    draw_note(screen, column, work.refused_variable->reason, theme::error);
  }
}

}  // namespace cueline::window
