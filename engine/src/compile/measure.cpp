#include "compile/measure.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cueline/detail/math.hpp"
#include "mix/evaluator.hpp"
#include "program/properties.hpp"

namespace cueline::detail {
namespace {

double euclidean(const Value& from, const Value& to) {
  double sum = 0;
  for (std::size_t i = 0; i < from.size(); ++i) sum += (to[i] - from[i]) * (to[i] - from[i]);
  return std::sqrt(sum);
}

/// The short way round. The chords to a quaternion and to its negative give a quarter of the angle, even a tiny one.
double degrees_between(const Value& from, const Value& to) {
  const Value near = nearest_sign(to, from);
  return 4 * 360 * atan2_turns(euclidean(from, near), euclidean(from, {-near[0], -near[1], -near[2], -near[3]}));
}

double distance_of(const Evaluator& evaluator, const Build::Traveller& traveller) {
  const Program& program = evaluator.program();
  const Range layers = program.tracks[traveller.track].layers;
  if (layers.count == 0) return 0;
  const LayerData& layer = program.layers[layers.first];
  const std::uint32_t source = program.clip_values[layer.clip_values + traveller.clip].source;
  const Sample sample = evaluator.sample_of(layer, {traveller.clip}, {});
  if (source < ClipValues::absent) {
    if (const std::optional<double> length = program.sources[source].source->path_length(sample.table)) return *length;
  }
  return layer.blend.rule == Blend::quaternion ? degrees_between(sample.from, sample.to)
                                               : euclidean(sample.from, sample.to);
}

void take_base(Evaluator& evaluator, const Inputs& inputs) {
  for (const GivenBase& given : inputs.base) {
    const std::optional<PropertyRef> property = find_property(evaluator.program(), given.path);
    if (!property || property->channel == none || property->read_only || property->type == ValueType::text) continue;
    const Value declared = evaluator.declared_base(property->channel);
    evaluator.set_base(property->channel, merged(given.value, first_components(given.components), declared));
  }
}

}  // namespace

std::vector<Build::Traveller> measure_distances(const Build& build, LayoutRequest& request) {
  const Program& program = build.program;
  std::vector<Build::Traveller> changed;
  if (build.travellers.empty()) return changed;
  Evaluator evaluator(program);
  take_base(evaluator, *request.inputs);
  evaluator.go_to(Time{});

  request.paces.reserve(build.travellers.size());
  for (const Build::Traveller& traveller : build.travellers) {
    const auto [known, is_new] = request.paces.try_emplace(traveller.key);
    Pace& pace = known->second;
    if (pace.is_fixed) continue;
    const double distance = distance_of(evaluator, traveller);
    pace.distance = distance > 0 ? std::min<double>(distance, std::numeric_limits<float>::max()) : 0;
    const Time length = to_time(std::chrono::duration<double>(pace.distance / traveller.speed));
    // One tick past the limit, so that the declared layout is refused for it.
    const Time within = std::min(length, build.limits.time + Time{1});
    if (std::exchange(pace.length, within) != within || is_new) changed.push_back(traveller);
  }
  std::ranges::stable_sort(changed, {}, [&](const Build::Traveller& one) {
    return program.playhead_time(program.tracks[one.track].clock, program.clip_of(one.track, one.clip).start);
  });
  return changed;
}

}  // namespace cueline::detail
