#include "cueline/detail/pieces.hpp"

#include "mix/kernels.hpp"
#include "mix/progress.hpp"
#include "mix/stored_pieces.hpp"

namespace cueline::detail {

Kernel prepare_ramp(Blend blend, const Ends& ends, Ends& inner) {
  if (ends.from == ends.to) return Kernel::still;
  if (!needs_inner(blend)) return plain_kernel(blend, ends);
  if (blend.rule == Blend::color) {
    inner = {encode_color(ends.from, blend.space), encode_color(ends.to, blend.space)};
    return Kernel::color;
  }
  inner.from[0] = squared_arc(ends.from, ends.to);
  return is_unit(ends.from) && is_unit(ends.to) ? Kernel::arc : Kernel::blend;
}

Piece piece_in(const PieceTable& table, std::size_t edge, double out_weight, double in_weight, Ends& ends,
               Ends& inner) {
  return stored_piece<NarrowPack>(table, edge, ends, inner, out_weight, in_weight);
}

Value value_of_piece(const Piece& piece, Blend blend, const Ends& ends, const Ends& inner, Time time) {
  const double progress = piece.kernel == Kernel::still ? 0 : fraction(time - piece.origin, piece.length);
  const double share = piece.ease != nullptr ? (*piece.ease)(progress) : (*piece.polynomial)(progress);
  return value_of(
      run_kernel<NarrowPack>(piece.kernel, ends, share, blend, [kept = &inner]() -> const Ends& { return *kept; }));
}

}  // namespace cueline::detail
