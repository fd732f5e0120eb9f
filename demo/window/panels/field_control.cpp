#include "window/panels/field_control.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "edit/cutscene/field_edits.hpp"
#include "edit/cutscene/likeness.hpp"
#include "window/model/edits.hpp"
#include "window/model/format.hpp"
#include "window/panels/pickers.hpp"

namespace cueline::window {
namespace {

std::optional<std::string> field_sharing(const FieldControl& control) {
  return control.work->editor->sharing(control.subject, std::array{std::string_view(control.field.key)});
}

/// How much a drag of one point adds: whole units for places, sizes and counts, and hundredths for shares and times.
double drag_step_of(const FieldControl& control) {
  const edit::InspectorField& field = control.field;
  if (field.kind == edit::InspectorField::Kind::time) return 0.01;
  const auto starts_with_any = [&field](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&field](std::string_view word) { return field.key.starts_with(word); });
  };
  if (field.key.starts_with("look.pivot")) return 0.01;
  if (starts_with_any({"loops", "count", "position", "rotation", "spacing", "look", "stage", "typing", "wave.seed"}))
    return 1;
  const std::optional<std::size_t> track = control.work->selection.track();
  const std::string kind = track ? control.work->outline().tracks[*track].kind : "";
  const bool is_value = starts_with_any({"from", "to", "by", "set", "path", "keys", "offset", "stop_short", "speed"});
  return is_value && (kind == "position" || kind == "rotation") ? 1 : 0.01;
}

std::optional<Ease> listed_ease(const FieldControl& control, const std::string& name) {
  if (const Result<Ease> named = parse_ease(name)) return *named;
  const ClipRef* clip = std::get_if<ClipRef>(&control.subject);
  return clip != nullptr ? control.work->editor->ease_named(*clip, name) : std::nullopt;
}

Result<void> write_control(const FieldControl& control, const std::string& text) {
  Workspace& work = *control.work;
  const edit::CutscenePtr before = work.editor->scene().shared_from_this();
  Result<void> written = work.editor->set_field(control.subject, control.field.key, text);
  const ClipRef* clip = std::get_if<ClipRef>(&control.subject);
  if (written && clip != nullptr && control.field.key == edit::source_field &&
      edit::property_that_differs(*before, work.editor->scene(), *clip)) {
    work.tell("“" + text + "” cannot say all of that motion, so the way there has changed. Ctrl+Z takes it back.",
              theme::warning);
  }
  return written;
}

}  // namespace

std::optional<Ease> FieldControl::ease() const {
  if (field.kind != edit::InspectorField::Kind::ease) return std::nullopt;
  if (const Result<Ease> named = parse_ease(field.text)) return *named;
  const ClipRef* clip = std::get_if<ClipRef>(&subject);
  if (clip == nullptr || !field.written) return std::nullopt;
  if (field.key == "blend_ease") return work->clip_at(*clip).blend_ease;
  return field.key == "ease" ? std::optional(work->clip_at(*clip).ease) : std::nullopt;
}

bool FieldControl::set(const std::string& text) const {
  return text == field.text ||
         apply_edit(*work, field_sharing(*this), [*this, text] { return write_control(*this, text); });
}

void FieldControl::begin_typing() const {
  work->typing = Typing{name(), TextInput(field.text), [*this](const std::string& text) { return set(text); }};
  if (!field.is_prose || work->recording) return;
  work->typing->draft = [subject = subject, key = field.key](const edit::Cutscene& scene, const std::string& text) {
    return edit::with_field(scene, subject, key, text);
  };
}

Drag FieldControl::drag(const Pointer& from) const {
  const bool counts = field.key == "loops" || field.key == "count";
  return drag_edit(*work, field_sharing(*this), [*this, from, counts, step = drag_step_of(*this)](const Pointer& to) {
    const double steps = std::round((to.at.x - from.at.x) / (counts ? 12 : 1));
    return work->editor->nudge_field(subject, field.key, steps * step * (to.held.shift ? 10 : 1));
  });
}

void FieldControl::open_list(Rect anchor) const {
  std::vector<MenuItem> items;
  items.reserve(field.choices.size() + 2);
  for (const std::string& choice : field.choices) {
    items.push_back({choice, choice == field.text, [*this, choice] { set(choice); }});
  }
  const auto type = [*this] { begin_typing(); };
  if (field.kind == edit::InspectorField::Kind::ease) {
    for (MenuItem& item : items) item.ease = listed_ease(*this, item.label);
    open_ease_list(*work, anchor, std::move(items), type);
    return;
  }
  if (field.key == edit::source_field) {
    open_menu(*work, anchor, std::move(items));
    return;
  }
  items.push_back({"Type…", false, type});
  if (field.written) items.push_back({"Leave out", false, [*this] { set(""); }});
  open_menu(*work, anchor, std::move(items), type);
}

void FieldControl::open_colors(Rect anchor) const {
  const auto begin_drag = [*this](const auto& color_at) {
    return drag_edit(*work, field_sharing(*this), [*this, color_at](const Pointer& to) {
      return work->editor->set_field(subject, field.key, color_text(color_at(to)));
    });
  };
  // The sliders may have changed the field by then.
  const auto type = [*this] {
    const std::vector<edit::InspectorField> fields = work->editor->fields(subject);
    const auto present = std::ranges::find(fields, field.key, &edit::InspectorField::key);
    FieldControl{work, subject, present != fields.end() ? *present : field}.begin_typing();
  };
  open_color_picker(*work, anchor, parse_color(field.text).value_or({}), begin_drag, type);
}

}  // namespace cueline::window
