#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "edit/cutscene/cutscene.hpp"

// Edits that add, duplicate and delete clips. An impossible edit throws a Refusal.
namespace cueline::edit {

/// The copy is written next and starts where the clip ends, under a new name if it has one.
[[nodiscard]] CutscenePtr with_duplicate(const Cutscene& scene, ClipRef clip);
/// A plain clip of the track's kind, written last.
[[nodiscard]] CutscenePtr with_new_clip(const Cutscene& scene, std::size_t track, Time start);
[[nodiscard]] CutscenePtr without_clips(const Cutscene& scene, std::span<const ClipRef> clips);

/// Removes clips or steps, and each group or option's `sequence` that they leave empty. A track stays, and so does a
/// group that aliases share.
void remove_clips(YamlBuffer& file, const std::vector<Path>& clips);
/// Whether a list of steps lies in a group or an option that can go with no effect on anything else.
[[nodiscard]] bool is_own_inner_list(const YamlBuffer& file, const Path& list);

struct WrittenClip {
  ClipRef clip;
  Location at;
  YamlNode map;
};

/// Of the clips that are written as one, as are those of a track with several actors, keeps the first.
[[nodiscard]] std::vector<ClipRef> distinct_clips(const Cutscene& scene, std::span<const ClipRef> clips);
/// The same, with where each is written.
[[nodiscard]] std::vector<WrittenClip> written_clips(const Cutscene& scene, std::span<const ClipRef> clips);
/// Whether a step that is written after this one would start with it, rather than after it.
[[nodiscard]] bool starts_with_next_step(const Cutscene& scene, ClipRef step);

}  // namespace cueline::edit
