// The plans of observers, and of the lanes that take their numbers.
#include <algorithm>
#include <cmath>
#include <utility>

#include "cache/columns.hpp"
#include "cueline/detail/heading_tally.hpp"

namespace cueline::detail {

CUELINE_ALWAYS_INLINE void Columns::set_observed(const ObserverCells& own, const Value& value) const {
  Value* const results = table_->results;
  Ends& ends = table_->ends[own.cell];
  ends.from[0] = 1;
  for (std::size_t i = 0; i < own.lanes.size(); ++i) {
    ends.to[i] = value[i];
    if (own.lanes[i] != none) results[own.lanes[i]] = {value[i] + 0.0};
  }
}

void Columns::set_observed(const ObserverCells& own, const std::optional<Value>& value) const {
  if (value) {
    set_observed(own, *value);
    return;
  }
  table_->ends[own.cell].from[0] = 0;
  for (const std::uint32_t lane : own.lanes) {
    if (lane != none)
      (Four::load(evaluator_->base(channel_of(table_->cells[lane])).data()) + 0.0).store(table_->results[lane].data());
  }
}

void Columns::plan_observer(std::uint32_t cell, Ticks now) {
  const CellView& table = table_.view();
  ObserverCells& own = observer_of(cell);
  Gives gives = Gives::numbers;
  if (plan_animator(cell, now)) {
    if (table.steps[cell].kernel == Kernel::asked) gives = Gives::maybe_nothing;
  } else {
    table.set_stretch(cell, observe_steadily(cell, now));
    table.change_step(cell, {});
    const Ends& observed = table.ends[cell];
    if (!has_observed(observed)) {
      gives = Gives::maybe_nothing;
    } else if (representable(observed.to, {}) != observed.to) {
      gives = Gives::anything;
    }
  }
  if (std::exchange(own.gives, gives) == gives) return;
  for (const std::uint32_t lane : own.lanes) {
    if (lane != none) plan_lane(lane);
  }
}

/// As a rule, the observer sets a lane's result, and no pass but the last has anything to do for it.
void Columns::plan_lane(std::uint32_t lane) const {
  const Cell& own = table_->cells[lane];
  const Gives gives = observer_of(lane).gives;
  const bool is_asked = own.usual.has(Step::is_weighed | Step::is_blended | Step::is_settled) ||
                        gives == Gives::anything || (gives == Gives::maybe_nothing && !own.is_lowest);
  table_->set_stretch(lane, {-infinite_ticks, infinite_ticks});
  table_->change_step(lane, own.usual.with(is_asked ? Kernel::asked : Kernel::still));
}

/// Asks the observer, and gives the stretch through which its answer holds.
Stretch Columns::observe_steadily(std::uint32_t cell, Ticks now) {
  const LayerData& layer = program().layers[table_->cells[cell].layer];
  const std::optional<SidedTime> instant = evaluator_->instant_on(program().tracks[layer.track].clock);
  set_observed(observer_of(cell), std::nullopt);
  if (!instant) return {not_started, let_go / 2};
  Stretch holds = instant->halted ? Stretch{now, now + 1} : Stretch{-infinite_ticks, infinite_ticks};
  // A heading that is lent depends on more than this clock, such as on which pass of a loop it is in.
  if (program().channels[layer.channel].reads) holds = {};
  if (evaluator_->track_weight(layer.track) == 0) return holds;

  const Range segments = program().layers[program().observers[layer.observer].layer].segments;
  const std::uint32_t segment = segment_at(program(), segments, instant->time);
  // An observer says only how long it will stay the same. Going backward, ask it from the start of the segment.
  const Ticks earlier_begin = table_->stretch(cell).begin;
  const bool runs_backward = now >= 0 && now < earlier_begin && earlier_begin != infinite_ticks;
  Time asked = runs_backward ? std::max(program().segment_starts[segment], Time{}) : instant->time;
  Observer::Observation observed = evaluator_->observation_at(layer, {segment, {asked, Side::at, instant->halted}});
  if (asked < instant->time && observed.steady_until <= instant->time) {
    asked = instant->time;
    observed = evaluator_->observation_at(layer, {segment, *instant});
  }
  set_observed(observer_of(cell), observed.value);
  if (now >= 0) holds.narrow(ticks_in(asked), ticks_in(std::max(observed.steady_until, instant->time + Time{1})));
  return holds;
}

/// While every active clip is on the move, a HeadingTally is the weighted sum of their headings. A ramp or the way
/// between two keys has one heading all along, and a source gives its own with each value.
bool Columns::plan_animator(std::uint32_t cell, Ticks now) {
  const CellView& table = table_.view();
  const std::uint32_t last = table.cells[cell].below;
  if (last == none || now < 0) return false;
  ObserverCells& own = observer_of(cell);
  const std::uint32_t count = weighs_clips(table.steps[last].finish) ? weighing(table.cells[last]).count : 1;
  if (count == 0) return false;
  own.watched = {table.cells[last].extra + 1 - count, count};
  Stretch holds = table.stretch(last);
  Step own_step{.finish = count > 1 ? Finish::steered : Finish::as_is};
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t clip = last + 1 - count + i;
    const Step step = table.steps[clip];
    if (step.kernel == Kernel::still || step.has(Step::has_no_way)) return false;
    holds.narrow(table.stretch(clip).begin, table.stretch(clip).end);
    if (step.kernel == Kernel::asked) {
      own_step = {Kernel::asked};
      continue;
    }
    const std::optional<Heading> heading =
        heading_between(table.ends[clip].from, table.ends[clip].to, own.animation->plane, table.length(clip) < 0);
    if (!heading) return false;
    if (count == 1) {
      set_observed(own, own.animation->parameters_of(*heading));
    } else {
      rare_->weighings[own.watched.first + i].way = {heading->x, heading->y, heading->z};
    }
  }
  table.set_stretch(cell, holds);
  table.change_step(cell, own_step);
  return true;
}

void Columns::steer(std::size_t cell, Time time) {
  const ObserverCells& own = observer_of(cell);
  std::uint32_t index = table_->cells[cell].below + 1 - own.watched.count;
  HeadingSum sum;
  for (const Weighing& clip : own.watched.of(rare_->weighings)) {
    const std::optional<Heading> heading = table_->steps[index++].kernel == Kernel::asked
                                               ? heading_along(clip.way, own.animation->plane)
                                               : Heading{clip.way[0], clip.way[1], clip.way[2]};
    if (!heading) [[unlikely]] {
      evaluator_->go_to(time);
      set_observed(own, evaluator_->observation(program().layers[table_->cells[cell].layer]).value);
      return;
    }
    sum.add(*heading, clip.weight, true);
  }
  set_observed(own, own.animation->parameters_of(sum.heading()));
}

}  // namespace cueline::detail
