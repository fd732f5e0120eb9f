#include "window/model/track_index.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "window/model/format.hpp"

namespace cueline::window {
namespace {

constexpr std::string_view dialogue_kind = "dialogue";

TrackIndex::Group group_for(const Outline& outline, const Outline::Track& track) {
  if (track.parent) return {.name = file_name(track.file), .nested = true};
  if (!track.group.empty()) return {.name = track.group};
  if (track.actor && track.kind != dialogue_kind)
    return {.name = outline.actors[*track.actor].name, .actor = track.actor};
  return {.name = track.kind};
}

std::string title_of(const Outline& outline, const Outline::Track& track, const TrackIndex::Group& group) {
  std::string title = track.name;
  if (title.empty() && group.name == dialogue_kind && track.kind == dialogue_kind)
    return track.actor ? outline.actors[*track.actor].name : "narration";
  if (title.empty())
    title = track.kind == "parameter" && !track.paths.empty() ? property_name(track.paths[0]) : track.kind;
  if (!track.actor || outline.actors[*track.actor].name == group.name) return title;
  return file_name(outline.actors[*track.actor].name) + " · " + title;
}

/// The property that a track drives, or else its kind and actor.
std::string subject_of(const Outline& outline, const Outline::Track& track) {
  if (!track.paths.empty()) return track.paths[0];
  return track.actor ? track.kind + ' ' + outline.actors[*track.actor].name : track.kind;
}

/// The names and labels of a track's clips, each with a space after it.
std::string clip_names_of(const Outline::Track& track) {
  std::string names;
  std::string_view label;
  for (const Outline::Clip& clip : track.clips) {
    if (!clip.name.empty()) names += clip.name + ' ';
    if (std::exchange(label, clip.label) != clip.label) names += clip.label + ' ';
  }
  return names;
}

std::vector<Time> edges_of(const Outline& outline, Time duration) {
  std::vector<Time> edges{Time{}, duration, forever};
  for (const Outline::Track& track : outline.tracks) {
    for (const Outline::Clip& clip : track.clips) {
      if (clip.left_out) continue;
      if (clip.start != edges.back()) edges.push_back(clip.start);
      edges.push_back(clip.end);
    }
  }
  for (const Outline::Marker& marker : outline.markers) edges.push_back(marker.time);
  std::ranges::sort(edges);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  edges.pop_back();
  return edges;
}

}  // namespace

std::optional<std::size_t> TrackIndex::track_with(const std::string& key) const {
  const auto found = std::ranges::find(tracks, key, &Track::key);
  if (found == tracks.end()) return std::nullopt;
  return found - tracks.begin();
}

TrackIndex index_of(const Outline& outline, Time duration, const SoundLength& sound_length) {
  TrackIndex index{.edges = edges_of(outline, duration)};
  std::vector<std::vector<ClipSpan>> spans = spans_of(outline, duration, sound_length);
  std::unordered_map<std::string, std::size_t> group_places;
  std::unordered_map<std::string, std::size_t> lanes;
  std::unordered_map<std::string, int> namesakes;
  for (const Outline::Track& track : outline.tracks) {
    const std::size_t here = index.tracks.size();
    TrackIndex::Group wanted = group_for(outline, track);
    const auto [place, added] = group_places.try_emplace(wanted.name, index.groups.size());
    if (added) index.groups.push_back(std::move(wanted));
    TrackIndex::Group& group = index.groups[place->second];
    for (const ClipSpan& clip : spans[here]) {
      if (clip.left_out) {
        index.left_out_end = std::max(index.left_out_end, clip.end);
      } else {
        group.start = std::min(group.start, clip.start);
        group.end = std::max(group.end, clip.end);
      }
    }
    std::string key = track.file + '\n' + subject_of(outline, track) + '\n' + track.name + '\n';
    key += track.in_sequence ? "steps in " + group.name + (track.muted ? "\nmuted" : "")
                             : std::to_string(namesakes[key]++);
    const std::size_t lane = lanes.try_emplace(key, here).first->second;
    if (lane == here) {
      group.tracks.push_back(here);
    } else {
      spans[lane].insert(spans[lane].end(), spans[here].begin(), spans[here].end());
    }
    index.tracks.push_back({std::move(key), title_of(outline, track, group), lane, {}, {}});
    index.tracks[lane].names += index.tracks[here].title + ' ' + group.name + ' ' + track.kind + ' ';
    index.tracks[lane].names += clip_names_of(track);
    index.clip_count += track.clips.size();
  }
  for (const TrackIndex::Group& group : index.groups) {
    for (const std::size_t lane : group.tracks) index.tracks[lane].rows = rows_of(std::move(spans[lane]));
  }
  std::ranges::stable_partition(index.groups, [](const auto& group) { return group.name == dialogue_kind; });
  return index;
}

}  // namespace cueline::window
