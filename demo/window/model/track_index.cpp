#include "window/model/track_index.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "window/model/format.hpp"

namespace cueline::window {
namespace {

/// Instants that coincide, such as a burst of signals, share the last row rather than grow the lane without end.
constexpr std::size_t most_rows_of_instants = 4;

bool may_follow(const Outline::Clip& last, const Outline::Clip& next, std::size_t row) {
  if (next.end == last.start) return next.start == last.end && row + 1 >= most_rows_of_instants;
  return next.start >= last.end || (next.start > last.start && next.end >= last.end);
}

std::vector<ClipRow> rows_of(const std::vector<Outline::Clip>& clips) {
  ClipRow order(clips.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t i) { return std::tuple(clips[i].start, clips[i].end, i); });
  std::vector<ClipRow> rows(1);
  for (const std::uint32_t clip : order) {
    std::size_t row = 0;
    while (row < rows.size() && !rows[row].empty() && !may_follow(clips[rows[row].back()], clips[clip], row)) ++row;
    if (row == rows.size()) rows.emplace_back();
    rows[row].push_back(clip);
  }
  return rows;
}

TrackIndex::Group group_for(const Outline& outline, const Outline::Track& track) {
  if (track.parent) return {.name = file_name(track.file), .nested = true};
  if (!track.group.empty()) return {.name = track.group};
  if (track.actor) return {.name = outline.actors[*track.actor].name, .actor = track.actor};
  return {.name = track.kind};
}

std::string title_of(const Outline& outline, const Outline::Track& track, const TrackIndex::Group& group) {
  std::string title = track.name;
  if (title.empty())
    title = track.kind == "parameter" && !track.paths.empty() ? property_name(track.paths[0]) : track.kind;
  if (!track.actor || outline.actors[*track.actor].name == group.name) return title;
  return file_name(outline.actors[*track.actor].name) + " · " + title;
}

std::vector<Time> edges_of(const Outline& outline, Time duration) {
  std::vector<Time> edges{Time{}, duration, forever};
  for (const Outline::Track& track : outline.tracks) {
    for (const Outline::Clip& clip : track.clips) {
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

TrackIndex index_of(const Outline& outline, Time duration) {
  TrackIndex index{.edges = edges_of(outline, duration)};
  std::unordered_map<std::string, std::size_t> group_places;
  std::unordered_map<std::string, int> namesakes;
  for (const Outline::Track& track : outline.tracks) {
    TrackIndex::Group wanted = group_for(outline, track);
    const auto [place, added] = group_places.try_emplace(wanted.name, index.groups.size());
    if (added) index.groups.push_back(std::move(wanted));
    TrackIndex::Group& group = index.groups[place->second];
    group.tracks.push_back(index.tracks.size());
    for (const Outline::Clip& clip : track.clips) {
      group.start = std::min(group.start, clip.start);
      group.end = std::max(group.end, clip.end);
    }
    std::string key =
        track.file + '\n' + (track.paths.empty() ? track.kind : track.paths[0]) + '\n' + track.name + '\n';
    key += std::to_string(namesakes[key]++);
    index.tracks.push_back({std::move(key), title_of(outline, track, group), rows_of(track.clips)});
    index.clip_count += track.clips.size();
  }
  return index;
}

std::vector<ClipRun> runs_between(const Outline::Track& track, const ClipRow& row, Time from, Time to, Time grain) {
  const auto end_of = [&](std::uint32_t clip) { return track.clips[clip].end; };
  std::vector<ClipRun> runs;
  auto next = std::ranges::lower_bound(row, from, {}, end_of);
  while (next != row.end() && track.clips[*next].start <= to) {
    const Time start = track.clips[*next].start;
    const auto after = std::ranges::upper_bound(next + 1, row.end(), start + grain, {}, end_of);
    const ClipRun run{*next, start, end_of(*(after - 1)), after - next > 1};
    if (run.merged && !runs.empty() && runs.back().merged && run.start - runs.back().end < grain / 2) {
      runs.back().end = run.end;
    } else {
      runs.push_back(run);
    }
    next = after;
  }
  return runs;
}

}  // namespace cueline::window
