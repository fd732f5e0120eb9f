#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "cueline/explain.hpp"
#include "cueline/outline.hpp"
#include "cueline/player.hpp"
#include "edit/editor.hpp"
#include "stage/scene/scene.hpp"
#include "window/model/overrides.hpp"
#include "window/model/track_index.hpp"

namespace cueline::edit {
class ClipDirectory;
struct ClipKeys;
}  // namespace cueline::edit

namespace cueline::window {

/// A property at evenly spaced times, as up to four numbers each.
struct SampledCurve {
  std::size_t components = 0;  ///< None for text.
  std::vector<std::array<float, 4>> values;
};

/// One version of the cutscene, playing. It keeps the curves that were last asked for, until their values change.
class Preview {
 public:
  /// `earlier` may be null, or else one with the same base from the command line.
  Preview(const edit::Editor& editor, const Overrides& overrides, const Preview* earlier);

  /// Only for a cutscene whose times do not depend on its base.
  void try_position(std::size_t actor, Vec3 position);
  /// Takes the editor's new outline after the player has been given other answers. The play and its sounds go on.
  void follow_route(const edit::Editor& editor, const Overrides& overrides);

  [[nodiscard]] Player& player() { return player_; }
  [[nodiscard]] const Player& player() const { return player_; }
  [[nodiscard]] const edit::Cutscene& cutscene() const { return *cutscene_; }
  [[nodiscard]] const Outline& outline() const;
  [[nodiscard]] const edit::ClipDirectory& directory() const;
  [[nodiscard]] const TrackIndex& index() const { return index_; }
  [[nodiscard]] const stage::Scene& scene() const { return *scene_; }
  [[nodiscard]] FrameRate rate() const { return player_.timeline().frame_rate(); }
  /// The duration; of an endless timeline, as much as there is to show.
  [[nodiscard]] Time length() const;
  /// The length, or more if left-out clips are drawn beyond it.
  [[nodiscard]] Time extent() const { return std::max(length(), index_.left_out_end); }
  /// Whether the track is silenced by the file, a mute, or another's solo.
  [[nodiscard]] bool is_silent(std::size_t track) const { return silent_[track]; }
  /// Why the base values that the program was given do not fit, if they do not.
  [[nodiscard]] const Diagnostics& base_problems() const { return base_problems_; }
  [[nodiscard]] Vec3 base_position(std::size_t actor) const;
  [[nodiscard]] const Outline::Audio* audio_of(std::size_t track, std::size_t clip) const;

  /// Null if the clip has none to show.
  [[nodiscard]] std::shared_ptr<const edit::ClipKeys> keys_of(const edit::Editor& editor, edit::ClipRef clip);
  /// `count` values, at least 2, from `from` to `to`. Good until the next call.
  [[nodiscard]] const SampledCurve& series(const std::string& path, Time from, Time to, std::size_t count);
  /// Where an actor is in the world at each of `count` frames. Good until the next call.
  [[nodiscard]] std::span<const Vec2> trail(std::size_t actor, std::int64_t first_frame, std::int64_t count);

 private:
  Preview(const edit::Cutscene& cutscene, edit::PreparedPlayer prepared);

  void take_outline(const edit::Editor& editor, const Overrides& overrides, const stage::Scene* earlier);
  void apply_mutes(const Overrides& overrides);

  std::shared_ptr<const edit::Cutscene> cutscene_;
  Player player_;
  Diagnostics base_problems_;
  std::optional<stage::Scene> scene_;  ///< Empty only while the Preview is made.
  TrackIndex index_;
  std::vector<bool> silent_;
  std::map<std::pair<std::size_t, std::size_t>, const Outline::Audio*> audio_;
  std::map<std::tuple<std::string, Time, Time, std::size_t>, SampledCurve> series_;
  std::tuple<std::size_t, std::int64_t, std::int64_t> trail_key_;
  std::vector<Vec2> trail_;
  std::map<std::pair<std::size_t, std::size_t>, std::shared_ptr<const edit::ClipKeys>> keys_;
};

}  // namespace cueline::window
