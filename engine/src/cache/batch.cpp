#include "cache/batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "cueline/detail/math.hpp"

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define CUELINE_WIDE_INSTRUCTIONS 1
#endif

#ifdef __GNUC__
#define CUELINE_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define CUELINE_ALWAYS_INLINE inline
#endif

namespace cueline::detail {
namespace {

/// How many lanes are given new plans together.
constexpr std::size_t lanes_per_round = 64;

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
void Batch<Width>::add(const Program& program, std::uint32_t channel, void* target) {
  const std::size_t lane = lanes_.size() % block_lanes;
  if (lane == 0) {
    make_room(1, summaries_, ramps_, targets_, stretches_);
    make_room(block_lanes, lanes_);
    summaries_.emplace_back();
    ramps_.emplace_back().length.fill(1);
    targets_.emplace_back();
    stretches_.emplace_back();
    stretches_.back().begin.fill(Time::min());
    stretches_.back().end.fill(forever);
  }
  const std::uint32_t layer = program.stacks[program.channels[channel].layers.first];
  lanes_.push_back({program.layers[layer].segments, program.layers[layer].feeds, layer});
  targets_.back().objects[lane] = static_cast<float*>(target);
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
CUELINE_ALWAYS_INLINE void Batch<Width>::adopt(Evaluator& evaluator, std::uint32_t index, const Plan& plan) {
  const Program& program = evaluator.program();
  const std::size_t block = index / block_lanes;
  const std::size_t lane = index % block_lanes;
  const LayerData& layer = program.layers[lanes_[index].layer];
  const bool moves = plan.form == Plan::Form::ramp;
  const Polynomial* ease = program.polynomials[moves ? plan.ease : 0];
  bool general = plan.form > Plan::Form::ramp || ease == nullptr ||
                 (evaluator.has_track_weights() && evaluator.track_weight(layer.track) != 1);
  std::array<double, Width> from{};
  std::array<double, Width> to{};
  for (std::size_t k = 0; k < Width; ++k) {
    const bool idle = plan.form == Plan::Form::idle;
    // Adding 0 drops the sign of a zero, as the mixer does.
    from[k] = (idle ? evaluator.base(layer.channel)[k] : evaluator.number(plan.from, k)) + 0.0;
    to[k] = (idle ? from[k] : evaluator.number(plan.to, k)) + 0.0;
  }
  general = general || !are_modest(from) || !are_modest(to);
  if (general) from = to = {};

  const bool on_ramp = moves && !general;
  RampBlock<Width>& ramps = ramps_[block];
  for (std::size_t k = 0; k < Width; ++k) {
    ramps.from[k][lane] = from[k];
    ramps.to[k][lane] = to[k];
    if (!on_ramp) targets_[block].stills[lane][k] = static_cast<float>(to[k]);
  }
  ramps.origin[lane] = on_ramp ? static_cast<double>(plan.origin.count()) : 0;
  ramps.length[lane] = static_cast<double>((on_ramp ? plan.length : forever).count());
  if (on_ramp) {
    for (std::size_t k = 0; k < ease->coefficients.size(); ++k) ramps.coefficients[k][lane] = ease->coefficients[k];
    ramps.pivot[lane] = ease->pivot;
  }
  stretches_[block].begin[lane] = plan.begin;
  stretches_[block].end[lane] = plan.end;
  Summary& summary = summaries_[block];
  summary.moving = with_bit(summary.moving, lane, on_ramp);
  summary.general = with_bit(summary.general, lane, general);
}

template <std::size_t Width>
void Batch<Width>::summarize(std::size_t block) {
  summaries_[block].begin = std::ranges::max(stretches_[block].begin);
  summaries_[block].end = std::ranges::min(stretches_[block].end);
}

/// A plan is at the end of a chain of reads, each from memory that is seldom at hand. So the lanes go through the chain
/// side by side, and each link is asked for a whole loop before it is needed.
template <std::size_t Width>
void Batch<Width>::replan(Evaluator& evaluator, std::span<const std::uint32_t> lanes, Time time) {
  const Program& program = evaluator.program();
  std::array<std::uint32_t, lanes_per_round + block_lanes> segments;
  for (const std::uint32_t lane : lanes) {
    const Range range = lanes_[lane].segments;
    for (const std::uint32_t offset : {1U, range.count / 2, range.count - 1})
      prefetch(program.segment_starts.data() + range.first + offset);
  }
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    segments[i] = segment_at(program, lanes_[lanes[i]].segments, time);
    prefetch(&program.segments[segments[i]]);
  }
  std::array<const Feed*, lanes_per_round + block_lanes> feeds;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Segment& segment = program.segments[segments[i]];
    feeds[i] = program.feeds.data() + (segment.count == 1 ? lanes_[lanes[i]].feeds + segment.actives : 0);
    prefetch(feeds[i]);
  }
  for (const Feed* feed : std::span(feeds).first(lanes.size())) evaluator.prefetch(feed->to);
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    const Lane& lane = lanes_[lanes[i]];
    if (is_plain(program, segments[i])) {
      adopt(evaluator, lanes[i], plain_plan(program, lane.feeds, segments[i]));
    } else {
      adopt(evaluator, lanes[i], work_out_plan(program, program.layers[lane.layer], segments[i], time));
    }
    if (i + 1 == lanes.size() || lanes[i + 1] / block_lanes != lanes[i] / block_lanes)
      summarize(lanes[i] / block_lanes);
  }
}

template <std::size_t Width>
void Batch<Width>::write_general_lanes(Evaluator& evaluator, std::size_t block) {
  for (unsigned general = summaries_[block].general; general != 0; general &= general - 1) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(general));
    const Value value = evaluator.value(evaluator.program().layers[lanes_[(block * block_lanes) + lane].layer].channel);
    for (std::size_t k = 0; k < Width; ++k) targets_[block].objects[lane][k] = static_cast<float>(value[k]);
  }
}

/// A run of blocks is written as soon as its plans are up to date, while they are still at hand.
template <std::size_t Width>
void Batch<Width>::write(Evaluator& evaluator, Time time, [[maybe_unused]] InstructionSet instructions) {
  auto* write_run = write_blocks<Width>;
#ifdef CUELINE_WIDE_INSTRUCTIONS
  if (instructions == InstructionSet::avx2) write_run = write_blocks_avx2<Width>;
  if (instructions == InstructionSet::avx512) write_run = write_blocks_avx512<Width>;
#endif
  std::array<std::uint32_t, lanes_per_round + block_lanes> overdue;
  for (std::size_t first = 0, block = 0; first < summaries_.size(); first = block) {
    std::size_t count = 0;
    for (; block < summaries_.size() && count < lanes_per_round; ++block) {
      if (time >= summaries_[block].begin && time < summaries_[block].end) continue;
      const Stretches& stretches = stretches_[block];
      for (std::size_t i = 0; i < block_lanes; ++i) {
        overdue[count] = static_cast<std::uint32_t>((block * block_lanes) + i);
        count +=
            static_cast<std::size_t>(time < stretches.begin[i]) | static_cast<std::size_t>(time >= stretches.end[i]);
      }
    }
    replan(evaluator, std::span(overdue).first(count), time);
    write_run({std::span(summaries_).subspan(first, block - first), &ramps_[first], &targets_[first]},
              static_cast<double>(time.count()));
    for (std::size_t i = first; i < block; ++i) {
      if (summaries_[i].general != 0) write_general_lanes(evaluator, i);
    }
  }
}

template class Batch<1>;
template class Batch<2>;
template class Batch<3>;

}  // namespace cueline::detail
