#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/curve.hpp"
#include "cueline/ease.hpp"
#include "cueline/layer.hpp"
#include "cueline/outline.hpp"
#include "cueline/property.hpp"
#include "cueline/source.hpp"
#include "mix/timing.hpp"

// The compiled form of a timeline: flat arrays that refer to each other by index, and never change.
namespace cueline::detail {

class PlayerPool;

/// A run of one of the Program's arrays.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  template <class T>
  [[nodiscard]] std::span<const T> of(const std::vector<T>& all) const {
    return std::span(all).subspan(first, count);
  }
};

/// Where an operand's numbers are. The rest of the Value is 0.
class Ref {
 public:
  enum Store : std::uint8_t {
    floats,   ///< The Program's constants that a float holds exactly, as it does all that an author writes.
    doubles,  ///< Its other constants.
    slots,    ///< Each player's.
  };

  /// The first of the floats, which is 0.
  Ref() = default;
  [[nodiscard]] static constexpr Ref at(Store store, std::size_t offset, std::size_t width = 1) {
    return Ref(static_cast<std::uint32_t>((offset << 4U) | ((width - 1) << 2U) | store));
  }

  [[nodiscard]] constexpr std::uint32_t offset() const { return bits_ >> 4U; }
  /// How many numbers are stored, from 1 to 4.
  [[nodiscard]] constexpr std::uint32_t width() const { return ((bits_ >> 2U) & 3U) + 1; }
  [[nodiscard]] constexpr Store store() const { return static_cast<Store>(bits_ & 3U); }
  [[nodiscard]] constexpr bool is_slot() const { return store() == slots; }
  /// The operand that is so many places on, in a row of operands like this one.
  [[nodiscard]] constexpr Ref later(std::size_t places) const {
    return at(store(), offset() + (places * width()), width());
  }
  /// Both questions at once.
  [[nodiscard]] constexpr bool is(Store store, std::size_t width) const {
    return (bits_ & 15U) == at(store, 0, width).bits_;
  }
  friend bool operator==(Ref, Ref) = default;

