#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "cueline/detail/inlining.hpp"
#include "mix/blend.hpp"
#include "mix/dependents.hpp"
#include "mix/free_runs.hpp"
#include "mix/operand_stores.hpp"
#include "mix/orientations.hpp"
#include "mix/progress.hpp"
#include "program/program.hpp"

namespace cueline::detail {

/// Watches an Evaluator while the compiler puts the calculations in order.
class Probe {
 public:
  virtual ~Probe() = default;
  virtual void on_slot(std::uint32_t offset) = 0;
  /// An observer may look at any operand of its layer, whatever it happens to look at now.
  virtual void on_observer(std::uint32_t observer) = 0;
  virtual void on_layer() = 0;
  /// How many of the channel's lowest layers are known to need nothing, so that they may be left out.
  [[nodiscard]] virtual std::uint32_t settled_layers(std::uint32_t /*channel*/) { return 0; }
  /// The channel was needed in order to evaluate itself.
  virtual void on_circle(std::uint32_t channel) = 0;
  /// Whether a channel that looks into another's past should read its present instead.
  [[nodiscard]] virtual bool ignores_delays() const { return false; }
};

/// Where a layer stands at a moment.
struct Position {
  std::uint32_t segment = 0;
  SidedTime instant;
};

/// Evaluates a Program's channels over one set of base values. It owns every number that differs between players, takes
/// all its memory when it is made, and recurses only as deep as clocks are nested.
class Evaluator {
 public:
  /// While one lives, the evaluator gives what a seek would: no clip has the time that was waited added to its own.
  class Unwaited {
   public:
    explicit Unwaited(Evaluator& evaluator) : evaluator_(&evaluator) { swap(); }
    Unwaited(const Unwaited&) = delete;
    Unwaited& operator=(const Unwaited&) = delete;
    ~Unwaited() { swap(); }

   private:
    void swap() {
      std::swap(aside_, evaluator_->free_runs_);
      if (aside_ || evaluator_->free_runs_) evaluator_->forget();
    }

    Evaluator* evaluator_;
    std::unique_ptr<FreeRuns> aside_;
  };

  explicit Evaluator(const Program& program, Probe* probe = nullptr);

  [[nodiscard]] const Program& program() const { return *program_; }
  [[nodiscard]] const Value& base(std::uint32_t channel) const { return bases_[channel]; }
  [[nodiscard]] std::span<const Value> bases() const { return bases_; }
  /// Gives the channels whose values or slots it changes, but for those that an earlier call has given since the last
  /// `go_to`; or nothing, if that may be any of them.
  std::optional<std::span<const std::uint32_t>> set_base(std::uint32_t channel, const Value& base);
  /// Takes the memory with which a new base costs only what depends on it.
  void expect_new_bases();
  /// With its mute, and the weights of the tracks that nest it.
  [[nodiscard]] double track_weight(std::uint32_t track) const {
    return track_weights_.empty() ? program_->tracks[track].weight : track_weights_[track];
  }
  [[nodiscard]] bool has_track_weights() const { return !track_weights_.empty(); }
  void set_track_weights(std::span<const double> weights);
  /// How far each channel goes from its base toward the timeline's value.
  void set_weight(double weight);
  [[nodiscard]] double weight() const { return weight_; }

  /// Null if no clip has `free_run`.
  [[nodiscard]] const FreeRuns* free_runs() const { return free_runs_.get(); }
  /// Calls `change` with them, if there are any.
  template <class Change>
  void change_free_runs(Change change) {
    if (!free_runs_) return;
    change(*free_runs_);
    ++free_run_changes_;
    forget();
  }
  /// Goes up with each of those calls.
  [[nodiscard]] std::uint64_t free_run_changes() const { return free_run_changes_; }

  /// Moves to a time of the playhead, first filling the slots if the base or a weight has changed.
  void go_to(Time time);
  /// The channels that have been worked out are kept if the moment is the same.
  void go_to(const Moment& moment);
  /// Drops the channels that have been worked out.
  void forget() { stamp_ += 2; }
  /// Within the range of a float, and never NaN.
  [[nodiscard]] Value value(std::uint32_t channel);

