#include "cache/batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "cache/plan.hpp"
#include "cueline/detail/math.hpp"

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define CUELINE_WIDE_INSTRUCTIONS 1
#endif

namespace cueline::detail {
namespace {

template <std::size_t Width>
struct Blocks {
  std::span<const typename Batch<Width>::Summary> summaries;
  const RampBlock<Width>* ramps;
  const typename Batch<Width>::Targets* targets;
};

template <std::size_t Width>
inline void write_blocks(Blocks<Width> blocks, double time) {
  for (std::size_t index = 0; index < blocks.summaries.size(); ++index) {
    const auto& targets = blocks.targets[index];
    std::array<std::array<float, Width>, block_lanes> moved;
    const auto* values = &targets.stills;
    if (blocks.summaries[index].moving != 0) {
      const RampBlock<Width>& block = blocks.ramps[index];
      const auto& c = block.coefficients;
      for (std::size_t i = 0; i < block_lanes; ++i) {
        const Polynomial ease{{c[0][i], c[1][i], c[2][i], c[3][i], c[4][i], c[5][i]}, block.pivot[i]};
        const double eased = ease((time - block.origin[i]) / block.length[i]);
        for (std::size_t k = 0; k < Width; ++k)
          moved[i][k] = static_cast<float>(ramp(block.from[k][i], block.to[k][i], eased));
      }
      values = &moved;
    }
    const auto write = [&](std::size_t count) {
      for (std::size_t i = 0; i < count; ++i)
        std::memcpy(targets.objects[i], (*values)[i].data(), sizeof(float) * Width);
    };
    if (const std::uint16_t used = blocks.summaries[index].used; used == UINT16_MAX) {
      write(block_lanes);
    } else {
      write(std::bit_width(used));
    }
  }
}

#ifdef CUELINE_WIDE_INSTRUCTIONS
template <std::size_t Width>
[[gnu::target("avx2"), gnu::flatten]] void write_blocks_avx2(Blocks<Width> blocks, double time) {
  write_blocks(blocks, time);
}

template <std::size_t Width>
[[gnu::target("avx512f"), gnu::flatten]] void write_blocks_avx512(Blocks<Width> blocks, double time) {
  write_blocks(blocks, time);
}
#endif

constexpr std::uint16_t with_bit(std::uint16_t bits, std::size_t bit, bool set) {
  return static_cast<std::uint16_t>((bits & ~(1U << bit)) | ((set ? 1U : 0U) << bit));
}

}  // namespace

InstructionSet widest_instruction_set() {
#ifdef CUELINE_WIDE_INSTRUCTIONS
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512f")) return InstructionSet::avx512;
  if (__builtin_cpu_supports("avx2")) return InstructionSet::avx2;
#endif
  return InstructionSet::portable;
}

template <std::size_t Width>
void Batch<Width>::add(const Program& program, std::uint32_t channel, float* target) {
  const std::size_t lane = lanes_.size() % block_lanes;
  if (lane == 0) {
    summaries_.emplace_back();
    ramps_.emplace_back().length.fill(1);
    targets_.emplace_back();
    stretches_.emplace_back();
    stretches_.back().begin.fill(Time::min());
    stretches_.back().end.fill(forever);
  }
  const LayerData& layer = program.layers[program.stacks[program.channels[channel].layers.first]];
  lanes_.push_back({layer.segments, layer.feeds, program.tracks[layer.track].clips.first, channel, layer.track});
  targets_.back().objects[lane] = target;
  summaries_.back().used = with_bit(summaries_.back().used, lane, true);
  summaries_.back().begin = stretches_.back().begin[lane] = forever;
}

template <std::size_t Width>
void Batch<Width>::clear() {
  summaries_.clear();
  ramps_.clear();
  targets_.clear();
  stretches_.clear();
  lanes_.clear();
}

template <std::size_t Width>
void Batch<Width>::forget_plans() {
  for (Summary& summary : summaries_) summary.begin = forever;
  for (std::size_t i = 0; i < lanes_.size(); ++i) stretches_[i / block_lanes].begin[i % block_lanes] = forever;
}

template <std::size_t Width>
void Batch<Width>::replan(Evaluator& evaluator, std::size_t block, std::size_t lane, Time time) {
  const Program& program = evaluator.program();
  const Lane& source = lanes_[(block * block_lanes) + lane];
  const Plan plan = plan_at(program, source.segments, source.feeds, source.clips, time);
  stretches_[block].begin[lane] = plan.begin;
  stretches_[block].end[lane] = plan.end;

  const bool moves = plan.form == Plan::Form::ramp;
  const Polynomial* ease = program.polynomials[moves ? plan.ease : 0];
  bool general = plan.form == Plan::Form::general || ease == nullptr || evaluator.has_own_track_weight(source.track);
  RampBlock<Width>& ramps = ramps_[block];
  for (std::size_t k = 0; k < Width; ++k) {
    const bool idle = plan.form == Plan::Form::idle;
    // Adding 0 drops the sign of a zero, as the mixer does.
    const double from = (idle ? evaluator.base(source.channel)[k] : evaluator.number(plan.from, k)) + 0.0;
    const double to = (idle ? from : evaluator.number(plan.to, k)) + 0.0;
    general = general || !is_modest(from) || !is_modest(to);
    ramps.from[k][lane] = general ? 0 : from;
    ramps.to[k][lane] = general ? 0 : to;
    targets_[block].stills[lane][k] = static_cast<float>(ramps.to[k][lane]);
  }
  const bool on_ramp = moves && !general;
  ramps.origin[lane] = on_ramp ? static_cast<double>(plan.origin.count()) : 0;
  ramps.length[lane] = static_cast<double>((on_ramp ? plan.length : forever).count());
  if (on_ramp) {
    for (std::size_t k = 0; k < ease->coefficients.size(); ++k) ramps.coefficients[k][lane] = ease->coefficients[k];
    ramps.pivot[lane] = ease->pivot;
  }
  Summary& summary = summaries_[block];
  summary.moving = with_bit(summary.moving, lane, on_ramp);
  summary.general = with_bit(summary.general, lane, general);
}

template <std::size_t Width>
void Batch<Width>::replan_block(Evaluator& evaluator, std::size_t block, Time time) {
  const Stretches& stretches = stretches_[block];
  unsigned stale = 0;
  for (std::size_t i = 0; i < block_lanes; ++i) {
    stale |= (static_cast<unsigned>(time < stretches.begin[i]) | static_cast<unsigned>(time >= stretches.end[i])) << i;
  }
  for (; stale != 0; stale &= stale - 1) replan(evaluator, block, std::countr_zero(stale), time);
  Time begin = Time::min();
  Time end = forever;
  for (std::size_t i = 0; i < block_lanes; ++i) {
    begin = std::max(begin, stretches.begin[i]);
    end = std::min(end, stretches.end[i]);
  }
  summaries_[block].begin = begin;
  summaries_[block].end = end;
}

template <std::size_t Width>
void Batch<Width>::write(Evaluator& evaluator, Time time, [[maybe_unused]] InstructionSet instructions) {
  unsigned any_general = 0;
  for (std::size_t block = 0; block < summaries_.size(); ++block) {
    if (time < summaries_[block].begin || time >= summaries_[block].end) replan_block(evaluator, block, time);
    any_general |= summaries_[block].general;
  }

  auto* write_all = write_blocks<Width>;
#ifdef CUELINE_WIDE_INSTRUCTIONS
  if (instructions == InstructionSet::avx2) write_all = write_blocks_avx2<Width>;
  if (instructions == InstructionSet::avx512) write_all = write_blocks_avx512<Width>;
#endif
  write_all({summaries_, ramps_.data(), targets_.data()}, static_cast<double>(time.count()));

  for (std::size_t block = 0; any_general != 0 && block < summaries_.size(); ++block) {
    for (unsigned general = summaries_[block].general; general != 0; general &= general - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(general));
      const Value value = evaluator.value(lanes_[(block * block_lanes) + lane].channel);
      for (std::size_t k = 0; k < Width; ++k) targets_[block].objects[lane][k] = static_cast<float>(value[k]);
    }
  }
}

template class Batch<1>;
template class Batch<2>;
template class Batch<3>;

}  // namespace cueline::detail
