#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cueline/detail/motion.hpp"
#include "cueline/detail/pieces.hpp"
#include "cueline/layer.hpp"
#include "cueline/property.hpp"
#include "cueline/source.hpp"
#include "program/range.hpp"
#include "program/ref.hpp"

// What the mixer evaluates: channels, their layers, and the segments of each layer.
namespace cueline::detail {

/// What one layer makes of one clip.
struct ClipValues {
  static constexpr std::uint32_t ramp = none;
  static constexpr std::uint32_t absent = none - 1;

  Ref from, to;
  std::uint32_t source = absent;
};

struct SourceUse {
  std::shared_ptr<const Source> source;
  Range reads;
  Range table;                     ///< Of slots.
  const Pieces* pieces = nullptr;  ///< The source, if it is made of them.
  const Motion* motion = nullptr;  ///< The source, if it is one.
  Range operands{};                ///< Those that head its table.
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
  /// It is plain, and its ramp goes from its own `held` to the next segment's; so its ClipValues need not be read.
  std::uint16_t chained : 1 = 0;

  [[nodiscard]] bool is_plain() const { return chained != 0 || plain_ease != not_plain; }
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
    std::uint32_t segment = 0;          ///< The one in which it starts.
    std::uint32_t values = 0, end = 0;  ///< About where its ClipValues and floats are, to prefetch them.
  };

  std::uint32_t first_segment = 0;  ///< Of the layer.
  std::uint32_t shift = 0;          ///< A time's bucket is its ticks shifted by this.
  std::vector<Bucket> buckets;      ///< With one more for the layer's last segment.
};

/// The ends of each clip of a layer of colours, in the space in which it mixes. NaN stands for one that is no constant.
struct EncodedEnds {
  std::uint32_t layer = 0;
  std::vector<Ends> clips;
};

struct SpaceUse {
  Space space;
  Range reads;
};

struct ObserverUse {
  std::shared_ptr<const Observer> observer;
  std::uint32_t layer = 0;
  Range operands;
  std::optional<Animation> animation{};  ///< If it is an animator.
};

struct LayerData {
  double snap = 0;
  std::uint32_t channel = 0;
  std::uint32_t track = 0;
  Range segments;
  std::uint32_t clip_values = 0;  ///< The first; there is one for each clip of the track.
  std::uint32_t space = none;
  std::uint32_t observer = none;  ///< If there is one, the layer has no clips and takes number `lane` from it.
  /// The first of its slots, one for each segment but the first, that say which inputs of a blend of orientations are
  /// negated.
  std::uint32_t hemispheres = none;
  std::uint8_t lane = 0;
  Mix mix = Mix::replace;
  Mask mask = all_components;
  Blend blend;
  /// It gives the `rest` of a nested track until that track's clock starts. It lies beneath all the channel's other
  /// layers, so that it undoes nothing that an earlier track or nested clip does.
  bool is_lead_in : 1 = false;
  bool has_plain : 1 = false;  ///< Some segment is.
  bool has_animator : 1 = false;
  /// The most clips that are active at once, and at least 1; or 0 if it has only plain ramps that need no `inner`
  /// numbers, with nothing to weigh between them.
  std::uint16_t overlap = 0;
};

struct Channel {
  Ref base;  ///< As the file declares it; a constant.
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
  bool runs_free = false;  ///< One of its tracks has a clip with `free_run`, so it may change while the time does not.

  /// Whether the player's weight moves it toward its base.
  [[nodiscard]] bool takes_weight() const { return layers.count > 0 && access == Property::Access::declared; }
};

/// Makes a derived channel look into the past of its one argument, in place of using its formula.
struct Recall {
  Time ago{};                          ///< On the playhead.
  std::optional<Steering> steering{};  ///< If there is one, it gives the heading of the argument's clips.
  bool is_heading = false;             ///< Before time 0 it gives no heading, rather than the value at 0.
};

struct Derivation {
  Formula formula = nullptr;
  Range arguments;  ///< Of `Program::reads` for a channel; of `Program::operands` for a step.
  std::optional<Recall> recall{};
};

}  // namespace cueline::detail
