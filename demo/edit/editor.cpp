#include "edit/editor.hpp"

#include <algorithm>
#include <functional>
#include <ranges>
#include <utility>

#include "edit/clip_identity.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/cutscene.hpp"
#include "edit/cutscene/field_edits.hpp"
#include "edit/cutscene/fields.hpp"
#include "edit/cutscene/points.hpp"
#include "edit/cutscene/posed_fields.hpp"
#include "edit/cutscene/relocation.hpp"
#include "edit/cutscene/sharing.hpp"
#include "edit/cutscene/timing.hpp"
#include "edit/disk/disk.hpp"
#include "edit/history.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

/// Drops the warnings before the first error, so that the first diagnostic says why an edit is refused.
Diagnostics errors_first(Diagnostics reasons) {
  const auto error = std::ranges::find(reasons, Severity::error, &Diagnostic::severity);
  if (error != reasons.end()) reasons.erase(reasons.begin(), error);
  return reasons;
}

/// Sets `LoadContext::before_drag` while it lasts.
class StepOfGesture {
 public:
  StepOfGesture(LoadContext& context, const Cutscene* before) : context_(&context) { context.before_drag = before; }
  StepOfGesture(const StepOfGesture&) = delete;
  StepOfGesture& operator=(const StepOfGesture&) = delete;
  ~StepOfGesture() { context_->before_drag = nullptr; }

 private:
  LoadContext* context_;
};

}  // namespace

struct Editor::State {
  std::string path;
  OpenFiles files;
  std::shared_ptr<LoadContext> context;
  CutscenePtr shown = std::make_shared<Cutscene>();
  CutscenePtr before_gesture;  ///< Null outside a gesture.
  Diagnostics errors = failure("no cutscene is loaded");
  History history;
  std::uint64_t revision = 0;
  std::optional<Time> recording;

  /// The actor that a change to this field poses, if it does.
  [[nodiscard]] const ActorRef* posed_by(const EditTarget& subject, std::string_view key) const {
    return recording && is_posed_field(key) ? std::get_if<ActorRef>(&subject) : nullptr;
  }

  void show(CutscenePtr scene) {
    if (scene == shown) return;
    files.take_edits(scene->files());
    shown = std::move(scene);
    ++revision;
  }

  void record(const Cutscene& before) {
    Changes step;
    for (const std::string& file : before.files().paths()) {
      const std::string* old = before.files().bytes(file);
      const std::string* now = files.bytes(file);
      if (old == nullptr || now == nullptr || *old == *now) continue;
      step.push_back(Change::between(file, *now, *old));
    }
    if (step.empty()) return;
    history.undo.push_back(std::move(step));
    history.redo.clear();
  }

  Result<void> attempt(const Edit& change) {
    if (!errors.empty()) return failure("the file has errors; mend them before editing here");
    try {
      const StepOfGesture step(*context, before_gesture.get());
      show(change(before_gesture ? *before_gesture : *shown));
      return {};
    } catch (const Refusal& refusal) {
      return errors_first(refusal.reasons());
    }
  }

  Result<void> edit(const std::optional<EditTarget>& subject, const Edit& change) {
    const CutscenePtr before = shown;
    Result<void> result = attempt(change);
    if (!result) return errors.empty() && subject ? placed_at(*shown, *subject, result.error()) : result.error();
    if (!before_gesture) record(*before);
    return result;
  }

  Result<void> travel(std::vector<Changes>& from, std::vector<Changes>& to) {
    Cutscene::Texts texts;
    Changes back;
    for (const Change& change : from.back()) {
      const std::string* bytes = files.bytes(change.file);
      if (bytes == nullptr) return failure("\"" + change.file + "\" is no longer open");
      texts[change.file] = change.applied_to(*bytes);
      back.push_back(change.reversed());
    }
    Result<void> result = attempt([&](const Cutscene& scene) { return scene.with(texts); });
    if (result) {
      to.push_back(std::move(back));
      from.pop_back();
    }
    return result;
  }

  /// Starts again from `kept` and the disk. A file that comes back different loses its history.
  Result<void> load(OpenFiles kept) {
    errors.clear();
    try {
      shown = Cutscene::load(path, kept, context);
      ++revision;
    } catch (const Refusal& refusal) {
      errors = refusal.reasons();
    }
    const auto outdated = [&](const Change& change) {
      const std::string* now = kept.bytes(change.file);
      const std::string* old = files.bytes(change.file);
      return now == nullptr || old == nullptr || *now != *old;
    };
    for (std::vector<Changes>* steps : {&history.undo, &history.redo}) forget(*steps, outdated);
    files = std::move(kept);
    return errors;
  }
};

Editor::Editor(std::string path, SoundMeasurer sound_length, InputSetter set_inputs)
    : state_(std::make_unique<State>()) {
  state_->path = std::move(path);
  state_->context =
      std::make_shared<LoadContext>(LoadContext{SoundLengths(std::move(sound_length)), std::move(set_inputs)});
}
Editor::Editor(Editor&&) noexcept = default;
Editor& Editor::operator=(Editor&&) noexcept = default;
Editor::~Editor() = default;

