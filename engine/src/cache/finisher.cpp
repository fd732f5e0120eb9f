// The part of a frame that goes cell by cell, in order, since each may need the results of those before it.
#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "cache/columns.hpp"
#include "cache/straight_finisher.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {

/// Gives a cell its result once the cells before it have theirs: asks its source or formula, mixes its layer's clips,
/// and applies that to what is beneath.
template <class Pack>
class Columns::Finisher {
 public:
  using All = FourIn<Pack>;

  CUELINE_ALWAYS_INLINE Finisher(Columns& columns, Time time) : columns_(&columns), time_(time) {}

  /// Gives the sum of the squares of the results.
  CUELINE_ALWAYS_INLINE double run(std::size_t first, const double* shares) const {
    const Batch& batch = table().batches[first / Batch::size];
    for_each_in(batch.kernels[Batch::called],
                [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { prefetch_source(first + i); });
    All squares = 0;
    for_each_in(batch.unfinished,
                [&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { run_cell(first + i, shares + i, squares); });
    return sum_of(squares);
  }

 private:
  [[nodiscard]] const CellView& table() const { return columns_->table_.view(); }
  [[nodiscard]] Evaluator& evaluator() const { return *columns_->evaluator_; }
  [[nodiscard]] const Program& program() const { return columns_->program(); }
  [[nodiscard]] CUELINE_ALWAYS_INLINE StraightFinisher<Pack> straight() const {
    return StraightFinisher<Pack>(*columns_);
  }
  [[nodiscard]] Ticks now(std::size_t index) const { return columns_->now(index, ticks_in(time_)); }

  CUELINE_ALWAYS_INLINE void prefetch_source(std::size_t index) const {
    const Cell& cell = table().cells[index];
    if (cell.role != Role::clip || cell.extra == none || cell.has_pieces) return;
    const Extra& own = columns_->extra(cell);
    prefetch(own.source);
    prefetch(&own.sample.reads);
    prefetch(own.sample.table.data(), 1, own.sample.table.size_bytes() - 1);
    prefetch(own.sample.table.data(), 1, own.sample.table.size_bytes() - cache_line);
  }

  /// Only a cell that moves has a share.
  CUELINE_ALWAYS_INLINE void run_cell(std::size_t index, const double* share, All& squares) const {
    const Step step = table().steps[index];
    const Cell& cell = table().cells[index];
    Value& result = table().results[index];
    All value = step.is_called() ? call(step, index, *share) : All::load(result.data());
    if (step.finish != Finish::as_is) value = finish(step.finish, cell, index, value);
    value = straight().last_touches(step, cell, value);
    if (step.has(Step::is_blended)) value = blended(cell, value);
    (value + 0.0).store(result.data());
    squares = squares + (value * value);
    if (step.has(Step::is_settled)) [[unlikely]]
      result = settled(program().channels[columns_->channel_of(cell)].type, result);
  }

  CUELINE_ALWAYS_INLINE All call(Step step, std::size_t index, double share) const {
    const Cell& cell = table().cells[index];
    const Ends& ends = table().ends[index];
    if (step.has(Step::is_eased)) share = (*columns_->extra(cell).ease)(share);
    if (step.kernel == Kernel::asked) return ask(cell, index, share);
    if (step.kernel == Kernel::beside)
      return All::load(table().results[static_cast<std::uint32_t>(ends.from[0])].data()) + All::load(ends.to.data());
    const auto numbers = [&]() CUELINE_ALWAYS_INLINE_LAMBDA -> const Ends& { return columns_->inner(cell); };
    return run_kernel<Pack>(step.kernel, ends, share, cell.blend, numbers);
  }

  /// What a call has just given.
  [[nodiscard]] CUELINE_ALWAYS_INLINE static All taken(const Value& value) { return All::load_apart(value.data()); }

  CUELINE_ALWAYS_INLINE All blended(const Cell& cell, const All& value) const {
    const std::uint32_t channel = columns_->channel_of(cell);
    const Blend blend = Blend::of(program().channels[channel].type);
    return taken(blend.between(evaluator().base(channel), value_of(value), evaluator().weight()));
  }

  [[nodiscard]] CUELINE_ALWAYS_INLINE const Value& beneath(const Cell& cell) const { return straight().beneath(cell); }

  CUELINE_ALWAYS_INLINE std::span<const Value> gather(Range reads) const {
    const std::span<Value> arguments = evaluator().arguments();
    const std::uint32_t* channels = program().reads.data() + reads.first;
    const std::uint32_t* tops = columns_->tops_.data();
    const Value* results = table().results;
    for (std::size_t i = 0; i < reads.count; ++i)
      All::load(results[tops[channels[i]]].data()).store(arguments[i].data());
    return arguments.first(reads.count);
  }

  /// What is beneath the cell's layer, in that layer's space.
  [[nodiscard]] CUELINE_ALWAYS_INLINE All inside(const Cell& cell) const {
    if (!cell.has_space) return All::load(beneath(cell).data());
    const SpaceUse& use = program().spaces[program().layers[cell.layer].space];
    return taken(use.space.enter(beneath(cell), gather(use.reads)));
  }

  /// The kernel of a cell that has no piece.
  CUELINE_ALWAYS_INLINE All ask(const Cell& cell, std::size_t index, double eased) const {
    if (cell.role == Role::ground) {
      if (cell.extra == none) return only_in<All>(1, to_seconds(time_), All::load(evaluator().base(cell.layer).data()));
      const Derivation& derivation = program().derivations[cell.extra];
      return taken(derivation.formula(gather(derivation.arguments)));
    }
    if (cell.role == Role::observer) {
      columns_->steer(index, time_);
      return 0;
    }
    if (cell.role == Role::lane) {
      const Ends& observer = table().ends[columns_->observer_of(index).cell];
      return has_observed(observer) ? only_in<All>(1, observer.to[cell.later], 0) : All::load(beneath(cell).data());
    }
    Extra& own = columns_->extra(cell);
    const Ticks time = now(index);
    if (own.is_timed) {
      own.sample.elapsed = time_of(std::abs(time - table().origin(index)));
      own.sample.progress = (time - table().origin(index)) / table().length(index);
      own.sample.eased = eased;
    }
    if (own.blends) own.sample.weight = columns_->weighing(cell).envelope.at(program(), time_of(time));
    if (own.reads.count > 0) {
      inside(cell).store(own.sample.beneath.data());
      own.sample.reads = gather(own.reads);
    }
    if (own.motion != nullptr) return taken(own.motion->value_and_way(own.sample, columns_->weighing(cell).way));
    return taken(own.source->value(own.sample));
  }

  /// `value` is what the cell's kernel gave.
  CUELINE_ALWAYS_INLINE All finish(Finish how, const Cell& cell, std::size_t index, All value) const {
    if (how == Finish::mixer) return taken(Finisher(*this).ask_mixer(cell));
    if (how == Finish::mixed) {
      const Weighing& own = columns_->weighing(cell);
      const bool has_all_the_weight = own.count == 1 && own.weight >= 1 && !own.carries;
      how = cell.usual.finish;
      if (!has_all_the_weight || how == Finish::mixed) {
        value.store(table().results[index].data());
        return mix(cell, index);
      }
    }
    if (how != Finish::applied) return straight().finish(how, cell, index, value);
    return taken(apply(program().layers[cell.layer], beneath(cell), value_of(value), cell.weight));
  }

  /// `index` is the last cell's.
  CUELINE_ALWAYS_INLINE All clip_value(const Cell& cell, std::size_t index, const Weighing& clip) const {
    const Value& value = table().results[index - static_cast<std::size_t>(&columns_->weighing(cell) - &clip)];
    return clip.carries ? taken(carry_on(cell.blend, value, clip.way)) : All::load(value.data());
  }

  CUELINE_ALWAYS_INLINE All mix(const Cell& cell, std::size_t index) const {
    const LayerData& layer = program().layers[cell.layer];
    const Value entered = value_of(inside(cell));
    const Weighing& own = columns_->weighing(cell);
    const std::span<Input> inputs = evaluator().inputs().first(first_clip_input + own.count);
    Input* input = &inputs[held_input];
    for (const Weighing& clip : columns_->clips_of(cell)) {
      (++input)->weight = clip.weight;
      clip_value(cell, index, clip).store(input->value.data());
    }
    share_out(layer.blend, own.beneath, inputs);
    inputs[beneath_input].value = first_rest(layer, entered);
    inputs[held_input].value = own.held;
    const Value mixed =
        layer.hemispheres == none ? weighted_sum(layer.blend, inputs) : Finisher(*this).mix_orientations(cell, inputs);
    if (cell.usual.finish == Finish::as_is) return taken(mixed);
    const Value result = apply(layer, entered, mixed, cell.weight);
    if (layer.space == none) return taken(result);
    const SpaceUse& use = program().spaces[layer.space];
    return taken(left_space(use.space, result, entered, beneath(cell), gather(use.reads)));
  }

  /// What `Evaluator::continuous_beneath` gives. The layers beneath that have any effect are all mixed.
  [[nodiscard]] const Value& continuous_beneath(const Cell* cell) const {
    while (!cell->is_lowest) {
      const std::uint32_t index = cell->below;
      cell = &table().cells[index];
      if (table().steps[index].finish == Finish::mixed) return columns_->extra(*cell).continuous;
    }
    return evaluator().base(cell->below);
  }

  /// What `Evaluator::continuous_mix` gives. It keeps the layer's result in that form, for those above.
  Value continuous_mix(const Cell& cell, std::span<Input> inputs) const {
    const LayerData& layer = program().layers[cell.layer];
    Extra& own = columns_->extra(cell);
    const Value& under = continuous_beneath(&cell);
    inputs[beneath_input].value = first_rest(layer, under);
    for (std::uint32_t later = 0; later < columns_->weighing(cell).count; ++later) {
      const Extra& clip = *(&own - later);
      Value& value = inputs[inputs.size() - 1 - later].value;
      if (clip.is_negated != (value == clip.opposite_end)) value = negative_of(value);
    }
    negate(inputs, own.hemispheres);
    const Value sum = continuous_sum(own.keeps_hemispheres, inputs);
    if (!cell.usual.has(Step::is_top)) own.continuous = apply(layer, under, sum, cell.weight);
    return sum;
  }

  CUELINE_NEVER_INLINE Value mix_orientations(const Cell& cell, std::span<Input> inputs) const {
    bool is_owed = !cell.usual.has(Step::is_top);
    const Value sum = sum_orientations(columns_->extra(cell).keeps_hemispheres, inputs, [&] {
      is_owed = false;
      return continuous_mix(cell, inputs);
    });
    if (is_owed) continuous_mix(cell, inputs);
    return sum;
  }

  [[nodiscard]] CUELINE_NEVER_INLINE Value ask_mixer(const Cell& cell) const {
    const std::uint32_t channel = columns_->channel_of(cell);
    const std::span<const std::uint32_t> stack = program().channels[channel].layers.of(program().stacks);
    const auto layers = cell.role == Role::ground ? 0 : std::ranges::find(stack, cell.layer) - stack.begin() + 1;
    evaluator().go_to(time_);
    return evaluator().result_under(channel, static_cast<std::uint32_t>(layers));
  }

  Columns* columns_;
  Time time_;
};

double Columns::finish(std::size_t first, std::span<const double, Batch::size> shares, Time time) {
  const auto work = []<class Pack>(Columns* columns, std::size_t from, const double* each, Time now)
                        CUELINE_ALWAYS_INLINE_LAMBDA { return Finisher<Pack>(*columns, now).run(from, each); };
  return run_with(instructions_, work, this, first, shares.data(), time);
}

}  // namespace cueline::detail
