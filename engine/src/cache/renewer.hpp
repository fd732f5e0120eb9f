#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "cache/columns.hpp"

namespace cueline::detail {

/// Finds the cells whose plans have run out, and has them renewed.
template <class Pack>
class Columns::Renewer {
 public:
  CUELINE_ALWAYS_INLINE Renewer(Columns& columns, Time time) : columns_(&columns), time_(time) {}

  /// Takes whole batches, from the one that begins with cell `first`, until enough cells are found to go together. It
  /// gives the first cell of the next.
  [[nodiscard]] CUELINE_ALWAYS_INLINE std::size_t run(std::size_t first) const {
    columns_->table_.ask_for_plans();
    std::array<std::uint32_t, most_renewed> overdue;
    std::size_t count = 0;
    std::size_t after = first;
    for (; after < size() && count + Batch::size <= overdue.size(); after += Batch::size) {
      const Batch::List list = overdue_from(after);
      if (list == ~Batch::List{0}) {  // As after most seeks.
        std::iota(&overdue[count], &overdue[count] + Batch::size, static_cast<std::uint32_t>(after));
        count += Batch::size;
      } else {
        count += list_places(list, after, &overdue[count]);
      }
    }
    const bool is_sparse = 2 * count < after - first;
    for (std::size_t i = 0; is_sparse && i < count; ++i) prefetch(&table().cells[overdue[i]].plain);
    if (count > 0) columns_->renew(std::span(overdue).first(count), time_);
    // Among many cells, if one plan has run out in this frame, another is likely to in the next.
    const bool may_be_calm = !columns_->has_clocks_ && (count == 0 || size() <= Batch::size);
    if (first == 0) columns_->calm_ = may_be_calm ? common_stretch() : Stretch{};
    return after;
  }

 private:
  using All = FourIn<Pack>;

  [[nodiscard]] const CellView& table() const { return columns_->table_.view(); }
  [[nodiscard]] std::size_t size() const { return columns_->table_.size(); }

  [[nodiscard]] CUELINE_ALWAYS_INLINE Stretch common_stretch() const {
    All begins = -infinite_ticks;
    All ends = infinite_ticks;
    for (const Stretches& four : std::span(table().stretches, (size() + quad - 1) / quad)) {
      begins = clamp_to(All::load(four.begins.data()), begins, infinite_ticks);
      ends = clamp_to(All::load(four.ends.data()), -infinite_ticks, ends);
    }
    return {std::ranges::max(value_of(begins)), std::ranges::min(value_of(ends))};
  }

  /// The list is added up as a number, since no comparison of packs gives bits on every processor.
  [[nodiscard]] CUELINE_ALWAYS_INLINE Batch::List overdue_from(std::size_t first) const {
    static constexpr auto bits = [] {
      std::array<double, Batch::size> powers{1};
      for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 2 * powers[i - 1];
      return powers;
    }();
    const Stretches* const stretches = table().stretches + (first / quad);
    const auto list_by = [&](std::size_t quads, auto time_in) CUELINE_ALWAYS_INLINE_LAMBDA {
      All list = 0;
      for (std::size_t i = 0; i < quads; ++i) {
        const All time = time_in(i);
        const auto is_out = time < All::load(stretches[i].begins.data()) || All::load(stretches[i].ends.data()) <= time;
        list = list + choose(is_out, All::load(&bits[i * quad]), 0);
      }
      return static_cast<Batch::List>(sum_of(list));
    };
    const std::uint32_t clock = table().batches[first / Batch::size].clock;
    const std::size_t quads = (std::min<std::size_t>(size() - first, Batch::size) + quad - 1) / quad;
    if (clock == Batch::several) [[unlikely]]
      return list_by(quads, [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA {
        return columns_->readings<All>(table().timers[(first / quad) + i]);
      });
    const Ticks time = columns_->reading(clock, ticks_in(time_));
    const auto same = [time](std::size_t) CUELINE_ALWAYS_INLINE_LAMBDA { return All(time); };
    constexpr std::size_t whole = Batch::size / quad;  // As a constant, so that the loop is unrolled.
    return quads == whole ? list_by(whole, same) : list_by(quads, same);
  }

  Columns* columns_;
  Time time_;
};

}  // namespace cueline::detail
