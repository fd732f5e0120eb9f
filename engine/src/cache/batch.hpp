#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cache/rows.hpp"

namespace cueline::detail {

/// Writes many channels of one shape, sixteen at a time, by working up each block's rows. A lane whose plan is no ramp
/// goes to the mixer, for that layer alone.
template <std::size_t Width>
class Batch {
 public:
  explicit Batch(BatchShape shape) : rows_(shape) {}

  [[nodiscard]] BatchShape shape() const { return rows_.shape(); }
  /// `target` is the first of the floats.
  void add(const Evaluator& evaluator, std::uint32_t channel, float* target);
  /// Keeps the memory.
  void clear();
  void forget_plans(const Evaluator& evaluator) { rows_.forget_plans(evaluator); }
  /// The evaluator is at `time`.
  void write(Evaluator& evaluator, Time time, InstructionSet instructions);

 private:
  using Floats = std::array<Column<float>, Width>;

  template <class Pack>
  CUELINE_ALWAYS_INLINE void write_blocks(Evaluator& evaluator, std::size_t first, std::size_t count, Time time);
  template <class Pack>
  CUELINE_ALWAYS_INLINE void find_shares(const Program& program, std::size_t first, std::span<Column<double>> shares,
                                         Time time) const;
  CUELINE_NEVER_INLINE void find_other_shares(const Program& program, std::size_t row, Time time,
                                              Column<double>& shares) const;
  template <class Pack>
  CUELINE_ALWAYS_INLINE void work_up(Evaluator& evaluator, std::size_t lowest, const Column<double>* shares, Time time,
                                     Floats& floats) const;
  CUELINE_NEVER_INLINE void mix_crossfades(std::size_t row, Time time, Columns<Width>& values) const;
  /// Gives the lanes whose values have overflowed, with which no row can go on.
  [[nodiscard]] CUELINE_NEVER_INLINE LaneSet mix_general_lanes(Evaluator& evaluator, std::size_t row, Time time,
                                                               const Columns<Width>* beneath,
                                                               Columns<Width>& values) const;
  CUELINE_NEVER_INLINE void take_from_mixer(Evaluator& evaluator, std::size_t row, LaneSet lanes, Floats& floats) const;

  Rows<Width> rows_;
  std::vector<Column<float*>> targets_;  ///< By block.
  std::vector<Floats> stills_;           ///< The values of each block in which nothing moves.
};

extern template class Batch<1>;
extern template class Batch<2>;
extern template class Batch<3>;
extern template class Batch<4>;

}  // namespace cueline::detail
