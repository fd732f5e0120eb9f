#include "kinds/orientation.hpp"

#include "values/value_track.hpp"

namespace cueline::tracks {

TrackKind orientation_kind() {
  return value_kind({"orientation", ValueType::quaternion, {0, 0, 0, 1}, "Which way it is turned in three dimensions."},
                    "Turns an actor in three dimensions, the short way and at a constant rate.");
}

}  // namespace cueline::tracks
