#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "cueline/outline.hpp"
#include "window/model/clip_rows.hpp"

namespace cueline::window {

/// An outline arranged so that what lies in a span of time is found by binary search.
struct TrackIndex {
  /// The steps on one property may be several tracks. They share one lane, which is listed under the first of them.
  struct Track {
    std::string key;  ///< Unique to the lane, and stays the same when tracks are added or moved in the file.
    std::string title;
    std::size_t lane = 0;              ///< The track under which this one's lane is listed: usually itself.
    std::vector<std::size_t> sharers;  ///< The later tracks that are in its lane.
    std::vector<ClipRow> rows;         ///< Of the whole lane. Empty if the lane is listed under another track.
  };

  /// The lanes of a nested timeline, else of one `group`, else of the dialogue, else of one actor, else of one kind.
  struct Group {
    std::string name;
    std::optional<std::size_t> actor;
    bool nested = false;
    std::vector<std::size_t> tracks;
    Time start = forever, end{};
  };

  const Outline* outline = nullptr;
  std::vector<Track> tracks;
  std::vector<Group> groups;
  std::vector<Time> edges;  ///< Of every clip, marker and cue, and 0; rising, and all finite.
  std::size_t clip_count = 0;
  Time left_out_end{};  ///< Where the last of the left-out clips is drawn to.

  [[nodiscard]] std::optional<std::size_t> track_with(const std::string& key) const;
  /// What a filter searches: a lane's titles, group and kind, and the names and labels of its clips.
  [[nodiscard]] std::string names_in(std::size_t lane) const;
};

/// It borrows the outline.
[[nodiscard]] TrackIndex index_of(const Outline& outline, Time duration, const SoundLength& sound_length = {});

}  // namespace cueline::window
