#pragma once

#include <algorithm>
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
#include "program/anchors.hpp"
#include "program/calculations.hpp"
#include "program/clips.hpp"
#include "program/events.hpp"
#include "program/layers.hpp"
#include "program/layout.hpp"
#include "program/lines.hpp"
#include "program/numbers.hpp"
#include "program/property_tables.hpp"

// The compiled form of a timeline: flat arrays that refer to each other by index, and never change.
namespace cueline::detail {

class BlockPool;

struct Program {
  std::string name;
  FrameRate frame_rate;
  Time duration{};
  Time last_edge{};
  std::int64_t passes = 1;
  LoopMode mode = LoopMode::restart;
  bool releases = false;
  Diagnostics warnings;

  std::vector<std::string> texts{std::string()};
  std::vector<Node> data{Node()};
  std::uint32_t document_data = 0;
  std::vector<std::string> cutscene_files;  ///< The outermost first.
  std::vector<Outline::File> files;
  std::vector<Anchor> anchors;  ///< By name.
  /// Those that every actor has. Their shapes and help are dropped. Copies of a Program share them.
  std::span<const Property> properties;
  std::shared_ptr<const std::vector<Property>> properties_owner;
  PropertyTables tables;
  std::vector<Actor> actors;
  std::vector<std::uint32_t> actors_by_name;
  std::vector<std::uint32_t> channels_by_name;  ///< By actor first.

  std::vector<Clock> clocks{Clock()};
  std::vector<Ease> eases{Ease()};
  std::vector<const Polynomial*> polynomials{polynomial_of(Ease())};  ///< Of each ease that is one; else null.
  std::vector<ClipStyle> styles;
  std::vector<Track> tracks;
  std::vector<Clip> clips;
  std::vector<FreeClip> free_clips;  ///< By clip.

  std::vector<Channel> channels;
  std::vector<std::uint32_t> stacks;  ///< Layers.
  std::vector<std::uint32_t> reads;   ///< Channels.
  std::vector<Derivation> derivations;
  std::vector<LayerData> layers;
  std::vector<ClipValues> clip_values;
  std::vector<Time> segment_starts;
  std::vector<Segment> segments;
  std::vector<PartialRest> partial_rests;  ///< By segment.
  std::vector<Guide> guides;
  std::vector<EncodedEnds> encoded_ends;  ///< By layer.
  std::vector<std::uint32_t> actives;     ///< Clips, by their place in the track.
  std::vector<SourceUse> sources;
  std::vector<SpaceUse> spaces;
  std::vector<ObserverUse> observers;

  std::vector<float> floats = std::vector<float>(1 + Ref::spare);
  std::vector<double> doubles;
  std::vector<Ref> operands;
  std::vector<Formula> formulas;
  std::vector<Moment> moments;
  std::vector<Calculation> calculations;  ///< Each after those that it needs.

  std::vector<Cue> cues;
  std::vector<Occurrence> schedule;  ///< Of the cues that occur once, by time and rank.
  std::vector<RecurringCue> recurring;
  std::vector<ClockRanks> clock_ranks;  ///< Empty if there are no cues.
  std::vector<SoundData> sounds;
  std::vector<LineData> lines;  ///< By start.

  std::uint64_t fingerprint = 0;         ///< Of all that its files say, but for comments and spacing.
  std::uint64_t timing_hash = 0;         ///< See `hash_timing`.
  std::shared_ptr<const Layout> layout;  ///< Null for a cutscene of plain tracks.

  std::shared_ptr<BlockPool> players;  ///< Memory for them. No value depends on it. Null for the empty timeline.

  /// How much room a player needs.
  struct {
    std::uint32_t slots = 0, memos = 0, inputs = 0, arguments = 0, clock_depth = 0;
    std::uint32_t detours = 0;  ///< How deep they can go; see `Evaluator::Detour`.
    std::size_t text = 0;
  } room;

  [[nodiscard]] const Clip& clip_of(std::uint32_t track, std::uint32_t index) const {
    return clips[tracks[track].clips.first + index];
  }
  [[nodiscard]] std::span<const ClipValues> values_of(const LayerData& layer) const {
    return Range{layer.clip_values, tracks[layer.track].clips.count}.of(clip_values);
  }
  [[nodiscard]] Loop loop_of(const Clip& clip) const {
    const ClipStyle& style = styles[clip.style];
    const Time whole = clip.end == forever ? forever : clip.end - clip.start;
    return {clip.start, clip.end, style.passes > 1 ? style.pass : whole, style.loop_delay, style.passes, style.mode};
  }
  /// Whether all of a clip's values are between its `from` and its `to`.
  [[nodiscard]] bool is_ramp(const ClipValues& values) const {
    if (values.source == ClipValues::ramp) return true;
    return sources[values.source].pieces != nullptr && sources[values.source].pieces->is_ramp();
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
  /// Calls `visit` with each channel that `channel` reads at any time, and may do so more than once.
  template <class Visit>
  void for_each_read(std::uint32_t channel, Visit visit) const {
    const Channel& reader = channels[channel];
    if (!reader.reads) return;
    const auto visit_all = [&](Range range) { std::ranges::for_each(range.of(reads), visit); };
    if (reader.derivation != none) visit_all(derivations[reader.derivation].arguments);
    for (const std::uint32_t index : reader.layers.of(stacks)) {
      const LayerData& layer = layers[index];
      if (layer.observer != none) continue;
      if (layer.space != none) visit_all(spaces[layer.space].reads);
      for (const ClipValues& values : values_of(layer)) {
        if (values.source < ClipValues::absent) visit_all(sources[values.source].reads);
      }
    }
  }
  /// A clock's time on the playhead, in the first pass.
  [[nodiscard]] Time playhead_time(std::uint32_t clock, Time local) const;
  /// The latest time of a clock in a pass of its own.
  [[nodiscard]] Time last_time(std::uint32_t clock) const {
    return clock == 0 ? forever : clocks[clock].local_time(clocks[clock].loop.pass);
  }
  /// The same, but no later than the clock's clip lets it get.
  [[nodiscard]] Time shown_time(std::uint32_t clock, Time local) const;
  /// The playhead's time that passes while a clock runs `length`.
  [[nodiscard]] Time playhead_length(std::uint32_t clock, Time length) const;
  /// The order of `channels_by_name`.
  [[nodiscard]] std::pair<std::uint32_t, std::string_view> name_key(std::uint32_t channel) const {
    return {channels[channel].actor, texts[channels[channel].name]};
  }
  [[nodiscard]] std::string path_of(std::uint32_t channel) const;
  [[nodiscard]] std::string path_of(std::uint32_t actor, std::string_view property) const;
  /// Empty if the track has none.
  [[nodiscard]] std::string_view actor_name(const Track& track) const;
};

}  // namespace cueline::detail
