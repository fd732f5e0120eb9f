#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cache/eased_share.hpp"
#include "cache/instruction_set.hpp"
#include "cache/plan.hpp"
#include "cueline/detail/inlining.hpp"
#include "mix/evaluator.hpp"

namespace cueline::detail {

/// Writes channels that read no others, one at a time, from a plan for each of their layers. It serves a player with
/// only a few objects, and the channels that are too involved for a Batch.
class Stacks {
 public:
  /// `target` is the first of the floats, or a bool. Only the components in `mask` are written.
  void add(const Program& program, std::uint32_t channel, void* target, Mask mask);
  /// Keeps the memory.
  void clear();
  void forget_plans();
  void write(Evaluator& evaluator, Time time, InstructionSet instructions) {
    if (near_count_ > 0) write(std::span(near_).first(near_count_), evaluator, time, instructions);
    if (!far_.empty()) write(far_, evaluator, time, instructions);
  }

 private:
  /// One layer. A channel's follow each other, and the last has the target.
  struct Level {
    Time begin = forever, end{};
    void* target = nullptr;
    std::uint32_t layer = 0;
    Plan::Form form = Plan::Form::general;
    Mask mask = 0;            ///< 0 for a bool.
    bool quick : 1 = false;   ///< It is still, or a polynomial ramp on the playhead's own clock.
    bool whole : 1 = false;   ///< It is quick, and all that its target needs.
    bool direct : 1 = false;  ///< Its value is its result, whatever is beneath.
    bool lowest : 1 = false;
    bool nested : 1 = false;
    bool clamped : 1 = false;
    Value to{};

    Value from{};
    EasedShare share;         ///< Its ease counts only if the level is quick.
    std::uint32_t index = 0;  ///< As in Plan.
    Blend blend;
  };
  static_assert(sizeof(Level) <= 128, "A frame reads every level, so each keeps to two cache lines.");

  static void write(std::span<Level> levels, Evaluator& evaluator, Time time, InstructionSet instructions);
  /// Up to four. `beneath` is handed from level to level.
  template <class Pack>
  CUELINE_ALWAYS_INLINE static void write(std::span<Level> levels, Evaluator& evaluator, Time time, Value& beneath);
  CUELINE_NEVER_INLINE static void write_in_full(Level& level, Evaluator& evaluator, Time time, Value& beneath);
  CUELINE_NEVER_INLINE static void lay_over(const Level& level, const Evaluator& evaluator, const Value& value,
                                            Value& beneath);
  static void hand_on(const Level& level, const Evaluator& evaluator, const Value& result, Value& beneath);
  template <class Pack>
  CUELINE_ALWAYS_INLINE static void store(const Level& level, const FourIn<Pack>& value);
  CUELINE_NEVER_INLINE static void store_each(const Level& level, const Value& value);
  static void replan(Evaluator& evaluator, Level& level, Time time);
  static Value own_value(Evaluator& evaluator, const Level& level, Time time);
  static Value applied(const Level& level, const Evaluator& evaluator, const Value& value, const Value& beneath);
  static Value over(Evaluator& evaluator, Level& level, Time playhead, const Value& beneath);

  /// A small player's levels lie inside it, so that stepping it is one trip to memory rather than two.
  std::vector<Level> far_;
  std::size_t near_count_ = 0;
  std::array<Level, 4> near_;
};

}  // namespace cueline::detail
