// One frame: renew the plans that have run out, find every cell's share, run its kernel, finish it, and write it.
#include <array>
#include <limits>
#include <utility>

#include "cache/columns.hpp"
#include "cache/renewer.hpp"
#include "cache/straight_finisher.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {

template <class Pack>
class Columns::Frame {
 public:
  CUELINE_ALWAYS_INLINE Frame(Columns& columns, Time time, std::size_t ahead)
      : columns_(&columns),
        time_(time),
        ticks_(ticks_in(time)),
        ahead_(ahead),
        ends_ahead_(columns.table_.size() > lead ? lead * sizeof(Ends) : 0) {}

  /// False if a value was NaN, or may have been too large for a float.
  CUELINE_ALWAYS_INLINE bool run() {
    const std::size_t size = columns_->table_.size();
    std::size_t renewed = columns_->calm_.holds(ticks_) ? size : 0;
    for (std::size_t first = 0, weighed = 0; first < size; first += Batch::size) {
      if (first >= renewed) renewed = Renewer<Pack>(*columns_, time_).run(first);
      if (table().batches[first / Batch::size].mixes != 0 && first >= weighed)
        weighed = columns_->weigh(first, renewed, time_);
      run_batch(first);
    }
    constexpr double largest = std::numeric_limits<float>::max();
    return sum_of(squares_) < largest * largest;
  }

 private:
  using All = FourIn<Pack>;
  using Shares = std::array<double, Batch::size>;
  /// A pass asks for what it will read so many cells on, since a later batch is likely to be much like this one.
  static constexpr std::size_t lead = std::size_t{3} * Batch::size;

  [[nodiscard]] const CellView& table() const { return columns_->table_.view(); }
  CUELINE_ALWAYS_INLINE void ask_ahead(std::size_t part) const {
    if (ahead_ != 0) columns_->table_.ask_for_part(part, ahead_);
  }

  CUELINE_ALWAYS_INLINE void run_batch(std::size_t first) {
    Batch& batch = table().batches[first / Batch::size];
    const Batch::List rarer = batch.of(Kernel::arc) | batch.of(Kernel::curve) | batch.of(Kernel::unit_curve);
    const Batch::List moving = batch.of(Kernel::line) | batch.of(Kernel::srgb) | rarer | batch.kernels[Batch::called];
    Shares shares;
    ask_ahead(0);
    find_shares(batch, moving, table().timers + (first / quad), shares);
    ask_ahead(1);
    run_kernel<Kernel::line>(batch, first, shares);
    ask_ahead(2);
    run_kernel<Kernel::srgb>(batch, first, shares);
    if ((rarer | batch.of(Kernel::still)) != 0) {
      run_kernel<Kernel::still>(batch, first, shares);
      batch.of(Kernel::still) &= batch.unfinished;
      run_kernel<Kernel::arc>(batch, first, shares);
      run_kernel<Kernel::curve>(batch, first, shares);
      run_kernel<Kernel::unit_curve>(batch, first, shares);
    }
    if (batch.calls != 0) {
      squares_ = squares_ + columns_->finish(first, shares, time_);
    } else if (batch.unfinished != 0) {
      squares_ = StraightFinisher<Pack>(*columns_).run(first, batch.unfinished, squares_);
    }
    if (batch.written == 0) return;
    write_all<false>(batch, batch.written, first,
                     [results = table().results + first](std::size_t i)
                         CUELINE_ALWAYS_INLINE_LAMBDA { return All::load(results[i].data()); });
  }

  /// Several quads go together: from a time to a share is too long a chain of arithmetic for a processor to see past.
  CUELINE_ALWAYS_INLINE void find_shares(const Batch& batch, Batch::List moving, const Timers* timers,
                                         Shares& shares) const {
    constexpr std::size_t together = sizeof(Pack) > sizeof(NarrowPack) ? 4 : 2;
    Batch::List quads = moving | (moving >> 1U);
    quads = (quads | (quads >> 2U)) & 0x11111111U;
    while (std::cmp_greater_equal(std::popcount(quads), together)) find_shares<together>(batch, quads, timers, shares);
    while (quads != 0) find_shares<1>(batch, quads, timers, shares);
  }

