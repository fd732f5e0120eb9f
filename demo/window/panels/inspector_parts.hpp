#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "window/model/workspace.hpp"
#include "window/ui/widgets.hpp"

// A function here that takes a `column` cuts the room that it needs off the column's top.
namespace cueline::window {

inline constexpr float inspector_row = 24;
/// Between the sides of a graph and its first and last times.
inline constexpr float graph_margin = 4;
inline constexpr float inspector_label_width = 96;
/// Between the edge of a field of several lines and its text.
inline constexpr ScreenPoint typing_margin{6, 2};

/// A subject's values in the file, to type, drag or pick.
void draw_fields(Screen& screen, Workspace& work, const edit::EditTarget& subject,
                 std::span<const edit::InspectorField> fields, Rect& column);
/// A row that opens and closes what follows it, and says whether that is open.
bool draw_fold(Screen& screen, Workspace& work, Rect row, const std::string& name, const std::string& label,
               bool& is_open);
/// The file's variables, with controls to try other values. Nothing if it has none.
void draw_variables(Screen& screen, Workspace& work, Rect& column);
/// The text field that has the keyboard.
Region& draw_typing(Screen& screen, Workspace& work, Rect box);
/// The same as one of the fields that Tab goes through, which it scrolls to.
void draw_inspector_typing(Screen& screen, Workspace& work, Rect box);
/// Whether a row is in view, or so near that Tab may go to it next.
[[nodiscard]] bool is_near_view(const Canvas& canvas, Rect row);
/// A checkbox at the left of `cell`; `spec.on` ticks it.
void draw_checkbox(Screen& screen, Rect cell, const ButtonSpec& spec);
/// A paragraph on a tinted ground.
void draw_note(Canvas& canvas, Rect& column, const std::string& text, Rgba color);
void draw_section(Canvas& canvas, Rect row, std::string_view title, std::string_view aside = {});
/// How the selected property came by its value at the playhead.
void draw_explanation(Screen& screen, Workspace& work, Rect& column);
/// The selected property over the stretch of time that the lanes show.
void draw_graph(Screen& screen, Workspace& work, Rect area);
/// Draws a value at the right of `row`, and shortens `row` by it.
void draw_value(Canvas& canvas, Rect& row, const AnyValue& value, Rgba color);

}  // namespace cueline::window
