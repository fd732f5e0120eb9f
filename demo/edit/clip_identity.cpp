#include "edit/clip_identity.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <string_view>

namespace cueline::edit {
namespace {

std::string_view actor_name_of(const Outline& outline, const Outline::Track& track) {
  return track.actor ? std::string_view(outline.actors[*track.actor].name) : std::string_view();
}

/// Whether the track is of the clip's file, kind and actor.
bool may_hold(const Outline& outline, const Outline::Track& track, const ClipIdentity& identity) {
  return track.in_sequence == identity.is_step && track.kind == identity.kind && track.file == identity.file &&
         actor_name_of(outline, track) == identity.actor;
}

/// It keeps the order of the file, so that a walk through the clips does not jump about in memory.
std::uint64_t hash_of_place(std::string_view actor, std::span<const std::size_t> place) {
  std::size_t hash = std::hash<std::string_view>()(actor);
  for (const std::size_t index : place) hash = hash * 1'000'003 + index;
  return std::uint64_t{place.empty() ? 0 : place.front()} << 32U | static_cast<std::uint32_t>(hash);
}

std::vector<ClipRef> uses_of(const Outline& outline, const ClipIdentity& identity) {
  std::vector<ClipRef> uses;
  for (std::size_t index = 0; index < outline.tracks.size(); ++index) {
    const Outline::Track& track = outline.tracks[index];
    if (!may_hold(outline, track, identity)) continue;
    if (identity.is_step) {
      for (std::size_t clip = 0; clip < track.clips.size(); ++clip) {
        if (track.clips[clip].step == identity.place) uses.push_back({index, clip});
      }
    } else if (track.index == identity.place[0] && identity.place[1] < track.clips.size()) {
      uses.push_back({index, identity.place[1]});
    }
  }
  return uses;
}

ClipIdentity first_use_of(const Outline& outline, ClipRef clip) {
  const Outline::Track& track = outline.tracks[clip.track];
  return {track.file, track.kind, std::string(actor_name_of(outline, track)), track.in_sequence,
          track.in_sequence ? track.clips[clip.clip].step : std::vector{track.index, clip.clip}};
}

}  // namespace

ClipIdentity identify(const Outline& outline, ClipRef clip) {
  ClipIdentity identity = first_use_of(outline, clip);
  const std::vector<ClipRef> uses = uses_of(outline, identity);
  identity.use = static_cast<std::size_t>(std::ranges::find(uses, clip) - uses.begin());
  return identity;
}

std::optional<ClipRef> find_clip(const Outline& outline, const ClipIdentity& identity) {
  const std::vector<ClipRef> uses = uses_of(outline, identity);
  if (uses.empty()) return std::nullopt;
  return uses[std::min(identity.use, uses.size() - 1)];
}

ClipDirectory::ClipDirectory(const Outline& outline) : outline_(&outline) {
  for (std::size_t index = 0; index < outline.tracks.size(); ++index) {
    const Outline::Track& track = outline.tracks[index];
    const std::string_view actor = actor_name_of(outline, track);
    if (!track.in_sequence) uses_.push_back({hash_of_place(actor, {&track.index, 1}), {index, 0}});
    for (std::size_t clip = 0; track.in_sequence && clip < track.clips.size(); ++clip)
      uses_.push_back({hash_of_place(actor, track.clips[clip].step), {index, clip}});
  }
  std::ranges::stable_sort(uses_, {}, &Use::hash);
}

template <class Visit>
void ClipDirectory::visit_uses(const ClipIdentity& identity, const Visit& visit) const {
  const std::span<const std::size_t> place = identity.place;
  const std::uint64_t hash = hash_of_place(identity.actor, identity.is_step ? place : place.first(1));
  for (auto use = std::ranges::lower_bound(uses_, hash, {}, &Use::hash); use != uses_.end() && use->hash == hash;
       ++use) {
    const Outline::Track& track = outline_->tracks[use->clip.track];
    if (!may_hold(*outline_, track, identity)) continue;
    const bool is_it = identity.is_step ? track.clips[use->clip.clip].step == identity.place
                                        : track.index == place[0] && place[1] < track.clips.size();
    if (is_it && visit(identity.is_step ? use->clip : ClipRef{use->clip.track, place[1]})) return;
  }
}

ClipIdentity ClipDirectory::identify(ClipRef clip) const {
  ClipIdentity identity = first_use_of(*outline_, clip);
  std::size_t earlier = 0;
  visit_uses(identity, [&](ClipRef use) {
    if (use != clip) ++earlier;
    return use == clip;
  });
  identity.use = earlier;
  return identity;
}

std::optional<ClipRef> ClipDirectory::find(const ClipIdentity& identity) const {
  std::optional<ClipRef> found;
  std::size_t earlier = 0;
  visit_uses(identity, [&](ClipRef use) {
    found = use;
    return earlier++ == identity.use;
  });
  return found;
}

}  // namespace cueline::edit