  // The parts of an evaluation, for the compiler, the columns and `explain`.
  void run(const Calculation& calculation);
  /// To read operands without telling a probe.
  [[nodiscard]] OperandStores stores() const {
    return {program_->floats.data(), program_->doubles.data(), slots_.data()};
  }
  [[nodiscard]] Value load(Ref operand) const {
    if (probe_ != nullptr && operand.is_slot()) probe_->on_slot(operand.offset());
    Value value;
    stores().read(operand, value);
    return value;
  }
  [[nodiscard]] Value declared_base(std::uint32_t channel) const { return load(program_->channels[channel].base); }
  /// After the lowest `layers` of the channel's stack.
  [[nodiscard]] Value value_under(std::uint32_t channel, std::uint32_t layers);
  /// The same, whether or not a float can hold it.
  [[nodiscard]] Value result_under(std::uint32_t channel, std::uint32_t layers);
  [[nodiscard]] std::optional<SidedTime> instant_on(std::uint32_t clock) const;
  /// Whether the clock, or one above it, has not started. One that has ended and let go has no instant either.
  [[nodiscard]] bool is_yet_to_start(std::uint32_t clock) const;
  /// Nothing while the layer has no effect.
  [[nodiscard]] std::optional<Position> position_of(const LayerData& layer) const;
  [[nodiscard]] Value in_space(const LayerData& layer, const Value& value);
  /// It is steady no further than its layer's segment.
  [[nodiscard]] const Observer::Observation& observation(const LayerData& layer);
  /// The same at any position of the layer that is observed, for a track that has some weight.
  [[nodiscard]] Observer::Observation observation_at(const LayerData& layer, const Position& position);
  /// The layer's result over what is beneath it.
  [[nodiscard]] Value over(const LayerData& layer, const Position& position, const Value& beneath);
  /// The terms of the layer's mix, with their shares but no values. They last until the next call.
  [[nodiscard]] std::span<Input> weigh(const LayerData& layer, const Position& position);
  [[nodiscard]] Value mix(const LayerData& layer, const Position& position, const Value& beneath);
  /// What a clip of the layer has added to its own time by running free.
  [[nodiscard]] Time time_run_free(const LayerData& layer, std::uint32_t clip) const {
    if (!free_runs_) return {};
    const std::uint32_t index = program_->tracks[layer.track].clips.first + clip;
    return program_->styles[program_->clips[index].style].free_run ? free_runs_->added(index, now_.time) : Time{};
  }
  /// Where a clip of the layer stands, with that time.
  [[nodiscard]] Progress progress_of(const LayerData& layer, std::uint32_t clip, SidedTime instant) const {
    const Clip& data = program_->clip_of(layer.track, clip);
    if (const Time added = time_run_free(layer, clip); added > Time{}) [[unlikely]]
      return progress_after(*program_, data, instant, added);
    return progress_at(*program_, data, instant);
  }
  /// A clip as a source or an observer sees it, but for what it reads.
  [[nodiscard]] Sample sample_of(const LayerData& layer, const Input& input, const Progress& progress) const;
  [[nodiscard]] Value clip_value(const LayerData& layer, const Input& input, SidedTime instant, const Value& beneath);
  /// Its two parts: the value in the pass, and what the earlier passes of a loop that accumulates have come to.
  [[nodiscard]] Value source_value(const LayerData& layer, const Input& input, const Progress& progress,
                                   const Value& beneath);
  [[nodiscard]] Value way_carried(const LayerData& layer, const Input& input, const Progress& progress,
                                  const Value& beneath);
  /// A clip's value in the form that evaluator_orientations.cpp describes.
  [[nodiscard]] Value continuous_value(const LayerData& layer, const Input& input, SidedTime instant);
  [[nodiscard]] Negated hemispheres_in(const LayerData& layer, std::uint32_t segment) const;
  /// Room for the inputs of any mix and the arguments of any formula. Each evaluation writes over them.
  [[nodiscard]] std::span<Input> inputs() { return inputs_; }
  [[nodiscard]] std::span<Value> arguments() { return arguments_; }
  /// Takes a value out of the layer's space, which it must have.
  [[nodiscard]] std::optional<Value> out_of_space(const LayerData& layer, const Value& value);
  /// The value of a Motion's lender when the clip was last active. `now` is on the layer's clock.
  [[nodiscard]] Value lent_heading(ChannelId lender, const LayerData& layer, const Sample& sample, Time now);
  [[nodiscard]] bool is_probed() const { return probe_ != nullptr; }
  /// Tells the probe, if any, of as much work as a layer is.
  void count_work() const {
    if (probe_ != nullptr) probe_->on_layer();
  }

 private:
  class Detour;

  struct Memo {
    Value value{};
    std::uint64_t stamp = 0;  ///< `stamp_` when it is good; one less while it is being worked out.
  };

  /// What the lowest layers of a tall stack come to at any time after they have all ended.
  struct Ended {
    std::uint32_t channel = 0;
    std::uint32_t layers = 0;
    Time after = Time::min();
    Value value{};
  };

