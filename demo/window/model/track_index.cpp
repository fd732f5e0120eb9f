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

/// A lane's key joins the track's file, the property that it drives or else its kind and actor, and its name. Written
/// tracks may be alike in all those, so the caller adds a number.
std::string key_of(const Outline& outline, const Outline::Track& track, const TrackIndex::Group& group) {
  std::string key = track.file;
  key.append(1, '\n').append(track.paths.empty() ? track.kind : track.paths[0]);
  if (track.paths.empty() && track.actor) key.append(1, ' ').append(outline.actors[*track.actor].name);
  key.append(1, '\n').append(track.name).append(1, '\n');
  if (track.in_sequence) key.append("steps in ").append(group.name).append(track.muted ? "\nmuted" : "");
  return key;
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

std::string TrackIndex::names_in(std::size_t lane) const {
  const auto names_of = [this](std::size_t track) {
    const Outline::Track& listed = outline->tracks[track];
    return tracks[track].title + ' ' + group_for(*outline, listed).name + ' ' + listed.kind + ' ' +
           clip_names_of(listed);
  };
  std::string names = names_of(lane);
  for (const std::size_t track : tracks[lane].sharers) names += names_of(track);
  return names;
}

TrackIndex index_of(const Outline& outline, Time duration, const SoundLength& sound_length) {
  TrackIndex index{.outline = &outline, .edges = edges_of(outline, duration)};
  std::vector<std::vector<ClipSpan>> spans = spans_of(outline, duration, sound_length);
  const std::size_t count = outline.tracks.size();
  // Neither list may move, since the tables have views of their texts.
  index.tracks.reserve(count);
  index.groups.reserve(count);
  std::unordered_map<std::string_view, std::size_t> group_places(count);
  std::unordered_map<std::string_view, std::size_t> lanes_of_steps;
  std::unordered_map<std::string_view, int> namesakes(count);
  for (const Outline::Track& track : outline.tracks) {
    const std::size_t here = index.tracks.size();
    index.groups.push_back(group_for(outline, track));
    const auto [place, added] = group_places.try_emplace(index.groups.back().name, index.groups.size() - 1);
    if (!added) index.groups.pop_back();
    TrackIndex::Group& group = index.groups[place->second];
    for (const ClipSpan& clip : spans[here]) {
      if (clip.left_out) {
        index.left_out_end = std::max(index.left_out_end, clip.end);
      } else {
        group.start = std::min(group.start, clip.start);
        group.end = std::max(group.end, clip.end);
      }
    }
    TrackIndex::Track& listed = index.tracks.emplace_back(
        TrackIndex::Track{key_of(outline, track, group), title_of(outline, track, group), here});
    if (track.in_sequence) {
      listed.lane = lanes_of_steps.try_emplace(listed.key, here).first->second;
    } else if (const int earlier = namesakes[listed.key]++; earlier > 0) {
      listed.key += std::to_string(earlier);
    }
    if (listed.lane == here) {
      group.tracks.push_back(here);
    } else {
      spans[listed.lane].insert(spans[listed.lane].end(), spans[here].begin(), spans[here].end());
      index.tracks[listed.lane].sharers.push_back(here);
    }
    index.clip_count += track.clips.size();
  }
  std::ranges::stable_partition(index.groups, [](const auto& group) { return group.name == dialogue_kind; });
  for (const TrackIndex::Group& group : index.groups) {
    for (const std::size_t lane : group.tracks) index.tracks[lane].rows = rows_of(std::move(spans[lane]));
  }
  return index;
}

}  // namespace cueline::window
