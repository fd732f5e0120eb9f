#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "cache/cells.hpp"

// Where the cells lie in memory: a column for each thing that some pass of a frame reads of them.
namespace cueline::detail {

/// What is worked out for many cells at once lies in rows of so many.
inline constexpr std::uint32_t quad = 4;
template <class T>
using Quad = std::array<T, quad>;

/// A lane with no cell never runs out.
struct alignas(cache_line) Stretches {
  Quad<Ticks> begins{-infinite_ticks, -infinite_ticks, -infinite_ticks, -infinite_ticks};
  Quad<Ticks> ends{infinite_ticks, infinite_ticks, infinite_ticks, infinite_ticks};
};

/// A cell's share is its polynomial of `(time − origin) / length`.
struct alignas(cache_line) Timers {
  Quad<Ticks> origins{}, lengths{1, 1, 1, 1};
  std::array<Quad<float>, 7> polynomials{{{1, 1, 1, 1}, {}, {}, {}, {}, {}, {2, 2, 2, 2}}};  ///< As `as_floats`.
  Quad<std::uint32_t> clocks{};  ///< Places among the readings of the clocks.
};

/// Neighbouring cells, listed by what a frame must do for them. A pass goes down its list, and asks nothing of the
/// rest.
struct Batch {
  static constexpr std::uint32_t size = 32;
  /// A bit for each cell.
  using List = std::uint32_t;
  static constexpr std::size_t called = static_cast<std::size_t>(Kernel::unit_curve) + 1;

  static constexpr std::uint32_t several = none / 2;

  /// By inline Kernel, and then all that are `called`. A still cell that needs no finishing is listed for one frame.
  std::array<List, called + 1> kernels{};
  List at_once = 0;                       ///< Their kernels' values go to their targets, and are not kept.
  List mixes = 0;                         ///< They need the weights of a layer's clips.
  List unfinished = 0;                    ///< They need more than an inline kernel.
  List calls = 0;                         ///< Those of them that need more than a StraightFinisher.
  List written = 0;                       ///< Their results go to targets.
  std::array<List, 3> rows{};             ///< Their targets take the first one, two or three floats.
  std::uint32_t clock : 31 = 0;           ///< Of all, or `several`.
  std::uint32_t has_polynomials : 1 = 0;  ///< Until it has, every one is `straight`.

  [[nodiscard]] List& of(Kernel kernel) { return kernels[static_cast<std::size_t>(kernel)]; }
};

/// Calls `visit` with the place of each cell in the list, in order.
template <class Visit>
CUELINE_ALWAYS_INLINE void for_each_in(Batch::List list, Visit visit) {
  for (; list != 0; list &= list - 1) visit(static_cast<std::size_t>(static_cast<unsigned>(std::countr_zero(list))));
}

/// Writes `first` plus the place of each, and counts them. There must be room for a whole batch: it writes four at a
/// time, since the end of a loop of the list's own length would be mispredicted.
CUELINE_ALWAYS_INLINE std::size_t list_places(Batch::List list, std::size_t first, std::uint32_t* places) {
  constexpr Batch::List never_empty = Batch::List{1} << (Batch::size - 1);
  const auto count = static_cast<std::size_t>(std::popcount(list));
  do {
    for (std::size_t i = 0; i < quad; ++i, list &= list - 1)
      *places++ = static_cast<std::uint32_t>(first) + static_cast<std::uint32_t>(std::countr_zero(list | never_empty));
  } while (list != 0);
  return count;
}

/// The columns. A loop works from a copy, since a compiler must assume that any byte stored might change the original.
struct CellView {
  Batch* batches = nullptr;
  Stretches* stretches = nullptr;
  Timers* timers = nullptr;
  Ends* ends = nullptr;
  Step* steps = nullptr;
  void** targets = nullptr;
  Value* results = nullptr;
  Cell* cells = nullptr;

  [[nodiscard]] std::uint32_t clock(std::size_t cell) const { return timers[cell / quad].clocks[cell % quad]; }
  [[nodiscard]] Ticks origin(std::size_t cell) const { return timers[cell / quad].origins[cell % quad]; }
  /// Below 0 if it runs backward.
  [[nodiscard]] Ticks length(std::size_t cell) const { return timers[cell / quad].lengths[cell % quad]; }
  [[nodiscard]] Stretch stretch(std::size_t cell) const {
    return {stretches[cell / quad].begins[cell % quad], stretches[cell / quad].ends[cell % quad]};
  }