  /// What a Detour exchanges with the evaluator's members of the same names.
  struct Scratch {
    SidedTime now;
    std::vector<Moment> path;
    std::uint64_t stamp = 2;
    std::vector<Memo> memos;
    std::vector<std::uint32_t> pending;
    std::vector<Input> inputs;
    std::vector<Value> arguments;
  };
  struct Detours {
    std::vector<Scratch> scratch;  ///< One for each depth.
    std::uint32_t depth = 0;
    std::uint32_t taken = 0;  ///< Since the outermost began.
  };

  /// In a lower stack, looking for layers to leave out costs more than it saves.
  static constexpr std::uint32_t tall_stack = 8;

  void resolve();
  void fill(Ref slot, const Value& value);
  [[nodiscard]] Value calculation_value(const Calculation& calculation);
  [[nodiscard]] Value start_value(const LayerData& layer, std::uint32_t clip, std::uint32_t segment);
  [[nodiscard]] Value last_value(const LayerData& layer, std::uint32_t clip);
  [[nodiscard]] Value beneath(const LayerData& layer);

  [[nodiscard]] std::uint32_t first_missing(Range reads) const;
  [[nodiscard]] std::uint32_t first_missing(const LayerData& layer, const Position& position) const;
  [[nodiscard]] std::uint32_t first_missing(const Channel& channel, std::uint32_t layers) const;
  void memoize(std::uint32_t channel);
  void memoize_all(Range reads);
  [[nodiscard]] std::span<const Value> gather(Range reads);

  [[nodiscard]] Value compute(std::uint32_t channel);
  [[nodiscard]] Value compute_under(std::uint32_t channel, std::uint32_t layers);
  /// The layers of a tall stack that must be evaluated now. It turns `value`, which is what lies beneath the whole
  /// stack, into what to evaluate them over.
  [[nodiscard]] std::span<const std::uint32_t> shorten(std::uint32_t channel, std::span<const std::uint32_t> stack,
                                                       Value& value);
  [[nodiscard]] Value over(const LayerData& layer, const Value& beneath);
  /// As `in_space`, once the space's reads are in hand.
  [[nodiscard]] Value enter_space(const LayerData& layer, const Value& beneath);

  // The past, which detours.cpp describes.
  void make_room_for_detours();
  [[nodiscard]] bool recalls(const Derivation& derivation) const {
    return derivation.recall && (probe_ == nullptr || !probe_->ignores_delays());
  }
  [[nodiscard]] Value recalled(const Derivation& derivation);

  // Orientations, in the continuous form that evaluator_orientations.cpp describes.
  [[nodiscard]] Value continuous_beneath(const LayerData& layer);
  [[nodiscard]] std::span<Input> continuous_inputs(const LayerData& layer, const Position& position,
                                                   const Value& beneath, Negated negated);
  [[nodiscard]] Value continuous_mix(const LayerData& layer, const Position& position, const Value& beneath);
  [[nodiscard]] Negated hemispheres_at_start(const LayerData& layer, std::uint32_t segment);
  [[nodiscard]] Negated choose_hemispheres(const LayerData& layer, const Position& start, const Value& beneath);

  const Program* program_;
  Probe* probe_;
  std::vector<Value> bases_;
  std::vector<double> slots_;
  std::vector<double> track_weights_;  ///< Empty until a game changes one.
  std::unique_ptr<FreeRuns> free_runs_;
  std::unique_ptr<Detours> detours_;  ///< Null if no channel looks into the past.
  std::uint64_t free_run_changes_ = 0;
  std::unique_ptr<Dependents> dependents_;
  double weight_ = 1;
  enum class Slots : std::uint8_t { stale, partly_stale, filled };
  Slots slots_are_ = Slots::stale;

  SidedTime now_;             ///< On the playhead.
  std::vector<Moment> path_;  ///< The moment on its own clock and those above it, by depth from 1.
  std::uint64_t stamp_ = 2;   ///< Goes up by 2 whenever a value may have changed.
  std::vector<Memo> memos_;
  std::vector<std::uint32_t> pending_;
  std::vector<Input> inputs_;
  std::vector<Value> arguments_;
  std::vector<Ended> ended_;  ///< One for each channel with a tall stack, in their order.

  /// The latest observation, which serves each channel that its observer writes.
  struct {
    std::uint32_t observer = none;
    std::uint64_t stamp = 0;
    Observer::Observation result;
  } observation_;
};

}  // namespace cueline::detail
