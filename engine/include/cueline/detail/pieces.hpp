#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "cueline/detail/polynomial.hpp"
#include "cueline/source.hpp"

namespace cueline {

class Layer;
struct ClipView;
struct Wave;

}  // namespace cueline

// A piece is a stretch of time, a kernel and its numbers. A ramp is one, and so is the way between two keys or two
// levels of a wave. A player keeps the piece that each clip is on, and needs another only when that has run out.
namespace cueline::detail {

/// What gives a piece's value from a share of the way.
enum class Kernel : std::uint8_t {
  still,        ///< `to`.
  line,         ///< Straight.
  srgb,         ///< With premultiplied alpha.
  arc,          ///< Between unit quaternions. `inner.from[0]` is `squared_arc`, with the sign of their inner product.
  curve,        ///< A cubic. `inner` has its two handles, less `from`.
  unit_curve,   ///< The same, normalised.
  color_curve,  ///< A cubic through encoded colours, decoded. Its alpha stays above 0.
  color,        ///< A ramp of colours in another space than sRGB. `inner` has the ends in that space.
  blend,        ///< Any other `Blend::between`.
  beside,       ///< `to`, added to the first channel that the clip reads. `from[0]` is the player's own.
  asked,        ///< There is no piece, so only the clip's source knows.
};

struct Ends {
  Value from{}, to{};
};

/// Its times are those of the clip's pass. Its share is the ease of `(time − origin) / length`.
struct Piece {
  Kernel kernel = Kernel::asked;
  Time begin = (Time::min)(), end = forever;
  Time origin{}, length = forever;
  const Polynomial* polynomial = &straight;
  const Ease* ease = nullptr;  ///< In place of the polynomial, if it is not one.
};

/// The share of the time between two keys that a slope reaches over, unless its key says otherwise.
inline constexpr double hermite_weight = 1.0 / 3;

[[nodiscard]] constexpr double seconds_between(Time begin, Time end) {
  return static_cast<double>((end - begin).count()) * (1.0 / ticks_per_second);
}

/// The `inner.to` of a curve that arrives with this slope, for one number or for four.
template <class Number>
[[nodiscard]] CUELINE_ALWAYS_INLINE Number second_handle(const Number& from, const Number& to, const Number& slope,
                                                         double reach) {
  return (to - from) - (slope * reach);
}

/// The times at which a source goes from one piece to the next, in order. A player searches them itself, for many clips
/// together, so that it can ask for their memory early; and if there are records, it reads the pieces from those.
struct PieceTable {
  /// Four floats are read at once, so there must be so many after the last record.
  static constexpr std::size_t padding = 3;

  const Time* edges = nullptr;
  /// One for each edge: its value; for a curve, its slopes; and last, for an arc, the `squared_arc` to the next.
  const float* records = nullptr;
  const Polynomial* polynomial = &straight;
  std::uint32_t count = 0;
  Kernel kernel = Kernel::line;  ///< Of every piece between two edges: a line, an arc or a curve.
  /// In floats: the size of a record, that of its value, which its slope in follows, and where its slope out begins.
  std::uint8_t stride = 0, width = 0, out_slope = 0;

  [[nodiscard]] bool stores(std::size_t passed) const {
    return records != nullptr && passed - 1 < count - std::size_t{1};
  }
};

/// The piece from an edge of the table to the next, with its numbers. The weights are those of a curve's two slopes.
[[nodiscard]] Piece piece_in(const PieceTable& table, std::size_t edge, double out_weight, double in_weight, Ends& ends,
                             Ends& inner);

/// A source that is made of pieces, which give its values to the bit.
class Pieces {
 public:
  virtual ~Pieces() = default;

  /// Nothing if the sample's pass has no pieces after all; empty if they are worked out rather than looked up.
  [[nodiscard]] virtual std::optional<PieceTable> table_of(const Sample& sample) const = 0;
  /// The piece at `time`, by when so many of the table's edges have `passed`, with its numbers. It reads nothing of the
  /// sample that changes in a pass.
  [[nodiscard]] virtual Piece piece_at(Time time, std::size_t passed, const Sample& sample, Ends& ends,
                                       Ends& inner) const = 0;
  /// Whether every value is `Blend::between` the clip's own `from` and `to`.
  [[nodiscard]] virtual bool is_ramp() const { return false; }
};

/// Says that the source which the clip has just been fed is `pieces`.
void cut_into_pieces(Layer& layer, const ClipView& clip, const Pieces& pieces);

/// The kernel that gives `blend.between` these ends. It fills `inner` with what that kernel keeps there.
[[nodiscard]] Kernel prepare_ramp(Blend blend, const Ends& ends, Ends& inner);

/// For a piece whose kernel needs only its own numbers.
[[nodiscard]] Value value_of_piece(const Piece& piece, Blend blend, const Ends& ends, const Ends& inner, Time time);

/// Whether the wave is a plain sine, triangle or noise that the blend can follow in ramps.
[[nodiscard]] bool is_made_of_ramps(const Wave& wave, Blend blend);

/// The piece of such a wave, which swings from the sample's `from` by its `to`. The first `components` have a noise
/// each.
[[nodiscard]] Piece piece_of_wave(const Wave& wave, unsigned components, Blend blend, Time time, const Sample& sample,
                                  Ends& ends, Ends& inner);

}  // namespace cueline::detail
