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

/// Gives a clip's cell or a ground a new plan.
class Columns::Planner {
 public:
  Planner() = default;
  CUELINE_ALWAYS_INLINE Planner(Columns& columns, std::uint32_t index, Ticks playhead)
      : columns_(&columns),
        program_(&columns.program()),
        cell_(&columns.table_->cells[index]),
        layer_(nullptr),
        clip_(nullptr),
        values_(nullptr),
        draft_(nullptr),
        index_(index),
        segment_(0),
        active_(none),
        now_(columns.now(index, playhead)) {}

  // The links of a clip's chain, in order. Each reads what the one before it has asked for.
  CUELINE_ALWAYS_INLINE void find_layer() {
    layer_ = &program().layers[cell().layer];
    prefetch(&layer().track);
    prefetch(&layer().overlap);
  }

  CUELINE_ALWAYS_INLINE void prefetch_starts() const {
    const Time* const first = &program().segment_starts[layer().segments.first];
    for (std::size_t quarters = 1; quarters < 4; ++quarters) prefetch(first + (layer().segments.count * quarters / 4));
    prefetch(&program().tracks[layer().track].clips);
  }

  CUELINE_ALWAYS_INLINE void find_segment() {
    segment_ = segment_at(program(), layer().segments, time());
    prefetch(&program().segments[segment_].actives);
    prefetch(&program().segments[segment_].count);
  }

  CUELINE_ALWAYS_INLINE void prefetch_actives() const { prefetch(program().actives_of(segment_).data()); }

  /// The one that falls to this cell in its segment, if any does.
  CUELINE_ALWAYS_INLINE void find_clip() {
    const std::span<const std::uint32_t> actives = program().actives_of(segment_);
    if (cell().later >= actives.size()) return;
    active_ = actives[actives.size() - 1 - cell().later];
    clip_ = &program().clip_of(layer().track, active_);
    values_ = &program().clip_values[layer().clip_values + active_];
    prefetch(&clip_->style);
    prefetch(values_);
    if (cell().extra != none) prefetch(&weighing());
  }

  CUELINE_ALWAYS_INLINE void prefetch_style() const {
    if (clip_ == nullptr) return;
    prefetch(&program().styles[clip_->style].blend_in);
    prefetch(&program().styles[clip_->style].free_run);
    prefetch(evaluator().stores().address_of(values_->from));
    prefetch(&ends());
  }

  CUELINE_NEVER_INLINE void plan() {
    Plan draft{{-infinite_ticks, infinite_ticks}, cell().usual.with(Finish::as_is)};
    draft_ = &draft;
    cell().role == Role::ground ? plan_ground() : plan_layer();
    table().set_stretch(index_, stretch());
    const bool is_unused = cell().later > 0 && clip_ == nullptr;
    is_unused ? table().change_step(index_, step()) : table().set_step(index_, step());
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
  [[nodiscard]] const LayerData& layer() const { return *layer_; }
  [[nodiscard]] Time time() const { return time_of(now_); }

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
    if (cell().later == 0 && !cell().is_lowest) step() = step().with(Finish::idle);
    set_still(evaluator().base(layer().channel));
    step() = step().with(Step::is_clamped, false);
  }

  /// The Evaluator's result is clamped already, if it should be.
  void leave_to_mixer() const {
    if (cell().later == 0) step() = step().with(Finish::mixer);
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
    if (now_ >= 0) narrow(program().segment_starts[segment_], segment_end(program(), layer().segments, segment_));

    const std::span<const std::uint32_t> actives = program().actives_of(segment_);
    const Segment& data = program().segments[segment_];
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
    if (cell().later == 0) plan_finish();
    if (clip_ != nullptr) {
      plan_clip();
    } else if (cell().later == 0) {
      set_still(evaluator().load(data.held));
    } else {
      set_kernel(Kernel::still);
    }
  }

