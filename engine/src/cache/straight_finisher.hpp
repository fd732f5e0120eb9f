#pragma once

#include <cstddef>

#include "cache/columns.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {

/// The finishing that is a few lines of arithmetic. It makes no call, so a loop over it keeps its numbers in registers.
template <class Pack>
class Columns::StraightFinisher {
 public:
  using All = FourIn<Pack>;

  CUELINE_ALWAYS_INLINE explicit StraightFinisher(const Columns& columns)
      : columns_(&columns), results_(columns.table_->results), bases_(columns.evaluator_->bases().data()) {}

  /// For a batch that has no `calls`. Gives `squares` with those of the results added.
  [[nodiscard]] CUELINE_ALWAYS_INLINE All run(std::size_t first, Batch::List list, All squares) const {
    const Step* const steps = columns_->table_->steps + first;
    const Cell* const cells = columns_->table_->cells + first;
    Value* const results = results_ + first;
    for_each_in(list, [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA {
      const All given = All::load(results[i].data());
      const All value = last_touches(steps[i], cells[i], finish(steps[i].finish, cells[i], first + i, given));
      (value + 0.0).store(results[i].data());
      squares = squares + (value * value);
    });
    return squares;
  }

  [[nodiscard]] CUELINE_ALWAYS_INLINE const Value& beneath(const Cell& cell) const {
    return (cell.is_lowest ? bases_ : results_)[cell.below];
  }

  /// `value` is what the cell's kernel gave.
  [[nodiscard]] CUELINE_ALWAYS_INLINE All finish(Finish how, const Cell& cell, std::size_t index, All value) const {
    if (how != Finish::combined) [[unlikely]] {
      if (how == Finish::idle) return All::load(beneath(cell).data());
      if (how == Finish::summed) value = sum(cell, index, value);
      if (how == Finish::as_is || cell.usual.finish == Finish::as_is) return value;
    }
    const All under = All::load(beneath(cell).data());
    value = straight_over(cell.mix, under, value, cell.weight);
    return cell.merges ? only_in(cell.mask, value, under) : value;
  }

  /// The clamp, and then the player's weight.
  [[nodiscard]] CUELINE_ALWAYS_INLINE All last_touches(Step step, const Cell& cell, All value) const {
    if (!step.has(Step::is_clamped | Step::is_weighed)) return value;
    if (step.has(Step::is_clamped)) value = four_clamped(value);
    if (!step.has(Step::is_weighed)) return value;
    const Value& base = bases_[cell.is_lowest ? cell.below : columns_->channel_of(cell)];
    return ramp_of<All>(All::load(base.data()), value, columns_->evaluator_->weight());
  }

 private:
  /// `index` is the layer's last cell, and `last` what its kernel gave.
  [[nodiscard]] CUELINE_ALWAYS_INLINE All sum(const Cell& cell, std::size_t index, const All& last) const {
    const Weighing& own = columns_->weighing(cell);
    Shares shares;
    for (const Weighing& clip : columns_->clips_of(cell)) shares.total += clip.weight;
    auto sum = StraightSum<All>::of_nothing();
    if (own.beneath != 0)
      sum.add(shares.of_rest(own.beneath), straight_rest(cell.mix, All::load(beneath(cell).data())));
    if (own.beneath != 1) sum.add(shares.of_rest(1 - double{own.beneath}), All::load(own.held.data()));
    for (std::size_t later = own.count; later-- > 0;) {
      const Weighing& clip = *(&own - later);
      const All value = later == 0 ? last : All::load(results_[index - later].data());
      sum.add(shares.of_clip(clip.weight), clip.carries ? straight_carry_on(value, clip.way) : value);
    }
    return sum.sum;
  }

  const Columns* columns_;
  Value* results_;
  const Value* bases_;
};

}  // namespace cueline::detail
