#include "kinds/scale.hpp"

#include "values/value_track.hpp"

namespace cueline::tracks {

TrackKind scale_kind() {
  const Shape value = shape_of(ValueType::vector) | Shape::number();
  return value_kind(
      {"scale", ValueType::vector, {1, 1, 1}, "Its size along x, y and z, or one number for all three.", value},
      "Grows and shrinks an actor.", value);
}

}  // namespace cueline::tracks
