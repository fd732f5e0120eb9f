#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "edit/cutscene/posed_fields.hpp"
#include "window/model/commands.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/model/screenplay.hpp"
#include "window/panels/inspector_parts.hpp"
#include "window/panels/panels.hpp"
#include "window/panels/place_link.hpp"
#include "window/panels/problems.hpp"

namespace cueline::window {
namespace {

constexpr float endless_column = 1e7F;
constexpr float section_height = 28;
constexpr std::size_t most_warnings_listed = 50;

/// Draws what may be taller than `area`, and returns how tall it is.
float draw_scrolled(Screen& screen, const std::string& name, Rect area, float& scroll,
                    const std::function<void(Rect& column)>& draw) {
  const Canvas::Confined confined(screen, area);
  scroll_by_wheel(screen.region(name, area), scroll);
  Rect column{area.x + theme::padding, area.y - scroll, area.w - 2 * theme::padding, endless_column};
  draw(column);
  const float height = column.y - area.y + scroll + theme::gap;
  if (const float most = std::max(0.0F, height - area.h); scroll > most) {
    scroll = most;
    screen.ask_again();
  }
  vertical_scrollbar(screen, name + " scrollbar", area, height, scroll);
  return height;
}

void draw_divided_section(Canvas& canvas, Rect& area, std::string_view title, std::string_view aside) {
  canvas.fill(area.cut_top(1), theme::backdrop);
  draw_section(canvas, area.cut_top(section_height).inset(theme::padding, 0), title, aside);
}

/// What follows the kind in the inspector's head, for a selected track or one of its clips.
const char* noun_for(const Outline::Track& track, bool is_clip) {
  if (track.in_sequence) return is_clip ? " step" : " steps";
  return is_clip ? " clip" : " track";
}

/// For a row of the screenplay that is no clip.
const char* noun_for(RowForm form) {
  if (form == RowForm::option || form == RowForm::pause) return form == RowForm::option ? "option" : "pause";
  return form == RowForm::together ? "together" : "sequence";
}

void draw_inspector_head(Screen& screen, Workspace& work, Rect area) {
  const Outline& outline = work.outline();
  std::string title(work.editor->timeline().name());
  std::string kind = "cutscene";
  Rgba color = theme::faint;
  if (const auto actor = work.selection.actor()) {
    title = outline.actors[*actor].name;
    kind = "actor";
    color = theme::accent;
  }
  if (const auto selected = work.selection.track()) {
    const Outline::Track& track = outline.tracks[*selected];
    const Outline::Clip* clip = work.selection.clip() ? &work.clip_at(*work.selection.clip()) : nullptr;
    const std::string& name = clip != nullptr ? clip->name : track.name;
    kind = track.kind + noun_for(track, clip != nullptr);
    if (!name.empty() && track.actor) kind = title + "  ·  " + kind;
    if (!name.empty() || !track.actor) title = !name.empty() ? name : clip != nullptr ? clip->label : track.kind;
    color = theme::color_of_kind(track.kind);
  }
  if (const std::optional<StepRef> step = work.selection.clip() ? std::nullopt : selected_step(work)) {
    const auto screenplay = screenplay_of(work);
    const ScreenplayRow& row = *screenplay->find(*step);
    kind = noun_for(row.form);
    title = row.text("name").empty() ? kind : row.text("name");
    if (title == kind) kind = "step";
  }
  area = area.inset(theme::padding, 9);
  screen.fill(area.cut_left(4).inset(0, 3), color, 2);
  area.cut_left(10);
  Rect top = area.cut_top(22);
  if (work.selection.clip()) {
    icon_button(screen, top.cut_right(24), Icon::trash, button_for(work, "Delete"));
    icon_button(screen, top.cut_right(24), Icon::duplicate, button_for(work, "Ctrl+D"));
  }
  screen.text(top, title, theme::text, Font::title);
  const FilePlace place = selected_place(work);
  area.cut_right(draw_place_link(screen, work, "place", area, place_text(place.file, place.line), place, theme::dim,
                                 Font::small, Align::right) +
                 theme::gap);
  screen.text(area, kind, theme::dim, Font::small);
}

void draw_trial(Screen& screen, Workspace& work, Rect& column, std::size_t actor) {
  const std::string name = work.outline().actors[actor].name;
  const auto moved = work.overrides.positions.find(name);
  if (moved == work.overrides.positions.end()) return;
  const auto reset = [&work, name] {
    work.overrides.positions.erase(name);
    work.retime();
  };
  const auto write = [&work, actor, name, position = moved->second] {
    constexpr std::array<std::string_view, 1> keys{"position"};
    apply_edit(work, work.editor->sharing(edit::ActorRef{actor}, keys), [&work, actor, name, position] {
      Result<void> written = work.editor->set_base_position(actor, position);
      if (written) work.overrides.positions.erase(name);
      if (written) work.editor->lay_out_again();
      return written;
    });
  };
  Rect row = column.cut_top(32);
  screen.fill(row, theme::warning.faded(0.1F), theme::radius);
  row = row.inset(5, 5);
  text_button(screen, row.cut_right(48), "Keep", {"keep start", "Make this the actor’s position in the file", write});
  row.cut_right(4);
  text_button(screen, row.cut_right(50), "Reset", {"reset start", "Go back to the file’s position", reset});
  screen.text(row.inset(3, 0), "Trying start " + value_text(moved->second), theme::warning, Font::small);
  column.cut_top(6);
}

void draw_live_values(Screen& screen, Workspace& work, Rect& column, std::size_t actor) {
  draw_section(screen, column.cut_top(inspector_row), "LIVE VALUES");
  for (const auto& property :
       std::ranges::equal_range(work.outline().properties, actor, {}, &Outline::Property::actor)) {
    Rect row = column.cut_top(22);
    if (row.within(screen.scissor()).empty()) continue;
    const bool shown = property.path == work.selection.path();
    const auto show = [&work, path = property.path] { work.selection.show_property(path); };
    if (clickable(screen, row, {"property " + property.path, "Explain and graph " + property.path, show}) || shown) {
      screen.fill(row.inset(-6, 0), shown ? theme::accent.faded(0.13F) : theme::raised, theme::radius);
    }
    screen.text(row.cut_left(inspector_label_width), property_name(property.path), shown ? theme::text : theme::dim);
    if (const Result<Explanation> explained = explain(work.preview->player(), property.path)) {
      draw_value(screen, row, explained->value, property.driven ? theme::text : theme::dim);
    }
  }
}

/// Why a clip is left out, or where its length came from.
void draw_timing_note(Canvas& canvas, Rect& column, const Outline::Clip& clip) {
  if (clip.left_out) {
    draw_note(canvas, column,
              "Left out by a “when”, or in an option that is not taken. It takes no time and does nothing.",
              theme::dim);
  } else if (!clip.length_from.empty()) {
    const std::string subject = clip.loops == 1 ? "Lasts " : "A pass lasts ";
    draw_note(canvas, column, subject + seconds_text(clip.pass) + ", from " + clip.length_from + '.', theme::good);
  }
}

void draw_selected(Screen& screen, Workspace& work, Rect& column) {
  const std::optional<std::size_t> actor = work.selection.actor();
  if (const std::size_t count = work.selection.clips().size(); count > 1)
    draw_note(screen, column, count_text(count, "clip") + " are selected; this is one of them.", theme::accent);
  if (work.details.sharing) draw_note(screen, column, *work.details.sharing, theme::marker);
  if (actor) draw_trial(screen, work, column, *actor);
  if (actor && !work.selection.track()) draw_live_values(screen, work, column, *actor);
  const std::optional<ClipRef> clip = work.selection.clip();
  if (clip) {
    draw_timing_note(screen, column, work.clip_at(*clip));
  } else if (const auto track = work.selection.track(); track && work.outline().tracks[*track].in_sequence) {
    draw_note(screen, column, "This lane shows steps of the sequence. Click one to change it.", theme::dim);
  }
  std::span<const edit::InspectorField> fields = work.details.fields;
  if (actor && !work.selection.track()) {
    const auto is_recorded = [&work](const edit::InspectorField& field) {
      return work.recording && edit::is_posed_field(field.key);
    };
    const auto recorded = static_cast<std::size_t>(std::ranges::find_if_not(fields, is_recorded) - fields.begin());
    if (recorded > 0) draw_section(screen, column.cut_top(section_height + 4), "RECORDED AT THE PLAYHEAD");
    draw_fields(screen, work, *work.details.subject, fields.first(recorded), column);
    draw_section(screen, column.cut_top(section_height + 4), "IN THE FILE");
    fields = fields.subspan(recorded);
  }
  draw_fields(screen, work, *work.details.subject, fields, column);
  if (clip) draw_variables(screen, work, column);
}

void draw_summary(Screen& screen, Workspace& work, Rect& column) {
  draw_note(screen, column, "Click a clip, a track or an actor to see how its value comes about, and to change it.",
            theme::dim);
  const auto draw_row = [&](std::string_view label, const std::string& value) {
    Rect row = column.cut_top(inspector_row);
    row.cut_right(screen.text(row, value, theme::text, Font::body, Align::right) + theme::gap);
    screen.text(row, label, theme::dim);
  };
  const Vec2 size = work.preview->scene().stage().size;
  draw_row("Duration", seconds_text(work.editor->timeline().duration()));
  draw_row("Stage", number_text(size.x) + " × " + number_text(size.y));
  draw_row("Actors", std::to_string(work.outline().actors.size()));
  draw_row("Signals and waits", std::to_string(work.outline().cues.size()));
  if (draw_fold(screen, work, column.cut_top(inspector_row), "settings", "The file’s settings",
                work.arrangement.settings))
    draw_fields(screen, work, edit::DocumentRef{}, work.editor->fields(edit::DocumentRef{}), column);
  draw_variables(screen, work, column);
  if (!work.warnings.empty()) draw_section(screen, column.cut_top(section_height + 8), "WARNINGS");
  for (std::size_t i = 0; i < std::min(work.warnings.size(), most_warnings_listed); ++i) {
    draw_diagnostic(screen, work, "warning " + std::to_string(i), work.warnings[i], column);
  }
  if (!work.outline().markers.empty()) draw_section(screen, column.cut_top(section_height + 8), "MARKERS");
  for (const Outline::Marker& marker : work.outline().markers) {
    const Rect row = Rect(column).cut_top(inspector_row);
    if (row.within(screen.scissor()).empty()) {
      column.cut_top(inspector_row);
      continue;
    }
    const auto go = [&work, time = marker.time] {
      work.transport.seek(time);
      work.view.reveal(time);
    };
    if (clickable(screen, row, {"go to " + marker.name, "", go}))
      screen.fill(row.inset(-6, 0), theme::raised, theme::radius);
    draw_row(marker.name, seconds_text(marker.time));
  }
}

}  // namespace

void draw_note(Canvas& canvas, Rect& column, const std::string& text, Rgba color) {
  const std::vector<std::string> lines = canvas.wrap(text, column.w - 2 * theme::gap, Font::small);
  const Rect box = column.cut_top(static_cast<float>(lines.size()) * 16 + 10);
  canvas.fill(box, color.faded(0.1F), theme::radius);
  Rect rows = box.inset(theme::gap, 5);
  for (const std::string& line : lines) canvas.text(rows.cut_top(16), line, color, Font::small);
  column.cut_top(6);
}

void draw_section(Canvas& canvas, Rect row, std::string_view title, std::string_view aside) {
  row.cut_left(canvas.text(row, title, theme::faint, Font::strong) + theme::gap);
  canvas.text(row, aside, theme::faint, Font::small, Align::right);
}

void draw_inspector(Screen& screen, Workspace& work, Rect area) {
  Arrangement& arrangement = work.arrangement;
  screen.fill(area, theme::panel);
  if (!work.has_loaded) return;
  draw_inspector_head(screen, work, area.cut_top(58));
  const auto draw_top = [&](Rect& column) {
    (work.details.subject ? draw_selected : draw_summary)(screen, work, column);
  };
  if (work.selection.path().empty()) {
    draw_scrolled(screen, "fields", area, arrangement.fields_scroll, draw_top);
    return;
  }
  if (area.h > 440 && !arrangement.large_graph) {
    Rect graph = area.cut_bottom(156);
    Rect head = graph.cut_top(section_height + 1);
    screen.fill(Rect(head).cut_top(1), theme::backdrop);
    ButtonSpec enlarge = button_for(work, "G");
    enlarge.name = "enlarge graph";
    icon_button(screen, Rect::around(head.cut_right(40).center(), 24, 22), Icon::enlarge, enlarge);
    head.cut_left(theme::padding);
    draw_section(screen, head, "GRAPH", work.selection.path());
    draw_graph(screen, work,
               {graph.x + theme::padding, graph.y, graph.w - 2 * theme::padding, graph.h - theme::padding});
  }
  const Rect room = Rect(area).cut_top(std::round(area.h * 0.62F));
  area.cut_top(std::min(room.h, draw_scrolled(screen, "fields", room, arrangement.fields_scroll, draw_top)));
  draw_divided_section(screen, area, "WHY", "at " + seconds_text(work.transport.time()));
  draw_scrolled(screen, "explanation", area, arrangement.explanation_scroll,
                [&](Rect& column) { draw_explanation(screen, work, column); });
}

}  // namespace cueline::window
