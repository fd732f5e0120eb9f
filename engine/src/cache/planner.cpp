// A cell's plan is the mixer's work up to the point where it needs the time, with the stretch for which that holds.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <limits>
#include <memory>

#include "cache/columns.hpp"
#include "cache/next_piece.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {

/// Gives one cell a new plan.
class Columns::Planner {
 public:
  Planner() = default;
  CUELINE_ALWAYS_INLINE Planner(Columns& columns, std::uint32_t index, Ticks playhead)
      : columns_(&columns),
        program_(&columns.program()),
        cell_(&columns.table_->cells[index]),
        draft_(nullptr),
        index_(index),
        segment_(0),
        now_(columns.now(index, playhead)) {}

  CUELINE_ALWAYS_INLINE void prefetch_layer() const {
    if (cell().role == Role::observer) prefetch(&columns_->rare_->observers[cell().extra]);
    if (cell().role != Role::clip) return;
    prefetch(&layer().track);
    prefetch(&layer().overlap);
    if (cell().extra != none) prefetch(&weighing());
  }

  CUELINE_ALWAYS_INLINE void prefetch_starts() const {
    if (cell().role != Role::clip) return;
    const Range own = layer().segments;
    for (std::size_t quarters = 1; quarters < 4; ++quarters)
      prefetch(&program().segment_starts[own.first + (own.count * quarters / 4)]);
    prefetch(&program().tracks[layer().track].clips);
  }

  CUELINE_ALWAYS_INLINE void find_segment() {
    if (cell().role != Role::clip) return;
    segment_ = segment_at(program(), layer().segments, time());
    prefetch(&program().segments[segment_]);
  }

  CUELINE_ALWAYS_INLINE void prefetch_clip() const {
    if (const std::uint32_t clip = active_clip(); clip != none) {
      prefetch(&program().clip_of(layer().track, clip));
      prefetch(&program().clip_values[layer().clip_values + clip]);
    }
  }

  CUELINE_ALWAYS_INLINE void prefetch_style() const {
    if (const std::uint32_t clip = active_clip(); clip != none) {
      const ClipStyle& style = program().styles[program().clip_of(layer().track, clip).style];
      prefetch(&style.blend_in);
      prefetch(&style.free_run);
      prefetch(evaluator().stores().address_of(program().clip_values[layer().clip_values + clip].to));
    }
  }

  CUELINE_NEVER_INLINE void plan() {
    if (cell().role == Role::observer) {
      columns_->plan_observer(index_, now_);
      return;
    }
    // A lane has its plan from its observer, and keeps it until that has a new one.
    Plan draft{{-infinite_ticks, infinite_ticks}, cell().usual.with(Finish::as_is)};
    draft_ = &draft;
    if (cell().role == Role::ground) plan_ground();
    if (cell().role == Role::clip) plan_layer();
    table().set_stretch(index_, stretch());
    if (cell().role != Role::lane) table().set_step(index_, step());
    draft_ = nullptr;
  }

