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

  // Each loop asks for the memory that the next one reads, and is short enough for several cells to be under way at
  // once.
  for (const std::size_t index : cells) {
    const Range own = table.cells[index].plain;
    prefetch(starts + own.first + (own.count / 4));
    prefetch(starts + own.first + (own.count / 2));
  }
  struct Found {
    std::uint32_t cell, segment;
  };
  std::array<Found, most_renewed> room;
  const std::span found = std::span(room).first(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Range own = table.cells[cells[i]].plain;
    const Time time = time_of(now(cells[i], playhead));
    found[i] = {cells[i], none};
    if (own.count == 0 || time < Time{}) continue;
    const std::size_t place = found[i].segment = segment_at(data, own, time);
    prefetch(&segments[place].held);
    prefetch(&segments[place + 1].held);
  }
  for (const Found& each : found) {
    if (each.segment == none || segments[each.segment].chained == 0) continue;
    prefetch(stores.address_of(segments[each.segment].held));
    prefetch(stores.address_of(segments[each.segment + std::size_t{1}].held));
  }
  std::size_t left = 0;
  for (const Found& each : found) {
    const std::size_t index = each.cell;
    const std::size_t place = each.segment;
    if (place == none || !segments[place].is_plain()) {
      cells[left++] = each.cell;
      continue;
    }
    const Cell& cell = table.cells[index];
    const Segment& segment = segments[place];
    ClipValues values{segment.held, segments[place + 1].held};
    if (segment.chained == 0) values = data.clip_values[data.layers[cell.layer].clip_values + segment.actives];
    const Time begin = starts[place];
    const Time end = starts[place + 1];
    table.set_stretch(index, {ticks_in(std::max(begin, Time{})), ticks_in(end)});
    table.set_timer(index, ticks_in(begin), ticks_in(end - begin), *data.polynomials[segment.plain_ease]);
    Ends& ends = table.ends[index];
    stores.read(values.from, ends.from);
    stores.read(values.to, ends.to);
    const bool is_usual = cell.blend.rule == Blend::linear && values.from != values.to;
    if (is_usual && table.steps[index].as_word() == cell.usual.as_word()) continue;
    table.set_step(index, cell.usual.with(ramp_kernel(cell, values, segment.actives, ends)));
  }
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
