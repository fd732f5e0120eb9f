#include "kinds/opacity.hpp"

#include "values/value_track.hpp"

namespace cueline::tracks {

/// A clip's values may lie outside 0..1, as on a track that adds; the result is clamped.
TrackKind opacity_kind() {
  return value_kind(
      {"opacity", ValueType::number, {1}, "How solid it and its children are.", Shape::number(0, 1), true},
      "Fades an actor and its children.");
}

}  // namespace cueline::tracks
