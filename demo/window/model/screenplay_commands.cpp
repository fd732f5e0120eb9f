#include "window/model/screenplay_commands.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/step_edits.hpp"
#include "window/model/making.hpp"
#include "window/model/menus.hpp"
#include "window/model/screenplay_typing.hpp"

namespace cueline::window {
namespace {

using NewRow = ScreenplayView::Draft::Form;

/// A step that the menu can add as it stands, or once it has one answer.
struct StarterStep {
  std::string_view label;
  std::string_view type;
  bool has_actor = false;
  std::string_view key, value;
  std::string_view duration;
  std::string_view question;  ///< If there is one, its answer is the value.
};

constexpr auto starter_steps = std::to_array<StarterStep>({
    {"Turn", "rotation", true, "by", "90", "0.5"},
    {"Scale", "scale", true, "to", "1.5", "0.5"},
    {"Fade", "opacity", true, "to", "0", "1"},
    {"Tint", "color", true, "to", "#ffc862", "1"},
    {"Show or hide", "active", true, "set", "false"},
    {"Animation…", "animation", true, "set", "", "1", "The animation to play"},
    {"Text on the stage…", "text", true, "set", "", "2", "The text to show"},
    {"Signal…", "", false, "emit", "", "", "The signal’s name"},
    {"Wait for the game…", "", false, "wait", "", "", "The wait’s name"},
    {"Sound…", "audio", false, "file", "", "", "The sound file, from this file’s folder"},
    {"Another cutscene…", "timeline", false, "file", "", "", "The cutscene’s file, from this file’s folder"},
});

Node step_word(std::string_view text) { return Node::unquoted(std::string(text)); }

/// The selected actor, or else the last one to do something before `place`, or else the first of the cast.
std::optional<std::string> likely_actor(Workspace& work, const StepRef& place) {
  const std::vector<std::string> cast = cast_of(work);
  if (cast.empty()) {
    work.tell("Add an actor first: right-click the stage.");
    return std::nullopt;
  }
  std::string actor = cast.front();
  const auto prefer = [&](const std::string& name) {
    if (name != actor && std::ranges::find(cast, name) != cast.end()) actor = name;
  };
  const auto screenplay = screenplay_of(work);
  for (const ScreenplayRow& row : screenplay->rows()) {
    if (row.step.place < place.place) prefer(row.text("actor"));
  }
  if (const std::optional<std::size_t> selected = work.selection.actor()) prefer(work.outline().actors[*selected].name);
  return actor;
}

/// About when a step that is put at `place` would start.
Time time_at_place(const Workspace& work, const StepRef& place) {
  const auto screenplay = screenplay_of(work);
  Time time{};
  for (const ScreenplayRow& row : screenplay->rows()) {
    if (row.step.place >= place.place || row.clips.empty() || row.left_out) continue;
    time = edit::last_edge_of(work.clip_at(row.clips.front()));
  }
  return time;
}

Node starter_node(const StarterStep& starter, const std::string& actor, std::string_view value) {
  Node::Map step;
  if (!starter.type.empty()) step.push_back({"type", step_word(starter.type)});
  if (starter.has_actor) step.push_back({"actor", step_word(actor)});
  step.push_back({std::string(starter.key), edit::spells_null(value) ? Node(value) : step_word(value)});
  if (!starter.duration.empty()) step.push_back({"duration", step_word(starter.duration)});
  return step;
}

void add_starter(Workspace& work, const StepRef& place, const StarterStep& starter) {
  const std::optional<std::string> actor = starter.has_actor ? likely_actor(work, place) : "";
  if (!actor) return;
  if (starter.question.empty()) {
    add_step(work, place, starter_node(starter, *actor, starter.value));
    return;
  }
  ask_for_text(work, std::string(starter.question), "", [=, &work](const std::string& text) -> Result<void> {
    if (add_step(work, place, starter_node(starter, *actor, text))) return {};
    return failure(std::exchange(work.notice, std::nullopt)->text);
  });
}

std::vector<Offer> new_step_offers(Workspace& work, const StepRef& place) {
  const auto group = [&work, place](const char* key) {
    return [&work, place, key] { add_step(work, place, Node::Map{{key, Node::List{}}}); };
  };
  std::vector<Offer> offers{
      {"Line", "", [&work, place] { begin_draft(work, place, NewRow::line); }},
      {"Choice", "", [&work, place] { begin_draft(work, place, NewRow::question); }},
      {"Pause", "", [&work, place] { add_pause(work, place); }},
      {"Walk", "", [&work, place] { add_walk(work, place); }, true},
  };
  bool had_actor = true;
  for (const StarterStep& starter : starter_steps) {
    offers.push_back({std::string(starter.label), "", [&work, place, &starter] { add_starter(work, place, starter); },
                      std::exchange(had_actor, starter.has_actor) != starter.has_actor});
  }
  offers.push_back({"Steps together", "", group("together"), true});
  offers.push_back({"Steps in turn", "", group("sequence")});
  return offers;
}

/// A copy, since an edit makes the screenplay anew. Its node is not to be read after one.
std::optional<ScreenplayRow> selected_row(const Workspace& work) {
  const std::optional<StepRef> step = selected_step(work);
  return step ? std::optional(*screenplay_of(work)->find(*step)) : std::nullopt;
}

bool selects_a_row(const Workspace& work) { return selected_step(work).has_value(); }
bool selects_no_clip_row(const Workspace& work) { return !work.selection.clip() && selects_a_row(work); }
bool selects_words(const Workspace& work) { return selects_a_row(work) && !typed_key_of(*selected_row(work)).empty(); }
bool selects_a_group(const Workspace& work) { return selects_a_row(work) && selected_row(work)->is_group(); }
bool selects_a_step(const Workspace& work) {
  return selects_a_row(work) && selected_row(work)->form != RowForm::option;
}
bool selects_a_line_or_option(const Workspace& work) {
  const std::optional<ScreenplayRow> row = selected_row(work);
  return row && (row->is_spoken() || row->form == RowForm::option);
}

void add_option(Workspace& work) {
  const ScreenplayRow row = *selected_row(work);
  begin_draft(work, row.is_spoken() ? row.step.child(row.children) : row.step.next(), NewRow::option);
}

/// Steps that follow each other in one list.
struct StepRun {
  StepRef first;
  std::size_t count = 1;

