#include <algorithm>
#include <limits>
#include <vector>

#include "compile/passes.hpp"
#include "mix/kernels.hpp"
#include "mix/operand_stores.hpp"
#include "mix/progress.hpp"

namespace cueline::detail {
namespace {

constexpr std::uint32_t segments_per_bucket = 8;

void mark_if_plain(Program& program, const LayerData& layer, std::uint32_t index) {
  Segment& segment = program.segments[index];
  if (segment.count != 1 || program.clip_values[layer.clip_values + segment.actives].source != ClipValues::ramp) return;
  const Clip& clip = program.clip_of(layer.track, segment.actives);
  const ClipStyle& style = program.styles[clip.style];
  const bool whole = clip.start == program.segment_starts[index] &&
                     clip.end == segment_end(program, layer.segments, index) && clip.end != forever;
  const bool full_weight = style.weight >= 1 && style.blend_in == Time{} && style.blend_out == Time{};
  const bool polynomial = program.polynomials[style.ease] != nullptr && style.ease < Segment::not_plain;
  if (!whole || !full_weight || !polynomial || !style.runs_once() || style.free_run) return;
  const ClipValues& values = program.clip_values[layer.clip_values + segment.actives];
  segment.plain_ease = style.ease & Segment::not_plain;
  if (segment.rest == Segment::all_beneath) segment.held = values.from;  // It has no share, so any value will do.
  segment.chained = values.from == segment.held && values.to == program.segments[index + 1].held ? 1 : 0;
}

std::uint16_t overlap_of(const Program& program, const LayerData& layer) {
  bool is_plain = layer.space == none && !needs_inner(layer.blend);
  std::uint16_t most = 1;
  for (const Segment& segment : layer.segments.of(program.segments)) {
    is_plain = is_plain && (segment.is_plain() || (segment.count == 0 && segment.rest != Segment::partly_held));
    most = std::max(most, segment.count);
  }
  return is_plain ? 0 : most;
}

std::vector<Ends> encoded_ends_of(const Program& program, const LayerData& layer) {
  const auto encoded = [&](Ref end) {
    if (end.is_slot()) return Value{std::numeric_limits<double>::quiet_NaN()};
    Value color;
    OperandStores{program.floats.data(), program.doubles.data(), nullptr}.read(end, color);
    return encode_color(color, layer.blend.space);
  };
  std::vector<Ends> ends;
  ends.reserve(program.values_of(layer).size());
  for (const ClipValues& values : program.values_of(layer))
    ends.push_back(values.source == ClipValues::ramp ? Ends{encoded(values.from), encoded(values.to)} : Ends{});
  return ends;
}

Guide guide_for(const Program& program, const LayerData& layer) {
  const Range segments = layer.segments;
  const std::uint32_t last = segments.first + segments.count - 1;
  const std::int64_t last_start = program.segment_starts[last].count();
  Guide guide{segments.first};
  while ((last_start >> guide.shift) > segments.count / segments_per_bucket) ++guide.shift;
  std::uint32_t segment = segments.first;
  for (std::int64_t bucket = 0; bucket <= last_start >> guide.shift; ++bucket) {
    while (segment_end(program, segments, segment) <= Time{bucket << guide.shift}) ++segment;
    const std::span<const std::uint32_t> actives = program.actives_of(segment);
    const std::uint32_t values = layer.clip_values + (actives.empty() ? 0 : actives.front());
    const Ref from = program.clip_values[values].from;
    guide.buckets.push_back({segment, values, from.store() == Ref::floats ? from.offset() : 0U});
  }
  guide.buckets.push_back({last});
  return guide;
}

}  // namespace

void add_shortcuts(Program& program) {
  for (const ObserverUse& use : program.observers) {
    if (use.animation) program.layers[use.layer].has_animator = true;
  }
  for (LayerData& layer : program.layers) {
    // From the last, since marking a segment may change the `held` that the one before it ends at.
    for (std::uint32_t i = layer.segments.count; i-- > 0;) mark_if_plain(program, layer, layer.segments.first + i);
    layer.has_plain = std::ranges::any_of(layer.segments.of(program.segments), &Segment::is_plain);
    layer.overlap = overlap_of(program, layer);
    if (layer.blend.rule == Blend::color && needs_inner(layer.blend) && layer.observer == none)
      program.encoded_ends.push_back(
          {static_cast<std::uint32_t>(&layer - program.layers.data()), encoded_ends_of(program, layer)});
    if (layer.segments.count >= Guide::from_segments) program.guides.push_back(guide_for(program, layer));
  }
}

}  // namespace cueline::detail
