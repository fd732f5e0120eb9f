// The plans of observers, and of the lanes that take their numbers.
#include <algorithm>
#include <cmath>

#include "cache/columns.hpp"
#include "cueline/detail/heading_tally.hpp"

namespace cueline::detail {

void Columns::set_observed(std::size_t cell, const std::optional<Value>& value) const {
  const CellView& table = table_.view();
  table.ends[cell].from[0] = value ? 1 : 0;
  const std::array<std::uint32_t, 4> lanes = rare_->observers[table.cells[cell].extra].lanes;
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    if (lanes[i] == none) continue;
    const Four own = value ? only_in<Four>(1, (*value)[i] + 0.0, 0)
                           : Four::load(evaluator_->base(channel_of(table.cells[lanes[i]])).data()) + 0.0;
    own.store(table.ends[lanes[i]].to.data());
    own.store(table.results[lanes[i]].data());
  }
}

void Columns::plan_observer(std::uint32_t cell, Ticks now) {
  const CellView& table = table_.view();
  if (!plan_animator(cell, now)) {
    table.set_stretch(cell, observe_steadily(cell, now));
    table.set_step(cell, {});
  }
  const bool may_have_nothing = table.steps[cell].kernel == Kernel::asked || !has_observed(table.ends[cell]);
  for (const std::uint32_t lane : rare_->observers[table.cells[cell].extra].lanes) {
    if (lane == none) continue;
    const Cell& own = table.cells[lane];
    table.set_step(lane, own.usual.with(may_have_nothing && !own.is_lowest ? Kernel::asked : Kernel::still));
  }
}

/// Asks the observer, and gives the stretch through which its answer holds.
Stretch Columns::observe_steadily(std::uint32_t cell, Ticks now) {
  const LayerData& layer = program().layers[table_->cells[cell].layer];
  const std::optional<SidedTime> instant = evaluator_->instant_on(program().tracks[layer.track].clock);
  set_observed(cell, std::nullopt);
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
  set_observed(cell, observed.value);
  if (now >= 0) holds.narrow(ticks_in(asked), ticks_in(std::max(observed.steady_until, instant->time + Time{1})));
  return holds;
}

/// While every active clip is on the move, a HeadingTally is the weighted sum of their headings. A ramp or the way
/// between two keys has one heading all along, and a source gives its own with each value.
bool Columns::plan_animator(std::uint32_t cell, Ticks now) {
  const CellView& table = table_.view();
  Cell& own = table.cells[cell];
  if (own.below == none || now < 0) return false;
  const Animation animation = *rare_->observers[own.extra].animation;
  const Finish finish = table.steps[own.below].finish;
  own.later = finish == Finish::summed || finish == Finish::mixed ? weighing(table.cells[own.below]).count : 1;
  Stretch holds = table.stretch(own.below);
  std::optional<Heading> heading;
  for (std::uint32_t clip = own.below + 1 - own.later; clip <= own.below; ++clip) {
    const Step step = table.steps[clip];
    if (step.kernel == Kernel::still || step.has(Step::has_no_way)) return false;
    holds.narrow(table.stretch(clip).begin, table.stretch(clip).end);
    if (step.kernel == Kernel::asked) continue;
    heading = heading_between(table.ends[clip].from, table.ends[clip].to, animation.plane, table.length(clip) < 0);
    if (!heading) return false;
    if (own.later > 1) weighing(table.cells[clip]).way = {heading->x, heading->y, heading->z};
  }
  if (own.later == 0) return false;
  const bool is_steady = own.later == 1 && heading;
  if (is_steady) set_observed(cell, animation.parameters_of(*heading));
  table.set_stretch(cell, holds);
  table.set_step(cell, {is_steady ? Kernel::still : Kernel::asked});
  return true;
}

void Columns::steer(std::size_t cell, Time time) {
  const CellView& table = table_.view();
  const Cell& own = table.cells[cell];
  const Animation animation = *rare_->observers[own.extra].animation;
  HeadingSum sum;
  for (std::uint32_t clip = own.below + 1 - own.later; clip <= own.below; ++clip) {
    const Weighing& each = weighing(table.cells[clip]);
    const std::optional<Heading> heading = table.steps[clip].kernel == Kernel::asked
                                               ? heading_along(each.way, animation.plane)
                                               : Heading{each.way[0], each.way[1], each.way[2]};
    if (!heading) [[unlikely]] {
      evaluator_->go_to(time);
      set_observed(cell, evaluator_->observation(program().layers[own.layer]).value);
      return;
    }
    sum.add(*heading, each.weight, true);
  }
  set_observed(cell, animation.parameters_of(sum.heading()));
}

}  // namespace cueline::detail