  void plan_finish() const {
    const Segment& segment = program().segments[segment_];
    const bool is_alone =
        segment.count == 0 ? segment.rest == Segment::all_held : segment.count == 1 && has_all_the_weight();
    const bool sums = cell().blend.rule == Blend::linear && cell().usual.finish < Finish::applied;
    const Finish finish = is_alone ? cell().usual.finish : sums ? Finish::summed : Finish::mixed;
    step() = step().with(finish);
    if (weighs_clips(finish)) plan_mix();
  }

  /// It narrows the stretch to where the answer is the same. A short time between two blends is not worth two more
  /// plans, so there it says no.
  [[nodiscard]] bool has_all_the_weight() const {
    const Clip& clip = *clip_;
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

  void plan_mix() const {
    Weighing& mix = weighing();
    mix.count = program().segments[segment_].count;
    mix.beneath = static_cast<float>(program().beneath_in(segment_));
    if (mix.beneath != 1) evaluator().stores().read(program().segments[segment_].held, mix.held);
    if (layer().hemispheres == none) return;
    extra().hemispheres = evaluator().hemispheres_in(layer(), segment_);
    extra().keeps_hemispheres = keeps_hemispheres(program(), layer(), segment_);
  }

  void plan_clip() const {
    const Clip& clip = *clip_;
    const ClipStyle& style = program().styles[clip.style];
    const bool is_simple =
        values_->source == ClipValues::ramp && style.runs_once() && !style.free_run && layer().hemispheres == none;
    if (!is_simple || cell().later > 0 || weighs_clips(step().finish)) {
      weighing().envelope = Envelope::of(program(), clip);
      weighing().carries = false;
    }
    if (!is_simple) {
      plan_pass(active_, style, *values_);
      return;
    }
    const Time length = clip.end == forever ? forever : clip.end - clip.start;
    set_ramp(*values_, active_, time_the_pass(ticks_in(clip.start), length, false, style.ease));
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
    table().set_timer(index_, origin, backward ? -ticks : ticks);
    table().set_ease(index_, polynomial != nullptr ? *polynomial : straight);
    return polynomial != nullptr ? nullptr : &program().eases[ease];
  }

  Columns* columns_;
  const Program* program_;
  Cell* cell_;
  const LayerData* layer_;
  const Clip* clip_;
  const ClipValues* values_;
  Plan* draft_;
  std::uint32_t index_;
  std::uint32_t segment_;
  std::uint32_t active_;  ///< The clip's place in its track.
  Ticks now_;
};

/// A plan is at the end of a chain of reads, each from memory that is seldom at hand. So the cells go along the chain
/// together, and each link is asked for well before it is needed. The clips go first, since an animator needs theirs.
void Columns::renew(std::span<std::uint32_t> cells, Time time) {
  const Ticks playhead = ticks_in(time);
  if (has_plain_) cells = renew_plain(cells, time);
  if (!cells.empty() && rare_) cells = renew_pieces(cells, playhead);
  if (cells.empty()) return;
  evaluator_->go_to(time);
  std::array<Planner, most_renewed> room;
  std::size_t clips = 0;
  std::size_t others = 0;
  for (const std::uint32_t index : cells) {
    const Cell& cell = table_->cells[index];
    if (cell.role == Role::clip) {
      std::construct_at(&room[clips++], *this, index, playhead)->find_layer();
    } else {
      if (cell.role == Role::observer) prefetch_observer(index);
      cells[others++] = index;
    }
  }
  const std::span planners = std::span(room).first(clips);
  for (const Planner& planner : planners) planner.prefetch_starts();
  for (Planner& planner : planners) planner.find_segment();
  for (const Planner& planner : planners) planner.prefetch_actives();
  for (Planner& planner : planners) planner.find_clip();
  for (const Planner& planner : planners) planner.prefetch_style();
  for (Planner& planner : planners) planner.plan();
  for (const std::uint32_t index : cells.first(others)) {
    const Role role = table_->cells[index].role;
    if (role == Role::observer) plan_observer(index, now(index, playhead));
    if (role == Role::lane) plan_lane(index);
    if (role == Role::ground) Planner(*this, index, playhead).plan();
  }
}

}  // namespace cueline::detail
