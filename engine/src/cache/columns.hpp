#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cache/cell_table.hpp"
#include "cache/instruction_set.hpp"
#include "cueline/detail/members.hpp"
#include "mix/evaluator.hpp"

namespace cueline::detail {

/// The cells that give a player's bound channels, and all that those read, in an order in which each follows those
/// that it needs. A frame renews the plans that have run out, and then goes through the cells once. It gives the
/// Evaluator's own bits.
class alignas(cache_line) Columns {
 public:
  /// The evaluator need not have been made yet.
  explicit Columns(Evaluator* evaluator) : evaluator_(evaluator) {}
  Columns(const Columns&) = delete;
  Columns& operator=(const Columns&) = delete;

  /// Asks for what a frame of a small player reads, but for its own first line.
  void ask_for_memory() const {
    for (std::size_t part = 0; part < CellTable::parts; ++part) table_.ask_for_part(part, 0);
  }

  // columns.cpp
  /// Has each frame work the channel out.
  void add(std::uint32_t channel);
  /// Has each frame write it too. False if the object is not a bool or a row of floats, or the channel has one already.
  [[nodiscard]] bool aim(std::uint32_t channel, const Members& members, Mask written);
  /// Has each frame keep its value for `present_value`, even if it is also written.
  void keep(std::uint32_t channel);
  /// Keeps the memory, so that adding a part of what was there, in any order, takes none.
  void clear();
  /// Call it when what the plans rest on has changed: a track's weight, a base, or the player's weight to or from 1.
  void forget_plans() { is_outdated_ = true; }
  void forget_plans(std::uint32_t channel);
  /// Call it when the last frame's values no longer hold, though the plans do.
  void forget_values() { is_current_ = false; }
  void set_instructions(InstructionSet instructions) { instructions_ = instructions; }
  /// What the last frame gave a channel that is kept or not aimed; nothing if anything has changed since.
  [[nodiscard]] std::optional<Value> present_value(std::uint32_t channel) const {
    if (!is_current_ || is_outdated_ || channel >= tops_.size() || tops_[channel] == none) return std::nullopt;
    const std::uint32_t top = tops_[channel];
    return value_of(only_in(table_->cells[top].shown, Four::load(table_->results[top].data()),
                            Four::load(evaluator_->base(channel).data()) + 0.0));
  }
  /// How many cells left the last frame's work to the Evaluator, but for recalls, which always do.
  [[nodiscard]] std::size_t left_to_mixer() const;

  // frame.cpp
  /// False if the time is so vast, or a value so wild, that only the Evaluator gets it right. The objects must then be
  /// written again. As it goes, it asks for the memory of the Columns that lie `ahead` bytes further on.
  [[nodiscard]] bool write(Time time, std::size_t ahead = 0);

 private:
  class Planner;
  template <class Pack>
  class PlainPlanner;
  template <class Pack>
  class Frame;
  template <class Pack>
  class Renewer;
  template <class Pack>
  class Weigher;
  template <class Pack>
  class StraightFinisher;
  template <class Pack>
  class Finisher;

  /// What an observer may give in the stretch of its plan.
  enum class Gives : std::uint8_t {
    numbers,
    maybe_nothing,
    anything,  ///< Even NaN, or more than a float holds, which a frame notices only in a cell that it finishes.
  };

  struct ObserverCells {
    std::uint32_t cell = none;
    std::array<std::uint32_t, 4> lanes{none, none, none, none};
    Range watched;  ///< For an animator, the Weighings of the clips that it goes by.
    std::optional<Animation> animation;
    Gives gives = Gives::numbers;
  };

  /// What a player of plain ramps on the playhead's clock does without.
  struct Rare {
    std::vector<Pass> passes;
    std::vector<Weighing> weighings;
    std::vector<Extra> extras;
    /// Two for each clock of the Program. The second is for observers, and is −1 − the time once the clock has halted.
    std::vector<Ticks> readings;
    std::vector<std::uint32_t> clocks;  ///< Those in use.
    std::vector<ObserverCells> observers;
    std::vector<std::uint32_t> free_cells;  ///< Those of the channels that may run free.
    std::uint64_t free_run_changes = 0;
    std::vector<std::uint32_t> pending;
  };