 private:
  [[nodiscard]] const CellView& table() const { return columns_->table_.view(); }
  [[nodiscard]] Evaluator& evaluator() const { return *columns_->evaluator_; }
  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] Cell& cell() const { return *cell_; }
  [[nodiscard]] Step& step() const { return draft_->step; }
  [[nodiscard]] Ends& ends() const { return table().ends[index_]; }
  [[nodiscard]] Stretch& stretch() const { return draft_->stretch; }
  [[nodiscard]] Pass& pass() const { return columns_->rare_->passes[cell().extra]; }
  [[nodiscard]] Weighing& weighing() const { return columns_->weighing(cell()); }
  [[nodiscard]] Extra& extra() const { return columns_->extra(cell()); }
  [[nodiscard]] const LayerData& layer() const { return program().layers[cell().layer]; }
  [[nodiscard]] Time time() const { return time_of(now_); }

  /// The one that falls to this cell in its segment, or `none`.
  [[nodiscard]] CUELINE_ALWAYS_INLINE std::uint32_t active_clip() const {
    if (cell().role != Role::clip) return none;
    const std::span<const std::uint32_t> actives = program().actives_of(segment_);
    return cell().later < actives.size() ? actives[actives.size() - 1 - cell().later] : none;
  }

  void narrow(Time begin, Time end) const { stretch().narrow(ticks_in(begin), ticks_in(end)); }
  void narrow_to_now() const { stretch().narrow(now_, now_ + 1); }

  CUELINE_ALWAYS_INLINE void set_kernel(Kernel kernel, const Ease* ease = nullptr) const {
    if (ease != nullptr) [[unlikely]]
      extra().ease = ease;
    step() = step().with(kernel).with(Step::is_eased, ease != nullptr);
  }

  CUELINE_ALWAYS_INLINE void set_ramp(const ClipValues& values, std::uint32_t clip, const Ease* ease = nullptr) const {
    evaluator().stores().read(values.from, ends().from);
    evaluator().stores().read(values.to, ends().to);
    set_kernel(columns_->ramp_kernel(cell(), values, clip, ends()), ease);
  }

  void set_still(const Value& value) const {
    ends().to = value;
    set_kernel(Kernel::still);
  }

  /// The layer has no effect, so it clamps nothing either.
  void set_idle() const {
    if (cell().later == 0 && !cell().is_lowest) step().finish = Finish::idle;
    set_still(evaluator().base(layer().channel));
    step() = step().with(Step::is_clamped, false);
  }

  /// The Evaluator's result is clamped already, if it should be.
  void leave_to_mixer() const {
    if (cell().later == 0) step().finish = Finish::mixer;
    set_still({});
    step() = step().with(Step::is_clamped, false);
  }

  /// Whether the channels have their values by the time that this cell's channel is begun.
  [[nodiscard]] bool are_ready(Range reads) const {
    return std::ranges::all_of(reads.of(program().reads),
                               [&](std::uint32_t channel) { return columns_->tops_[channel] < index_; });
  }

  void plan_ground() const {
    const Channel& channel = program().channels[cell().layer];
    if (channel.derivation == none && !channel.is_clock) {
      set_still(evaluator().base(cell().layer));
      return;
    }
    if (channel.derivation != none) {
      const Derivation& derivation = program().derivations[channel.derivation];
      if (derivation.recall || !are_ready(derivation.arguments)) {
        leave_to_mixer();
        return;
      }
    }
    set_kernel(Kernel::asked);
  }

  [[nodiscard]] bool needs_mixer(std::span<const std::uint32_t> actives) const {
    if (!columns_->has_reads_ || !program().channels[layer().channel].reads) return false;
    if (layer().space != none && !are_ready(program().spaces[layer().space].reads)) return true;
    return std::ranges::any_of(actives, [&](std::uint32_t clip) {
      const std::uint32_t source = program().clip_values[layer().clip_values + clip].source;
      if (source == ClipValues::ramp || program().sources[source].reads.count == 0) return false;
      return !are_ready(program().sources[source].reads) ||
             program().styles[program().clip_of(layer().track, clip).style].mode == LoopMode::accumulate;
    });
  }

  void plan_layer() const {
    cell().has_pieces = cell().runs_free = false;
    if (cell().weight == 0) {
      set_idle();
      return;
    }
    if (now_ < 0) {
      stretch() = now_ == let_go ? Stretch{let_go, 0} : Stretch{not_started, let_go};
    } else {
      stretch().begin = 0;
    }
    if (layer().is_lead_in ? now_ != not_started : now_ < 0) {
      set_idle();
      return;
    }
    const std::uint32_t segment = layer().is_lead_in ? layer().segments.first : segment_;
    if (now_ >= 0) narrow(program().segment_starts[segment], segment_end(program(), layer().segments, segment));

    const std::span<const std::uint32_t> actives = program().actives_of(segment);
    const Segment& data = program().segments[segment];
    const bool is_idle = actives.empty() && data.rest == Segment::all_beneath;
    // A layer with no clip to show may still turn the sign of the continuous form.
    if (is_idle && (layer().hemispheres == none || cell().usual.finish != Finish::mixed)) {
      set_idle();
      return;
    }
    if (needs_mixer(actives)) {
      leave_to_mixer();
      return;
    }
    if (cell().later == 0) plan_finish(segment);
    if (cell().later >= actives.size()) {
      set_still(evaluator().load(data.held));
      return;
    }
    plan_clip(actives[actives.size() - 1 - cell().later]);
  }

  void plan_finish(std::uint32_t segment) const {
    const std::span<const std::uint32_t> actives = program().actives_of(segment);
    const bool is_alone = actives.empty() ? program().segments[segment].rest == Segment::all_held
                                          : actives.size() == 1 && has_all_the_weight(actives.front());
    const bool sums = cell().blend.rule == Blend::linear && cell().usual.finish != Finish::mixed;
    step().finish = sums ? Finish::summed : Finish::mixed;
    if (is_alone) step().finish = cell().usual.finish;
    if (step().finish >= Finish::summed) plan_mix(segment);
  }

  /// It narrows the stretch to where the answer is the same. A short time between two blends is not worth two more
  /// plans, so there it says no.
  [[nodiscard]] bool has_all_the_weight(std::uint32_t index) const {
    const Clip& clip = program().clip_of(layer().track, index);
    const ClipStyle& style = program().styles[clip.style];
    if (style.weight < 1 || (style.mode == LoopMode::accumulate && style.passes > 1)) return false;
    const Time risen = clip.start + style.blend_in;
    const Time falling = clip.end - style.blend_out;
    if (ticks_in(risen) <= stretch().begin && stretch().end <= ticks_in(falling)) return true;
    if (falling - risen < std::chrono::seconds(1)) return false;
    if (time() < risen) {
      narrow(Time{}, risen);
    } else {
      time() < falling ? narrow(risen, falling) : narrow(falling, forever);
    }
    return risen <= time() && time() < falling;
  }

  void plan_mix(std::uint32_t segment) const {
    Weighing& mix = weighing();
    mix.count = program().segments[segment].count;
    mix.beneath = static_cast<float>(program().beneath_in(segment));
    if (mix.beneath != 1) evaluator().stores().read(program().segments[segment].held, mix.held);
    if (layer().hemispheres == none) return;
    extra().hemispheres = evaluator().hemispheres_in(layer(), segment);
    extra().keeps_hemispheres = keeps_hemispheres(program(), layer(), segment);
  }

  void plan_clip(std::uint32_t index) const {
    const Clip& clip = program().clip_of(layer().track, index);
    const ClipStyle& style = program().styles[clip.style];
    const ClipValues& values = program().clip_values[layer().clip_values + index];
    Weighing& own = weighing();
    own.envelope = Envelope::of(program(), clip);
    if (values.source != ClipValues::ramp || !style.runs_once() || style.free_run || layer().hemispheres != none) {
      plan_pass(index, style, values);
      return;
    }
    own.carries = false;
    const Time length = clip.end == forever ? forever : clip.end - clip.start;
    set_ramp(values, index, time_the_pass(ticks_in(clip.start), length, false, style.ease));
  }

  /// For a clip that may loop, run backward or run free, or that has a source.
  CUELINE_NEVER_INLINE void plan_pass(std::uint32_t index, const ClipStyle& style, const ClipValues& values) const {
    const Progress progress = evaluator().progress_of(layer(), index, {time()});
    const Input input{index, style.weight};
    const SourceUse* use = values.source == ClipValues::ramp ? nullptr : &program().sources[values.source];
    Extra& own = extra();
    own.pieces = use != nullptr ? use->pieces : nullptr;
    own.blends = weighing().envelope.blends;
    pass().backward = progress.phase.backward;
    pass().origin = ticks_in(pass().backward ? time() + progress.phase.elapsed : time() - progress.phase.elapsed);
    cell().runs_free = style.free_run;
    own.clip = index;
    own.run_free = style.free_run ? evaluator().time_run_free(layer(), index) : Time{};
    // The time that a clip has run free moves its origin. But in a single pass it does not move its progress.
    const bool is_on_clock = !style.free_run || style.passes > 1 || (own.pieces != nullptr && !pass().backward);
    own.is_timed = narrow_to_pass(style, progress) && is_exact(pass().origin) && is_on_clock;
    weighing().carries = style.mode == LoopMode::accumulate && progress.phase.pass > 0;
    if (weighing().carries) weighing().way = evaluator().way_carried(layer(), input, progress, {});
    if (layer().hemispheres != none) plan_sign(input, values, progress);
    // At a key's own instant, a clip that runs backward has the heading of the next piece.
    const bool has_way = use == nullptr || (use->motion != nullptr && (use->pieces == nullptr || !pass().backward));
    step() = step().with(Step::has_no_way, !has_way || weighing().carries);

    const bool is_built_in = use == nullptr || use->pieces != nullptr;
    // Only another kind of source can tell one instant of the wait between two passes from another.
    if (!own.is_timed && (!progress.phase.ended || !is_built_in)) narrow_to_now();
    pass().stretch = stretch();
    if (!own.is_timed && is_built_in && (use == nullptr || use->reads.count == 0)) {
      set_still(evaluator().source_value(layer(), input, progress, {}));
      return;
    }
    if (use == nullptr) {
      set_ramp(values, index, time_the_pass(pass().origin, progress.length, pass().backward, style.ease));
      return;
    }
    own.sample = evaluator().sample_of(layer(), input, progress);
    own.pass_ease = style.ease;
    plan_source(*use);
  }

  void plan_source(const SourceUse& use) const {
    Extra& own = extra();
    own.source = use.source.get();
    own.motion = layer().has_animator && !step().has(Step::has_no_way) ? use.motion : nullptr;
    own.reads = use.reads;
    const std::optional<PieceTable> pieces =
        use.pieces != nullptr && own.is_timed ? use.pieces->table_of(own.sample) : std::nullopt;
    if (!pieces) {
      ask_source();
      return;
    }
    cell().has_pieces = true;
    pass().table = *pieces;
    pass().passed = 0;
    pass().finish = step().finish;
    pass().flags = step().flags;
    find_piece(pass(), now_);
    if (!take_piece<NarrowPack>(table(), index_, pass(), own, now_, *draft_)) ask_source();
    if (use.reads.count > 0) {
      ends().from[0] = columns_->tops_[program().reads[use.reads.first]];
      cell().has_pieces = false;  // It has only the one.
    }
  }

  CUELINE_NEVER_INLINE void ask_source() const {
    const Extra& own = extra();
    set_kernel(Kernel::asked, own.is_timed
                                  ? time_the_pass(pass().origin, own.sample.length, pass().backward, own.pass_ease)
                                  : nullptr);
  }

  /// False in the wait after a pass.
  [[nodiscard]] bool narrow_to_pass(const ClipStyle& style, const Progress& progress) const {
    const Phase& phase = progress.phase;
    if (phase.ended) {
      narrow(time() - phase.idle, std::max(time() - phase.idle + style.loop_delay, time() + Time{1}));
    } else if (style.passes > 1) {
      const Time start = time() - (phase.backward ? progress.length - phase.elapsed : phase.elapsed);
      narrow(start, progress.length == forever ? forever : start + progress.length);
    }
    return !phase.ended;
  }

  /// Whether the clip's continuous form is its value or the negative stays the same through a pass, but for one end.
  void plan_sign(const Input& input, const ClipValues& values, const Progress& progress) const {
    Extra& own = extra();
    const Value to = evaluator().load(values.to);
    const bool has_opposite_end = program().is_ramp(values) && nearest_sign(to, evaluator().load(values.from)) != to;
    own.opposite_end = has_opposite_end && !weighing().carries ? to : Value{std::numeric_limits<double>::quiet_NaN()};
    own.is_negated = false;
    if (progress.phase.pass == 0) return;
    if (has_opposite_end && weighing().carries) narrow_to_now();
    const Value value = evaluator().clip_value(layer(), input, {time()}, {});
    own.is_negated = (evaluator().continuous_value(layer(), input, {time()}) != value) != (value == own.opposite_end);
  }

  /// Sets the timer to the clip's own progress. Gives its ease, if that is no polynomial.
  [[nodiscard]] const Ease* time_the_pass(Ticks origin, Time length, bool backward, std::uint32_t ease) const {
    const Polynomial* polynomial = program().polynomials[ease];
    const Ticks ticks = length == forever ? infinite_ticks : ticks_in(length);
    table().set_timer(index_, origin, backward ? -ticks : ticks, polynomial != nullptr ? *polynomial : straight);
    return polynomial != nullptr ? nullptr : &program().eases[ease];
  }

  Columns* columns_;
  const Program* program_;
  Cell* cell_;
  Plan* draft_;
  std::uint32_t index_;
  std::uint32_t segment_;
  Ticks now_;
};

/// A plan is at the end of a chain of reads, each from memory that is seldom at hand. So the cells go along the chain
/// together, and each link is asked for well before it is needed.
void Columns::renew(std::span<std::uint32_t> cells, Time time) {
  const Ticks playhead = ticks_in(time);
  if (has_plain_) cells = renew_plain(cells, playhead);
  if (!cells.empty() && rare_) cells = renew_pieces(cells, playhead);
  if (cells.empty()) return;
  evaluator_->go_to(time);
  std::array<Planner, most_renewed> room;
  const std::span planners = std::span(room).first(cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i)
    std::construct_at(&planners[i], *this, cells[i], playhead)->prefetch_layer();
  for (const Planner& planner : planners) planner.prefetch_starts();
  for (Planner& planner : planners) planner.find_segment();
  for (const Planner& planner : planners) planner.prefetch_clip();
  for (const Planner& planner : planners) planner.prefetch_style();
  for (Planner& planner : planners) planner.plan();
}

}  // namespace cueline::detail
