#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/detail/editing.hpp"
#include "cueline/outline.hpp"
#include "cueline/player.hpp"
#include "cueline/timeline.hpp"
#include "edit/clip_identity.hpp"
#include "edit/disk/open_files.hpp"
#include "edit/disk/sound_lengths.hpp"
#include "edit/inputs.hpp"
#include "edit/subjects.hpp"
#include "edit/text/buffer.hpp"

namespace cueline::edit {

class Cutscene;
class Screenplay;
using CutscenePtr = std::shared_ptr<const Cutscene>;

/// Where a subject is written.
struct Location {
  std::string file;
  Path path;
  std::size_t copy = 0;  ///< Which of a `count` of actors it is, from 0.
};

/// What every state of one editor's cutscene is loaded and laid out with.
struct LoadContext {
  SoundLengths sounds{{}};
  InputSetter set_inputs;  ///< May be empty.
  /// Set while a step of a gesture is worked out. New states take over its inputs, rather than have each set in turn.
  const Cutscene* before_drag = nullptr;
};

/// The written times that were last solved for in a state, from which the next step of a drag takes its first guess.
struct LastSolution {
  struct Point {
    Time wanted{}, written{};
  };
  struct Shift {
    Location at;
    Point earlier, latest;  ///< Until there are two, the earlier is no shift at all.
  };

  std::vector<Shift> shifts;  ///< Empty if the solver's own first guess was right.
  bool is_exact = false;
  bool is_rough = false;  ///< This result, or one that led to it, has used its leeway.
  std::weak_ptr<const Cutscene> result;
};

/// One valid state of a cutscene: its files and what they compile to. It never changes; an edit makes another.
class Cutscene : public std::enable_shared_from_this<Cutscene> {
 public:
  using Texts = std::map<std::string, std::string>;  ///< The bytes of files, by path.
  using Sources = std::map<std::string, YamlBuffer>;

  Cutscene() = default;
  Cutscene(std::string path, OpenFiles files, detail::Layouts layouts, std::shared_ptr<LoadContext> context,
           Sources sources);

  /// Opens in `files` any nested file that is not open yet. Throws a Refusal if the cutscene has errors. Of the
  /// files in `earlier`, only what differs from those versions is parsed.
  [[nodiscard]] static CutscenePtr load(const std::string& path, OpenFiles& files,
                                        const std::shared_ptr<LoadContext>& context, const Sources& earlier = {});
  /// A new state of the cutscene, in which some files have other bytes. If that renames or removes a named clip, the
  /// anchors to it are mended. If it leaves a file nothing to play, the empty lists go.
  [[nodiscard]] CutscenePtr with(const std::string& file, const std::string& bytes) const;
  [[nodiscard]] CutscenePtr with(const Texts& texts) const;
  /// The same, and quicker where a buffer's patches lie far apart.
  [[nodiscard]] CutscenePtr with_patched(const Sources& patched) const;
  /// For patches that write only times, so that nothing needs mending. The files are read as changes to those of
  /// `like`.
  [[nodiscard]] CutscenePtr retimed(const Sources& patched, const Cutscene& like) const;
  /// A new state with the same files, laid out for the inputs as they are now.
  [[nodiscard]] CutscenePtr laid_out_again() const;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const OpenFiles& files() const { return files_; }
  /// As loaded: with the file's base values and defaults.
  [[nodiscard]] const Timeline& declared() const { return declared_; }
  /// As laid out for the context's inputs. The outline is of this layout.
  [[nodiscard]] const Timeline& timeline() const { return timeline_; }
  [[nodiscard]] const Outline& outline() const { return outline_; }
  /// A stopped player with the context's inputs.
  [[nodiscard]] Player player() const { return prepared_player().player; }
  /// The same, with what was wrong with them.
  [[nodiscard]] PreparedPlayer prepared_player() const;
  /// Whether other inputs could give other clips or times.
  [[nodiscard]] bool has_inputs() const { return has_inputs_; }

