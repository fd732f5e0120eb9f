#include "window/model/screenplay.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "edit/cutscene/step_edits.hpp"
#include "window/model/edits.hpp"

namespace cueline::window {
namespace {

/// Lays out an option in the last round of its choice that offers it, unless it is on the route already.
void lay_out_option(Workspace& work, const StepRef& option) {
  const std::vector<Outline::Choice>& choices = work.outline().choices;
  for (std::size_t round = choices.size(); round-- > 0;) {
    const Outline::Choice& choice = choices[round];
    const bool is_its_choice = !work.outline().tracks[choice.track].parent &&
                               work.clip_at({choice.track, choice.clip}).step == option.parent().place;
    if (!is_its_choice || !choice.options[option.place.back()].offered) continue;
    work.take_option(round, option.place.back());
    return;
  }
}

void lay_out_route_to(Workspace& work, const StepRef& step) {
  StepRef way;
  for (const std::size_t index : step.place) {
    way = way.child(index);
    const auto screenplay = screenplay_of(work);
    const ScreenplayRow* row = screenplay->find(way);
    if (row != nullptr && row->form == RowForm::option && row->left_out) lay_out_option(work, way);
  }
}

/// Where the playhead shows a row best: at a line, when all of it is typed.
std::optional<Time> time_to_show(const Workspace& work, const edit::Screenplay& screenplay, const ScreenplayRow& row) {
  if (row.form == RowForm::option) return time_to_show(work, screenplay, *screenplay.find(row.step.parent()));
  if (row.left_out || !row.start) return std::nullopt;
  if (!row.is_spoken() || work.transport.is_running()) return row.start;
  return std::max(*row.start, work.clip_at(row.clips.front()).end - Time{1});
}

}  // namespace

std::shared_ptr<const edit::Screenplay> screenplay_of(const Workspace& work) {
  return work.editor->scene().screenplay();
}

bool shows_screenplay(const Workspace& work) {
  return work.has_loaded && (work.screenplay.shown ? *work.screenplay.shown : edit::has_steps(work.outline()));
}

std::optional<StepRef> selected_step(const Workspace& work) {
  if (const std::optional<ClipRef> clip = work.selection.clip()) {
    const Outline::Track& track = work.outline().tracks[clip->track];
    if (track.in_sequence && !track.parent) return StepRef{work.clip_at(*clip).step};
  }
  const std::optional<StepRef>& step = work.selection.step();
  return step && screenplay_of(work)->find(*step) != nullptr ? step : std::nullopt;
}

std::optional<StepRef> playing_step(const Workspace& work) {
  const auto screenplay = screenplay_of(work);
  const Time now = work.transport.time();
  const ScreenplayRow* latest = nullptr;
  Time since{};
  for (const ScreenplayRow& row : screenplay->rows()) {
    for (const ClipRef place : row.clips) {
      const Outline::Clip& clip = work.clip_at(place);
      if (clip.left_out || clip.start > now || clip.start < since) continue;
      latest = &row;
      since = clip.start;
    }
  }
  return latest != nullptr ? std::optional(latest->step) : std::nullopt;
}

void select_step(Workspace& work, const StepRef& step) {
  const auto screenplay = screenplay_of(work);
  const ScreenplayRow* row = screenplay->find(step);
  if (row == nullptr) {
    work.select({});
  } else if (row->clips.empty()) {
    work.select(Selection::of_step(step));
  } else {
    work.select(Selection::of_clip(*work.preview, row->clips.front()));
    work.lanes.reveal(work.preview->index(), row->clips.front().track, work.view.area().h);
  }
}

void go_to_step(Workspace& work, const StepRef& step) {
  lay_out_route_to(work, step);
  select_step(work, step);
  const auto screenplay = screenplay_of(work);
  const ScreenplayRow* row = screenplay->find(step);
  if (const std::optional<Time> time = row != nullptr ? time_to_show(work, *screenplay, *row) : std::nullopt) {
    work.transport.seek(*time);
    work.view.reveal(*time);
    work.screenplay.last_playing = playing_step(work);
  }
}

StepRef place_for_new_step(const Workspace& work) {
  const auto screenplay = screenplay_of(work);
  const std::optional<StepRef> step = selected_step(work);
  if (!step) return screenplay->end();
  const ScreenplayRow& row = *screenplay->find(*step);
  return row.holds_steps() ? step->child(row.children) : step->next();
}

std::vector<std::string> cast_of(const Workspace& work) {
  const Outline& outline = work.outline();
  std::vector<bool> speaks(outline.actors.size());
  for (const Outline::Track& track : outline.tracks) {
    if (track.kind == "dialogue" && track.actor) speaks[*track.actor] = true;
  }
  std::vector<std::string> cast;
  const auto add_those = [&](const auto& belongs) {
    for (std::size_t actor = 0; actor < outline.actors.size(); ++actor) {
      const std::string& name = outline.actors[actor].name;
      if (belongs(actor) && name.find('/') == std::string::npos) cast.push_back(name);
    }
  };
  const std::optional<std::size_t> camera = work.preview->scene().stage().camera;
  add_those([&](std::size_t actor) -> bool { return speaks[actor]; });
  add_those([&](std::size_t actor) { return !speaks[actor] && actor != camera; });
  add_those([&](std::size_t actor) { return !speaks[actor] && actor == camera; });
  return cast;
}

bool change_steps(Workspace& work, const StepRef& place, const edit::Edit& change, const std::optional<StepRef>& next) {
  const auto apply = [&work, place, change, next] {
    Result<void> changed = work.editor->apply(change, place);
    if (!changed) return changed;
    work.show_edit();
    work.screenplay.shown = true;
    work.transport.pause();
    next ? go_to_step(work, *next) : work.select({});
    return changed;
  };
  return apply_edit(work, edit::sharing_of_steps(work.editor->scene(), place), apply,
                    next ? Consent::change : Consent::deletion);
}

bool add_step(Workspace& work, const StepRef& place, const Node& step) {
  return change_steps(work, place, [=](const auto& scene) { return edit::with_step(scene, place, step); }, place);
}

void move_step(Workspace& work, const StepRef& from, const StepRef& to) {
  if (to == from || to == from.next()) return;
  const bool leaves_shared_list = edit::sharing_of_steps(work.editor->scene(), from).has_value();
  change_steps(
      work, leaves_shared_list ? from : to, [=](const auto& scene) { return edit::with_step_moved(scene, from, to); },
      edit::place_after_move(work.editor->scene(), from, to));
}

bool set_step_key(Workspace& work, const StepRef& step, const std::string& key, const std::string& text) {
  const auto screenplay = screenplay_of(work);
  const ScreenplayRow* row = screenplay->find(step);
  if (row == nullptr) return work.report(failure("that step is no longer in the file"));
  const edit::EditTarget subject = row->subject();
  return apply_edit(work, work.editor->sharing(subject, std::array{std::string_view(key)}), [=, &work] {
    Result<void> changed = work.editor->set_field(subject, key, text);
    work.show_edit();
    if (changed) go_to_step(work, step);
    return changed;
  });
}

}  // namespace cueline::window
