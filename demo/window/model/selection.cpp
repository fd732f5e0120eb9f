#include "window/model/selection.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "edit/cutscene/counterparts.hpp"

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
  Selection selection = of_track(preview, place.track);
  selection.clip_ = place;
  selection.clips_ = {place};
  selection.identity_ = edit::identify(preview.outline(), place);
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

Selection Selection::owner_in(const Preview& preview, std::optional<std::size_t> track) const {
  if (track) return of_track(preview, *track);
  const std::vector<Outline::Actor>& actors = preview.outline().actors;
  const auto actor = std::ranges::find(actors, actor_name_, &Outline::Actor::name);
  return actor != actors.end() ? of_actor(preview, actor - actors.begin()) : Selection();
}

Selection Selection::passed_on_to(Selection found, const Preview& preview) const {
  if (found.clip_) found.point_ = point_;
  const std::vector<Outline::Property>& properties = preview.outline().properties;
  const auto shown = std::ranges::find(properties, path_, &Outline::Property::path);
  if (shown != properties.end() && shown->actor == found.actor_) found.path_ = path_;
  return found;
}

Selection Selection::found_in(const Preview& preview) const {
  if (bare_step_) return *this;
  const std::optional<ClipRef> clip = identity_ ? edit::find_clip(preview.outline(), *identity_) : std::nullopt;
  Selection found = clip ? of_clip(preview, *clip) : owner_in(preview, preview.index().track_with(track_key_));
  if (clip && other_clips_) {
    const edit::ClipDirectory& directory = preview.directory();
    std::vector<ClipRef> others;
    for (const edit::ClipIdentity& identity : *other_clips_) {
      if (const std::optional<ClipRef> other = directory.find(identity)) others.push_back(*other);
    }
    found.add_clips(std::move(others));
    found.other_clips_ = other_clips_;
    if (found.clips_.size() != clips_.size()) found.identify_other_clips(directory);
  }
  return passed_on_to(std::move(found), preview);
}

Selection Selection::carried_over(const Preview& before, const Preview& after) const {
  const edit::Cutscene& old = before.cutscene();
  const edit::Cutscene& now = after.cutscene();
  if (bare_step_) {
    const std::optional<edit::StepRef> step = edit::counterpart(old, now, *bare_step_);
    return step ? of_step(*step) : Selection();
  }
  std::vector<ClipRef> clips = clips_;
  std::ranges::stable_partition(clips, [this](ClipRef clip) { return clip != clip_; });
  clips = edit::counterparts(old, now, clips);
  if (!clips.empty()) return passed_on_to(of_clips(after, std::move(clips)), after);
  const std::optional<edit::TrackRef> track =
      track_ ? edit::counterpart(old, now, edit::TrackRef{*track_}) : std::nullopt;
  return passed_on_to(owner_in(after, track ? std::optional(track->track) : std::nullopt), after);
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
