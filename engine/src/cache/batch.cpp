#include "cache/batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "cueline/detail/math.hpp"

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define CUELINE_WIDE_INSTRUCTIONS 1
#endif

namespace cueline::detail {
namespace {

/// How many lanes are given new plans together.
constexpr std::size_t lanes_per_round = 64;

/// After a jump this long, a block with this many lanes overdue is unlikely to use new plans twice: it is being
/// scrubbed.
constexpr Time long_jump = std::chrono::milliseconds(100);
constexpr std::size_t most_lanes = 10;

template <std::size_t Width>
struct Blocks {
  std::span<const typename Batch<Width>::Summary> summaries;
  const RampBlock<Width>* ramps;
  const typename Batch<Width>::Targets* targets;
};

template <std::size_t Width>
inline void write_blocks(Blocks<Width> blocks, double time) {
  for (std::size_t index = 0; index < blocks.summaries.size(); ++index) {
    if (blocks.summaries[index].bypassed) continue;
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

template <std::size_t Width>
void write_run([[maybe_unused]] InstructionSet instructions, Blocks<Width> blocks, Time time) {
  auto* write = write_blocks<Width>;
#ifdef CUELINE_WIDE_INSTRUCTIONS
  if (instructions == InstructionSet::avx2) write = write_blocks_avx2<Width>;
  if (instructions == InstructionSet::avx512) write = write_blocks_avx512<Width>;
#endif
  write(blocks, static_cast<double>(time.count()));
}

/// The lanes of one round.
struct LaneList {
  std::array<std::uint32_t, lanes_per_round + block_lanes> room;
  std::size_t count = 0;

  /// `wanted` is 0 or 1, and takes no branch.
  void add_if(unsigned wanted, std::size_t lane) {
    room[count] = static_cast<std::uint32_t>(lane);
    count += wanted;
  }
  [[nodiscard]] std::span<const std::uint32_t> lanes() const { return std::span(room).first(count); }
};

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
auto Batch<Width>::ramp_of(Evaluator& evaluator, std::uint32_t index, const Plan& plan) const
    -> Ramp {
  const Program& program = evaluator.program();
  const LayerData& layer = program.layers[lanes_[index].layer];
  const bool idle = plan.form == Plan::Form::idle;
  Ramp ramp{.ease = plan.form == Plan::Form::ramp ? program.polynomials[plan.ease] : nullptr};
  for (std::size_t k = 0; k < Width; ++k) {
    // Adding 0 drops the sign of a zero, as the mixer does.
    ramp.from[k] = (idle ? evaluator.base(layer.channel)[k] : evaluator.number(plan.from, k)) + 0.0;
    ramp.to[k] = (idle ? ramp.from[k] : evaluator.number(plan.to, k)) + 0.0;
  }
  const bool known = idle || plan.form == Plan::Form::still || ramp.ease != nullptr;
  const bool full_weight = !evaluator.has_track_weights() || evaluator.track_weight(layer.track) == 1;
  return known && full_weight && are_modest(ramp.from) && are_modest(ramp.to) ? ramp : Ramp{.general = true};
}

/// A plan is at the end of a chain of reads, each from memory that is seldom at hand. So the lanes go through the chain
/// side by side, and each link is asked for a whole loop before it is needed.
template <std::size_t Width>
template <class Visit>
void Batch<Width>::for_each_plan(Evaluator& evaluator, std::span<const std::uint32_t> lanes,
                                                       Time time, Visit visit) const {
  const Program& program = evaluator.program();
  for (const std::uint32_t lane : lanes) {
    const Range range = lanes_[lane].segments;
    for (const std::uint32_t offset : {1U, range.count / 2, range.count - 1})
      prefetch(program.segment_starts.data() + range.first + offset);
  }
  std::array<std::uint32_t, lanes_per_round + block_lanes> segments;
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
    // Two calls, so that a plain plan never has to leave the registers.
    const auto take = [&](const Plan& plan) { visit(lanes[i], plan, ramp_of(evaluator, lanes[i], plan)); };
    if (is_plain(program, segments[i])) {
      take(plain_plan(program, lane.feeds, segments[i]));
    } else {
      take(work_out_plan(program, program.layers[lane.layer], segments[i], time));
    }
  }
}

template <std::size_t Width>
void Batch<Width>::summarize(std::size_t block) {
  summaries_[block].begin = std::ranges::max(stretches_[block].begin);
  summaries_[block].end = std::ranges::min(stretches_[block].end);
}

template <std::size_t Width>
void Batch<Width>::replan(Evaluator& evaluator, std::span<const std::uint32_t> lanes, Time time) {
  for_each_plan(evaluator, lanes, time, [this](std::uint32_t index, const Plan& plan, const Ramp& ramp) {
    const std::size_t block = index / block_lanes;
    const std::size_t lane = index % block_lanes;
    const bool moves = ramp.ease != nullptr;
    RampBlock<Width>& ramps = ramps_[block];
    for (std::size_t k = 0; k < Width; ++k) {
      ramps.from[k][lane] = ramp.from[k];
      ramps.to[k][lane] = ramp.to[k];
      if (!moves) targets_[block].stills[lane][k] = static_cast<float>(ramp.to[k]);
    }
    ramps.origin[lane] = moves ? static_cast<double>(plan.origin.count()) : 0;
    ramps.length[lane] = static_cast<double>((moves ? plan.length : forever).count());
    if (moves) {
      for (std::size_t k = 0; k < ramp.ease->coefficients.size(); ++k)
        ramps.coefficients[k][lane] = ramp.ease->coefficients[k];
      ramps.pivot[lane] = ramp.ease->pivot;
    }
    stretches_[block].begin[lane] = plan.begin;
    stretches_[block].end[lane] = plan.end;
    summaries_[block].moving = with_bit(summaries_[block].moving, lane, moves);
    summaries_[block].general = with_bit(summaries_[block].general, lane, ramp.general);
  });
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    if (i == 0 || lanes[i - 1] / block_lanes != lanes[i] / block_lanes) summarize(lanes[i] / block_lanes);
  }
}

template <std::size_t Width>
void Batch<Width>::write_through_mixer(Evaluator& evaluator, std::size_t index) {
  const Value value = evaluator.value(evaluator.program().layers[lanes_[index].layer].channel);
  for (std::size_t k = 0; k < Width; ++k)
    targets_[index / block_lanes].objects[index % block_lanes][k] = static_cast<float>(value[k]);
}

template <std::size_t Width>
void Batch<Width>::write_unplanned(Evaluator& evaluator, std::span<const std::uint32_t> lanes, Time time) {
  for_each_plan(evaluator, lanes, time, [&](std::uint32_t index, const Plan& plan, const Ramp& ends) {
    if (ends.general) {
      write_through_mixer(evaluator, index);
      return;
    }
    const double eased = ends.ease != nullptr ? (*ends.ease)(fraction(time - plan.origin, plan.length)) : 1;
    float* object = targets_[index / block_lanes].objects[index % block_lanes];
    for (std::size_t k = 0; k < Width; ++k) object[k] = static_cast<float>(ramp(ends.from[k], ends.to[k], eased));
  });
}

/// A run of blocks is written as soon as its plans are up to date, while they are still at hand.
template <std::size_t Width>
void Batch<Width>::write(Evaluator& evaluator, Time time, InstructionSet instructions) {
  const bool jumped = std::chrono::abs(time - std::exchange(last_time_, time)) >= long_jump;
  for (std::size_t first = 0, block = 0; first < summaries_.size(); first = block) {
    LaneList overdue;
    LaneList bypassed;
    for (; block < summaries_.size() && overdue.count + bypassed.count < lanes_per_round; ++block) {
      Summary& summary = summaries_[block];
      summary.bypassed = false;
      if (time >= summary.begin && time < summary.end) continue;
      const std::size_t before = overdue.count;
      const Stretches& stretches = stretches_[block];
      for (std::size_t i = 0; i < block_lanes; ++i) {
        overdue.add_if(
            static_cast<unsigned>(time < stretches.begin[i]) | static_cast<unsigned>(time >= stretches.end[i]),
            (block * block_lanes) + i);
      }
      summary.bypassed = jumped && overdue.count - before >= most_lanes;
      if (!summary.bypassed) continue;
      overdue.count = before;
      for (std::size_t i = 0; i < block_lanes; ++i)
        bypassed.add_if((summary.used >> i) & 1U, (block * block_lanes) + i);
    }
    replan(evaluator, overdue.lanes(), time);
    write_unplanned(evaluator, bypassed.lanes(), time);
    write_run<Width>(instructions,
                     {std::span(summaries_).subspan(first, block - first), &ramps_[first], &targets_[first]}, time);
    for (std::size_t i = first; i < block; ++i) {
      for (unsigned general = summaries_[i].bypassed ? 0 : summaries_[i].general; general != 0;
           general &= general - 1) {
        write_through_mixer(evaluator, (i * block_lanes) + std::countr_zero(general));
      }
    }
  }
}

template class Batch<1>;
template class Batch<2>;
template class Batch<3>;

}  // namespace cueline::detail
