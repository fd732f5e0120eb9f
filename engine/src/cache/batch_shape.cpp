#include "cache/batch_shape.hpp"

#include <algorithm>
#include <bit>

#include "mix/blend.hpp"

namespace cueline::detail {
namespace {

bool has_row_for_base(const Program& program, const Channel& channel) {
  return program.layers[program.stacks[channel.layers.first]].mix == Mix::add;
}

bool suits_a_row(const Program& program, const LayerData& layer, std::size_t width) {
  const bool blends =
      width == 4 ? is_srgb(layer.blend) && layer.mask == all_components : layer.blend.rule == Blend::linear;
  const Track& track = program.tracks[layer.track];
  const bool mixes = layer.mix == Mix::add || (layer.mix == Mix::replace && (track.weight == 1 || track.weight == 0));
  return blends && mixes && layer.observer == none && layer.snap == 0 && track.clock == 0;
}

}  // namespace

std::optional<BatchShape> batch_shape(const Program& program, std::uint32_t channel, Mask written) {
  const Channel& data = program.channels[channel];
  const auto width = static_cast<std::uint8_t>(std::bit_width(written));
  const std::size_t depth = data.layers.count + (has_row_for_base(program, data) ? 1 : 0);
  // The mixer may look at any component of what is beneath, and only those that are written pass from row to row.
  const bool fits = written == first_components(width) && depth <= BatchShape::deepest &&
                    (depth == 1 || written == data.driven) && (width < 4 || data.clamped);
  const auto suits = [&](std::uint32_t layer) { return suits_a_row(program, program.layers[layer], width); };
  if (!fits || !std::ranges::all_of(data.layers.of(program.stacks), suits)) return std::nullopt;
  return BatchShape{width, static_cast<std::uint8_t>(depth), data.clamped};
}

}  // namespace cueline::detail
