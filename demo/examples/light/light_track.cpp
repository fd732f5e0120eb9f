#include "light_track.hpp"

namespace {

using cueline::Shape;
using cueline::ValueType;

// What the field tables cannot say: rules that involve two fields.
void check_light(cueline::TrackLowering& track, const cueline::ClipView& clip) {
  const cueline::Node& intensity = clip.fields["intensity"];
  const cueline::Node& rating = track.fields()["rating"];
  if (!intensity && !clip.fields["color"]) track.error(clip.fields, "a light clip needs a color or an intensity");
  if (rating && intensity.number() > rating.number()) track.error(intensity, "the intensity is above the rating");
}

// One layer on one property. Each clip that has the field is a weighted input, and the engine mixes them.
void drive(cueline::TrackLowering& track, const char* field, const char* property, ValueType type) {
  cueline::Layer layer = track.layer({.channel = track.channel(property), .may_idle = true});
  for (const cueline::ClipView& clip : track.clips()) {
    if (!clip.fields[field]) continue;
    const cueline::Operand value = track.constant(track.read(clip.fields[field], type).value);
    layer.ramp(clip, value, value);
  }
}

void lower_light(cueline::TrackLowering& track) {
  for (const cueline::ClipView& clip : track.clips()) check_light(track, clip);
  drive(track, "intensity", "intensity", ValueType::number);
  drive(track, "color", "light_color", ValueType::color);
}

}  // namespace

cueline::TrackKind light_track() {
  return {
      .name = "light",
      .help = "Drives a light's colour and intensity.",
      .properties = {{"intensity", ValueType::number, {1}, "How bright the light is.", Shape::number(0)},
                     {"light_color", ValueType::color, {1, 1, 1, 1}, "The colour of the light."}},
      .track_fields = {{"rating", Shape::number(0), "The greatest intensity that a clip may ask for."}},
      .clip_fields =
          cueline::with_timing({{"color", shape_of(ValueType::color), "The colour during the clip."},
                                {"intensity", Shape::number(0), "The intensity during the clip."}},
                               {"duration", "end", "weight", "blend_in", "blend_out", "blend_ease", "after"}),
      .measure = [](const cueline::Node&) { return cueline::ClipTraits{.label = "light", .may_be_endless = true}; },
      .lower = lower_light,
  };
}
