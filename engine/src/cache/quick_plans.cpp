// The plans that are a search and a copy: a plain segment, or another piece of the same pass. A scrub is little else.
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "cache/columns.hpp"
#include "cache/next_piece.hpp"

namespace cueline::detail {

std::span<std::uint32_t> Columns::renew_plain(std::span<std::uint32_t> cells, Ticks playhead) {
  const CellView table = table_.view();
  const Program& data = program();
  const OperandStores stores{data.floats.data(), data.doubles.data(), slots_};
  const Time* const starts = data.segment_starts.data();
  const Segment* const segments = data.segments.data();

  std::array<std::uint32_t, most_renewed> found;
  std::size_t left = 0;

  const auto ask_for_cell = [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { prefetch(&table.cells[cells[i]].plain); };
  const auto ask_for_starts = [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA {
    const Range own = table.cells[cells[i]].plain;
    prefetch(starts + own.first + (own.count / 4));
    prefetch(starts + own.first + (own.count / 2));
  };
  const auto find = [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA {
    const Range own = table.cells[cells[i]].plain;
    const Time time = time_of(now(cells[i], playhead));
    found[i] = none;
    if (own.count == 0 || time < Time{}) return;
    found[i] = segment_at(data, own, time);
    prefetch(&segments[found[i]].held);
    prefetch(&segments[found[i] + 1].held);
  };
  const auto ask_for_ends = [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA {
    if (found[i] == none) return;
    const Segment* const segment = &segments[found[i]];
    if (segment->chained != 0) {
      prefetch(stores.address_of(segment[0].held));
      prefetch(stores.address_of(segment[1].held));
    } else if (!segment->is_plain()) {
      found[i] = none;
    }
  };
  const auto plan = [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA {
    const std::size_t index = cells[i];
    if (found[i] == none) {
      cells[left++] = cells[i];
      return;
    }
    const Cell& cell = table.cells[index];
    const Segment* const segment = &segments[found[i]];
    ClipValues values{segment[0].held, segment[1].held};
    if (segment->chained == 0) values = data.clip_values[data.layers[cell.layer].clip_values + segment->actives];
    const Time begin = starts[found[i]];
    const Time end = starts[found[i] + 1];
    table.set_stretch(index, {ticks_in(std::max(begin, Time{})), ticks_in(end)});
    table.set_timer(index, ticks_in(begin), ticks_in(end - begin), *data.polynomials[segment->plain_ease]);
    Ends& ends = table.ends[index];
    stores.read(values.from, ends.from);
    stores.read(values.to, ends.to);
    const bool is_usual = cell.blend.rule == Blend::linear && values.from != values.to;
    table.set_step(index, is_usual ? cell.usual : cell.usual.with(ramp_kernel(cell, values, segment->actives, ends)));
  };
  in_stages(cells.size(), ask_for_cell, ask_for_starts, find, ask_for_ends, plan);
  return cells.first(left);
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