  CUELINE_ALWAYS_INLINE void set_stretch(std::size_t cell, Stretch stretch) const {
    stretches[cell / quad].begins[cell % quad] = stretch.begin;
    stretches[cell / quad].ends[cell % quad] = stretch.end;
  }

  CUELINE_ALWAYS_INLINE void set_timer(std::size_t cell, Ticks origin, Ticks length) const {
    timers[cell / quad].origins[cell % quad] = origin;
    timers[cell / quad].lengths[cell % quad] = length;
  }

  CUELINE_ALWAYS_INLINE void set_ease(std::size_t cell, const Polynomial& ease) const {
    if (Batch& batch = batches[cell / Batch::size]; batch.has_polynomials == 0) {
      if (&ease == &straight) return;
      batch.has_polynomials = 1;
    }
    set_expected_ease(cell, ease);
  }

  /// The same where the batch `has_polynomials` already, if this one is not straight.
  CUELINE_ALWAYS_INLINE void set_expected_ease(std::size_t cell, const Polynomial& ease) const {
    for (std::size_t k = 0; k < ease.as_floats.size(); ++k)
      timers[cell / quad].polynomials[k][cell % quad] = ease.as_floats[k];
  }

  /// The last part of every plan.
  CUELINE_ALWAYS_INLINE void set_step(std::size_t cell, Step step) const {
    change_step(cell, step);
    if (step.kernel == Kernel::still && !step.is_called())
      batches[cell / Batch::size].of(Kernel::still) |= bit_of(cell);
  }

  /// The same for a cell whose result is up to date, or is not looked at.
  CUELINE_ALWAYS_INLINE void change_step(std::size_t cell, Step step) const {
    if (step.as_word() != steps[cell].as_word())
      list_anew(batches[cell / Batch::size], bit_of(cell), steps[cell], step);
  }

 private:
  [[nodiscard]] static Batch::List bit_of(std::size_t cell) { return Batch::List{1} << (cell % Batch::size); }
  CUELINE_NEVER_INLINE static void list_anew(Batch& batch, Batch::List bit, Step& kept, Step step);
};

/// Owns the columns.
class alignas(cache_line) CellTable {
 public:
  CellTable() { clear(); }
  CellTable(const CellTable&) = delete;
  CellTable& operator=(const CellTable&) = delete;

  [[nodiscard]] const CellView& view() const { return view_; }
  [[nodiscard]] const CellView* operator->() const { return &view_; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  /// There are likely to be so many cells in the end.
  void expect(std::uint32_t count) { expected_ = count; }
  /// Gives its place.
  std::uint32_t append(const Cell& cell, std::uint32_t clock);
  /// Keeps the memory.
  void clear();

  /// What a frame of up to three cells reads is asked for in parts, since a processor stalls on too many lines at once.
  static constexpr std::size_t parts = 3;
  /// For the table so many bytes further on.
  CUELINE_ALWAYS_INLINE void ask_for_part(std::size_t part, std::size_t ahead) const {
    if (part == 0) prefetch(this, sizeof view_ + (2 * cache_line), ahead);
    if (part == 1) prefetch(&timers_, sizeof timers_, ahead);
    if (part == 2) prefetch(&ends_, 3 * sizeof(Ends), ahead);
  }

  /// What new plans for up to four cells read.
  CUELINE_ALWAYS_INLINE void ask_for_plans() const { prefetch(&cells_, sizeof cells_); }

 private:
  struct Far {
    std::vector<Batch> batches;
    std::vector<Stretches> stretches;
    std::vector<Timers> timers;
    LineVector<Ends> ends;
    std::vector<Step> steps;
    std::vector<void*> targets;
    LineVector<Value> results;
    std::vector<Cell> cells;
  };

  void add_quad();

  CellView view_;
  // The first four cells lie here for as long as there are no more, so that a small player is all in one place.
  Batch batch_;
  std::uint32_t size_ = 0, expected_ = 0;
  Quad<Step> steps_;
  Quad<void*> targets_;
  std::unique_ptr<Far> far_;
  Timers timers_;
  Quad<Ends> ends_;
  Quad<Value> results_;
  Stretches stretches_;
  Quad<Cell> cells_;
};

}  // namespace cueline::detail
