#include "kinds/color.hpp"

#include "values/value_track.hpp"

namespace cueline::tracks {
namespace {

void lower_color(TrackLowering& track) {
  const std::string_view space = track.fields()["space"].text();
  ValueTrack colors(track, track.channel("color"));
  colors.definition().blend = Blend{Blend::color, space == "oklab"    ? ColorSpace::oklab
                                                  : space == "linear" ? ColorSpace::linear
                                                                      : ColorSpace::srgb};
  colors.lower();
}

}  // namespace

TrackKind color_kind() {
  TrackKind kind = value_kind({"color", ValueType::color, {1, 1, 1, 1}, "Its tint."}, "Changes an actor's colour.");
  kind.track_fields.push_back(
      {"space", Shape::word({"srgb", "linear", "oklab"}), "Where the colours are mixed. Default srgb."});
  kind.lower = lower_color;
  return kind;
}

}  // namespace cueline::tracks
