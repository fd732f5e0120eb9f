#include "window/model/selection.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace cueline::window {
namespace {

std::vector<ClipRef> clips_in_lane_order(const Preview& preview) {
  std::vector<ClipRef> places;
  for (const TrackIndex::Group& group : preview.index().groups) {
    for (const std::size_t lane : group.tracks) {
      std::vector<ClipSpan> spans;
      for (const ClipRow& row : preview.index().tracks[lane].rows) spans.insert(spans.end(), row.begin(), row.end());
      std::ranges::sort(spans, {},
                        [](const ClipSpan& span) { return std::tuple(span.start, span.place.track, span.place.clip); });
      for (const ClipSpan& span : spans) places.push_back(span.place);
    }
  }
  return places;
}

std::pair<std::size_t, std::size_t> order_of(ClipRef clip) { return {clip.track, clip.clip}; }

}  // namespace

Selection Selection::of_actor(const Preview& preview, std::size_t actor) {
  Selection selection;
  selection.actor_ = actor;
  selection.actor_name_ = preview.outline().actors[actor].name;
  const auto driven = std::ranges::find_if(preview.outline().properties, [&](const Outline::Property& property) {
    return property.actor == actor && property.driven && !property.path.ends_with(".speaking");
  });
  selection.path_ = driven != preview.outline().properties.end() ? driven->path : selection.actor_name_ + ".position";
  return selection;
}

Selection Selection::of_step(edit::StepRef step) {
  Selection selection;
  selection.bare_step_ = std::move(step);
  return selection;
}

Selection Selection::of_track(const Preview& preview, std::size_t track) {
  const Outline::Track& chosen = preview.outline().tracks[track];
  Selection selection = chosen.actor ? of_actor(preview, *chosen.actor) : Selection();
  selection.track_ = track;
  selection.track_key_ = preview.index().tracks[track].key;
  selection.path_ = chosen.paths.empty() || chosen.kind == "dialogue" ? "" : chosen.paths[0];
  return selection;
}

Selection Selection::of_clip(const Preview& preview, ClipRef place) {
  const std::vector<Outline::Clip>& clips = preview.outline().tracks[place.track].clips;
  Selection selection = of_track(preview, place.track);
  selection.clip_ = place;
  selection.clips_ = {place};
  selection.clip_name_ = clips[place.clip].name;
  selection.clip_start_ = clips[place.clip].start;
  selection.clip_count_ = clips.size();
  if (preview.outline().tracks[place.track].in_sequence) selection.step_ = edit::identify(preview.outline(), place);
  return selection;
}

Selection Selection::of_clips(const Preview& preview, std::vector<ClipRef> places) {
  if (places.empty()) return {};
  Selection selection = of_clip(preview, places.back());
  if (places.size() == 1) return selection;
  selection.add_clips(std::move(places));
  selection.identify_other_clips(preview.directory());
  return selection;
}

void Selection::add_clips(std::vector<ClipRef> places) {
  places.push_back(*clip_);
  std::ranges::stable_sort(places, {}, order_of);
  places.erase(std::ranges::unique(places).begin(), places.end());
  clips_ = std::move(places);
}

void Selection::identify_other_clips(const edit::ClipDirectory& directory) {
  std::vector<edit::ClipIdentity> others;
  for (const ClipRef place : clips_) {
    if (place != clip_) others.push_back(directory.identify(place));
  }
  other_clips_ = std::make_shared<const std::vector<edit::ClipIdentity>>(std::move(others));
}

Selection Selection::toggled(const Preview& preview, ClipRef place) const {
  std::vector<ClipRef> places = clips_;
  if (std::erase(places, place) == 0) {
    places.push_back(place);
  } else if (place != clip_) {
    places.push_back(*clip_);
  }
  return of_clips(preview, std::move(places));
}

bool Selection::is(ClipRef clip) const { return std::ranges::binary_search(clips_, order_of(clip), {}, order_of); }

/// A named step that is no longer in the same place in the file is left for `find_clip` to find by its name.
std::optional<ClipRef> Selection::find_step(const Outline& outline) const {
  const std::optional<ClipRef> step = step_ ? edit::find_clip(outline, *step_) : std::nullopt;
  if (!step || clip_name_.empty()) return step;
  const std::vector<Outline::Clip>& clips = outline.tracks[step->track].clips;
  const bool moved =
      clips[step->clip].name != clip_name_ && std::ranges::count(clips, clip_name_, &Outline::Clip::name) > 0;
  return moved ? std::nullopt : step;
}

std::optional<std::size_t> Selection::find_clip(const Outline::Track& track) const {
  if (!clip_) return std::nullopt;
  auto found =
      clip_name_.empty() ? track.clips.end() : std::ranges::find(track.clips, clip_name_, &Outline::Clip::name);
  if (found == track.clips.end() && track.clips.size() == clip_count_) return clip_->clip;
  if (found == track.clips.end()) found = std::ranges::find(track.clips, clip_start_, &Outline::Clip::start);
  if (found == track.clips.end()) return std::nullopt;
  return found - track.clips.begin();
}

Selection Selection::found_in(const Preview& preview) const {
  if (bare_step_) return *this;
  const Outline& outline = preview.outline();
  Selection found;
  if (const std::optional<ClipRef> step = find_step(outline)) {
    found = of_clip(preview, *step);
  } else if (const std::optional<std::size_t> track = preview.index().track_with(track_key_)) {
    const std::optional<std::size_t> clip = find_clip(outline.tracks[*track]);
    found = clip ? of_clip(preview, {*track, *clip}) : of_track(preview, *track);
  } else if (const auto actor = std::ranges::find(outline.actors, actor_name_, &Outline::Actor::name);
             actor != outline.actors.end()) {
    found = of_actor(preview, actor - outline.actors.begin());
  }
  if (found.clip_) found.point_ = point_;
  if (found.clip_ && other_clips_) {
    const edit::ClipDirectory& directory = preview.directory();
    std::vector<ClipRef> others;
    for (const edit::ClipIdentity& identity : *other_clips_) {
      if (const std::optional<ClipRef> other = directory.find(identity)) others.push_back(*other);
    }
    found.add_clips(std::move(others));
    found.other_clips_ = other_clips_;
    if (found.clips_.size() != clips_.size()) found.identify_other_clips(directory);
  }
  const auto shown = std::ranges::find(outline.properties, path_, &Outline::Property::path);
  if (shown != outline.properties.end() && shown->actor == found.actor_) found.path_ = path_;
  return found;
}

Selection Selection::stepped(const Preview& preview, int direction) const {
  const std::vector<ClipRef> places = clips_in_lane_order(preview);
  if (places.empty()) return *this;
  const auto here = std::ranges::find_if(places, [&](ClipRef place) {
    if (clip_) return place == *clip_;
    return track_ ? place.track == *track_ : actor_ && preview.outline().tracks[place.track].actor == actor_;
  });
  const std::ptrdiff_t step = clip_ ? direction : std::min(direction, 0);
  return of_clip(preview, places[(here - places.begin() + step + std::ssize(places)) % std::ssize(places)]);
}

}  // namespace cueline::window
