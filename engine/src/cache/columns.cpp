// Laying the cells out, and dropping their plans.
#include "cache/columns.hpp"

#include <algorithm>

namespace cueline::detail {
namespace {

bool are_adjacent_floats(const Members& members) {
  if (members.storage != Members::Storage::floats) return false;
  for (std::size_t i = 1; i < members.count; ++i) {
    if (members.at[i] != static_cast<float*>(members.at[i - 1]) + 1) return false;
  }
  return true;
}

/// Whether the components that a layer leaves alone can be left as its clips have them, since nothing looks at them.
bool needs_no_merge(const Channel& channel, const LayerData& layer, bool is_top) {
  const std::uint8_t width = width_of(channel.type);
  const bool is_looked_at = channel.memo != none || width == 4 || (channel.reads && !is_top);
  return layer.mask == all_components ||
         (!is_looked_at && (channel.driven & first_components(width) & ~layer.mask) == 0);
}

}  // namespace

Columns::Rare& Columns::rare() {
  if (!rare_) rare_ = std::make_unique<Rare>();
  return *rare_;
}

template <class Visit>
void Columns::for_each_needed(std::uint32_t channel, Visit visit) const {
  program().for_each_read(channel, visit);
  for (const std::uint32_t index : program().channels[channel].layers.of(program().stacks)) {
    const std::uint32_t observer = program().layers[index].observer;
    if (observer != none && program().observers[observer].animation)
      visit(program().layers[program().observers[observer].layer].channel);
  }
}

/// Where channels read each other in a circle, at different times, one of them comes before a channel that it reads.
void Columns::add(std::uint32_t channel) {
  program_ = &evaluator_->program();
  tops_.resize(program().channels.size(), none);
  table_.expect(static_cast<std::uint32_t>(program().layers.size()));
  if (tops_[channel] != none) return;
  is_outdated_ = true;
  bool needs_others = false;
  for_each_needed(channel, [&](std::uint32_t) { needs_others = true; });
  if (!needs_others) {
    add_cells(channel);
    return;
  }
  std::vector<std::uint32_t>& pending = rare().pending;
  pending.reserve(program().reads.size() + (program().observers.size() * Value().size()) + 1);
  for (pending.push_back(channel); !pending.empty();) {
    const std::uint32_t next = pending.back();
    if (tops_[next] == none) {
      tops_[next] = open;
      for_each_needed(next, [&](std::uint32_t read) {
        if (tops_[read] == none) pending.push_back(read);
      });
    } else {
      if (tops_[next] == open) add_cells(next);
      pending.pop_back();
    }
  }
}

void Columns::add_cells(std::uint32_t channel) {
  const Channel& data = program().channels[channel];
  const std::span<const std::uint32_t> stack = data.layers.of(program().stacks);
  for (const std::uint32_t index : stack) {
    if (program().layers[index].observer != none) add_observer(index);
  }
  has_reads_ = has_reads_ || data.reads;
  const bool has_ground = stack.empty() || data.derivation != none || data.is_clock;
  std::uint32_t top = has_ground ? table_.append(Cell{.layer = channel, .extra = data.derivation}, 0) : none;
  const std::uint32_t first = table_.size();
  for (const std::uint32_t index : stack) top = add_layer(index, top);
  tops_[channel] = top;
  table_->cells[top].usual.flags |= Step::is_top;
  const auto leaves_any = [](const Cell& cell) { return cell.mask != all_components && !cell.merges; };
  if (std::any_of(table_->cells + first, table_->cells + top + 1, leaves_any))
    table_->cells[top].shown = data.driven & all_components;
  if (data.runs_free) {
    for (std::uint32_t cell = first; cell <= top; ++cell) rare().free_cells.push_back(cell);
    rare().readings.resize(2 * program().clocks.size(), infinite_ticks);
    has_clocks_ = true;
  }
}

std::uint32_t Columns::add_layer(std::uint32_t index, std::uint32_t below) {
  const LayerData& layer = program().layers[index];
  Cell cell{.layer = index, .below = below == none ? layer.channel : below, .blend = layer.blend, .role = Role::clip};
  cell.is_lowest = below == none;
  if (layer.observer != none) {
    cell.role = Role::lane;
    cell.extra = layer.observer;
    cell.later = layer.lane;
    return rare_->observers[layer.observer].lanes.at(layer.lane) = table_.append(cell, 0);
  }
  const std::uint32_t clock = reading_of(layer, false);
  has_plain_ = has_plain_ || layer.has_plain;
  cell.mix = layer.mix;
  cell.mask = layer.mask & all_components;
  const Channel& channel = program().channels[layer.channel];
  cell.merges = !needs_no_merge(channel, layer, index == channel.layers.of(program().stacks).back());
  cell.has_space = layer.space != none;
  const auto encoded = std::ranges::lower_bound(program().encoded_ends, index, {}, &EncodedEnds::layer);
  std::uint32_t last = none;
  for (std::size_t left = std::max<std::size_t>(layer.overlap, 1); left-- > 0;) {
    cell.later = static_cast<std::uint16_t>(left);
    if (left == 0 && channel.clamped) cell.usual.flags = Step::is_clamped;
    if (layer.overlap > 0) {
      make_room(1, rare().passes, rare().weighings, rare().extras);
      cell.extra = static_cast<std::uint32_t>(rare_->extras.size());
      rare_->passes.emplace_back();
      rare_->weighings.emplace_back();
      rare_->extras.emplace_back();
      if (encoded != program().encoded_ends.end() && encoded->layer == index)
        rare_->extras.back().encoded = encoded->clips.data();
    }
    last = table_.append(cell, clock);
  }
  if (layer.has_plain && program().eases.size() > 1) table_->batches[last / Batch::size].has_polynomials = 1;
  return last;
}

/// `index` is the layer of one of its lanes.
void Columns::add_observer(std::uint32_t index) {
  const LayerData& layer = program().layers[index];
  rare().observers.resize(program().observers.size());
  ObserverCells& own = rare_->observers[layer.observer];
  if (own.cell != none) return;
  const ObserverUse& use = program().observers[layer.observer];
  Cell cell{.layer = index, .extra = layer.observer, .role = Role::observer};
  if (const std::uint32_t top = tops_[program().layers[use.layer].channel]; use.animation && top < open) {
    for (cell.below = top; table_->cells[cell.below].layer != use.layer;) cell.below = table_->cells[cell.below].below;
  }
  own.animation = use.animation;
  own.cell = table_.append(cell, reading_of(layer, true));
}

std::uint32_t Columns::reading_of(const LayerData& layer, bool observes) {
  const std::uint32_t clock = program().tracks[layer.track].clock;
  if (clock == 0) return 0;
  rare().readings.resize(2 * program().clocks.size(), infinite_ticks);
  if (std::exchange(rare_->readings[std::size_t{2} * clock], 0) == infinite_ticks) rare_->clocks.push_back(clock);
  has_clocks_ = true;
  return (2 * clock) + (observes ? 1 : 0);
}

bool Columns::aim(std::uint32_t channel, const Members& members, Mask written) {
  Mask& own = table_->cells[tops_[channel]].usual.written;
  const bool is_boolean = members.storage == Members::Storage::boolean;
  if (own != 0 || !(is_boolean || are_adjacent_floats(members))) return false;
  own = is_boolean ? Step::boolean : written;
  table_->targets[tops_[channel]] = members.at[0];
  is_outdated_ = true;
  return true;
}

void Columns::keep(std::uint32_t channel) {
  table_->cells[tops_[channel]].is_kept = true;
  is_outdated_ = true;
}

void Columns::clear() {
  table_.clear();
  tops_.clear();
  has_clocks_ = has_plain_ = has_reads_ = false;
  is_outdated_ = true;
  if (!rare_) return;
  rare_->passes.clear();
  rare_->weighings.clear();
  rare_->extras.clear();
  rare_->readings.clear();
  rare_->clocks.clear();
  rare_->observers.clear();
  rare_->free_cells.clear();
}

void Columns::forget(std::uint32_t cell) {
  table_->set_stretch(cell, {});
  calm_ = {};
  Cell& data = table_->cells[cell];
  data.has_pieces = data.runs_free = false;
  if (data.role == Role::lane) forget(rare_->observers[data.extra].cell);
}

void Columns::forget_plans(std::uint32_t channel) {
  is_current_ = false;
  has_new_base_ = true;
  if (channel >= tops_.size() || tops_[channel] == none) return;
  for (std::uint32_t cell = tops_[channel]; cell != none && channel_of(table_->cells[cell]) == channel; --cell)
    forget(cell);
}

void Columns::take_weights(std::uint32_t cell) {
  Cell& data = table_->cells[cell];
  Step& usual = data.usual;
  const Channel& channel = program().channels[channel_of(data)];
  const bool is_top = usual.has(Step::is_top);
  const bool has_floats = usual.written != 0 && usual.written <= all_components;
  const bool takes_weight = is_top && evaluator_->weight() != 1 && channel.takes_weight();
  const bool is_linear = Blend::of(channel.type).rule == Blend::linear;
  usual = usual.with(Kernel::line)
              .with(Step::is_weighed, takes_weight && is_linear)
              .with(Step::is_blended, takes_weight && !is_linear)
              .with(Step::is_settled, is_top && settles(channel.type))
              .with(Step::is_direct, has_floats && channel.memo == none && !data.is_kept);
  if (data.role != Role::clip) return;
  const LayerData& layer = program().layers[data.layer];
  data.weight = evaluator_->track_weight(layer.track);
  const bool covers = layer.mix == Mix::replace && data.weight == 1 && layer.snap == 0 && !data.merges;
  usual.finish = is_straight(layer, data.weight) && !(layer.snap > 0) ? Finish::combined : Finish::applied;
  if (covers) usual.finish = Finish::as_is;
  if (layer.space != none || (layer.hemispheres != none && !is_top)) usual.finish = Finish::mixed;
  const bool takes_plain = layer.has_plain && data.weight != 0 && data.later == 0 && usual.finish != Finish::mixed;
  data.plain = takes_plain ? layer.segments : Range{};
}

bool Columns::prepare(Time time) {
  evaluator_->go_to(time);
  has_new_base_ = false;
  if (std::exchange(is_outdated_, false)) {
    slots_ = evaluator_->stores().slots;
    for (std::uint32_t cell = 0; cell < table_.size(); ++cell) {
      take_weights(cell);
      forget(cell);
    }
  }
  if (!has_clocks_) return true;
  rare_->readings[0] = ticks_in(time);
  bool is_exact = true;
  for (const std::size_t clock : rare_->clocks) {
    const auto index = static_cast<std::uint32_t>(clock);
    const std::optional<SidedTime> instant = evaluator_->instant_on(index);
    const Ticks ticks = instant ? ticks_in(instant->time) : evaluator_->is_yet_to_start(index) ? not_started : let_go;
    rare_->readings[2 * clock] = ticks;
    rare_->readings[(2 * clock) + 1] = instant && instant->halted ? -1 - ticks : ticks;
    is_exact = is_exact && ticks < ticks_in(exact_as_ticks);
  }
  follow_free_runs();
  return is_exact;
}

/// On a nested clock, a run that has begun belongs to one pass, which a reading does not tell from another; so it is
/// looked at in every frame. An animator comes after the cells that it watches.
void Columns::follow_free_runs() {
  const std::uint64_t changes = evaluator_->free_run_changes();
  bool has_changed = std::exchange(rare_->free_run_changes, changes) != changes;
  for (const std::uint32_t index : rare_->free_cells) {
    const Cell& cell = table_->cells[index];
    if (cell.role == Role::lane && has_changed) forget(index);
    if (!cell.runs_free) continue;
    const bool has_begun_on_nested_clock = table_->clock(index) != 0 && extra(cell).run_free > Time{};
    if (!has_changed && !has_begun_on_nested_clock) continue;
    const Time run = evaluator_->time_run_free(program().layers[cell.layer], extra(cell).clip);
    if (run == extra(cell).run_free) continue;
    has_changed = true;
    move_plan_on(index, ticks_in(run - std::exchange(extra(cell).run_free, run)));
  }
}

void Columns::move_plan_on(std::uint32_t cell, Ticks added) {
  const Cell& data = table_->cells[cell];
  Pass& pass = rare_->passes[data.extra];
  Ticks& origin = table_->timers[cell / quad].origins[cell % quad];
  pass.stretch.narrow_by(added);
  pass.origin -= added;
  origin -= added;
  Stretch holds = table_->stretch(cell);
  holds.narrow_by(added);
  holds.narrow(pass.stretch.begin, pass.stretch.end);
  table_->set_stretch(cell, holds);
  if (!extra(data).is_timed || !is_exact(added) || !is_exact(pass.origin) || !is_exact(origin)) forget(cell);
}

std::size_t Columns::left_to_mixer() const {
  std::size_t count = 0;
  for (std::uint32_t index = 0; index < table_.size(); ++index) {
    const Cell& cell = table_->cells[index];
    const bool recalls = cell.role == Role::ground && cell.extra != none && program().derivations[cell.extra].recall;
    count += table_->steps[index].finish == Finish::mixer && !recalls ? 1 : 0;
  }
  return count;
}

}  // namespace cueline::detail
