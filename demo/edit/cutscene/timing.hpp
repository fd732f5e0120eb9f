#pragma once

#include <span>
#include <string_view>

#include "edit/cutscene/cutscene.hpp"

// Edits of when things happen, in the outermost timeline's time. An impossible edit throws a Refusal.
namespace cueline::edit {

/// Refuses a time before 0 or past the limit.
void require_in_range(Time time);

/// Nothing for a clip of the outermost file.
[[nodiscard]] std::optional<ClipRef> clip_that_nests(const Cutscene& scene, ClipRef clip);
/// How many seconds pass in the file that has the clip, for each one of the outermost timeline.
[[nodiscard]] double speed_of_file(const Cutscene& scene, ClipRef clip);
/// The same, for the sound or the cutscene that the clip plays.
[[nodiscard]] double playback_speed(const Cutscene& scene, ClipRef clip);
void shift_clip_in(YamlBuffer& buffer, const Path& clip, Time shift);

/// Whether a clip's `speed` sets its length, in place of a `duration`. On a nested timeline it is a playback rate.
[[nodiscard]] bool is_timed_by_speed(const Cutscene& scene, ClipRef clip);

/// Which key places a clip: the one that it has, or else the one that would be added.
[[nodiscard]] Path placing_key(const Cutscene& scene, ClipRef clip);
[[nodiscard]] const char* placing_key(const Cutscene& scene, ClipRef clip, std::span<const YamlNode::Entry> keys);

[[nodiscard]] CutscenePtr with_clip_at(const Cutscene& scene, ClipRef clip, Time start);
/// If only the start of a sound or a nested cutscene moves, its `clip_in` changes to match.
[[nodiscard]] CutscenePtr with_clip_between(const Cutscene& scene, ClipRef clip, Time start, Time end);
[[nodiscard]] CutscenePtr with_marker_at(const Cutscene& scene, std::string_view name, Time time);

}  // namespace cueline::edit