 private:
  constexpr explicit Ref(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

/// All about a clip but its place and its values. Most clips share theirs with many others.
struct Style {
  Time pass;  ///< Only if there is more than one.
  Time loop_delay;
  Time blend_in, blend_out;
  std::int64_t passes = 1;
  double weight = 1;
  std::uint32_t ease = 0, blend_ease = 0;
  std::uint32_t name = 0, label = 0;  ///< Texts.
  LoopMode mode = LoopMode::restart;
  bool reverse = false;
  bool holds = true;
  bool fades_out = false;  ///< The author wrote the `blend_out`, and it is above 0.
  friend auto operator<=>(const Style&, const Style&) = default;
};

struct Clip {
  Time start, end;
  std::uint32_t style = 0;
  std::uint32_t line = 0;
};

/// What one layer makes of one clip.
struct Feed {
  static constexpr std::uint32_t ramp = none;
  static constexpr std::uint32_t absent = none - 1;

  Ref from, to;
  std::uint32_t source = absent;
};

struct SourceUse {
  std::shared_ptr<const Source> source;
  Range reads;
  Range table;                 ///< Of slots.
  const Wave* wave = nullptr;  ///< The source's, if it has one.
};

/// A stretch of a layer in which the same clips are active over the same `rest`. Where clips of length 0 act, there is
/// a segment of no width before each.
struct Segment {
  static constexpr std::uint16_t not_plain = 0x1FFF;
  /// What `rest` is made of.
  enum Rest : std::uint8_t { all_beneath, all_held, partly_held };

  std::uint32_t actives = 0;  ///< The clip, if there is one; else the first of them in `Program::actives`.
  Ref held;
  std::uint16_t count = 0;
  /// Its ease, if the segment is the whole of one polynomial ramp that has all the weight and runs once, forward.
  std::uint16_t plain_ease : 13 = not_plain;
  std::uint16_t rest : 2 = all_beneath;
  /// It is plain, and its ramp goes from its own `held` to the next segment's; so its Feed need not be read.
  std::uint16_t chained : 1 = 0;

  [[nodiscard]] bool is_plain() const { return plain_ease != not_plain; }
};

/// In a segment that is partly held, `rest` is this share of what is beneath, and the remainder of `held`.
struct PartialRest {
  std::uint32_t segment = 0;
  float beneath = 1;
};

/// Narrows the search of a layer with very many segments to a few of them.
struct Guide {
  static constexpr std::uint32_t from_segments = 512;

  struct Bucket {
    std::uint32_t segment = 0;        ///< The one in which it starts.
    std::uint32_t feed = 0, end = 0;  ///< About where its feeds and its floats are, to ask for them early.
  };

  std::uint32_t first_segment = 0;  ///< Of the layer.
  std::uint32_t shift = 0;          ///< A time's bucket is its ticks shifted by this.
  std::vector<Bucket> buckets;      ///< With one more for the layer's last segment.
};

struct SpaceUse {
  Space space;
  Range reads;
};

struct ObserverUse {
  std::shared_ptr<const Observer> observer;
  std::uint32_t layer = 0;
  Range operands;
};

struct LayerData {
  double snap = 0;
  std::uint32_t channel = 0;
  std::uint32_t track = 0;
  Range segments;
  std::uint32_t feeds = 0;  ///< The first; there is one for each clip of the track.
  std::uint32_t space = none;
  std::uint32_t observer = none;  ///< If there is one, the layer has no clips and takes number `lane` from it.
  std::uint8_t lane = 0;
  Mix mix = Mix::replace;
  Mask mask = all_components;
  Blend blend;
  bool crossfades = false;  ///< Some segment has just two clips.
};

struct Channel {
  Value base{};
  std::uint32_t actor = none;
  std::uint32_t name = 0;  ///< A text.
  Range layers;            ///< Of `Program::stacks`, lowest first.
  std::uint32_t derivation = none;
  std::uint32_t memo = none;  ///< Its place among the channels that others read.
  ValueType type = ValueType::number;
  Mask driven = 0;
  Property::Access access = Property::Access::declared;
  bool clamped = false;
  bool reads = false;  ///< Whether evaluating it may need other channels.
  bool is_clock = false;
};

struct Derivation {
  Formula formula = nullptr;
  Range arguments;  ///< Of `Program::reads` for a channel; of `Program::operands` for a step.
};

/// Fills one slot when a player takes its base.
struct Step {
  enum class Kind : std::uint8_t {
    formula,  ///< `a` is a formula; `b` and `c` are the range of its operands.
    /// `c` formula steps in a row. The first has the two operands from `b` on. Each later one has the result before it
    /// and the next operand after the second, and fills the next slot.
    chain,
    held,         ///< Layer `a` mixes `c` pairs of operands from `b` on: a share, then a value.
    start_value,  ///< Of clip `b` of layer `a`, in segment `c`.
    last_value,   ///< Of clip `b` of layer `a`.
    table,        ///< Of clip `b` of layer `a`.
    sample,       ///< Channel `a` at moment `b`, for the sake of clip `c` of the program.
  };
  Kind kind = Kind::formula;
  Ref target;
  std::uint32_t a = 0, b = 0, c = 0;
};

/// An instant on one clock, and so on all of them.
struct Moment {
  std::uint32_t clock = 0;
  Instant instant;
};

struct Track {
  double own_weight = 1;
  double weight = 1;  ///< With those of the tracks that nest it.
  Range clips;
  Range layers;
  std::uint32_t kind = 0, name = 0, group = 0;  ///< Texts.
  std::uint32_t actor = none;
  std::uint32_t parent = none;
  std::uint32_t clock = 0;
  std::uint32_t file = 0, line = 0;
  std::uint32_t index = 0, copy = 0, copies = 1;
  bool muted = false;
};

struct Actor {
  std::string name;
  std::uint32_t parent = none;
  std::uint32_t data = 0;
  std::uint32_t file = 0, line = 0;
};

/// A signal or a wait, on its track's clock. Their order in the Program is the order written.
struct Cue {
  Time time;
  Time length;
  std::uint32_t name = 0;
  std::uint32_t data = 0;
  std::uint32_t track = 0, clip = 0;
  bool waits = false, once = false, backward = false, cosmetic = false;
  bool just_before = false;  ///< It stands one tick of the playhead before `time`.
};

/// One time that the playhead meets a cue.
struct Occurrence {
  Time time;
  std::uint64_t rank = 0;  ///< Orders those of one instant.
  std::uint32_t cue = 0;
  bool mirrored = false;  ///< Its own clock runs against the playhead.
  bool repeated = false;  ///< It is in a later pass of a nested timeline.
};

/// A cue under a clock that loops. Its occurrences are found as they are needed.
struct RecurringCue {
  std::uint32_t cue = 0;
  std::uint32_t group = 0;  ///< The first cue under the same outermost loop.
};

struct SoundData {
  Curve volume;
  Time clip_in;
  std::uint32_t file = 0;  ///< A text.
  std::uint32_t track = 0, clip = 0;
  bool free_run = false;
  bool repeats = false;
};

/// A marker, or a named clip.
struct Anchor {
  std::string name;
  Time start, end;
  std::uint32_t line = 0;
  bool is_marker = false;
};

struct Program {
  std::string name;
  FrameRate frame_rate;
  Time duration;
  Time last_edge;
  std::int64_t passes = 1;
  LoopMode mode = LoopMode::restart;
  bool releases = false;
  bool is_modest = true;  ///< All its constants are.
  Diagnostics warnings;

  std::vector<std::string> texts{std::string()};
  std::vector<Node> data{Node()};
  std::uint32_t document_data = 0;
  std::vector<std::string> sheets;  ///< The name of each cutscene file.
  std::vector<Outline::File> files;
  std::vector<Anchor> anchors;       ///< By name.
  std::vector<Property> properties;  ///< Those that every actor has. Their shapes and help are dropped.
  std::vector<Actor> actors;
  std::vector<std::uint32_t> actors_by_name;
  std::vector<std::uint32_t> channels_by_name;  ///< By actor first.

  std::vector<Clock> clocks{Clock()};
  std::vector<Ease> eases{Ease()};
  std::vector<const Polynomial*> polynomials{polynomial_of(Ease())};  ///< Of each ease that is one; else null.
  std::vector<Style> styles;
  std::vector<Track> tracks;
  std::vector<Clip> clips;

  std::vector<Channel> channels;
  std::vector<std::uint32_t> stacks;  ///< Layers.
  std::vector<std::uint32_t> reads;   ///< Channels.
  std::vector<Derivation> derivations;
  std::vector<LayerData> layers;
  std::vector<Feed> feeds;
  std::vector<Time> segment_starts;
  std::vector<Segment> segments;
  std::vector<PartialRest> partial_rests;  ///< By segment.
  std::vector<Guide> guides;
  std::vector<std::uint32_t> actives;  ///< Clips, by their place in the track.
  std::vector<SourceUse> sources;
  std::vector<SpaceUse> spaces;
  std::vector<ObserverUse> observers;

  std::vector<float> floats{0};
  std::vector<double> doubles;
  std::vector<Ref> operands;
  std::vector<Formula> formulas;
  std::vector<Moment> moments;
  std::vector<Step> steps;  ///< Each after those that it needs.

  std::vector<Cue> cues;
  std::vector<Occurrence> schedule;  ///< Of the cues that occur once, by time and rank.
  std::vector<RecurringCue> recurring;
  std::vector<SoundData> sounds;

  std::shared_ptr<PlayerPool> players;  ///< No value depends on it. Null for the empty timeline.

  /// How much room a player needs.
  struct {
    std::uint32_t slots = 0, memos = 0, inputs = 0, arguments = 0, clock_depth = 0;
    std::size_t text = 0;
  } room;

  [[nodiscard]] const Clip& clip_of(std::uint32_t track, std::uint32_t index) const {
    return clips[tracks[track].clips.first + index];
  }
  [[nodiscard]] std::span<const Feed> feeds_of(const LayerData& layer) const {
    return Range{layer.feeds, tracks[layer.track].clips.count}.of(feeds);
  }
  [[nodiscard]] Loop loop_of(const Clip& clip) const {
    const Style& style = styles[clip.style];
    const Time whole = clip.end == forever ? forever : clip.end - clip.start;
    return {clip.start, clip.end, style.passes > 1 ? style.pass : whole, style.loop_delay, style.passes, style.mode};
  }
  std::uint32_t add_ease(Ease added);
  /// `progress` is in 0..1. The first ease is linear.
  [[nodiscard]] double ease(std::uint32_t index, double progress) const {
    if (index == 0) return progress;
    return polynomials[index] != nullptr ? (*polynomials[index])(progress) : eases[index](progress);
  }
  [[nodiscard]] std::span<const std::uint32_t> actives_of(std::uint32_t segment) const {
    const Segment& found = segments[segment];
    return {found.count == 1 ? &found.actives : actives.data() + found.actives, found.count};
  }
  /// The share of a segment's `rest` that is what lies beneath.
  [[nodiscard]] double beneath_in(std::uint32_t segment) const {
    if (segments[segment].rest != Segment::partly_held) return segments[segment].rest == Segment::all_beneath ? 1 : 0;
    return std::ranges::lower_bound(partial_rests, segment, {}, &PartialRest::segment)->beneath;
  }
  /// A clock's time on the playhead, in the first pass.
  [[nodiscard]] Time playhead_time(std::uint32_t clock, Time local) const;
  /// The playhead's time that passes while a clock runs `length`.
  [[nodiscard]] Time playhead_length(std::uint32_t clock, Time length) const;
  /// The order of `channels_by_name`.
  [[nodiscard]] std::pair<std::uint32_t, std::string_view> name_key(std::uint32_t channel) const {
    return {channels[channel].actor, texts[channels[channel].name]};
  }
  [[nodiscard]] std::string path_of(std::uint32_t channel) const;
  /// Empty if the track has none.
  [[nodiscard]] std::string_view actor_name(const Track& track) const;
};

/// Within the range of a float, with `fallback` for NaN, and no sign on a zero.
[[nodiscard]] Value representable(Value value, const Value& fallback);

/// Whether the numbers are so far from overflow that no ease, sum or product of two of them can give NaN.
[[nodiscard]] inline bool are_modest(std::span<const double> numbers) {
  double sum = 0;
  for (const double number : numbers) sum += std::abs(number);
  return sum < 1e80;
}

/// How many numbers the mixer keeps for a type. Text has three besides its index, for its kind to use.
[[nodiscard]] constexpr std::uint8_t width_of(ValueType type) {
  if (type == ValueType::number || type == ValueType::boolean) return 1;
  return type == ValueType::vector ? 3 : 4;
}

}  // namespace cueline::detail
