#include "kinds/rotation.hpp"

#include <cmath>

#include "values/value_track.hpp"

namespace cueline::tracks {
namespace {

// Each moves `to`, the second argument, by whole turns.
Value clockwise(std::span<const Value> ends) {
  return {ends[1][0] - (360 * std::floor((ends[1][0] - ends[0][0]) / 360))};
}
Value counterclockwise(std::span<const Value> ends) {
  return {ends[1][0] - (360 * std::ceil((ends[1][0] - ends[0][0]) / 360))};
}
Value shortest(std::span<const Value> ends) {
  return {ends[1][0] - (360 * std::ceil((ends[1][0] - ends[0][0] - 180) / 360))};
}

class RotationTrack final : public ValueTrack {
  using ValueTrack::ValueTrack;

  Operand final_to(const ClipView& clip, Operand from, Operand to) override {
    const std::string_view turn = clip.fields["turn"].text("literal");
    if (turn == "literal") return to;
    return track().compute(turn == "shortest"    ? shortest
                           : turn == "clockwise" ? clockwise
                                                 : counterclockwise,
                           {from, to}, 1);
  }
};

}  // namespace

TrackKind rotation_kind() {
  TrackKind kind =
      value_kind({"rotation", ValueType::number, {}, "Degrees about z, clockwise on the stage; never wrapped."},
                 "Turns an actor on the stage.");
  kind.clip_fields.push_back({"turn", Shape::word({"literal", "shortest", "clockwise", "counterclockwise"}),
                              "Moves the clip's end by whole turns. Default literal."});
  kind.lower = [](TrackLowering& track) { RotationTrack(track, track.channel("rotation")).lower(); };
  return kind;
}

}  // namespace cueline::tracks
