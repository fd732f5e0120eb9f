#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cache/crossfade.hpp"
#include "cueline/detail/shortcuts.hpp"
#include "mix/evaluator.hpp"

namespace cueline::detail {

/// Writes the channels that an observer has to itself, as an animator usually has its parameters. One entry serves all
/// the channels of an observer, and is kept for as long as the observer says that they are steady.
class Observations {
 public:
  [[nodiscard]] static bool suits(const Program& program, std::uint32_t channel);

  void add(const Program& program, std::uint32_t channel, float* target);
  /// Keeps the memory.
  void clear();
  void forget_plans();
  void write(Evaluator& evaluator, Time time);

 private:
  struct Entry {
    Time begin = forever, end{};
    std::array<float*, 4> targets{};  ///< By the observer's lanes; null where nothing is bound.
    std::array<float, 4> values{};
    std::uint32_t layers = 0;  ///< The first of the observer's, which follow each other by lane.
    bool fades = false;        ///< Its values change with the weights.
  };
  struct Fade {
    EasedShare coming;
    ByWeights observed;
  };

  void replan(Evaluator& evaluator, std::size_t index, Time time);
  static void take(const Evaluator& evaluator, Entry& entry, const Value* observed);

  std::vector<Entry> entries_;
  std::vector<Fade> fades_;                 ///< By entry.
  std::vector<std::uint32_t> by_observer_;  ///< Entries.
};

}  // namespace cueline::detail