  [[nodiscard]] std::shared_ptr<const Screenplay> screenplay() const;
  [[nodiscard]] const ClipDirectory& directory() const {
    return directory_ ? *directory_ : directory_.emplace(outline_);
  }
  /// A file to read, or to copy and patch.
  [[nodiscard]] const YamlBuffer& source(const std::string& file) const;

  // These throw a Refusal for an index that the outline does not have.
  [[nodiscard]] const Outline::Track& track(std::size_t index) const;
  [[nodiscard]] const Outline::Clip& clip(ClipRef clip) const;
  [[nodiscard]] Location locate(const EditTarget& subject) const;
  /// Each place that declares an actor, as `include` merges them, with the one whose keys win first.
  [[nodiscard]] std::vector<Location> declarations_of(ActorRef actor) const;
  /// The declaration whose `key` counts, or else the first.
  [[nodiscard]] Location declaration_with(ActorRef actor, std::string_view key) const;
  /// The text of a track's key, such as `space`. In a sequence, any of the track's steps may hold it.
  [[nodiscard]] std::string track_setting(std::size_t index, const std::string& key) const;

  /// The file, and then what it includes from the last to the first, which is the order in which their keys win.
  [[nodiscard]] std::vector<std::string> file_and_includes(const std::string& file) const;
  /// One of the cutscene's files as it plays by itself, with its defaults.
  [[nodiscard]] Timeline alone(const std::string& file) const;
  /// Kept for the time solver.
  [[nodiscard]] LastSolution& last_solution() const { return last_solution_; }

 private:
  [[nodiscard]] CutscenePtr with_mended(const Texts& texts, const Sources& earlier) const;
  [[nodiscard]] CutscenePtr with_exactly(const Texts& texts, const Sources& earlier) const;

  std::string path_;
  OpenFiles files_;
  std::shared_ptr<LoadContext> context_ = std::make_shared<LoadContext>();
  Timeline declared_, timeline_;
  Diagnostics input_problems_;  ///< Found as `timeline_` was laid out, if the cutscene has inputs.
  Outline outline_;
  bool has_inputs_ = false;
  mutable Sources sources_;
  mutable std::shared_ptr<const Screenplay> screenplay_;
  mutable std::optional<ClipDirectory> directory_;
  mutable LastSolution last_solution_;
};

/// The line of `old` that became `line` of `patched`. An added line counts as the one where it was put in.
[[nodiscard]] std::uint32_t line_before_patch(std::uint32_t line, std::string_view old, std::string_view patched);
/// Gives a refusal that has no line of its own the place of what was being edited.
[[nodiscard]] Diagnostics placed_at(const Cutscene& scene, const EditTarget& subject, Diagnostics reasons);

/// Looks up a name of the author's in a table such as `actors`. Unlike the format's own words, it must match exactly.
[[nodiscard]] bool declares(const YamlBuffer& file, const char* table, std::string_view name);
/// The path of a file that `file` names.
[[nodiscard]] std::string path_beside(const std::string& file, std::string_view relative);

/// Where a clip ends, or starts if it is endless.
[[nodiscard]] inline Time last_edge_of(const Outline::Clip& clip) {
  return clip.end != forever ? clip.end : clip.start;
}

/// The rate that `36f` has in a file.
[[nodiscard]] FrameRate frame_rate_of(const YamlBuffer& file);

/// Whether the value is a `$variable`, or a list or map with one directly in it.
[[nodiscard]] bool holds_variable(YamlNode value);
/// Throws a Refusal if the value at `path` comes from a variable or is a `latest`, which a drag must not overwrite.
void require_literal(const YamlBuffer& file, const Path& path);
void require_literal(YamlNode value, const Path& path);
/// Throws a Refusal if `old` uses a `$variable` that none of the clips that take its place does.
void require_variables_kept(YamlNode old, std::span<const YamlNode> rewritten);

/// The text of the time or anchor at `path`, moved by `shift`.
[[nodiscard]] std::string shifted_time(const YamlBuffer& file, const Path& path, Time shift);

}  // namespace cueline::edit
