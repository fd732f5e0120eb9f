#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cache/plan.hpp"
#include "mix/evaluator.hpp"

namespace cueline::detail {

/// The vector instructions that a batch runs on. Each gives the same bits.
enum class InstructionSet : std::uint8_t { portable, avx2, avx512 };

/// The widest that this processor has.
[[nodiscard]] InstructionSet widest_instruction_set();

inline constexpr std::size_t block_lanes = 16;

/// The ramps that sixteen channels are on now, a column for each number, so that one loop with no branch works them
/// all out. A lane that holds still is a ramp with equal ends.
template <std::size_t Width>
struct alignas(64) RampBlock {
  template <class T>
  using Column = std::array<T, block_lanes>;

  Column<double> origin{}, length{};
  std::array<Column<double>, Width> from{}, to{};
  std::array<Column<float>, 6> coefficients{};
  Column<float> pivot{};
};

/// Writes many channels of `Width` floats, each with one plain layer. Whatever is not a polynomial ramp or a held value
/// goes to the mixer.
template <std::size_t Width>
class Batch {
 public:
  /// `target` is the first of the floats.
  void add(const Program& program, std::uint32_t channel, void* target);
  /// Keeps the memory.
  void clear();
  void forget_plans();
  void write(Evaluator& evaluator, Time time, InstructionSet instructions);

  /// What is looked at in every frame to see whether a block needs anything more.
  struct Summary {
    Time begin = forever, end{};  ///< All of its plans hold in this stretch.
    std::uint16_t used = 0, moving = 0, general = 0;
  };
  struct Targets {
    std::array<float*, block_lanes> objects{};
    std::array<std::array<float, Width>, block_lanes> stills{};  ///< For the lanes that do not move.
  };

 private:
  struct Stretches {
    std::array<Time, block_lanes> begin, end;
  };
  struct Lane {
    Range segments;
    std::uint32_t feeds, layer;
  };

  void replan(Evaluator& evaluator, std::span<const std::uint32_t> lanes, Time time);
  void adopt(Evaluator& evaluator, std::uint32_t index, const Plan& plan);
  void summarize(std::size_t block);
  void write_general_lanes(Evaluator& evaluator, std::size_t block);

  std::vector<Summary> summaries_;
  std::vector<RampBlock<Width>> ramps_;
  std::vector<Targets> targets_;
  std::vector<Stretches> stretches_;
  std::vector<Lane> lanes_;
};

extern template class Batch<1>;
extern template class Batch<2>;
extern template class Batch<3>;

}  // namespace cueline::detail