  [[nodiscard]] StepRef end() const { return first.parent().child(first.place.back() + count); }
};

/// The selected steps, with the pauses between them, which cannot be selected along with clips. Says so if they are no
/// run.
std::optional<StepRun> selected_run(Workspace& work) {
  const StepRef shown = *selected_step(work);
  std::set<std::size_t> places{shown.place.back()};
  bool is_run = true;
  for (const ClipRef clip : work.selection.clips()) {
    const Outline::Track& track = work.outline().tracks[clip.track];
    const StepRef step{work.clip_at(clip).step};
    is_run = is_run && track.in_sequence && !track.parent && step.parent() == shown.parent();
    if (is_run) places.insert(step.place.back());
  }
  const auto screenplay = screenplay_of(work);
  for (std::size_t place = *places.begin(); is_run && place < *places.rbegin(); ++place)
    is_run = places.contains(place) || screenplay->find(shown.parent().child(place))->form == RowForm::pause;
  if (is_run) return StepRun{shown.parent().child(*places.begin()), *places.rbegin() - *places.begin() + 1};
  work.tell("Select one step, or steps that follow each other in one list.");
  return std::nullopt;
}

/// The step beside them goes to their other side.
void shift_run(Workspace& work, const StepRun& run, bool down) {
  if (down ? screenplay_of(work)->find(run.end()) == nullptr : run.first.place.back() == 0) {
    work.tell("These steps are at the end of their list. One at a time, they can leave a group or an option.");
    return;
  }
  const StepRef from = down ? run.end() : run.first.parent().child(run.first.place.back() - 1);
  const auto move = [from, to = down ? run.first : run.end()](const auto& scene) {
    return edit::with_step_moved(scene, from, to);
  };
  // Where steps have the same text, only this command knows which have moved.
  const auto select = [&work, first = down ? run.first.next() : from, count = run.count] {
    std::vector<ClipRef> clips;
    for (std::size_t i = 0; i < count; ++i) {
      const ScreenplayRow& row = *screenplay_of(work)->find(first.parent().child(first.place.back() + i));
      clips.insert(clips.end(), row.clips.begin(), row.clips.end());
    }
    work.select(Selection::of_clips(*work.preview, std::move(clips)));
  };
  make_edit(work, edit::sharing_of_steps(work.editor->scene(), from), move, select);
}

/// From either end of a group or an option, a step goes out of it.
template <bool Down>
void shift_step(Workspace& work) {
  const std::optional<StepRun> run = selected_run(work);
  if (run && run->count > 1) shift_run(work, *run, Down);
  if (!run || run->count > 1) return;
  const auto screenplay = screenplay_of(work);
  const StepRef step = run->first;
  StepRef past = step;
  if (Down ? screenplay->find(step.next()) != nullptr : step.place.back() > 0) {
    past.place.back() = Down ? past.place.back() + 1 : past.place.back() - 1;
  } else if (step.place.size() > 1 && screenplay->find(step)->form != RowForm::option) {
    past = screenplay->find(step.parent())->is_group() ? step.parent() : step.parent().parent();
  }
  move_step(work, step, Down ? past.next() : past);
}

template <bool Together>
void group_step(Workspace& work) {
  const std::optional<StepRun> run = selected_run(work);
  if (!run) return;
  const auto group = [run = *run](const auto& scene) {
    return edit::with_steps_grouped(scene, run.first, run.count, Together ? "together" : "sequence");
  };
  change_steps(work, run->first, group, run->first);
}

void dissolve_group(Workspace& work) {
  const StepRef step = *selected_step(work);
  change_steps(work, step, [=](const auto& scene) { return edit::with_group_dissolved(scene, step); }, step);
}

void repeat_step(Workspace& work) {
  const StepRef step = *selected_step(work);
  change_steps(work, step, [=](const auto& scene) { return edit::with_step_repeated(scene, step); }, step.next());
}

void delete_step(Workspace& work) {
  const StepRef step = *selected_step(work);
  change_steps(work, step, [=](const auto& scene) { return edit::without_step(scene, step); }, std::nullopt);
}

constexpr std::string_view writing = "Screenplay";

/// The first of these make the menu of a row.
constexpr std::size_t row_command_count = 7;
constexpr auto writing_commands = std::to_array<Command>({
    {writing, "F2", "Type over the words", [](Workspace& w) { type_in_step(w, *selected_step(w)); }, Menus::none,
     selects_words},
    {writing, "", "Add an option", add_option, Menus::none, selects_a_line_or_option},
    {writing, "Alt+Up", "Move the step up", shift_step<false>, Menus::none, selects_a_row},
    {writing, "Alt+Down", "Move the step down", shift_step<true>, Menus::none, selects_a_row},
    {writing, "Ctrl+G", "Put the step in a “together”", group_step<true>, Menus::none, selects_a_step},
    {writing, "", "Put the step in a “sequence”", group_step<false>, Menus::none, selects_a_step},
    {writing, "Ctrl+Shift+G", "Ungroup the steps", dissolve_group, Menus::none, selects_a_group},

    {writing, "Ctrl+E", "Screenplay on or off", [](Workspace& w) { w.screenplay.shown = !shows_screenplay(w); }},
    {writing, "Ctrl+Enter", "Add a line", [](Workspace& w) { begin_draft(w, place_for_new_step(w), NewRow::line); }},
    {writing, "", "Add a choice", [](Workspace& w) { begin_draft(w, place_for_new_step(w), NewRow::question); }},
    {writing, "", "Add a walk", [](Workspace& w) { add_walk(w, place_for_new_step(w)); }},
    {writing, "", "Add a pause", [](Workspace& w) { add_pause(w, place_for_new_step(w)); }},
    {writing, "Ctrl+Shift+Enter", "Add a step…",
     [](Workspace& w) { choose_among(w, "The kind of step", new_step_offers(w, place_for_new_step(w))); }},
    {writing, "Ctrl+D", "", repeat_step, Menus::none, selects_no_clip_row},
    {writing, "Delete", "", delete_step, Menus::none, selects_no_clip_row},
    {writing, "Backspace", "", delete_step, Menus::none, selects_no_clip_row},
});

}  // namespace

std::span<const Command> screenplay_commands() { return writing_commands; }

void add_walk(Workspace& work, const StepRef& place) {
  const std::optional<std::string> actor = likely_actor(work, place);
  if (!actor) return;
  Player player = work.editor->scene().player();
  player.seek(time_at_place(work, place));
  const Vec2 from = player.value<Vec2>(*actor + ".position").value_or({});
  // A quarter of the stage, toward its middle, so that the end is in view to be dragged.
  const float width = work.preview->scene().stage().size.x;
  const float x = from.x + (from.x < width / 2 ? width : -width) / 4;
  const auto whole = [](float number) { return step_word(edit::spell_float(std::round(number))); };
  const Node::Map walk{{"type", step_word("position")},
                       {"actor", step_word(*actor)},
                       {"to", Node::List{whole(x), whole(from.y)}},
                       {"speed", whole(std::max(1.0F, width / 4))}};
  if (add_step(work, place, walk)) work.tell("Drag the walk’s end on the stage.");
}

void add_pause(Workspace& work, const StepRef& place) { add_step(work, place, Node::Map{{"delay", step_word("1")}}); }

void open_new_step_menu(Workspace& work, ScreenPoint at, const StepRef& place) {
  open_menu_at(work, at, new_step_offers(work, place));
}

void open_step_menu(Workspace& work, ScreenPoint at, const StepRef& step) {
  select_step(work, step);
  if (!selects_a_row(work)) return;
  std::vector<Offer> offers{
      {"Add a step…", "", [&work, at] { open_new_step_menu(work, at, place_for_new_step(work)); }}};
  for (const Command& command : std::span(writing_commands).first(row_command_count)) {
    if (!command.applies_to(work)) continue;
    // The file may be read again while the menu is open.
    const auto run = [&work, &command] { command.applies_to(work) ? command.run(work) : void(); };
    offers.push_back({std::string(command.label()), std::string(command.chord), run, command.chord == "Alt+Up"});
  }
  offers.push_back({"Duplicate", "Ctrl+D", [&work] { run_command(work, "Ctrl+D"); }, true});
  offers.push_back({"Delete", "Delete", [&work] { run_command(work, "Delete"); }});
  open_menu_at(work, at, std::move(offers));
}

void open_cast_menu(Workspace& work, ScreenPoint at, const StepRef& step) {
  select_step(work, step);
  std::vector<Offer> offers;
  for (const std::string& actor : cast_of(work))
    offers.push_back({actor, "", [&work, step, actor] { set_step_key(work, step, "actor", actor); }});
  if (const std::optional<ScreenplayRow> row = selected_row(work); row && row->is_spoken())
    offers.push_back({"Narrator", "no actor", [&work, step] { set_step_key(work, step, "actor", ""); }, true});
  work.menu_spot = Spot{.at = at};
  choose_among(work, "The actor", std::move(offers));
  work.menu_spot.reset();
}

}  // namespace cueline::window
