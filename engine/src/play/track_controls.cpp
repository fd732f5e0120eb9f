#include "play/track_controls.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "cueline/detail/text.hpp"

namespace cueline::detail {

TrackControls::Control& TrackControls::of(const Program& program, std::size_t track) {
  controls_.resize(program.tracks.size());
  return controls_[track];
}

/// A solo takes in the tracks nested in it, and those that nest it.
std::vector<std::uint8_t> TrackControls::left_out_by_solos(const Program& program) const {
  std::vector<std::uint8_t> left_out(controls_.size(), 0);
  if (std::ranges::none_of(controls_, &Control::solo)) return left_out;
  for (std::size_t i = 0; i < controls_.size(); ++i) {
    const std::uint32_t parent = program.tracks[i].parent;
    left_out[i] = controls_[i].solo || (parent != none && left_out[parent] == 0) ? 0 : 1;
  }
  for (std::size_t i = controls_.size(); i-- > 0;) {
    if (left_out[i] == 0 && program.tracks[i].parent != none) left_out[program.tracks[i].parent] = 0;
  }
  return left_out;
}

std::vector<double> TrackControls::update(const Program& program) {
  silent_ = left_out_by_solos(program);
  std::vector<double> weights(controls_.size());
  for (std::size_t i = 0; i < controls_.size(); ++i) {
    const Track& track = program.tracks[i];
    const bool nested = track.parent != none;
    if (controls_[i].mute || (nested && silent_[track.parent] != 0)) silent_[i] = 1;
    const double own = controls_[i].weight.value_or(track.own_weight);
    weights[i] = silent_[i] != 0 ? 0 : own * (nested ? weights[track.parent] : 1);
  }
  return weights;
}

void TrackControls::carry_over(const Program& from, const Program& to) {
  if (controls_.empty()) return;
  using Identity = std::array<std::string_view, 4>;
  const auto identity = [](const Program& program, std::size_t index) -> Identity {
    const Track& track = program.tracks[index];
    return {program.texts[track.kind], program.actor_name(track), program.texts[track.name],
            program.texts[track.group]};
  };
  std::multimap<Identity, Control> earlier;
  for (std::size_t i = 0; i < controls_.size(); ++i) earlier.emplace(identity(from, i), controls_[i]);
  controls_.assign(to.tracks.size(), {});
  for (std::size_t i = 0; i < controls_.size(); ++i) {
    const auto found = earlier.lower_bound(identity(to, i));
    if (found == earlier.end() || found->first != identity(to, i)) continue;
    controls_[i] = found->second;
    earlier.erase(found);
  }
}

Result<std::vector<std::size_t>> tracks_called(const Program& program, std::string_view name) {
  std::vector<std::size_t> found;
  std::vector<std::string_view> labels;
  for (std::size_t i = 0; i < program.tracks.size(); ++i) {
    for (const std::uint32_t label : {program.tracks[i].name, program.tracks[i].group}) {
      if (label == 0) continue;
      labels.emplace_back(program.texts[label]);
      if (labels.back() == name) found.push_back(i);
    }
  }
  if (found.empty()) return failure("no track has the name or group " + quote(name) + suggestion(name, labels));
  return found;
}

}  // namespace cueline::detail
