#pragma once

#include <cstdint>
#include <vector>

#include "cache/plan.hpp"
#include "mix/evaluator.hpp"

namespace cueline::detail {

/// Writes channels that read no others, from a plan for each of their layers. It serves a player with only a few
/// objects, and the channels that are too involved for a Batch.
class Stacks {
 public:
  /// Takes room for a small timeline at once, so that it lies beside its player in memory.
  explicit Stacks(const Program& program) { levels_.reserve(std::min<std::size_t>(program.layers.size(), 8)); }

  /// `target` is the first of the floats, or a bool. Only the components in `mask` are written.
  void add(const Program& program, std::uint32_t channel, void* target, Mask mask);
  /// Keeps the memory.
  void clear() { levels_.clear(); }
  void forget_plans();
  /// Asks for the memory that `write` begins with.
  void prefetch() const;
  void write(Evaluator& evaluator, Time time);

 private:
  /// One layer. A channel's follow each other, and the last has the target.
  struct alignas(64) Level {
    Time begin = forever, end{};
    void* target = nullptr;
    std::uint32_t layer = 0;
    Plan::Form form = Plan::Form::general;
    bool whole = false;   ///< It is all that its target needs, and cannot leave the range of a float.
    bool direct = false;  ///< Its value is its result, whatever is beneath.
    bool lowest : 1 = false;
    bool nested : 1 = false;
    Value to{};

    Value from{};
    Time origin{}, length{};
    const Polynomial* polynomial = nullptr;
    std::uint32_t index = 0;  ///< The ease of a ramp; else the segment.
    Blend blend;
    Mask mask = 0;
    bool clamped = false;
  };
  static_assert(sizeof(Level) <= 128, "A frame reads every level, so each keeps to two cache lines.");

  static void store(const Level& level, const Value& value);
  static void replan(Evaluator& evaluator, Level& level, Time time);
  static Value over(Evaluator& evaluator, Level& level, Time playhead, const Value& beneath);

  std::vector<Level> levels_;
};

}  // namespace cueline::detail
