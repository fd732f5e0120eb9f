#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "cueline/layer.hpp"
#include "cueline/property.hpp"
#include "cueline/source.hpp"

// Which way a clip travels: what the animator, a lagged follow and an orientation along the motion all go by.
namespace cueline::detail {

/// What a heading is wanted for.
enum class Steering : std::uint8_t {
  xy,     ///< An animator in that plane. Keys head straight from one to the next.
  xz,     ///< The same in the other plane.
  space,  ///< An orientation: all three axes count, and keys head along their curve.
};

/// A direction of travel, of length 1. It is 0 along an axis that its Steering leaves out.
struct Heading {
  double x = 0, y = 0, z = 0;
  Time ago{};          ///< How long ago the clip last had it.
  bool moving = true;  ///< False once the clip has it no longer.
};

/// Nothing for a move of no distance.
[[nodiscard]] inline std::optional<Heading> heading_along(const Value& way, Steering steering, bool backward = false) {
  const double x = way[0];
  const double y = steering == Steering::xz ? 0 : way[1];
  const double z = steering == Steering::xy ? 0 : way[2];
  const double length = std::sqrt((x * x) + (y * y) + (z * z)) * (backward ? -1 : 1);
  if (length == 0 || !std::isfinite(length)) return std::nullopt;
  return Heading{(x / length) + 0.0, (y / length) + 0.0, (z / length) + 0.0};
}

[[nodiscard]] inline std::optional<Heading> heading_between(const Value& from, const Value& to, Steering steering,
                                                            bool backward = false) {
  return heading_along({to[0] - from[0], to[1] - from[1], to[2] - from[2]}, steering, backward);
}

/// A heading as the value of a channel: the direction, and then its `ago` in ticks, or -1 while it is moving. No
/// heading is all zeros.
[[nodiscard]] inline Value packed_heading(const std::optional<Heading>& heading) {
  if (!heading) return {};
  return {heading->x, heading->y, heading->z, heading->moving ? -1 : static_cast<double>(heading->ago.count())};
}

[[nodiscard]] inline std::optional<Heading> unpacked_heading(const Value& value, Steering steering) {
  std::optional<Heading> heading = heading_along(value, steering);
  if (heading && value[3] >= 0) {
    heading->ago = Time{static_cast<std::int64_t>(value[3])};
    heading->moving = false;
  }
  return heading;
}

/// A source that travels, and so has a heading.
class Motion : public Source {
 public:
  struct Travel {
    std::optional<Heading> heading;  ///< Now, or the latest that it had.
    bool steady = false;             ///< It is the same through the pass.
    Time lasts{};                    ///< If not, it is the same for at least so long.
  };

  [[nodiscard]] virtual Travel travel(const Sample& sample, Steering steering) const = 0;
  /// The value, and with it any vector along which the clip is moving now; or zeros, if only `travel` can tell.
  [[nodiscard]] virtual Value value_and_way(const Sample& sample, Value& way) const {
    way = {};
    return value(sample);
  }
  /// For a motion that takes its heading from a channel: that channel. With no Steering, the one for its own track's
  /// animator. `travel` finds the channel's value, as it was when the clip was last active, in the sample's `reads`.
  [[nodiscard]] virtual std::optional<ChannelId> lender(std::optional<Steering> /*steering*/) const { return {}; }
};

/// Says that the source which the clip has just been fed is `motion`.
void mark_as_motion(Layer& layer, const ClipView& clip, const Motion& motion);

/// How an animator makes its parameters of a heading.
struct Animation {
  Steering plane = Steering::xy;
  Mask named = 0;  ///< Which of speed, horizontal and vertical have a channel.

  /// Closed up to those that are named. In either plane, one of y and z is 0.
  [[nodiscard]] Value parameters_of(const Heading& heading) const {
    const Value all{heading.moving ? 1.0 : 0.0, heading.x, heading.y + heading.z};
    if (named == 0b111) return all;
    Value written{};
    for (std::size_t i = 0, count = 0; i < 3; ++i) {
      if (has_component(named, i)) written[count++] = all[i];
    }
    return written;
  }
};

/// Says that the observer which the layer has just been given is an animator: it gives the heading of the layer's ramps
/// and Motions. While they all move, a player works that out itself, from the pieces that they are on.
void mark_as_animator(Layer& layer, Animation animation);

}  // namespace cueline::detail
