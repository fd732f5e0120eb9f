#include "window/model/lanes.hpp"

#include <algorithm>
#include <string_view>

#include "window/ui/geometry.hpp"

namespace cueline::window {

void LaneList::lay_out(const TrackIndex& index) {
  lanes_.clear();
  for (std::size_t group = 0; group < index.groups.size(); ++group) {
    std::vector<std::size_t> tracks = index.groups[group].tracks;
    std::erase_if(tracks, [&](std::size_t track) { return !passes_filter(index, track); });
    if (tracks.empty()) continue;
    lanes_.push_back({group, std::nullopt, height(), heading_height});
    if (is_folded(index.groups[group])) continue;
    for (const std::size_t track : tracks) {
      lanes_.push_back({group, track, height(), clip_row_height * static_cast<float>(index.tracks[track].rows.size())});
    }
  }
}

void LaneList::set_folded(const TrackIndex& index, std::span<const TrackIndex::Group> groups, bool folded) {
  for (const TrackIndex::Group& group : groups)
    (filter_.empty() ? folded_ : folded_while_filtered_)[group.name] = folded;
  lay_out(index);
}

void LaneList::set_filter(const TrackIndex& index, const std::string& words) {
  if (words == filter_) return;
  filter_ = words;
  folded_while_filtered_.clear();
  scroll = 0;
  lay_out(index);
}

bool LaneList::passes_filter(const TrackIndex& index, std::size_t lane) const {
  if (filter_.empty()) return true;
  const std::string names = index.names_in(lane);
  const auto in_lower_case = [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; };
  for (std::size_t begin = 0, end = 0; begin < filter_.size(); begin = end + 1) {
    end = std::min(filter_.find(' ', begin), filter_.size());
    const std::string_view word = std::string_view(filter_).substr(begin, end - begin);
    if (!word.empty() && std::ranges::search(names, word, {}, in_lower_case, in_lower_case).empty()) return false;
  }
  return true;
}

void LaneList::reveal(const TrackIndex& index, std::size_t track, float height) {
  track = index.tracks[track].lane;
  for (const TrackIndex::Group& group : index.groups) {
    if (is_folded(group) && std::ranges::binary_search(group.tracks, track)) set_folded(index, {&group, 1}, false);
  }
  const auto lane = std::ranges::find_if(lanes_, [&](const Lane& each) { return each.track == track; });
  if (lane != lanes_.end()) scroll = limited(scroll, lane->top + lane->height - height, lane->top - heading_height);
}

bool LaneList::is_folded(const TrackIndex::Group& group) const {
  const std::map<std::string, bool>& folded = filter_.empty() ? folded_ : folded_while_filtered_;
  const auto found = folded.find(group.name);
  return found != folded.end() ? found->second : group.nested && filter_.empty();
}

std::span<const Lane> LaneList::between(float top, float bottom) const {
  const auto first = std::ranges::upper_bound(lanes_, top, {}, [](const Lane& lane) { return lane.top + lane.height; });
  return {first, std::ranges::lower_bound(first, lanes_.end(), bottom, {}, &Lane::top)};
}

}  // namespace cueline::window
