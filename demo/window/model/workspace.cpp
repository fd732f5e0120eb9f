#include "window/model/workspace.hpp"

#include <algorithm>
#include <utility>

#include "edit/cutscene/cutscene.hpp"
#include "edit/cutscene/points.hpp"
#include "edit/refusal.hpp"
#include "stage/problems.hpp"
#include "window/model/format.hpp"
#include "window/model/key_gestures.hpp"
#include "window/model/renames.hpp"
#include "window/model/screenplay.hpp"

namespace cueline::window {
namespace {

bool has_same_text(const edit::Cutscene& one, const edit::Cutscene& other) {
  return std::ranges::all_of(other.files().paths(), [&](const std::string& path) {
    const std::string* old = one.files().bytes(path);
    const std::string* now = other.files().bytes(path);
    return old == now || (old != nullptr && now != nullptr && *old == *now);
  });
}

}  // namespace

void Workspace::keep_all_in_view(Time old_extent) {
  const Time last = view.last();
  if (view.first() <= Time{} && last >= old_extent && last < preview->extent()) view.fit(preview->extent());
}

void Workspace::refresh() {
  const bool is_rewritten = has_loaded && !has_same_text(preview->cutscene(), editor->scene());
  if (is_rewritten && !editor->is_in_gesture() && follow_renames(overrides, *preview, editor->scene()))
    editor->lay_out_again();
  auto next = std::make_unique<Preview>(*editor, overrides, preview.get());
  transport.adopt(*next);
  // A drag reorders nothing, though it may add a clip.
  const bool keeps_places =
      !is_rewritten || (editor->is_in_gesture() && next->index().clip_count == preview->index().clip_count);
  Selection same = keeps_places ? selection.found_in(*next) : selection.carried_over(*preview, *next);
  preview = std::move(next);
  select(std::move(same));
  lanes.lay_out(preview->index());
  revision = editor->revision();

  const auto watch_files = [this] {
    std::vector<std::string> paths = editor->files();
    for (const Outline::File& file : outline().files) paths.push_back(file.path);
    for (std::string& path : host.linked_art()) paths.push_back(std::move(path));
    for (std::string& sound : editor->sound_files()) paths.push_back(std::move(sound));
    watch.watch(paths);
  };
  // Before loading, so that a change during it is seen; and after, when the atlases have named their images.
  watch_files();
  warnings = host.load_art(outline(), preview->scene().stage(), std::exchange(forget_art, false));
  warnings = stage::without_repeats(std::move(warnings), editor->declared().warnings());
  watch_files();
  // The command line is for the file as it was read, and an edit may since have renamed what it sets.
  if (!inputs_have_fitted)
    warnings.insert(warnings.end(), preview->base_problems().begin(), preview->base_problems().end());
  warnings.insert(warnings.end(), editor->declared().warnings().begin(), editor->declared().warnings().end());
}

void Workspace::catch_up() {
  if (revision != editor->revision()) refresh();
}

void Workspace::show_edit() {
  const Time extent = preview->extent();
  catch_up();
  keep_all_in_view(extent);
}

void Workspace::retime() {
  const Time extent = preview->extent();
  editor->lay_out_again();
  refresh();
  keep_all_in_view(extent);
}

void Workspace::take_option(std::size_t choice, std::size_t option) {
  const std::vector<Outline::Choice>& choices = outline().choices;
  if (option == choices[choice].taken) return;
  const Time extent = preview->extent();
  std::vector<std::string> answers;
  for (std::size_t turn = 0; turn <= choice; ++turn)
    answers.push_back(choices[turn].options[turn == choice ? option : choices[turn].taken].name);
  if (const Result<void> taken = preview->player().set_answers(answers); !taken) {
    tell(taken.error().front().message, theme::error);
    return;
  }
  overrides.answers = std::move(answers);
  editor->lay_out_again();
  revision = editor->revision();
  preview->follow_route(*editor, overrides);
  select(selection.found_in(*preview));
  lanes.lay_out(preview->index());
  keep_all_in_view(extent);
}

bool Workspace::try_variable(const std::string& name, const Node& value) {
  Player trial(editor->timeline());
  if (const Result<void> fits = trial.set_variable(name, value); !fits) {
    const Diagnostic& cause = fits.error().front();
    refused_variable = {name, cause.message + (cause.line == 0 ? "" : " (" + place_text(cause.file, cause.line) + ')')};
    return false;
  }
  refused_variable.reset();
  overrides.variables[name] = value;
  retime();
  return true;
}

void Workspace::reset_variable(const std::string& name) {
  const auto variable = std::ranges::find(outline().variables, name, &Outline::Variable::name);
  if (variable == outline().variables.end()) return;
  const Node declared = variable->declared;
  refused_variable.reset();
  overrides.variables.erase(name);
  retime();
  // The command line may have set it too.
  const Result<Node> now = preview->player().variable(name);
  if (now && variable_text(*now) != variable_text(declared)) try_variable(name, declared);
}

std::optional<std::size_t> Workspace::selected_lane() const {
  const std::optional<std::size_t> track = selection.track();
  return track ? std::optional(preview->index().tracks[*track].lane) : std::nullopt;
}

void Workspace::select(Selection chosen) {
  if (chosen.track() != selection.track() || chosen.actor() != selection.actor()) {
    arrangement.fields_scroll = arrangement.explanation_scroll = 0;
  }
  selection = std::move(chosen);
  details = {};
  if (selection.step()) {
    // An undo or a reload may have put a clip in its place, or nothing.
    const auto rows = screenplay_of(*this);
    const ScreenplayRow* row = rows->find(*selection.step());
    if (row == nullptr || !row->clips.empty()) {
      selection = {};
      return;
    }
    details.subject = row->step;
  } else if (const auto clip = selection.clip()) {
    details = {.subject = *clip, .points = editor->points(*clip, preview->player())};
    if (!details.points.empty()) {
      const Outline::Clip& timing = clip_at(*clip);
      const auto origin_at = [&](Time time) {
        return edit::answer([&] { return edit::origin_of_points(editor->scene(), *clip, time); });
      };
      details.start_origin = origin_at(timing.start);
      details.end_origin = timing.pass != forever ? origin_at(timing.start + timing.pass) : details.start_origin;
      details.points_are_in_world = editor->in_world_space(clip->track);
    }
    if (selection.point() && *selection.point() >= point_count(*this, *clip)) selection.select_point(std::nullopt);
  } else if (const auto track = selection.track()) {
    details.subject = edit::TrackRef{*track};
  } else if (const auto actor = selection.actor()) {
    details.subject = edit::ActorRef{*actor};
  } else {
    return;
  }
  details.fields = editor->fields(*details.subject);
  details.sharing = editor->sharing(*details.subject);
}

void Workspace::show_actor(std::size_t actor) {
  select(Selection::of_actor(*preview, actor));
  const std::vector<Outline::Track>& tracks = outline().tracks;
  const auto first =
      std::ranges::find_if(tracks, [actor](const Outline::Track& track) { return track.actor == actor; });
  if (first != tracks.end()) lanes.reveal(preview->index(), first - tracks.begin(), view.area().h);
}

void Workspace::try_position(std::size_t actor, Vec3 position) {
  overrides.positions[outline().actors[actor].name] = position;
  if (editor->has_inputs()) {
    retime();
  } else {
    preview->try_position(actor, position);
    select(selection);
  }
}

void Workspace::finish_typing() {
  std::optional<Typing> typed = std::exchange(typing, std::nullopt);
  typed->refused = !typed->accept(typed->input.text());
  if (typed->refused) typing = std::move(typed);
}

void Workspace::tell(std::string text, Rgba color) {
  const double seconds_to_read = 3 + static_cast<double>(text.size()) / 15;
  notice = {std::move(text), color, seconds_to_read};
}

void Workspace::answer(std::size_t choice) {
  const Action action = dialog->choices[choice].action;
  dialog.reset();
  if (action) action();
}

bool Workspace::report(const Result<void>& result) {
  if (result) return true;
  const auto error = std::ranges::find(result.error(), Severity::error, &Diagnostic::severity);
  const Diagnostic& cause = error != result.error().end() ? *error : result.error().front();
  const std::string place = cause.file.empty() ? "" : " (" + place_text(cause.file, cause.line) + ')';
  tell("Edit refused" + place + ": " + cause.message, theme::error);
  return false;
}

void edit_text(TextInput& input, const std::string& chord, const Host& host) {
  if (chord == "Ctrl+C" || chord == "Ctrl+X") {
    host.copy(input.selected());
    if (chord == "Ctrl+X") input.insert("");
  } else if (chord == "Ctrl+V") {
    input.insert(host.paste());
  } else {
    input.press(chord);
  }
}

}  // namespace cueline::window
