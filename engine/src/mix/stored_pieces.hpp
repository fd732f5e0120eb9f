#pragma once

#include "cueline/detail/pieces.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {

/// `piece_in`, for any pack.
template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE Piece stored_piece(const PieceTable& table, std::size_t edge, Ends& ends,
                                                       Ends& inner, double out_weight = hermite_weight,
                                                       double in_weight = hermite_weight) {
  using All = FourIn<Pack>;
  const Time begin = table.edges[edge];
  const Time end = table.edges[edge + 1];
  const float* const first = table.records + (edge * table.stride);
  const float* const second = first + table.stride;
  const auto read = [width = table.width](const float* numbers)
                        CUELINE_ALWAYS_INLINE_LAMBDA { return All::load(numbers).first(width); };
  const All from = read(first);
  const All to = read(second);
  if (table.kernel == Kernel::arc) {
    inner.from[0] = second[-1];
  } else if (table.kernel != Kernel::line) {
    const double seconds = seconds_between(begin, end);
    (read(first + table.out_slope) * (out_weight * seconds)).store(inner.from.data());
    second_handle<All>(from, to, read(second + table.width), in_weight * seconds).store(inner.to.data());
  }
  from.store(ends.from.data());
  to.store(ends.to.data());
  return {table.kernel, begin, end, begin, end - begin, table.polynomial};
}

}  // namespace cueline::detail