  /// How many cells may be given new plans together.
  static constexpr std::size_t most_renewed = std::size_t{8} * Batch::size;
  /// In `tops_`, while the channels that it reads are added.
  static constexpr std::uint32_t open = none - 1;

  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const Ends& inner(const Cell& cell) const { return rare_->passes[cell.extra].inner; }
  [[nodiscard]] Weighing& weighing(const Cell& cell) const { return rare_->weighings[cell.extra]; }
  [[nodiscard]] Extra& extra(const Cell& cell) const { return rare_->extras[cell.extra]; }
  /// The active clips of the layer whose last cell this is.
  [[nodiscard]] std::span<Weighing> clips_of(const Cell& cell) const {
    Weighing& last = weighing(cell);
    return {&last + 1 - last.count, last.count};
  }
  [[nodiscard]] Ticks reading(std::uint32_t clock, Ticks playhead) const {
    return clock == 0 ? playhead : rare_->readings[clock];
  }
  template <class All>
  [[nodiscard]] CUELINE_ALWAYS_INLINE All readings(const Timers& four) const {
    return All::of([&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { return rare_->readings[four.clocks[i]]; });
  }
  [[nodiscard]] Ticks now(std::size_t cell, Ticks playhead) const {
    return has_clocks_ ? rare_->readings[table_->clock(cell)] : playhead;
  }
  /// Of an observer or a lane.
  [[nodiscard]] ObserverCells& observer_of(std::size_t cell) const {
    return rare_->observers[table_->cells[cell].extra];
  }
  /// Of an observer's cell, whose `to` is what it has observed.
  [[nodiscard]] static bool has_observed(const Ends& ends) { return ends.from[0] != 0; }
  [[nodiscard]] std::uint32_t channel_of(const Cell& cell) const {
    return cell.role == Role::ground ? cell.layer : program().layers[cell.layer].channel;
  }

  Rare& rare();
  /// Calls `visit` with each channel whose cells should come before this one's.
  template <class Visit>
  void for_each_needed(std::uint32_t channel, Visit visit) const;
  void add_cells(std::uint32_t channel);
  /// `below` is `none` for the lowest.
  [[nodiscard]] std::uint32_t add_layer(std::uint32_t index, std::uint32_t below);
  void add_observer(std::uint32_t index);
  [[nodiscard]] std::uint32_t reading_of(const LayerData& layer, bool observes);
  void forget(std::uint32_t cell);
  /// Drops the plans that no longer hold whatever the time, and reads the clocks. False if one is past
  /// `exact_as_ticks`.
  CUELINE_NEVER_INLINE bool prepare(Time time);
  void take_weights(std::uint32_t cell);
  void follow_free_runs();
  /// For a clip that has run free for so much longer.
  void move_plan_on(std::uint32_t cell, Ticks added);

  // planner.cpp
  CUELINE_NEVER_INLINE void renew(std::span<std::uint32_t> cells, Time time);

  // weights.cpp
  /// For the batch that begins with cell `first`, and maybe for others before `after`. Gives the first cell of the
  /// next.
  [[nodiscard]] std::size_t weigh(std::size_t first, std::size_t after, Time time);

  // finisher.cpp
  /// For the batch that begins with this cell. Gives the sum of the squares of the results.
  double finish(std::size_t first, std::span<const double, Batch::size> shares, Time time);

  // observers.cpp
  void prefetch_observer(std::size_t cell) const {
    prefetch(&observer_of(cell));
    prefetch(&table_->ends[cell]);
  }
  void plan_observer(std::uint32_t cell, Ticks now);
  void plan_lane(std::uint32_t lane) const;
  /// False if the cells that an animator watches do not show where their clips are heading.
  [[nodiscard]] bool plan_animator(std::uint32_t cell, Ticks now);
  [[nodiscard]] Stretch observe_steadily(std::uint32_t cell, Ticks now);
  /// Gives each lane its number, or else its base.
  void set_observed(const ObserverCells& own, const std::optional<Value>& value) const;
  void set_observed(const ObserverCells& own, const Value& value) const;
  /// A frame of an animator whose heading changes.
  void steer(std::size_t cell, Time time);

  // quick_plans.cpp
  /// Renews the cells that have come to a plain segment, and gives the others. Those that are not a clip's keep their
  /// order.
  [[nodiscard]] std::span<std::uint32_t> renew_plain(std::span<std::uint32_t> cells, Time playhead);
  /// The same for those that need only another piece of the same pass.
  [[nodiscard]] std::span<std::uint32_t> renew_pieces(std::span<std::uint32_t> cells, Ticks playhead);
  /// For a ramp whose `ends` have been read.
  [[nodiscard]] CUELINE_ALWAYS_INLINE Kernel ramp_kernel(const Cell& cell, const ClipValues& values, std::uint32_t clip,
                                                         const Ends& ends) const {
    if (needs_inner(cell.blend)) return prepare_inner(cell, clip, ends);
    return values.from == values.to ? Kernel::still : plain_kernel(cell.blend, ends);
  }
  [[nodiscard]] CUELINE_NEVER_INLINE Kernel prepare_inner(const Cell& cell, std::uint32_t clip, const Ends& ends) const;

  Evaluator* evaluator_;
  // A plain plan reads these two of the evaluator's, which is further away in memory.
  const Program* program_ = nullptr;
  const double* slots_ = nullptr;
  std::unique_ptr<Rare> rare_;
  InstructionSet instructions_ = widest_instruction_set();
  bool is_outdated_ = true;
  bool has_new_base_ = false;  ///< The slots that rest on it are yet to be filled.
  bool is_current_ = false;
  bool has_clocks_ = false;  ///< Or free runs.
  bool has_plain_ = false;   ///< Some layer has a plain segment.
  bool has_reads_ = false;   ///< Some channel reads another.
  Stretch calm_;             ///< Every plan holds through it, so a frame in it need not look. It may be empty.
  CellTable table_;
  std::vector<std::uint32_t> tops_;  ///< The last cell of each channel, or `none`.
};

}  // namespace cueline::detail
