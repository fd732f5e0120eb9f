#pragma once

#include <cmath>
#include <optional>

#include "cueline/source.hpp"

namespace cueline::tracks {

/// A direction of travel in x and y, of length 1.
struct Heading {
  double x = 0, y = 0;
  Time ago{};          ///< How long ago the clip last had it.
  bool moving = true;  ///< False once the clip has it no longer.
};

/// Nothing for a move of no distance.
[[nodiscard]] inline std::optional<Heading> heading_along(double x, double y, bool backward = false) {
  const double length = std::sqrt((x * x) + (y * y)) * (backward ? -1 : 1);
  if (length == 0 || !std::isfinite(length)) return std::nullopt;
  return Heading{(x / length) + 0.0, (y / length) + 0.0};
}

[[nodiscard]] inline double distance_between(const Value& from, const Value& to) {
  const double x = to[0] - from[0];
  const double y = to[1] - from[1];
  const double z = to[2] - from[2];
  return std::sqrt((x * x) + (y * y) + (z * z));
}

/// A source that travels, and so can steer an animator.
class Motion : public Source {
 public:
  struct Travel {
    std::optional<Heading> heading;  ///< Now, or the latest that it had.
    bool steady = false;             ///< It is the same through the pass.
  };

  [[nodiscard]] virtual Travel travel(const Sample& sample) const = 0;
};

}  // namespace cueline::tracks
