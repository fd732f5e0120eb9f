#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/compile.hpp"
#include "cueline/outline.hpp"
#include "cueline/result.hpp"
#include "cueline/timeline.hpp"
#include "edit/disk/open_files.hpp"
#include "edit/inputs.hpp"
#include "edit/subjects.hpp"

namespace cueline {
class Player;
}

namespace cueline::edit {

class Cutscene;
/// Gives the cutscene that an edit makes of another, or throws a Refusal.
using Edit = std::function<std::shared_ptr<const Cutscene>(const Cutscene&)>;

/// An open cutscene: the bytes of its files, the timeline that they give, and the history of edits to them.
///
/// An edit patches the text and compiles it again. It changes only the bytes of the values concerned, and each value
/// keeps its spelling. Clips that are placed after or anchored to an edited one follow it, as the file says. An edit
/// that would make the cutscene invalid is refused: nothing changes, and the first diagnostic's message is the reason.
/// Only `save` writes to the disk.
class Editor {
 public:
  /// Holds an empty timeline until `reload` succeeds. The path is UTF-8.
  explicit Editor(std::string path, SoundMeasurer sound_length = {}, InputSetter set_inputs = {});
  Editor(Editor&& other) noexcept;
  Editor& operator=(Editor&& other) noexcept;
  ~Editor();

  [[nodiscard]] const std::string& path() const;
  /// From the last version that loaded. The references last until `revision` changes.
  [[nodiscard]] const Timeline& timeline() const;
  [[nodiscard]] const Outline& outline() const;
  /// The timeline before `set_inputs`: with the file's own base values and defaults.
  [[nodiscard]] const Timeline& declared() const;
  /// Whether other inputs could give other clips or times.
  [[nodiscard]] bool has_inputs() const;
  /// Call it when `set_inputs` would give other inputs. It ends a gesture, and is no step of the history.
  void lay_out_again();
  /// Changes whenever the timeline does.
  [[nodiscard]] std::uint64_t revision() const;
  /// The errors that keep the files from loading now. While there are any, edits are refused.
  [[nodiscard]] const Diagnostics& errors() const;

  // The disk.

  /// Reads every file again and drops unsaved edits, except in a file that has been deleted. It is also the first load.
  Result<void> reload();
  /// Takes in the files that have changed on disk, except those with unsaved edits: see `conflicts`.
  Result<void> refresh();
  /// The cutscene files to watch: all that the last load read or tried to.
  [[nodiscard]] std::vector<std::string> files() const;
  /// The sounds whose lengths have been asked for. `refresh` measures them again.
  [[nodiscard]] std::vector<std::string> sound_files() const;
  /// None if the file cannot be measured.
  [[nodiscard]] std::optional<Time> sound_length(const std::string& path) const;
  /// Whether any watched file holds other bytes than when it was last read or saved.
  [[nodiscard]] bool changed_on_disk() const;
  /// The files that have changed on disk and have unsaved edits too. Settle them with `reload` or `keep_mine`.
  [[nodiscard]] std::vector<std::string> conflicts() const;
  /// Lets the next `save` overwrite the conflicting files as they are now.
  void keep_mine();
  [[nodiscard]] bool dirty() const;
  /// Replaces each edited file atomically. It refuses while there are conflicts; on any failure the edits stay.
  Result<void> save();
  /// Saves the cutscene's own file under another name, replacing what is there, and goes on with that file. Relative
  /// paths in it are rewritten for the new folder. The other edited files are left for `save`.
  Result<void> save_as(const std::string& new_path);
  /// The files that have been deleted since they were read. They stay open, and `save` writes them back.
  [[nodiscard]] std::vector<std::string> deleted_files() const;
  /// What a crash would lose. `restore` takes it back, with a conflict for each file that has changed since.
  [[nodiscard]] std::vector<UnsavedFile> unsaved() const;
  /// The same if an edit were made; nothing if it would be refused.
  [[nodiscard]] std::optional<std::vector<UnsavedFile>> unsaved_after(const Edit& edit) const;
  Result<void> restore(std::span<const UnsavedFile> versions);

