#pragma once

#include <cstdint>
#include <memory>
#include <tuple>

#include "cache/batch.hpp"
#include "cache/stacks.hpp"
#include "cueline/detail/members.hpp"

namespace cueline::detail {

/// Those that a track drives and the object has.
[[nodiscard]] inline Mask written_components(const Channel& channel, const Members& members) {
  return static_cast<Mask>(channel.driven & ((1U << members.count) - 1));
}

/// The fast way to write a player's objects. It remembers what the mixer would do over the present stretch of each
/// layer, and gives the mixer's own bits; nothing in it outlives a change of base or weight.
class WriteCache {
 public:
  /// Where a binding is written from. It is chosen once, so that adding the same bindings again takes no new memory.
  enum class Route : std::uint8_t { mixer, stacks, batch };

  explicit WriteCache(const Program& program) : stacks_(program) {}

  [[nodiscard]] Route route_for(const Program& program, std::uint32_t channel, const Members& members) const;
  void add(Route route, const Program& program, std::uint32_t channel, const Members& members);
  /// Keeps the memory.
  void clear();
  void forget_plans() { outdated_ = true; }
  void set_instructions(InstructionSet instructions);

  void prefetch() const { stacks_.prefetch(); }
  void write(Evaluator& evaluator, Time time);

 private:
  struct Batches {
    std::tuple<Batch<1>, Batch<2>, Batch<3>> by_width;
    InstructionSet instructions = widest_instruction_set();
  };

  template <class Visit>
  void each_batch(Visit visit) {
    if (batches_) std::apply([&](auto&... batch) { (visit(batch), ...); }, batches_->by_width);
  }

  Stacks stacks_;
  std::unique_ptr<Batches> batches_;
  std::uint32_t bindings_ = 0;
  bool outdated_ = false;
};

}  // namespace cueline::detail
