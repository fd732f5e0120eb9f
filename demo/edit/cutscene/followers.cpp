#include "edit/cutscene/followers.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <unordered_map>
#include <utility>

#include "edit/cutscene/timing.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

const std::string& path_of(const Cutscene& scene, const Outline::Track& track) {
  return track.parent ? track.file : scene.path();
}

}  // namespace

Followers::Followers(const Cutscene& scene, std::span<const WrittenClip> dragged, Time shift)
    : scene_(&scene), shift_(shift), file_by_track_(scene.outline().tracks.size()) {
  for (const Outline::Track& track : scene.outline().tracks) {
    std::vector<Use> uses(track.clips.size());
    for (std::size_t clip = 0; clip < uses.size(); ++clip) uses[clip].speaker = {uses_.size(), clip};
    uses_.push_back(std::move(uses));
  }
  for (const WrittenClip& written : dragged) uses_[written.clip.track][written.clip.clip].dragged = &written;
}

const Followers::File& Followers::file_at(const std::string& path) {
  if (const auto known = files_.find(path); known != files_.end()) return known->second;
  File& file = files_.emplace(path, File{path, WrittenTimes(scene_->source(path))}).first->second;
  const std::vector<Outline::Track>& tracks = scene_->outline().tracks;
  std::vector<std::size_t> own_tracks;
  std::unordered_map<std::size_t, std::size_t> first_copies(tracks.size());
  bool has_steps = false;
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    if (path_of(*scene_, tracks[track]) != path) continue;
    own_tracks.push_back(track);
    file_by_track_[track] = &file;
    has_steps = has_steps || tracks[track].in_sequence;
    if (tracks[track].in_sequence) continue;
    const std::size_t first = first_copies.try_emplace(tracks[track].index, track).first->second;
    for (std::size_t clip = 0; clip < std::min(uses_[track].size(), uses_[first].size()); ++clip)
      share_speaker({track, clip}, {first, clip});
  }
  if (has_steps) {
    const auto screenplay =
        path == scene_->path() ? scene_->screenplay() : std::make_shared<const Screenplay>(*scene_, path);
    Leader before;
    for (std::size_t row = 0; row < screenplay->rows().size(); row = screenplay->rows()[row].next)
      before = link_row(file, *screenplay, row, before);
  }
  const Leader last = link_clips(file, own_tracks);
  const std::optional<YamlNode> duration = scene_->source(path).find(Path() / "duration");
  file.end = duration ? leader_named_in(file, *duration) : last;
  return file;
}

Followers::Leader Followers::winner_of(Race race) {
  if (race.dragged.time == Time::min()) return race.staying.leader;
  if (race.staying.time != Time::min())
    closest_call_ = std::min(closest_call_, std::chrono::abs(race.dragged.time - race.staying.time));
  race.dragged.time += shift_;
  return std::max(race.staying, race.dragged).leader;
}

Followers::Leader Followers::link_clips(File& file, std::span<const std::size_t> own_tracks) {
  const std::vector<Outline::Track>& tracks = scene_->outline().tracks;
  Race race;
  for (const std::size_t track : own_tracks) {
    for (std::size_t index = 0; index < tracks[track].clips.size(); ++index) {
      const Outline::Clip& clip = tracks[track].clips[index];
      const ClipRef ref{track, index};
      if (!clip.name.empty()) file.named.try_emplace(clip.name, Edge{ref}, Edge{ref, true});
      if (!clip.left_out)
        race.enter({last_edge_of(clip), clip.start, Edge{ref, true}}, speaker_for(ref).dragged != nullptr);
    }
  }
  return winner_of(race);
}

const Followers::File& Followers::file_of(ClipRef clip) {
  const File* known = file_by_track_[clip.track];
  return known != nullptr ? *known : file_at(path_of(*scene_, scene_->track(clip.track)));
}

Followers::Use& Followers::speaker_for(ClipRef clip) {
  std::ignore = file_of(clip);
  const ClipRef speaker = uses_[clip.track][clip.clip].speaker;
  return uses_[speaker.track][speaker.clip];
}

void Followers::share_speaker(ClipRef clip, ClipRef speaker) {
  Use& use = uses_[clip.track][clip.clip];
  use.speaker = speaker;
  if (use.dragged != nullptr) uses_[speaker.track][speaker.clip].dragged = use.dragged;
}

Followers::Leader Followers::link_row(File& file, const Screenplay& screenplay, std::size_t index, Leader before) {
  const Screenplay::Row& row = screenplay.rows()[index];
  Leader start = before;
  Leader end = before;
  if (!row.clips.empty()) {
    for (const ClipRef clip : row.clips) share_speaker(clip, row.clips.front());
    Use& use = speaker_for(row.clips.front());
    use.step = row.node.resolved();
    use.before_step = before;
    start = Edge{use.speaker};
    end = Edge{use.speaker, true};
  }
  if (row.form == Screenplay::Row::Form::together) {
    end = link_together(file, screenplay, index, start);
  } else {
    for (std::size_t inner = index + 1; inner < row.next; inner = screenplay.rows()[inner].next)
      end = link_row(file, screenplay, inner, end);
  }
  if (row.is_group() || row.form == Screenplay::Row::Form::choice) file.named.try_emplace(row.text("name"), start, end);
  if (row.left_out) return before;
  return is_in_background(*scene_, row) ? start : end;
}

