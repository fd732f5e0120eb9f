#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "basics/memory.hpp"
#include "mix/kernels.hpp"
#include "mix/mixer.hpp"
#include "program/program.hpp"

// A cell is one step of a frame: the piece that one clip is on, and what becomes of its value.
namespace cueline::detail {

/// Cells count time in doubles, since vector instructions cannot turn whole numbers into them.
using Ticks = double;

/// The difference of two times within this is exact. It is about 73 days.
inline constexpr Time exact_as_ticks{std::int64_t{1} << 52U};
inline constexpr Ticks infinite_ticks = std::numeric_limits<Ticks>::infinity();
/// What a nested clock reads before its clip starts, and after it has let go.
inline constexpr Ticks not_started = -0x1p62;
inline constexpr Ticks let_go = -0x1p61;

[[nodiscard]] constexpr Ticks ticks_in(Time time) { return static_cast<Ticks>(time.count()); }
[[nodiscard]] constexpr Time time_of(Ticks ticks) { return Time{static_cast<std::int64_t>(ticks)}; }

[[nodiscard]] constexpr bool is_exact(Ticks ticks) {
  return -ticks_in(exact_as_ticks) < ticks && ticks < ticks_in(exact_as_ticks);
}

/// The times of a cell's clock for which its plan holds.
struct Stretch {
  Ticks begin = infinite_ticks, end = -infinite_ticks;

  [[nodiscard]] bool holds(Ticks time) const { return begin <= time && time < end; }
  /// To the times that are still in it when so many ticks are added.
  void narrow_by(Ticks added) { narrow(begin - added, end - added); }
  void narrow(Ticks earliest, Ticks latest) {
    begin = greater_of(begin, earliest);
    end = lesser_of(end, latest);
  }
};

enum class Role : std::uint8_t {
  ground,    ///< What a channel has beneath its layers: its base, its formula or the time.
  clip,      ///< One of the clips that a layer has active. The last of a layer's cells has the layer's result.
  observer,  ///< All the numbers of one observation.
  lane,      ///< A layer that takes one of those.
};

/// What becomes of the value that a cell's kernel gives. From `applied` on, that takes a call.
enum class Finish : std::uint8_t {
  as_is,     ///< It is the result.
  steered,   ///< An animator's heading goes by the weights of the clips that it watches.
  combined,  ///< It has all the layer's weight, and meets what is beneath by `straight_over`.
  summed,    ///< It is weighed with the cells before it and with `rest` in a StraightSum, which is finished as above.
  idle,      ///< It is dropped, and what is beneath is the result.
  applied,   ///< As `combined`, by any other rule.
  mixed,     ///< As `summed`, by any other rule or in a space.
  mixer,     ///< It is dropped, and the Evaluator works the result out.
};

[[nodiscard]] constexpr bool weighs_clips(Finish finish) { return finish == Finish::summed || finish == Finish::mixed; }

/// All that a frame must know of most cells.
struct alignas(4) Step {
  enum Flag : std::uint8_t {
    is_top = 1,        ///< Its result is its channel's value.
    is_weighed = 2,    ///< By the player's weight, which is not 1, in a straight line.
    is_clamped = 4,    ///< To 0..1.
    is_eased = 8,      ///< By an ease that is no polynomial.
    is_settled = 16,   ///< As its channel's type asks.
    is_direct = 32,    ///< Nothing but its target needs its result.
    has_no_way = 64,   ///< An animator cannot tell from the cell where its clip is heading.
    is_blended = 128,  ///< As `is_weighed`, by its channel's own Blend.
  };
  static constexpr Mask boolean = 16;

  Kernel kernel = Kernel::still;
  Finish finish = Finish::as_is;
  std::uint8_t flags = 0;
  Mask written = 0;  ///< The floats of its target, or `boolean`.

  [[nodiscard]] std::uint32_t as_word() const { return std::bit_cast<std::uint32_t>(*this); }
  [[nodiscard]] bool has(unsigned any_of) const { return (flags & any_of) != 0; }
  /// Whether its kernel waits for the cells before it, or makes a call.
  [[nodiscard]] bool is_called() const { return !is_inline(kernel) || has(is_eased); }
  [[nodiscard]] Step with(Kernel other) const { return replaced({.kernel = Kernel{0xFF}}, {.kernel = other}); }
  [[nodiscard]] Step with(Finish other) const { return replaced({.finish = Finish{0xFF}}, {.finish = other}); }
  [[nodiscard]] Step with(Flag flag, bool is_set) const {
    return replaced({.flags = flag}, {.flags = static_cast<std::uint8_t>(is_set ? flag : 0)});
  }