const std::string& Editor::path() const { return state_->path; }
const Timeline& Editor::timeline() const { return state_->shown->timeline(); }
const Outline& Editor::outline() const { return state_->shown->outline(); }
const Timeline& Editor::declared() const { return state_->shown->declared(); }
bool Editor::has_inputs() const { return state_->shown->has_inputs(); }
std::uint64_t Editor::revision() const { return state_->revision; }
const Diagnostics& Editor::errors() const { return state_->errors; }

void Editor::lay_out_again() {
  end_gesture();
  if (!has_inputs()) return;
  state_->shown = state_->shown->laid_out_again();
  ++state_->revision;
}

Result<void> Editor::reload() {
  state_->context->sounds.measure_again();
  cancel_gesture();
  return state_->load(state_->files.only_deleted());
}

Result<void> Editor::refresh() {
  const bool sounds_changed = state_->context->sounds.measure_again();
  if (!files().empty() && !sounds_changed && !changed_on_disk()) return errors();
  end_gesture();
  return state_->load(state_->files.edited());
}

std::vector<std::string> Editor::files() const { return state_->files.paths(); }
std::vector<std::string> Editor::sound_files() const { return state_->context->sounds.paths(); }
bool Editor::changed_on_disk() const { return state_->files.changed_on_disk(); }
std::vector<std::string> Editor::conflicts() const { return state_->files.conflicts(); }
void Editor::keep_mine() { state_->files.accept_disk(); }
bool Editor::dirty() const { return state_->files.dirty(); }

std::optional<Time> Editor::sound_length(const std::string& path) const {
  const SoundMeasurer measure = state_->context->sounds.measurer();
  const Result<Time> length = measure ? measure(path) : failure("there is nothing to measure with");
  return length ? std::optional(*length) : std::nullopt;
}

Result<void> Editor::save() {
  end_gesture();
  return state_->files.save();
}

Result<void> Editor::save_as(const std::string& new_path) {
  end_gesture();
  OpenFiles& files = state_->files;
  const std::string old_path = path();
  if (identity_of(new_path) == identity_of(old_path)) return save();
  if (!errors().empty()) return failure("the file has errors; mend them first");
  if (files.bytes(new_path) != nullptr) return failure("that file is a part of this cutscene");
  std::string bytes;
  try {
    bytes = relocated(scene(), new_path, state_->context);
  } catch (const Refusal& refusal) {
    return errors_first(refusal.reasons());
  }
  if (Result<void> saved = save_atomically(new_path, bytes); !saved) return saved;

  // The history goes along. Loading drops it if paths were rewritten.
  for (std::vector<Changes>* steps : {&state_->history.undo, &state_->history.redo}) {
    for (Change& change : *steps | std::views::join) {
      if (identity_of(change.file) == identity_of(old_path)) change.file = new_path;
    }
  }
  OpenFiles kept = files.edited();
  kept.close(old_path);
  files.edit(new_path, *files.bytes(old_path));
  state_->path = new_path;
  return state_->load(std::move(kept));
}

std::vector<std::string> Editor::deleted_files() const { return state_->files.deleted(); }
std::vector<UnsavedFile> Editor::unsaved() const { return state_->files.unsaved(); }

std::optional<std::vector<UnsavedFile>> Editor::unsaved_after(const Edit& edit) const {
  const CutscenePtr edited = state_->errors.empty() ? answer([&] { return edit(*state_->shown); }) : nullptr;
  if (!edited) return std::nullopt;
  OpenFiles files = state_->files;
  files.take_edits(edited->files());
  return files.unsaved();
}

Result<void> Editor::restore(std::span<const UnsavedFile> versions) {
  cancel_gesture();
  return state_->load(state_->files.with(versions));
}

void Editor::begin_gesture() {
  end_gesture();
  state_->before_gesture = state_->shown;
}

void Editor::end_gesture() {
  const CutscenePtr before = std::exchange(state_->before_gesture, nullptr);
  if (!before || before == state_->shown) return;
  state_->record(*before);
  // The steps have kept the inputs that were taken at first, and the edit may have changed which of them fit.
  state_->show(state_->shown->laid_out_again());
}

void Editor::cancel_gesture() {
  if (state_->before_gesture) state_->show(std::exchange(state_->before_gesture, nullptr));
}

bool Editor::is_in_gesture() const { return state_->before_gesture != nullptr; }

bool Editor::can_undo() const { return !state_->history.undo.empty(); }
bool Editor::can_redo() const { return !state_->history.redo.empty(); }

Result<void> Editor::undo() {
  end_gesture();
  if (!can_undo()) return failure("there is nothing to undo");
  return state_->travel(state_->history.undo, state_->history.redo);
}

