#include <algorithm>
#include <utility>

#include "compile/link/slips.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {
namespace {

class IdleSearch {
 public:
  IdleSearch(const Build& build, const Evaluator& evaluator)
      : build_(&build), program_(&build.program), evaluator_(&evaluator) {}

  /// Why the track changes nothing, with the fix; or null.
  [[nodiscard]] const char* cause(std::uint32_t index) const {
    const Track& track = program_->tracks[index];
    const bool may_idle = build_->tracks[index].may_idle;
    if (track.clips.count == 0) return "it has no clips; add some, or remove it";
    if (track.layers.count == 0) return nullptr;
    if (track.own_weight == 0) return R"(its weight is 0; raise it, or write "mute: true")";
    if (track.layers.count > 1 || may_idle) return nullptr;
    const LayerData& layer = program_->layers[track.layers.first];
    if (layer.mask == 0 || !has_a_clip_that_acts(layer)) return "none of its clips gives a value with any weight";
    if (stays_as_found(layer)) {
      return R"(its clips go to the value that is there already; give the first a "from", or the actor another base value)";
    }
    return nullptr;
  }

 private:
  [[nodiscard]] std::span<const std::uint32_t> stack_of(const LayerData& layer) const {
    return program_->channels[layer.channel].layers.of(program_->stacks);
  }

  [[nodiscard]] bool has_a_clip_that_acts(const LayerData& layer) const {
    return std::ranges::any_of(program_->tracks[layer.track].clips.of(program_->clips), [&](const Clip& clip) {
      const ClipStyle& style = program_->styles[clip.style];
      return style.weight > 0 && (clip.end > clip.start || style.holds);
    });
  }

  [[nodiscard]] bool stays_as_found(const LayerData& layer) const {
    const bool is_lowest = &program_->layers[stack_of(layer).front()] == &layer;
    if (layer.snap > 0 || (layer.mix == Mix::replace && (!is_lowest || layer.space != none))) return false;
    const Value found = merged(first_rest(layer, evaluator_->base(layer.channel)), layer.mask, {});
    return std::ranges::all_of(program_->values_of(layer), [&](const ClipValues& values) {
      return values.source == ClipValues::ramp && evaluator_->load(values.from) == found &&
             evaluator_->load(values.to) == found;
    });
  }

  const Build* build_;
  const Program* program_;
  const Evaluator* evaluator_;
};

}  // namespace

TrackSet warn_of_idle_tracks(Build& build, const Evaluator& evaluator) {
  const IdleSearch search(build, evaluator);
  // A track is idle only if every copy of it is, wherever it is nested.
  std::unordered_map<const PlacedTrack*, const char*> causes(build.tracks.size());
  for (std::uint32_t track = 0; track < build.tracks.size(); ++track) {
    if (build.program.tracks[track].muted) continue;
    const auto [known, is_new] = causes.try_emplace(build.tracks[track].source);
    if (is_new || known->second != nullptr) known->second = search.cause(track);
  }
  TrackSet idle;
  for (std::uint32_t track = 0; track < build.tracks.size(); ++track) {
    const char* cause = std::exchange(causes[build.tracks[track].source], nullptr);
    if (cause == nullptr) continue;
    build.report.warn(build.spot_of_track(track), std::string("this track changes nothing: ") + cause);
    idle.insert(build.tracks[track].source);
  }
  return idle;
}

}  // namespace cueline::detail
