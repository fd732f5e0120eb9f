#include "cache/write_cache.hpp"

#include <bit>

namespace cueline::detail {
namespace {

/// A block costs as much for one lane as for sixteen, so a player's first few bindings do without.
constexpr std::uint32_t bindings_before_batching = 8;

bool are_adjacent_floats(const Members& members) {
  if (members.storage != Members::Storage::floats) return false;
  for (std::size_t i = 1; i < members.count; ++i) {
    if (members.at[i] != static_cast<float*>(members.at[i - 1]) + 1) return false;
  }
  return true;
}

bool suits_a_batch(const Program& program, const Channel& channel, Mask written) {
  const LayerData& layer = program.layers[program.stacks[channel.layers.first]];
  const Track& track = program.tracks[layer.track];
  const bool from_the_first = (written & (written + 1U)) == 0;
  return channel.layers.count == 1 && !channel.clamped && layer.observer == none && layer.mix == Mix::replace &&
         layer.blend.rule == Blend::linear && layer.snap == 0 && track.clock == 0 && track.weight == 1 &&
         from_the_first && written != all_components;
}

}  // namespace

WriteCache::Route WriteCache::route_for(const Program& program, std::uint32_t channel, const Members& members) const {
  const Channel& data = program.channels[channel];
  const bool is_boolean = members.storage == Members::Storage::boolean;
  const bool has_space = std::ranges::any_of(data.layers.of(program.stacks),
                                             [&](std::uint32_t layer) { return program.layers[layer].space != none; });
  if (data.reads || has_space || data.layers.count == 0 || !(is_boolean || are_adjacent_floats(members)))
    return Route::mixer;
  const bool batches = !is_boolean && bindings_ >= bindings_before_batching &&
                       suits_a_batch(program, data, written_components(data, members));
  return batches ? Route::batch : Route::stacks;
}

void WriteCache::add(Route route, const Program& program, std::uint32_t channel, const Members& members) {
  const Mask written = written_components(program.channels[channel], members);
  ++bindings_;
  if (route == Route::stacks) {
    stacks_.add(program, channel, members.at[0], written);
    return;
  }
  if (!batches_) batches_ = std::make_unique<Batches>();
  int width = 0;
  each_batch([&](auto& batch) {
    if (++width == std::popcount(written)) batch.add(program, channel, members.at[0]);
  });
}

void WriteCache::clear() {
  stacks_.clear();
  each_batch([](auto& batch) { batch.clear(); });
  bindings_ = 0;
}

void WriteCache::set_instructions(InstructionSet instructions) {
  if (batches_) batches_->instructions = instructions;
}

void WriteCache::write(Evaluator& evaluator, Time time) {
  if (outdated_) {
    stacks_.forget_plans();
    each_batch([](auto& batch) { batch.forget_plans(); });
    outdated_ = false;
  }
  stacks_.write(evaluator, time);
  if (!batches_) return;
  evaluator.go_to(time);
  each_batch([&](auto& batch) { batch.write(evaluator, time, batches_->instructions); });
}

}  // namespace cueline::detail
