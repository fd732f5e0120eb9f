#include "cache/stacks.hpp"

#include <algorithm>
#include <cstring>

#include "cache/bounds.hpp"

namespace cueline::detail {
namespace {

/// Here and in `store_in`, `value` is within the range of a float.
CUELINE_NEVER_INLINE void store_each_in(const Level& level, const Value& value) {
  for (std::size_t i = 0; i < value.size(); ++i) {
    if (has_component(level.written, i)) static_cast<float*>(level.target)[i] = static_cast<float>(value[i]);
  }
}

template <class Pack>
CUELINE_ALWAYS_INLINE void store_in(const Level& level, const FourIn<Pack>& value) {
  if (level.written == all_components) return value.store(static_cast<float*>(level.target));
  std::array<float, 4> floats;
  value.store(floats.data());
  if (level.written == 0b1) {
    std::memcpy(level.target, floats.data(), sizeof(float));
  } else if (level.written == 0b11) {
    std::memcpy(level.target, floats.data(), 2 * sizeof(float));
  } else if (level.written == 0b111) {
    std::memcpy(level.target, floats.data(), 3 * sizeof(float));
  } else if (level.writes_bool) {
    *static_cast<bool*>(level.target) = value_of(value)[0] != 0;
  } else {
    store_each_in(level, value_of(value));
  }
}

/// Makes a level's result what the next has beneath it; or writes it, if there is no next.
CUELINE_ALWAYS_INLINE void hand_on(const Level& level, const Evaluator& evaluator, const Value& result,
                                   Value& beneath) {
  if (level.target == nullptr) {
    beneath = result;
    return;
  }
  const auto base = [&]() -> const Value& { return evaluator.base(evaluator.program().layers[level.layer].channel); };
  const Value finite = are_modest(result) ? result : representable(result, base());
  store_in<NarrowPack>(level, Bounds::of(false).clamp(Four::load(finite.data())));
}

CUELINE_NEVER_INLINE void finish_level(const Level& level, const Evaluator& evaluator, const Value& value,
                                       Value& beneath) {
  hand_on(level, evaluator, level.result_of(evaluator, value, beneath), beneath);
}

CUELINE_NEVER_INLINE void work_out_level(Level& level, Evaluator& evaluator, Time time, Value& beneath) {
  hand_on(level, evaluator, level.result_at(evaluator, time, beneath), beneath);
}

/// One to four levels. `beneath` is handed from each to the next.
template <class Pack>
CUELINE_ALWAYS_INLINE void write_four(std::span<Level> levels, Evaluator& evaluator, Time time, Value& beneath) {
  const auto share_of = [&](std::size_t i) { return &levels[i < levels.size() ? i : 0].share; };
  std::array<double, 4> shares{};
  if (std::ranges::find(levels, Plan::Form::ramp, &Level::form) != levels.end())
    shares = shares_at<Pack>({&levels[0].share, share_of(1), share_of(2), share_of(3)}, ticks_in(time));
  for (std::size_t i = 0; i < levels.size(); ++i) {
    Level& level = levels[i];
    if (!level.is_simple || !level.holds(time)) [[unlikely]] {
      work_out_level(level, evaluator, time, beneath);
      continue;
    }
    const FourIn<Pack> value = level.form == Plan::Form::still
                                   ? FourIn<Pack>::load(level.to.data())
                                   : four_between<Pack>(level.blend, level.from, level.to, shares[i]);
    if (level.is_final) {
      store_in<Pack>(level, Bounds::of(level.clamped).clamp(value));
    } else {
      finish_level(level, evaluator, value_of(value), beneath);
    }
  }
}

}  // namespace

void Stacks::add(const Program& program, std::uint32_t channel, const Members& members, Mask written) {
  const Channel& data = program.channels[channel];
  const std::span<const std::uint32_t> stack = data.layers.of(program.stacks);
  // Added again in another order, any of the levels may be far ones; and that must take no memory.
  if (const std::size_t more = near_count_ + stack.size(); more + far_.size() > near_.size()) make_room(more, far_);
  std::span<Level> levels;
  if (near_count_ + stack.size() <= near_.size()) {
    levels = std::span(near_).subspan(near_count_, stack.size());
    near_count_ += stack.size();
  } else {
    far_.resize(far_.size() + stack.size());
    levels = std::span(far_).last(stack.size());
  }
  for (std::size_t i = 0; i < stack.size(); ++i) {
    const LayerData& layer = program.layers[stack[i]];
    levels[i] = {.layer = stack[i],
                 .lowest = i == 0,
                 .nested = program.tracks[layer.track].clock != 0,
                 .clamped = data.clamped,
                 .blend = layer.blend};
  }
  levels.back().target = members.at[0];
  levels.back().writes_bool = members.storage == Members::Storage::boolean;
  levels.back().written = levels.back().writes_bool ? 0 : written;
}

void Stacks::clear() {
  near_count_ = 0;
  far_.clear();
}

void Stacks::forget_plans() {
  for (Level& level : near_) level.begin = forever;
  for (Level& level : far_) level.begin = forever;
}

void Stacks::write_levels(std::span<Level> levels, Evaluator& evaluator, Time time, InstructionSet instructions) {
  const auto work = []<class Pack>(std::span<Level> left, Evaluator* from, Time now) CUELINE_ALWAYS_INLINE_LAMBDA {
    Value beneath;
    while (!left.empty()) {
      const std::size_t count = std::min<std::size_t>(4, left.size());
      write_four<Pack>(left.first(count), *from, now, beneath);
      left = left.subspan(count);
    }
  };
  run_with(instructions, work, levels, &evaluator, time);
}

}  // namespace cueline::detail
