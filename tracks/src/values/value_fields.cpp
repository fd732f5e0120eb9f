// The tables of a value track, and how long its clips are.
#include <algorithm>
#include <array>
#include <utility>

#include "cueline/detail/clip_sources.hpp"
#include "values/value_track.hpp"
#include "values/wave_source.hpp"

namespace cueline::tracks {
namespace {

ClipTraits measure_value_clip(const Node& clip) {
  const std::string_view source = source_of(clip);
  const std::span<const Node> keys = clip["keys"].items();
  ClipTraits traits{.label = clip["wave"] ? "wave" : source, .points = keys.size() + clip["path"].items().size()};
  traits.may_be_endless = traits.releases = source == "set" || source == "follow" || clip["wave"];
  traits.may_be_endless = traits.may_be_endless || is_looking_source(source);
  traits.free_run = clip["free_run"].boolean() && may_run_free(clip);
  traits.mixes = source != "face";
  if (source == "set" || source == "face") traits.length = Time{};
  if (const Node& speed = clip["speed"]; speed && goes_with_source("speed", source)) traits.speed = speed.number();
  if (clip["speed"] && !traits.speed) traits.length = Time{};  // So that the fault that is reported is the speed.
  if (!keys.empty()) traits.length = keys.back()["time"].time();
  return traits;
}

void lower_own_property(TrackLowering& track) {
  ValueTrack(track, track.channel(track.fields()["type"].text())).lower();
}

}  // namespace

std::string_view source_of(const Node& clip) {
  for (const std::string_view source : source_keys) {
    if (clip[source]) return source;
  }
  return {};
}

bool may_run_free(const Node& clip) { return clip["wave"] || clip["loops"].text() == "forever"; }

void add_value_fields(TrackKind& kind, ValueType type, const Shape& value) {
  const bool is_linear = Blend::of(type).rule == Blend::linear;
  const Shape slope =
      type == ValueType::number ? Shape::number() : Shape::number() | Shape::list(Shape::number(), 2, 4);
  std::vector<Field> clip{
      {"from", value, "Where the clip starts. Default: the value that the track has then."},
      {"to", value, "The value to run to."},
      {"set", value, "A value to have; with no length, an instant change."},
      {"keys", Shape::keys(value, slope), "A curve through keys, timed from the clip's start."},
      {.name = "closed",
       .shape = Shape::of(Shape::Scalar::boolean),
       .help = "For a loop with no corner at its seam: keys run on from the last to the first, and a path returns to "
               "its start.",
       .yields = true},
      {"wave", wave_shape(type), "Moves between the clip's two ends along a wave, in place of an ease."},
      {.name = "free_run",
       .shape = Shape::of(Shape::Scalar::boolean),
       .help = "Keeps a wave or an endless loop moving while the player waits.",
       .yields = true},
  };
  if (type != ValueType::color) {
    clip.push_back({"by", value, "How far to run from where the clip starts."});
    clip.push_back({.name = "speed",
                    .shape = Shape::number(0),
                    .help = "In place of a duration: how far it travels each second, in units or degrees.",
                    .yields = true});
  }
  kind.clip_fields = with_timing(std::move(clip));
  kind.measure = measure_value_clip;

  std::vector<std::string> mixes{"override"};
  if (type != ValueType::color) mixes.emplace_back("add");
  if (is_linear) mixes.emplace_back("multiply");
  kind.track_fields = {
      {"mix", Shape::word(std::move(mixes)), "How the track's value meets what is beneath it. Default override."},
      {"relative_to_current", Shape::of(Shape::Scalar::boolean),
       "Ignores the first clip's from, to start from wherever the actor is."},
  };
  if (is_linear) {
    kind.track_fields.push_back(
        {"snap", Shape::number(0) | Shape::word({"off"}), "Rounds the result to multiples of this."});
  }
}

TrackKind value_kind(Property property, std::string help, const std::optional<Shape>& value) {
  TrackKind kind{.name = property.name, .help = std::move(help), .lower = lower_own_property};
  add_value_fields(kind, property.type, value.value_or(shape_of(property.type)));
  kind.properties.push_back(std::move(property));
  return kind;
}

}  // namespace cueline::tracks
