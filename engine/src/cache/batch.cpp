#include "cache/batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "cache/bounds.hpp"
#include "motion/sine_wave.hpp"

namespace cueline::detail {
namespace {

/// Each stage goes through this many blocks before the next begins. One block from start to end is too long a chain of
/// arithmetic for a processor to see past.
constexpr std::size_t blocks_per_stage = 8;

template <std::size_t Width>
CUELINE_ALWAYS_INLINE void scatter(const std::array<Column<float>, Width>& floats, const Column<float*>& targets,
                                   std::size_t count) {
  Column<std::array<float, Width>> by_lane;
  for (std::size_t i = 0; i < block_lanes; ++i) {
    for (std::size_t k = 0; k < Width; ++k) by_lane[i][k] = floats[k][i];
  }
  for (std::size_t i = 0; i < count; ++i) std::memcpy(targets[i], by_lane[i].data(), sizeof by_lane[i]);
}

}  // namespace

template <std::size_t Width>
void Batch<Width>::add(const Evaluator& evaluator, std::uint32_t channel, float* target) {
  const std::size_t lane = rows_.add(evaluator, channel);
  if (lane == 0) {
    make_room(1, targets_, stills_);
    stills_.emplace_back();
    targets_.emplace_back();
  }
  targets_.back()[lane] = target;
}

template <std::size_t Width>
void Batch<Width>::clear() {
  rows_.clear();
  targets_.clear();
  stills_.clear();
}

template <std::size_t Width>
void Batch<Width>::find_other_shares(const Program& program, std::size_t row, Time time, Column<double>& shares) const {
  const RampBlock<Width>& ramps = rows_.ramps(row);
  for (const std::size_t lane : EachLane(rows_.summary(row).other_eases)) {
    const double progress = (ticks_in(time) - ramps.origin[lane]) / ramps.length[lane];
    shares[lane] = program.eases[rows_.index(row, lane)](progress);
  }
  for (const std::size_t lane : EachLane(rows_.summary(row).other_waves)) {
    shares[lane] = (*program.sources[rows_.index(row, lane)].wave)(time - time_of(ramps.origin[lane]));
  }
}

/// For the rows from `first` on that move.
template <std::size_t Width>
template <class Pack>
void Batch<Width>::find_shares(const Program& program, std::size_t first, std::span<Column<double>> shares,
                               Time time) const {
  const RowSummary* summaries = &rows_.summary(first);
  const RampBlock<Width>* ramps = &rows_.ramps(first);
  const Ticks ticks = ticks_in(time);
  for (std::size_t i = 0; i < shares.size(); ++i) {
    if (summaries[i].moves) ramps[i].template progress_at<Pack>(ticks).store(shares[i].data());
  }
  for (std::size_t i = 0; i < shares.size(); ++i) {
    const RowSummary& summary = summaries[i];
    if (summary.only_polynomials) {
      ramps[i].template eased<Pack>(load<Pack>(shares[i])).store(shares[i].data());
      continue;
    }
    for (const std::size_t lane : EachLane(summary.crossfading))
      prefetch(&rows_.crossfade(first + i, lane), sizeof(Crossfade));
    if (summary.sines != 0) {
      const Block<Pack> progress = load<Pack>(shares[i]);
      const Block<Pack> sines = sine_wave(progress, Block<Pack>::ones_in(summary.swinging));
      if (summary.polynomials == 0) {
        sines.store(shares[i].data());
      } else {
        choose(Block<Pack>::ones_in(summary.sines) == 1, sines, ramps[i].template eased<Pack>(progress))
            .store(shares[i].data());
      }
    } else if (summary.polynomials != 0) {
      ramps[i].template eased<Pack>(load<Pack>(shares[i])).store(shares[i].data());
    }
    if ((summary.other_eases | summary.other_waves) != 0) find_other_shares(program, first + i, time, shares[i]);
  }
}

template <std::size_t Width>
void Batch<Width>::mix_crossfades(std::size_t row, Time time, Columns<Width>& values) const {
  for (const std::size_t lane : EachLane(rows_.summary(row).crossfading)) {
    const Value value = rows_.crossfade(row, lane).at(ticks_in(time));
    for (std::size_t k = 0; k < Width; ++k) values[k][lane] = value[k];
  }
}

template <std::size_t Width>
LaneSet Batch<Width>::mix_general_lanes(Evaluator& evaluator, std::size_t row, Time time, const Columns<Width>* beneath,
                                        Columns<Width>& values) const {
  LaneSet overflowed = 0;
  for (const std::size_t lane : EachLane(rows_.summary(row).general)) {
    const LayerData& layer = evaluator.program().layers[rows_.layer(row, lane)];
    Value under = evaluator.base(layer.channel);
    for (std::size_t k = 0; k < Width && beneath != nullptr; ++k) under[k] = (*beneath)[k][lane];
    const Value value = evaluator.over(layer, {rows_.index(row, lane), {time}}, under);
    for (std::size_t k = 0; k < Width; ++k) values[k][lane] = value[k];
    if (!are_modest(value)) overflowed |= only_lane(lane);
  }
  return overflowed;
}

template <std::size_t Width>
void Batch<Width>::take_from_mixer(Evaluator& evaluator, std::size_t row, LaneSet lanes, Floats& floats) const {
  for (const std::size_t lane : EachLane(lanes)) {
    const Value value = evaluator.value(evaluator.program().layers[rows_.layer(row, lane)].channel);
    for (std::size_t k = 0; k < Width; ++k) floats[k][lane] = static_cast<float>(value[k]);
  }
}

template <std::size_t Width>
template <class Pack>
void Batch<Width>::work_up(Evaluator& evaluator, std::size_t lowest, const Column<double>* shares, Time time,
                           Floats& floats) const {
  LaneSet unfit = rows_.summary(lowest).out_of_range;
  Columns<Width> values;
  Columns<Width> beneath;
  for (std::size_t level = 0; level < shape().depth; ++level) {
    const std::size_t row = lowest + level;
    for (std::size_t k = 0; k < Width && level > 0; ++k) {
      const Block<Pack> under = load<Pack>(values[k]);
      (shape().clamped ? clamp_to(under, 0, 1) : under).store(beneath[k].data());
    }
    rows_.ramps(row).template find_values<Pack>(rows_.summary(row).moves ? &shares[level] : nullptr, values);
    if (rows_.summary(row).crossfading != 0) mix_crossfades(row, time, values);
    if (level > 0) rows_.mixes(row).template lay_over<Pack>(beneath, values);
    if (rows_.summary(row).general != 0)
      unfit |= mix_general_lanes(evaluator, row, time, level > 0 ? &beneath : nullptr, values);
  }
  const Bounds bounds = Bounds::of(shape().clamped);
  for (std::size_t k = 0; k < Width; ++k) bounds.clamp(load<Pack>(values[k])).store(floats[k].data());
  if (unfit != 0) take_from_mixer(evaluator, lowest, unfit, floats);
}

template <std::size_t Width>
template <class Pack>
void Batch<Width>::write_blocks(Evaluator& evaluator, std::size_t first, std::size_t count, Time time) {
  const std::size_t depth = shape().depth;
  alignas(cache_line) std::array<Column<double>, blocks_per_stage * BatchShape::deepest> shares;
  find_shares<Pack>(evaluator.program(), first * depth, std::span(shares).first(count * depth), time);

  alignas(cache_line) std::array<Floats, blocks_per_stage> moved;
  std::array<Floats*, blocks_per_stage> floats;
  const RowSummary* summaries = &rows_.summary(first * depth);
  const RampBlock<Width>* ramps = &rows_.ramps(first * depth);
  const Bounds bounds = Bounds::of(shape().clamped);
  for (std::size_t i = 0; i < count; ++i) {
    floats[i] = &moved[i];
    if (depth == 1 && summaries[i].only_polynomials) {
      Columns<Width> values;
      ramps[i].template find_values<Pack>(&shares[i], values);
      for (std::size_t k = 0; k < Width; ++k) bounds.clamp(load<Pack>(values[k])).store(moved[i][k].data());
      continue;
    }
    bool changes = false;
    bool replanned = false;
    for (const RowSummary& row : std::span(summaries + (i * depth), depth)) {
      changes = changes || row.moves || row.needs_the_mixer();
      replanned = replanned || row.planned_at == time;
    }
    // A block that does not change keeps the values that it got in the frame of its last new plan.
    if (!changes) floats[i] = &stills_[first + i];
    if (changes || replanned) work_up<Pack>(evaluator, (first + i) * depth, &shares[i * depth], time, *floats[i]);
  }

  const Column<float*>* targets = &targets_[first];
  for (std::size_t i = 0; i < count; ++i) {
    if (const LaneSet used = summaries[i * depth].used; used == UINT16_MAX) {
      scatter(*floats[i], targets[i], block_lanes);
    } else {
      scatter(*floats[i], targets[i], std::bit_width(used));
    }
  }
}

/// A run of blocks is written as soon as its plans are up to date, while they are still at hand.
template <std::size_t Width>
void Batch<Width>::write(Evaluator& evaluator, Time time, InstructionSet instructions) {
  const auto work = []<class Pack>(Batch* batch, Evaluator* from, std::size_t first, std::size_t after, Time now)
                        CUELINE_ALWAYS_INLINE_LAMBDA {
                          for (; first < after; first += blocks_per_stage)
                            batch->write_blocks<Pack>(*from, first, std::min(blocks_per_stage, after - first), now);
                        };
  rows_.go_to(time);
  for (std::size_t first = 0; first < targets_.size();) {
    const std::size_t after = rows_.update(evaluator, first, instructions);
    run_with(instructions, work, this, &evaluator, first, after, time);
    first = after;
  }
}

template class Batch<1>;
template class Batch<2>;
template class Batch<3>;
template class Batch<4>;

}  // namespace cueline::detail