 private:
  /// As a whole word. One that was stored by the byte cannot be read until every store before it has reached the cache.
  [[nodiscard]] Step replaced(Step part, Step by) const {
    static_assert(Kernel{} == Kernel::still && Finish{} == Finish::as_is, "what is left out of a part must be 0");
    return std::bit_cast<Step>((as_word() & ~part.as_word()) | by.as_word());
  }
};

/// The part of a cell's plan that is not numbers.
struct Plan {
  Stretch stretch;
  Step step;
};

struct Cell {
  double weight = 1;        ///< Its track's.
  Range plain{};            ///< Its layer's segments, if a plain one is all that it needs to know.
  Step usual{};             ///< That of a line which has all its layer's weight.
  std::uint32_t layer = 0;  ///< For a ground, the channel.
  /// For a clip, its Pass, Weighing and Extra; for a lane or an observer, the ObserverUse; for a ground, the
  /// derivation.
  std::uint32_t extra = none;
  /// The cell that its layer lies on; or the channel, if it `is_lowest`. For an animator, the last cell that it
  /// watches.
  std::uint32_t below = none;
  /// How many cells of its layer follow it. For a lane, which one it is.
  std::uint16_t later = 0;
  Blend blend{};
  Role role : 2 = Role::ground;
  Mix mix : 2 = Mix::replace;
  Mask mask : 4 = all_components;
  /// For a top: the components of its result that are right. The others should be the base's, but are some clip's.
  Mask shown : 4 = all_components;
  bool is_lowest : 1 = false;  ///< Its layer lies on the base.
  bool merges : 1 = false;     ///< The components outside its `mask` must be taken from beneath.
  bool has_space : 1 = false;
  bool is_kept : 1 = false;  ///< `present_value` may be asked for it.
  /// Within the stretch of its Pass, it needs only another piece from that Pass's table.
  bool has_pieces : 1 = false;
  bool runs_free : 1 = false;  ///< The clip of its Pass has `free_run`.
};

// The cells of a layer with an `overlap` have these three besides, in columns of their own, since few need them all.

/// A clip's way through its pieces.
struct alignas(cache_line) Pass {
  Ends inner;
  Stretch stretch;   ///< Through which the cell has the same clip, in the same pass.
  Ticks origin = 0;  ///< Where the pass's own time is 0.
  PieceTable table;
  std::uint32_t passed = 0;  ///< Of its edges.
  Finish finish = Finish::as_is;
  std::uint8_t flags = 0;
  bool backward = false;
};

/// A clip's part in a mix.
struct alignas(cache_line) Weighing {
  Envelope envelope;
  double weight = 0;
  float beneath = 1;        ///< The last cell's: the share of `rest`.
  std::uint16_t count = 0;  ///< The last cell's: of active clips.
  bool carries = false;
  Value held{};  ///< The last cell's.
  Value way{};   ///< For `carry_on`; or else, for an animator, where the clip is heading.
};

/// What a clip needs for asking its source, for running free, and for a blend of colours or orientations.
struct alignas(cache_line) Extra {
  const Source* source = nullptr;
  const Pieces* pieces = nullptr;  ///< The source, if it is made of them.
  const Motion* motion = nullptr;  ///< The source, if an animator wants its way.
  const Ease* ease = nullptr;
  Range reads;
  std::uint32_t pass_ease = 0;
  bool is_timed = false;  ///< `sample` is brought up to date in each frame.
  bool blends = false;    ///< As its Envelope has it, which is further away in memory.
  bool is_negated = false;
  bool keeps_hemispheres = false;  ///< The last cell's.
  Sample sample;
  const Ends* encoded = nullptr;  ///< The layer's EncodedEnds, if it has them.
  std::uint32_t clip = 0;         ///< Of its track.
  Time run_free{};                ///< As much as the plan has taken in.
  std::uint64_t hemispheres = 0;  ///< The last cell's.
  Value opposite_end{};           ///< An orientation at which the continuous form is the negative; else NaN.
  Value continuous{};             ///< The last cell's: the layer's result in that form, for the blends above it.
};

}  // namespace cueline::detail
