#include "window/model/screenplay_typing.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "edit/cutscene/field_edits.hpp"
#include "edit/cutscene/step_edits.hpp"

namespace cueline::window {
namespace {

using DraftForm = ScreenplayView::Draft::Form;

/// In a conversation people take turns, so this is whoever spoke before the last speaker did.
std::string likely_speaker(const Workspace& work, const StepRef& place) {
  if (work.selection.actor() && !work.selection.track()) return work.outline().actors[*work.selection.actor()].name;
  const auto screenplay = screenplay_of(work);
  std::optional<std::string> last;
  std::optional<std::string> before_last;
  for (const ScreenplayRow& row : screenplay->rows()) {
    if (row.step.place >= place.place) break;
    if (row.is_spoken() && row.text("actor") != last) before_last = std::exchange(last, row.text("actor"));
  }
  const std::vector<std::string> cast = cast_of(work);
  return before_last.value_or(last.value_or(cast.empty() ? "" : cast.front()));
}

/// The narrator, who has no name, comes after the cast.
void change_speaker(Workspace& work, std::ptrdiff_t direction) {
  std::vector<std::string> cast = cast_of(work);
  cast.emplace_back();
  std::string& actor = work.screenplay.draft.actor;
  const std::ptrdiff_t index = std::ranges::find(cast, actor) - cast.begin();
  actor = cast[static_cast<std::size_t>((index + direction + std::ssize(cast)) % std::ssize(cast))];
  work.typing->drafted_text.reset();
}

edit::CutscenePtr with_draft(const edit::Cutscene& scene, const ScreenplayView::Draft& draft, const std::string& text) {
  if (text.empty()) return scene.shared_from_this();
  if (draft.form == DraftForm::option) return edit::with_option(scene, draft.place, text);
  return edit::with_step(scene, draft.place, edit::line_step(draft.actor, text));
}

bool write_draft(Workspace& work, const std::string& text) {
  const ScreenplayView::Draft draft = work.screenplay.draft;
  const auto add = [=](const edit::Cutscene& scene) { return with_draft(scene, draft, text); };
  return text.empty() || change_steps(work, draft.place, add, draft.place);
}

bool steer_draft(Workspace& work, const std::string& chord) {
  if (chord == "Tab" || chord == "Shift+Tab") {
    change_speaker(work, chord == "Tab" ? 1 : -1);
    return true;
  }
  if (chord != "Enter" && chord != "Ctrl+Enter") return false;
  const ScreenplayView::Draft draft = work.screenplay.draft;
  const bool is_empty = work.typing->input.text().empty();
  work.finish_typing();
  if (is_empty || work.typing || work.dialog) return true;
  if (draft.form == DraftForm::question) {
    begin_draft(work, draft.place.child(0), DraftForm::option);
  } else {
    begin_draft(work, draft.place.next(), draft.form);
  }
  return true;
}

}  // namespace

std::string region_of(const StepRef& step) {
  std::string name = "step";
  for (const std::size_t index : step.place) name.append(name == "step" ? " " : ".").append(std::to_string(index));
  return name;
}

std::string typed_key_of(const ScreenplayRow& row) {
  if (row.is_spoken()) return "say";
  return row.form == RowForm::option ? "text" : row.form == RowForm::pause ? "delay" : "";
}

void type_in_step(Workspace& work, const StepRef& step) {
  const auto screenplay = screenplay_of(work);
  const ScreenplayRow* row = screenplay->find(step);
  if (row == nullptr || typed_key_of(*row).empty()) return;
  const std::string key = typed_key_of(*row);
  const std::string old = row->text(key);
  const auto accept = [&work, step, key, old](const std::string& text) {
    return text == old || set_step_key(work, step, key, text);
  };
  const auto on_key = [&work, step, is_option = row->form == RowForm::option](const std::string& chord) {
    if (chord != "Ctrl+Enter") return false;
    work.finish_typing();
    if (!work.typing && !work.dialog) begin_draft(work, step.next(), is_option ? DraftForm::option : DraftForm::line);
    return true;
  };
  work.transport.pause();
  work.screenplay.shown = true;
  work.screenplay.last_selected.reset();
  work.typing = Typing{.region = region_of(step) + " words", .input = TextInput(old), .accept = accept, .key = on_key};
  if (row->form == RowForm::pause) return;
  work.typing->draft = [subject = row->subject(), key](const edit::Cutscene& scene, const std::string& text) {
    return edit::with_field(scene, subject, key, text);
  };
}

void begin_draft(Workspace& work, const StepRef& place, DraftForm form) {
  work.transport.pause();
  work.screenplay.shown = true;
  work.screenplay.draft = {place, form, likely_speaker(work, place)};
  work.typing = Typing{.region = std::string(draft_region),
                       .input = TextInput(""),
                       .accept = [&work](const std::string& text) { return write_draft(work, text); },
                       .key = [&work](const std::string& chord) { return steer_draft(work, chord); }};
  work.typing->draft = [&work](const edit::Cutscene& scene, const std::string& text) {
    return with_draft(scene, work.screenplay.draft, text);
  };
}

const ScreenplayView::Draft* open_draft(const Workspace& work) {
  return work.typing && work.typing->region == draft_region ? &work.screenplay.draft : nullptr;
}

}  // namespace cueline::window
