#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cache/instruction_set.hpp"
#include "cache/level.hpp"
#include "cueline/detail/members.hpp"

namespace cueline::detail {

/// Writes channels that read no others, one at a time, by working up their levels. It serves a player with only a few
/// objects, and the channels that are too involved for a Batch.
class Stacks {
 public:
  /// The members are a bool or adjacent floats, of which only those in `written` are.
  void add(const Program& program, std::uint32_t channel, const Members& members, Mask written);
  /// Keeps the memory.
  void clear();
  void forget_plans();
  void write(Evaluator& evaluator, Time time, InstructionSet instructions) {
    if (near_count_ > 0) write_levels(std::span(near_).first(near_count_), evaluator, time, instructions);
    if (!far_.empty()) write_levels(far_, evaluator, time, instructions);
  }

 private:
  static void write_levels(std::span<Level> levels, Evaluator& evaluator, Time time, InstructionSet instructions);

  // A channel's levels follow each other, lowest first, in one of these two.
  std::vector<Level> far_;
  std::size_t near_count_ = 0;
  std::array<Level, 4> near_;  ///< Inside the player, so that stepping a small one is one trip to memory, not two.
};

}  // namespace cueline::detail
