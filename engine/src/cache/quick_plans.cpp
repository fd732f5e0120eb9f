// The plans that are a search and a copy: a plain segment, or another piece of the same pass. A scrub is little else.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "cache/columns.hpp"
#include "cache/next_piece.hpp"

namespace cueline::detail {

template <class Pack>
class Columns::PlainPlanner {
 public:
  CUELINE_ALWAYS_INLINE PlainPlanner(const Columns& columns, Time playhead)
      : columns_(&columns),
        table_(columns.table_.view()),
        stores_{program().floats.data(), program().doubles.data(), columns.slots_},
        starts_(program().segment_starts.data()),
        segments_(program().segments.data()),
        polynomials_(program().polynomials.data()),
        readings_(columns.has_clocks_ ? columns.rare_->readings.data() : nullptr),
        playhead_(playhead),
        not_plain_(static_cast<std::uint32_t>(program().segments.size() - 1)) {}

  /// Moves the cells that it cannot renew to the front, and counts them.
  [[nodiscard]] CUELINE_ALWAYS_INLINE std::size_t run(std::span<std::uint32_t> cells) const {
    std::array<std::uint32_t, most_renewed> places;
    std::size_t left = 0;
    in_stages(
        cells.size(), [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { ask_for_starts(cells[i]); },
        [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { places[i] = find_segment(cells[i]); },
        [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { ask_for_ends(places[i]); },
        [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA {
          if (segments_[places[i]].is_plain()) [[likely]] {
            plan(cells[i], places[i]);
          } else {
            cells[left++] = cells[i];
          }
        });
    return left;
  }

 private:
  [[nodiscard]] CUELINE_ALWAYS_INLINE const Program& program() const { return columns_->program(); }

  CUELINE_ALWAYS_INLINE void ask_for_starts(std::size_t cell) const {
    const Range own = table_.cells[cell].plain;
    const Time* const first = starts_ + own.first;
    prefetch(first + (own.count / 8));
    prefetch(first + (own.count / 2) + (own.count / 8));
  }

  [[nodiscard]] CUELINE_ALWAYS_INLINE std::uint32_t find_segment(std::size_t cell) const {
    const Range own = table_.cells[cell].plain;
    if (own.count == 0) [[unlikely]]
      return not_plain_;
    Time time = playhead_;
    if (readings_ != nullptr) [[unlikely]] {
      time = time_of(readings_[table_.clock(cell)]);
      if (time < Time{}) return not_plain_;
    }
    const std::uint32_t place = segment_at(program(), own, time, starts_);
    prefetch(&segments_[place].held);
    prefetch(&segments_[place].held, 1, sizeof(Segment));
    return place;
  }

  CUELINE_ALWAYS_INLINE void ask_for_ends(std::size_t place) const {
    if (segments_[place].chained == 0) return;
    // A ramp's `to` is stored right after its `from`, as a rule.
    const void* const from = stores_.address_of(segments_[place].held);
    prefetch(from);
    prefetch(from, 1, (2 * Value().size() * sizeof(float)) - 1);
  }

  CUELINE_ALWAYS_INLINE void plan(std::size_t index, std::size_t place) const {
    const Cell& cell = table_.cells[index];
    const Segment& segment = segments_[place];
    ClipValues values{segment.held, segments_[place + 1].held};
    if (segment.chained == 0) [[unlikely]]
      values = program().clip_values[program().layers[cell.layer].clip_values + segment.actives];
    const Time begin = starts_[place];
    const Time end = starts_[place + 1];
    table_.set_stretch(index, {ticks_in(std::max(begin, Time{})), ticks_in(end)});
    table_.set_timer(index, ticks_in(begin), ticks_in(end - begin));
    table_.set_expected_ease(index, *polynomials_[segment.plain_ease]);
    Ends& ends = table_.ends[index];
    stores_.read<Pack>(values.from, ends.from);
    stores_.read<Pack>(values.to, ends.to);
    const bool is_usual = cell.blend.rule == Blend::linear && values.from != values.to;
    if (is_usual && table_.steps[index].as_word() == cell.usual.as_word()) [[likely]]
      return;
    table_.set_step(index, cell.usual.with(columns_->ramp_kernel(cell, values, segment.actives, ends)));
  }

  const Columns* columns_;
  CellView table_;
  OperandStores stores_;
  const Time* starts_;
  const Segment* segments_;
  const Polynomial* const* polynomials_;
  const Ticks* readings_;  ///< Null if every cell is on the playhead's clock.
  Time playhead_;
  std::uint32_t not_plain_;  ///< The last segment, which has no end.
};

std::span<std::uint32_t> Columns::renew_plain(std::span<std::uint32_t> cells, Time playhead) {
  const auto work = []<class Pack>(Columns* columns, std::span<std::uint32_t> overdue, Time now)
                        CUELINE_ALWAYS_INLINE_LAMBDA { return PlainPlanner<Pack>(*columns, now).run(overdue); };
  if (!rare_) return cells.first(run_with(instructions_, work, this, cells, playhead));
  // Its stages give memory time to arrive only if most of the cells go through them all.
  std::array<std::uint32_t, most_renewed> likely;
  std::size_t count = 0;
  std::size_t others = 0;
  for (const std::uint32_t cell : cells) {
    const std::size_t is_likely = table_->cells[cell].plain.count != 0 ? 1 : 0;
    likely[count] = cells[others] = cell;
    count += is_likely;
    others += 1 - is_likely;
  }
  const std::size_t left = run_with(instructions_, work, this, std::span(likely).first(count), playhead);
  std::copy_n(likely.begin(), left, cells.subspan(others).begin());
  return cells.first(others + left);
}

std::span<std::uint32_t> Columns::renew_pieces(std::span<std::uint32_t> cells, Ticks playhead) {
  struct Staying {
    Pass* pass;
    Ticks now;
    std::uint32_t* cell;
  };
  std::array<Staying, most_renewed> room;
  std::size_t count = 0;
  for (std::uint32_t& index : cells) {
    const Cell& cell = table_->cells[index];
    if (!cell.has_pieces) continue;
    const Ticks time = now(index, playhead);
    Pass& pass = rare_->passes[cell.extra];
    if (!pass.stretch.holds(time)) continue;
    room[count++] = {&pass, time, &index};
    if (pass.table.records == nullptr) {
      prefetch(&rare_->extras[cell.extra], 4 * cache_line);
    }
    prefetch(pass.table.edges + pass.passed);
    prefetch(pass.table.edges + (pass.table.count / 2));
  }
  if (count == 0) return cells;
  for (const Staying& each : std::span(room).first(count)) find_piece(*each.pass, each.now);
  const auto work = []<class Pack>(Columns* columns, std::span<const Staying> staying) CUELINE_ALWAYS_INLINE_LAMBDA {
    const CellView table = columns->table_.view();
    for (const auto& [pass, time, index] : staying) {
      const Cell& cell = table.cells[*index];
      Plan plan{{}, {Kernel::still, pass->finish, pass->flags, cell.usual.written}};
      if (!take_piece<Pack>(table, *index, *pass, columns->extra(cell), time, plan)) continue;
      table.set_stretch(*index, plan.stretch);
      table.set_step(std::exchange(*index, none), plan.step);
    }
  };
  run_with(instructions_, work, this, std::span<const Staying>(room).first(count));
  return {cells.begin(), std::ranges::remove(cells, none).begin()};
}

Kernel Columns::prepare_inner(const Cell& cell, std::uint32_t clip, const Ends& ends) const {
  Ends& numbers = rare_->passes[cell.extra].inner;
  const Ends* encoded = cell.blend.rule == Blend::color ? rare_->extras[cell.extra].encoded : nullptr;
  if (encoded == nullptr || ends.from == ends.to) return prepare_ramp(cell.blend, ends, numbers);
  numbers = encoded[clip];
  if (std::isnan(numbers.from[0])) numbers.from = encode_color(ends.from, cell.blend.space);
  if (std::isnan(numbers.to[0])) numbers.to = encode_color(ends.to, cell.blend.space);
  return Kernel::color;
}

}  // namespace cueline::detail
