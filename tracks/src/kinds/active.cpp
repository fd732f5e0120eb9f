#include "kinds/active.hpp"

#include <algorithm>

#include "values/picked.hpp"

namespace cueline::tracks {
namespace {

bool sets_active(const ClipView& clip) { return static_cast<bool>(clip.fields["set"]); }

ClipTraits measure_active(const Node& clip) {
  const Node& set = clip["set"];
  return {.label = set.boolean(true) ? "active" : "inactive",
          .length = set ? std::optional(Time{}) : std::nullopt,
          .may_be_endless = true,
          .releases = true,
          .mixes = static_cast<bool>(set)};
}

void lower_active(TrackLowering& track) {
  const std::span<const ClipView> clips = track.clips();
  const bool spans = !clips.empty() && !sets_active(clips.front());
  Layer layer =
      track.layer({.channel = track.channel("active"), .rest = spans ? std::optional(Value{}) : std::nullopt});
  for (const ClipView& clip : clips) {
    if (sets_active(clip) == spans) {
      track.error(clip.fields, R"(either every clip of an active track has "set", or none has; use two tracks)");
    }
    const Operand value = track.constant({clip.fields["set"].boolean(true) ? 1.0 : 0.0});
    // With no length it is never active, and has nothing to hold.
    if (!spans || clip.end > clip.start) layer.ramp(clip, value, value);
  }
}

}  // namespace

TrackKind active_kind() {
  TrackKind kind =
      picked_kind({"active", ValueType::boolean, {1}, "Whether it and its children take part."},
                  "Switches an actor on and off. With no set, it is on during the clips and off at all other times.",
                  {{"set", Shape::of(Shape::Scalar::boolean), "On or off; with no length, from then on."}});
  kind.measure = measure_active;
  kind.lower = lower_active;
  return kind;
}

}  // namespace cueline::tracks