  /// `quads` lists the first cell of each, and loses those that are done.
  template <std::size_t Quads>
  CUELINE_ALWAYS_INLINE void find_shares(const Batch& batch, Batch::List& quads, const Timers* all,
                                         Shares& shares) const {
    using Wide = Lanes<Pack, Quads * quad>;
    std::array<const Timers*, Quads> timers;
    std::array<double*, Quads> places;
    for (std::size_t i = 0; i < Quads; ++i, quads &= quads - 1) {
      const auto cell = static_cast<unsigned>(std::countr_zero(quads));
      timers[i] = all + (cell / quad);
      places[i] = &shares[cell];
      if (Quads > 1) prefetch(timers[i], sizeof(Timers), lead / quad * sizeof(Timers));
    }
    const auto place = [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { return places[i]; };
    const auto column = [&](auto of) CUELINE_ALWAYS_INLINE_LAMBDA {
      return Wide::load_fours([&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { return of(*timers[i]).data(); });
    };
    Wide time = batch.clock == Batch::several ? 0 : columns_->reading(batch.clock, ticks_);
    if (batch.clock == Batch::several) [[unlikely]] {
      for (std::size_t i = 0; i < Quads; ++i) columns_->readings<All>(*timers[i]).store(places[i]);
      time = Wide::load_fours(place);
    }
    const Wide progress = (time - column([](const Timers& four) -> auto& { return four.origins; })) /
                          column([](const Timers& four) -> auto& { return four.lengths; });
    if (batch.has_polynomials == 0) {
      progress.store_fours(place);
      return;
    }
    const auto term = [&](std::size_t k) CUELINE_ALWAYS_INLINE_LAMBDA {
      return column([k](const Timers& four) -> auto& { return four.polynomials[k]; });
    };
    Polynomial::value(term, term(6) <= progress, progress).store_fours(place);
  }

  template <Kernel Which>
  CUELINE_ALWAYS_INLINE void run_kernel(Batch& batch, std::size_t first, const Shares& shares) {
    const Batch::List list = batch.of(Which);
    if (list == 0) return;
    const Ends* const ends = table().ends + first;
    const Step* const steps = table().steps + first;
    const auto value_at = [&](std::size_t i, bool is_final) CUELINE_ALWAYS_INLINE_LAMBDA {
      prefetch(ends + i, 1, ends_ahead_);
      const auto numbers = [&]() CUELINE_ALWAYS_INLINE_LAMBDA -> const Ends& {
        return columns_->inner(table().cells[first + i]);
      };
      All value = run_inline_kernel<Pack>(Which, ends[i], Which == Kernel::still ? 0 : shares[i], numbers);
      squares_ = squares_ + (value * value);
      value = value + 0.0;
      if (steps[i].has(Step::is_clamped) && (is_final || steps[i].finish == Finish::as_is)) [[unlikely]]
        value = four_clamped(value);
      return value;
    };
    const Batch::List at_once = Which == Kernel::still ? 0 : batch.at_once;
    constexpr bool gives_four = Which != Kernel::line && Which != Kernel::curve;
    if ((list & at_once) != 0)
      write_all<gives_four>(batch, list & at_once, first,
                            [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { return value_at(i, true); });
    for_each_in(list & ~at_once, [&, results = table().results + first](std::size_t i)
                                     CUELINE_ALWAYS_INLINE_LAMBDA { value_at(i, false).store(results[i].data()); });
  }

  /// There is a loop for each width, since to choose one for each cell would cost as much as a line's arithmetic. With
  /// `AreFours`, the narrower ones are too rare for that.
  template <bool AreFours, class ValueAt>
  CUELINE_ALWAYS_INLINE void write_all(const Batch& batch, Batch::List list, std::size_t first, ValueAt value_at) {
    void* const* const targets = table().targets + first;
    const auto write_rows = [&]<std::size_t Width>() CUELINE_ALWAYS_INLINE_LAMBDA {
      for_each_in(list & batch.rows[Width - 1], [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA {
        value_at(i).template store_first<Width>(static_cast<float*>(targets[i]));
      });
      list &= ~batch.rows[Width - 1];
    };
    if constexpr (!AreFours) {
      write_rows.template operator()<1>();
      write_rows.template operator()<2>();
      write_rows.template operator()<3>();
    }
    for_each_in(list, [&, steps = table().steps + first](std::size_t i)
                          CUELINE_ALWAYS_INLINE_LAMBDA { write(steps[i].written, targets[i], value_at(i)); });
  }

  CUELINE_ALWAYS_INLINE static void write(Mask written, void* target, const All& value) {
    auto* const floats = static_cast<float*>(target);
    if (written == all_components) [[likely]] {
      value.store(floats);
    } else if (written == Step::boolean) {
      *static_cast<bool*>(target) = value_of(value)[0] != 0;
    } else {
      const Value numbers = value_of(value);
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (has_component(written, i)) floats[i] = static_cast<float>(numbers[i]);
      }
    }
  }

  Columns* columns_;
  Time time_;
  Ticks ticks_;
  std::size_t ahead_;
  std::size_t ends_ahead_;  ///< In bytes.
  All squares_ = 0;         ///< Of every number that a kernel has given.
};

bool Columns::write(Time time, std::size_t ahead) {
  is_current_ = false;
  if (time >= exact_as_ticks || ((is_outdated_ || has_new_base_ || has_clocks_) && !prepare(time))) return false;
  const auto work = []<class Pack>(Columns* columns, Time now, std::size_t next)
                        CUELINE_ALWAYS_INLINE_LAMBDA { return Frame<Pack>(*columns, now, next).run(); };
  is_current_ = run_with(instructions_, work, this, time, ahead);
  // A cell that holds still would not show its NaN again.
  is_outdated_ = !is_current_;
  return is_current_;
}

}  // namespace cueline::detail
