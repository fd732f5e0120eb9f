#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "window/model/track_index.hpp"

namespace cueline::window {

inline constexpr float heading_height = 22;
inline constexpr float clip_row_height = 28;

/// A group's heading, or one of its tracks.
struct Lane {
  std::size_t group = 0;
  std::optional<std::size_t> track;
  float top = 0, height = 0;
};

/// The lanes from top to bottom, and which groups are folded. Nested timelines begin folded.
class LaneList {
 public:
  void lay_out(const TrackIndex& index);
  void set_folded(const TrackIndex& index, std::span<const TrackIndex::Group> groups, bool folded);
  /// Lists only the lanes that have each of these words in their names, in any case, and unfolds their groups.
  void set_filter(const TrackIndex& index, const std::string& words);
  /// Unfolds and scrolls until the track is within `height` of the top.
  void reveal(const TrackIndex& index, std::size_t track, float height);

  [[nodiscard]] bool is_folded(const TrackIndex::Group& group) const;
  [[nodiscard]] const std::string& filter() const { return filter_; }
  [[nodiscard]] bool passes_filter(const TrackIndex& index, std::size_t lane) const;
  [[nodiscard]] std::span<const Lane> between(float top, float bottom) const;
  [[nodiscard]] std::span<const Lane> in_view(float height) const { return between(scroll, scroll + height); }
  [[nodiscard]] float height() const { return lanes_.empty() ? 0 : lanes_.back().top + lanes_.back().height; }

  float scroll = 0;

 private:
  std::vector<Lane> lanes_;
  std::map<std::string, bool> folded_, folded_while_filtered_;
  std::string filter_;
};

}  // namespace cueline::window