Followers::Leader Followers::link_together(File& file, const Screenplay& screenplay, std::size_t index, Leader start) {
  const std::vector<Screenplay::Row>& rows = screenplay.rows();
  Race race{.staying = {.leader = start}};
  for (std::size_t inner = index + 1; inner < rows[index].next; inner = rows[inner].next) {
    const Leader end = link_row(file, screenplay, inner, start);
    StepSpan span;
    span.add(*scene_, screenplay, inner);
    if (rows[inner].left_out || span.start == forever) continue;
    const auto is_dragged = [this](const Screenplay::Row& row) {
      return !row.clips.empty() && speaker_for(row.clips.front()).dragged != nullptr;
    };
    const bool holds_dragged =
        std::ranges::any_of(std::span(rows).subspan(inner, rows[inner].next - inner), is_dragged);
    const Time time = is_in_background(*scene_, rows[inner]) ? span.start : span.end;
    race.enter({time, span.start, end}, holds_dragged);
  }
  return winner_of(race);
}

Time Followers::time_of(const File& file, YamlNode time) const {
  if (!file.timeline)
    file.timeline = file.path == scene_->path() ? scene_->timeline() : answer([&] { return scene_->alone(file.path); });
  const Result<Time> when = file.timeline->time_of(time.resolved().text());
  return when && *when != forever ? *when : Time::min();
}

std::optional<WrittenAnchor> Followers::deciding_anchor_in(const File& file, YamlNode time) const {
  const std::optional<YamlNode> latest = child_of(time, "latest");
  const std::vector<YamlNode> times = latest ? latest->resolved().children() : std::vector<YamlNode>();
  if (times.empty()) return file.times.anchor_in(time);
  return file.times.anchor_in(std::ranges::max(times, {}, [&](YamlNode each) { return time_of(file, each); }));
}

Followers::Leader Followers::leader_named_in(const File& file, YamlNode time) const {
  const std::map<std::string_view, YamlNode>& markers = file.times.markers();
  std::optional<WrittenAnchor> anchor = deciding_anchor_in(file, time);
  for (std::size_t links = 0; anchor && anchor->edge.empty() && links < markers.size(); ++links) {
    const auto marker = markers.find(anchor->name);
    anchor = marker != markers.end() ? deciding_anchor_in(file, marker->second) : std::nullopt;
  }
  const auto named = anchor ? file.named.find(anchor->name) : file.named.end();
  if (named == file.named.end()) return std::nullopt;
  return same_word(anchor->edge, ".end") ? named->second.second : named->second.first;
}

Followers::Leader Followers::leader_of(Edge edge, std::span<const YamlNode::Entry> keys) {
  if (const std::optional<YamlNode> time = value_among(keys, edge.is_end ? "end" : "start"))
    return leader_named_in(file_of(edge.clip), *time);
  if (edge.is_end) return Edge{edge.clip};
  if (scene_->track(edge.clip.track).in_sequence) return speaker_for(edge.clip).before_step;
  if (edge.clip.clip == 0) return std::nullopt;
  return Edge{{edge.clip.track, edge.clip.clip - 1}, true};
}

std::optional<Followers::Mover> Followers::mover_of(Leader leader) {
  std::vector<Fate*> passed;
  std::optional<Mover> found;
  while (leader) {
    Use& use = speaker_for(leader->clip);
    Fate& fate = leader->is_end ? use.end : use.start;
    if (fate.is_known) {
      found = fate.mover;
      break;
    }
    // This ends any circle.
    fate.is_known = true;
    passed.push_back(&fate);
    if (use.dragged != nullptr && !mover_of_nesting(use.dragged->clip)) {
      found = Mover{use.dragged, leader->is_end};
      break;
    }
    const Location at = use.step ? Location() : scene_->locate(use.speaker);
    const std::vector<YamlNode::Entry> keys =
        (use.step ? use.step : scene_->source(at.file).find(at.path)).value().entries();
    if (ends_with_moved_file(*leader, keys)) {
      found = Mover{};
      break;
    }
    leader = leader_of(*leader, keys);
  }
  for (Fate* fate : passed) fate->mover = found;
  return found;
}

std::optional<Followers::Mover> Followers::mover_of_nesting(ClipRef clip) {
  const std::optional<ClipRef> outer = clip_that_nests(*scene_, clip);
  if (!outer) return std::nullopt;
  const std::optional<Mover> further_out = mover_of_nesting(*outer);
  return further_out ? further_out : mover_of(Edge{*outer});
}

bool Followers::ends_with_moved_file(Edge edge, std::span<const YamlNode::Entry> keys) {
  const Outline::Track& track = scene_->track(edge.clip.track);
  if (!edge.is_end || track.kind != "timeline" || value_among(keys, "duration") || value_among(keys, "end"))
    return false;
  const std::optional<YamlNode> name = value_among(keys, "file");
  const std::string path = name ? path_beside(track.file, name->resolved().text()) : std::string();
  return scene_->files().bytes(path) != nullptr && mover_of(file_at(path).end).has_value();
}

std::optional<Followers::Mover> Followers::carrier_of(Edge edge, std::span<const YamlNode::Entry> keys) {
  const std::optional<Mover> of_nesting = mover_of_nesting(edge.clip);
  return of_nesting ? of_nesting : mover_of(leader_of(edge, keys));
}

}  // namespace cueline::edit
