#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edit/clip_identity.hpp"
#include "edit/subjects.hpp"
#include "window/model/preview.hpp"

namespace cueline::window {

using edit::ClipRef;

/// What the inspector is about: an actor, a track, or a clip, each with what it belongs to. Of several selected clips,
/// the inspector shows one.
class Selection {
 public:
  Selection() = default;
  [[nodiscard]] static Selection of_actor(const Preview& preview, std::size_t actor);
  [[nodiscard]] static Selection of_track(const Preview& preview, std::size_t track);
  /// For a pause, a group or an option. A step that is a clip is selected as one.
  [[nodiscard]] static Selection of_step(edit::StepRef step);
  [[nodiscard]] static Selection of_clip(const Preview& preview, ClipRef place);
  /// The inspector shows the last of them.
  [[nodiscard]] static Selection of_clips(const Preview& preview, std::vector<ClipRef> places);
  /// Adds the clip to the selected ones, or takes it out if it is one of them.
  [[nodiscard]] Selection toggled(const Preview& preview, ClipRef place) const;

  /// Selects the same things in a version of the cutscene where all is written in the same places, as on another route.
  [[nodiscard]] Selection found_in(const Preview& preview) const;
  /// The same after any change, as far as they are still there. It reads every clip of both versions.
  [[nodiscard]] Selection carried_over(const Preview& before, const Preview& after) const;
  /// The clip after or before this one, by time within a lane and then by lane, going round at the ends.
  [[nodiscard]] Selection stepped(const Preview& preview, int direction) const;

  [[nodiscard]] std::optional<std::size_t> actor() const { return actor_; }
  [[nodiscard]] const std::optional<edit::StepRef>& step() const { return bare_step_; }
  [[nodiscard]] std::optional<std::size_t> track() const { return track_; }
  [[nodiscard]] std::optional<ClipRef> clip() const { return clip_; }
  /// Every selected clip, by track and then by index.
  [[nodiscard]] std::span<const ClipRef> clips() const { return clips_; }
  /// Whether the clip is one of the selected ones.
  [[nodiscard]] bool is(ClipRef clip) const;
  /// The index of the selected key or path point of `clip()`.
  [[nodiscard]] std::optional<std::size_t> point() const { return point_; }
  void select_point(std::optional<std::size_t> index) { point_ = index; }
  /// The property to explain and graph; empty if there is none.
  [[nodiscard]] const std::string& path() const { return path_; }
  void show_property(std::string path) { path_ = std::move(path); }

 private:
  void add_clips(std::vector<ClipRef> places);
  void identify_other_clips(const edit::ClipDirectory& directory);
  /// Selects the track, or else the actor, for when no clip is found.
  [[nodiscard]] Selection owner_in(const Preview& preview, std::optional<std::size_t> track) const;
  /// Gives `found` this one's point and property.
  [[nodiscard]] Selection passed_on_to(Selection found, const Preview& preview) const;

  std::optional<std::size_t> actor_, track_;
  std::optional<ClipRef> clip_;
  std::vector<ClipRef> clips_;
  std::shared_ptr<const std::vector<edit::ClipIdentity>> other_clips_;  ///< Those besides `clip_`; may be null.
  std::optional<std::size_t> point_;
  std::string path_;
  std::string actor_name_, track_key_;
  std::optional<edit::ClipIdentity> identity_;  ///< Of `clip_`.
  std::optional<edit::StepRef> bare_step_;
};

}  // namespace cueline::window