Result<void> Editor::redo() {
  end_gesture();
  if (!can_redo()) return failure("there is nothing to redo");
  return state_->travel(state_->history.redo, state_->history.undo);
}

std::optional<std::string> Editor::sharing(const EditTarget& subject, std::span<const std::string_view> keys) const {
  if (keys.size() == 1 && state_->posed_by(subject, keys.front()) != nullptr) return std::nullopt;
  return answer([&] { return sharing_of(*state_->shown, subject, keys); });
}

std::vector<InspectorField> Editor::fields(const EditTarget& subject) const {
  std::vector<InspectorField> all;
  for (PlacedField& placed : answer([&] { return fields_of(*state_->shown, subject); })) {
    all.push_back(std::move(placed.field));
  }
  const auto* actor = std::get_if<ActorRef>(&subject);
  if (actor == nullptr || !state_->recording || all.empty()) return all;
  return posed_fields(*state_->shown, actor->actor, *state_->recording, std::move(all));
}

std::vector<ControlPoint> Editor::points(ClipRef clip, const Player& player) const {
  return answer([&] { return points_of(*state_->shown, clip, player); });
}

std::optional<Ease> Editor::ease_named(ClipRef clip, std::string_view name) const {
  // Every clip that takes any ease takes this one.
  return answer(
      [&] { return std::optional(with_field(*state_->shown, clip, "blend_ease", name)->clip(clip).blend_ease); });
}

bool Editor::in_world_space(std::size_t track) const {
  return answer([&] { return same_word(state_->shown->track_setting(track, "space"), "world"); });
}

const Cutscene& Editor::scene() const { return *state_->shown; }

Result<void> Editor::apply(const Edit& edit, const std::optional<EditTarget>& subject) {
  return state_->edit(subject, edit);
}

Result<void> Editor::would_take(const Edit& edit) const {
  try {
    edit(*state_->shown);
    return {};
  } catch (const Refusal& refusal) {
    return errors_first(refusal.reasons());
  }
}

void Editor::record_at(std::optional<Time> time) { state_->recording = time; }
std::optional<Time> Editor::recording_at() const { return state_->recording; }

Result<void> Editor::move_clip(ClipRef clip, Time start) {
  return state_->edit(clip, [&](const Cutscene& scene) { return with_clip_at(scene, clip, start); });
}

Result<void> Editor::resize_clip(ClipRef clip, Time start, Time end) {
  return state_->edit(clip, [&](const Cutscene& scene) { return with_clip_between(scene, clip, start, end); });
}

Result<void> Editor::move_marker(std::string_view name, Time time) {
  return state_->edit(MarkerRef{std::string(name)},
                      [&](const Cutscene& scene) { return with_marker_at(scene, name, time); });
}

Result<ClipRef> Editor::duplicate_clip(ClipRef clip) {
  const CutscenePtr before = state_->shown;
  const Result<void> done = state_->edit(clip, [&](const Cutscene& scene) { return with_duplicate(scene, clip); });
  if (!done) return done.error();
  ClipIdentity copy = identify(before->outline(), clip);
  ++copy.place.back();
  return find_clip(outline(), copy).value_or(clip);
}

Result<ClipRef> Editor::add_clip(std::size_t track, Time start) {
  const Result<void> done =
      state_->edit(TrackRef{track}, [&](const Cutscene& scene) { return with_new_clip(scene, track, start); });
  if (!done) return done.error();
  return ClipRef{track, outline().tracks.at(track).clips.size() - 1};
}

Result<void> Editor::delete_clip(ClipRef clip) {
  return state_->edit(clip, [&](const Cutscene& scene) { return without_clips(scene, {&clip, 1}); });
}

Result<void> Editor::set_point(ClipRef clip, const ControlPoint& point, Vec3 position) {
  return state_->edit(clip, [&](const Cutscene& scene) { return with_point_at(scene, clip, point, position); });
}

Result<void> Editor::set_base_position(std::size_t actor, Vec3 position) {
  return state_->edit(ActorRef{actor}, [&](const Cutscene& scene) { return with_actor_at(scene, actor, position); });
}

Result<void> Editor::set_field(const EditTarget& subject, std::string_view key, std::string_view text) {
  return state_->edit(subject, [&](const Cutscene& scene) {
    const ActorRef* posed = state_->posed_by(subject, key);
    return posed != nullptr ? with_posed_field(scene, posed->actor, *state_->recording, key, text)
                            : with_field(scene, subject, key, text);
  });
}

Result<void> Editor::nudge_field(const EditTarget& subject, std::string_view key, double amount) {
  return state_->edit(subject, [&](const Cutscene& scene) {
    const ActorRef* posed = state_->posed_by(subject, key);
    return posed != nullptr ? with_posed_field_nudged(scene, posed->actor, *state_->recording, key, amount)
                            : with_field_nudged(scene, subject, key, amount);
  });
}

}  // namespace cueline::edit