  // History. Outside a gesture, each edit is one step.

  /// Until the gesture ends, each edit replaces the one before: it applies to the cutscene as it was at this call, and
  /// a refused one leaves the last good one. The whole gesture is one step, or none if it changed nothing.
  void begin_gesture();
  void end_gesture();
  void cancel_gesture();
  [[nodiscard]] bool is_in_gesture() const;
  [[nodiscard]] bool can_undo() const;
  [[nodiscard]] bool can_redo() const;
  Result<void> undo();
  Result<void> redo();

  // Questions.

  /// The text and what it compiles to, until `revision` changes. Put a question that may be refused in `answer`.
  [[nodiscard]] const Cutscene& scene() const;
  /// A sentence to show before an edit that would change more than this one subject: through an alias, a merge or
  /// copies, or in a nested file. `keys` narrows the question to `timing_keys`, `point_keys` or an InspectorField's
  /// key.
  [[nodiscard]] std::optional<std::string> sharing(const EditTarget& subject,
                                                   std::span<const std::string_view> keys = {}) const;
  /// The fields that are written, in their order, then those that are left out and go with them.
  [[nodiscard]] std::vector<InspectorField> fields(const EditTarget& subject) const;
  /// A position clip's points, given the base values of `player`, which plays `timeline()`. Other clips have none.
  [[nodiscard]] std::vector<ControlPoint> points(ClipRef clip, const Player& player) const;
  /// The ease that a clip would have if its `ease` said `name`, which may be one of its file's curves. It costs a
  /// compile.
  [[nodiscard]] std::optional<Ease> ease_named(ClipRef clip, std::string_view name) const;
  /// Whether a track says `space: world`.
  [[nodiscard]] bool in_world_space(std::size_t track) const;

  // Edits. Times are those of the Outline. Times and numbers are written exactly, so round those of a free drag.

  /// Makes any edit, as one step however many patches and files it takes. A refusal with no line gets `subject`'s.
  Result<void> apply(const Edit& edit, const std::optional<EditTarget>& subject = std::nullopt);
  /// Says whether an edit would be accepted, and changes nothing.
  [[nodiscard]] Result<void> would_take(const Edit& edit) const;

  /// While this is set, the fields of an actor's properties show their values at that time, and changing one poses it.
  void record_at(std::optional<Time> time);
  [[nodiscard]] std::optional<Time> recording_at() const;

  Result<void> move_clip(ClipRef clip, Time start);
  /// To leave an edge alone, pass its present time. An endless clip keeps `forever` or takes an end. A clip whose
  /// length comes from a `speed` gets another speed, rounded to three digits or a whole number.
  Result<void> resize_clip(ClipRef clip, Time start, Time end);
  Result<void> move_marker(std::string_view name, Time time);
  /// These two give the new clip. A duplicate comes right after its original; an added clip is written last.
  Result<ClipRef> duplicate_clip(ClipRef clip);
  Result<ClipRef> add_clip(std::size_t track, Time start);
  Result<void> delete_clip(ClipRef clip);

  /// `point` is from `points`, taken before the gesture. `by` stays `by`, an actor target gets an offset, and
  /// components that the file leaves out stay out.
  Result<void> set_point(ClipRef clip, const ControlPoint& point, Vec3 position);
  /// Writes an actor's base position, in its parent's space.
  Result<void> set_base_position(std::size_t actor, Vec3 position);

  /// Takes text as an author would type it, without quotes. Empty text removes the key. A key that is added
  /// replaces those that it cannot stand beside, as `speed` does `duration`.
  Result<void> set_field(const EditTarget& subject, std::string_view key, std::string_view text);
  /// Adds to a number, or seconds to a time, and stops at the ends of the field's range.
  Result<void> nudge_field(const EditTarget& subject, std::string_view key, double amount);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cueline::edit
