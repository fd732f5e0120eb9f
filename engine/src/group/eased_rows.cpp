#include "group/eased_rows.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "group/tween_blocks.hpp"

namespace cueline::detail {
namespace {

Numbers tweened_value(TweenAs meaning, const Numbers& from, const Numbers& to, double share) {
  if (meaning == TweenAs::color) return mix_colors(from, to, share, ColorSpace::srgb);
  if (meaning == TweenAs::quaternion) return slerp(from, to, share);
  return {ramp(from[0], to[0], share), ramp(from[1], to[1], share), ramp(from[2], to[2], share),
          ramp(from[3], to[3], share)};
}

template <class Ends>
class EasedRowsOf final : public EasedRows {
 public:
  void add(TweenSeat seat, const EasedMove& move) override {
    const std::size_t row = add_row(seat);
    if (row == eases_.size()) add_block();
    const Polynomial* polynomial = polynomial_of(*move.ease);
    if (polynomial == nullptr) eases_[row] = *move.ease;
    block_of(row).clocks.set(row % tween_lanes, move.length, polynomial);
    block_of(row).ends.set(row % tween_lanes, move, &sink_);
  }

  void let_go(std::size_t row, std::size_t number) override {
    block_of(row).ends.let_go(row % tween_lanes, number, &sink_);
  }

  void advance(double ticks, InstructionSet instructions, std::vector<TweenSeat>& finished) override {
    const auto work = []<class Pack>(EasedRowsOf* rows, double step, std::vector<TweenSeat>* arrived)
                          CUELINE_ALWAYS_INLINE_LAMBDA { rows->template advance_blocks<Pack>(step, *arrived); };
    run_with(instructions, work, this, ticks, &finished);
  }

 private:
  struct TweenBlock {
    TweenClocks clocks;
    Ends ends;
  };

  TweenBlock& block_of(std::size_t row) { return blocks_[row / tween_lanes]; }

  CUELINE_NEVER_INLINE void add_block() {
    blocks_.emplace_back();
    for (std::size_t lane = 0; lane < tween_lanes; ++lane) {
      clear(eases_.size());
      eases_.emplace_back();
    }
  }

  void clear(std::size_t row) {
    block_of(row).clocks.clear(row % tween_lanes);
    block_of(row).ends.clear(row % tween_lanes, &sink_);
  }

  void fill_gap(std::size_t gap, std::size_t last) override {
    const auto has_other_ease = [this](std::size_t row) {
      return block_of(row).clocks.has_other_ease(row % tween_lanes);
    };
    if (has_other_ease(gap) || has_other_ease(last)) eases_[gap] = std::exchange(eases_[last], Ease());
    block_of(gap).clocks.copy(gap % tween_lanes, block_of(last).clocks, last % tween_lanes);
    block_of(gap).ends.copy(gap % tween_lanes, block_of(last).ends, last % tween_lanes);
    clear(last);
  }

  /// Each stage is taken for several blocks before the next. A block's whole step is one chain of arithmetic, too long
  /// for a processor to overlap with the next block's.
  template <class Pack>
  CUELINE_ALWAYS_INLINE void advance_blocks(double ticks, std::vector<TweenSeat>& finished) {
    constexpr std::size_t blocks_at_once = 16;
    std::array<TweenColumn<double>, blocks_at_once> progress;
    std::array<TweenColumn<double>, blocks_at_once> shares;
    for (std::size_t first = 0, used = (size() + tween_lanes - 1) / tween_lanes; first < used;
         first += blocks_at_once) {
      const std::span blocks(&blocks_[first], std::min(used - first, blocks_at_once));
      TweenLanes<Pack> ended(0);
      for (std::size_t i = 0; i < blocks.size(); ++i) {
        const TweenLanes<Pack> reached = blocks[i].clocks.template advance<Pack>(ticks);
        reached.store(progress[i].data());
        ended = choose(reached == 1, 1, ended);
      }
      if (sum_of(ended) > 0) note_ends(first, std::span(progress).first(blocks.size()), finished);
      for (std::size_t i = 0; i < blocks.size(); ++i) {
        blocks[i].clocks.template eased<Pack>(lanes_of<Pack>(progress[i])).store(shares[i].data());
        if (blocks[i].clocks.has_other_eases()) ease_others(first + i, progress[i], shares[i]);
      }
      for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i].ends.template write<Pack>(lanes_of<Pack>(shares[i]));
    }
  }

  CUELINE_NEVER_INLINE void note_ends(std::size_t first_block, std::span<const TweenColumn<double>> progress,
                                      std::vector<TweenSeat>& finished) const {
    for (std::size_t i = 0; i < progress.size() * tween_lanes; ++i) {
      if (progress[i / tween_lanes][i % tween_lanes] == 1) finished.push_back(seat_of((first_block * tween_lanes) + i));
    }
  }

  /// The eases that are not polynomials, one at a time.
  CUELINE_NEVER_INLINE void ease_others(std::size_t block, const TweenColumn<double>& progress,
                                        TweenColumn<double>& shares) const {
    for (std::size_t lane = 0; lane < tween_lanes; ++lane) {
      if (blocks_[block].clocks.has_other_ease(lane))
        shares[lane] = eases_[(block * tween_lanes) + lane](progress[lane]);
    }
  }

  std::vector<TweenBlock> blocks_;
  std::vector<Ease> eases_;  ///< One for each lane; read only where the ease is not a polynomial.
  float sink_ = 0;
};

}  // namespace

void OtherEnds::write_each(const TweenColumn<double>& shares) const {
  for (std::size_t i = 0; i < tween_lanes; ++i) {
    const Lane& lane = lanes_[i];
    lane.object.write(tweened_value(lane.object.target().meaning, lane.from, lane.to, shares[i]));
  }
}

EasedRows::Form EasedRows::form_of(const EasedMove& move) {
  const TweenTarget& target = move.target;
  if (target.are_doubles || target.meaning == TweenAs::quaternion) return Form::other;
  if (target.meaning == TweenAs::color) {
    const auto is_unit = [](double number) { return number >= 0 && number <= 1; };
    return std::ranges::all_of(move.from, is_unit) && std::ranges::all_of(move.to, is_unit) ? Form::color : Form::other;
  }
  return static_cast<Form>(std::ranges::find(target.numbers, nullptr) - target.numbers.begin() - 1);
}

std::unique_ptr<EasedRows> EasedRows::make(Form form) {
  switch (form) {
    case Form::one_number: return std::make_unique<EasedRowsOf<FloatEnds<1>>>();
    case Form::two_numbers: return std::make_unique<EasedRowsOf<FloatEnds<2>>>();
    case Form::three_numbers: return std::make_unique<EasedRowsOf<FloatEnds<3>>>();
    case Form::four_numbers: return std::make_unique<EasedRowsOf<FloatEnds<4>>>();
    case Form::color: return std::make_unique<EasedRowsOf<FloatEnds<4, true>>>();
    case Form::other: break;
  }
  return std::make_unique<EasedRowsOf<OtherEnds>>();
}

}  // namespace cueline::detail
