// The clips of a sequence become tracks. The steps on one property are one track, unless a nested timeline that may
// drive the same property comes between them: then the later ones go on a new track above it, so that each step starts
// from, and wins over, those before it.

#include <algorithm>
#include <utility>

#include "compile/place/sequence.hpp"

namespace cueline::detail {

void SequencePlacer::close_tracks_under(const Nest& nest, std::vector<std::uint32_t>& open) const {
  const auto close = [&](std::string_view name) {
    const auto actors = file_->actors_by_name.find(std::string(name));
    if (actors == file_->actors_by_name.end()) return;
    for (std::uint32_t actor = actors->second.first; actor < actors->second.first + actors->second.count; ++actor) {
      const auto [first, last] = file_->step_tracks_by_actor.equal_range(actor);
      for (auto at = first; at != last; ++at) {
        const StepTrack& track = file_->step_tracks[at->second];
        const bool overrides = track.kind->actor == TrackKind::Actor::required && !track.fields["mix"];
        if (overrides && std::ranges::count(nest.composition->kinds, track.kind) > 0) open[at->second] = none;
      }
    }
  };
  for (const DeclaredActor& actor : nest.composition->actors) close(actor.name);
  if (nest.cast == nullptr) return;
  for (const Node::Entry& part : nest.cast->entries()) close(part.value.text());
}

std::vector<HungTrack> SequencePlacer::make_tracks() {
  std::erase_if(placements_, [](const Placement& placement) { return !placement.valid; });
  const auto start_of = [this](std::uint32_t index) {
    const Placement& placement = placements_[index];
    return placement.clip.is_left_out() ? placement.detail->place : placement.clip.start;
  };
  const auto id_of = [](const Placement& placement) { return placement.detail->step->tracks[placement.detail->copy]; };
  std::vector<std::size_t> counts(file_->step_tracks.size());
  for (const Placement& placement : placements_) ++counts[id_of(placement)];
  std::vector<HungTrack> tracks;
  std::vector<std::uint32_t> open(file_->step_tracks.size(), none);
  for (const std::uint32_t index : order_by(placements_.size(), start_of)) {
    const Placement& placement = placements_[index];
    const std::uint32_t id = id_of(placement);
    if (placement.nest != none) {
      close_tracks_under(clips_->nest_of(placement), open);
      if (open[id] + 1 != tracks.size()) open[id] = none;
    }
    if (open[id] == none) {
      const StepTrack& shared = file_->step_tracks[id];
      open[id] = append(tracks, {{.kind = shared.kind, .fields = &shared.fields}, {}});
      tracks.back().clips.reserve(std::exchange(counts[id], 0));
      if (shared.actor != none) tracks.back().track.actors.push_back({shared.actor, 1});
    }
    tracks[open[id]].clips.push_back(placement);
  }
  std::ranges::stable_partition(tracks, [](const HungTrack& hung) { return !(*hung.track.fields)["mix"]; });
  return tracks;
}

}  // namespace cueline::detail
