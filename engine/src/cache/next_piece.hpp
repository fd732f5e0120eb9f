#pragma once

#include <cmath>

#include "cache/cell_table.hpp"
#include "mix/progress.hpp"
#include "mix/stored_pieces.hpp"

// Going on to another piece of the same pass.
namespace cueline::detail {

[[nodiscard]] CUELINE_ALWAYS_INLINE Time time_in(const Pass& pass, Ticks now) {
  return time_of(std::abs(now - pass.origin));
}

/// Counts the edges that have passed, and asks for the records on either side.
CUELINE_ALWAYS_INLINE void find_piece(Pass& pass, Ticks now) {
  const Time* const edges = pass.table.edges;
  const std::size_t count = pass.table.count;
  if (count == 0) return;
  const Time time = time_in(pass, now);
  std::size_t passed = pass.passed + std::size_t{1};
  if (passed >= count || (edges[passed - 1] <= time) != (time < edges[passed])) {
    const Time* last = last_by(edges, count, time);
    passed = static_cast<std::size_t>(last - edges) + (*last <= time ? 1 : 0);
  }
  pass.passed = static_cast<std::uint32_t>(passed);
  if (pass.table.records == nullptr) return;
  const std::size_t record_size = pass.table.stride * sizeof(float);
  prefetch(pass.table.records, 1, (passed - 1) * record_size);
  prefetch(pass.table.records, 1, ((passed + 1) * record_size) - 1);
}

/// Makes the piece that was found the cell's plan. False if the source must be asked through that piece's stretch.
template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE bool take_piece(const CellView& table, std::size_t cell, Pass& pass, Extra& extra,
                                                    Ticks now, Plan& plan) {
  Ends& ends = table.ends[cell];
  const Piece piece = pass.table.stores(pass.passed)
                          ? stored_piece<Pack>(pass.table, pass.passed - 1, ends, pass.inner)
                          : extra.pieces->piece_at(time_in(pass, now), pass.passed, extra.sample, ends, pass.inner);
  Stretch holds{pass.origin + ticks_in(piece.begin), pass.origin + ticks_in(piece.end)};
  Ticks origin = pass.origin + ticks_in(piece.origin);
  Ticks length = ticks_in(piece.length);
  if (pass.backward) {
    holds = {pass.origin - ticks_in(piece.end) + 1, pass.origin - ticks_in(piece.begin) + 1};
    origin = pass.origin - ticks_in(piece.origin);
    length = -length;
  }
  holds.narrow(pass.stretch.begin, pass.stretch.end);
  plan.stretch = holds;
  if (piece.kernel == Kernel::asked || !is_exact(origin)) [[unlikely]]
    return false;
  table.set_timer(cell, origin, length);
  table.set_ease(cell, *piece.polynomial);
  plan.step.kernel = piece.kernel;
  if (piece.ease != nullptr) [[unlikely]] {
    extra.ease = piece.ease;
    plan.step.flags |= Step::is_eased;
  }
  return true;
}

}  // namespace cueline::detail
