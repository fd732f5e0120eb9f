#pragma once

#include <type_traits>
#include <utility>

#include "cueline/builder.hpp"
#include "cueline/player.hpp"

namespace cueline {

/// A player that is bound to `object` and playing, and takes it from its present value to `to`:
///
///     Player move = *tween(&hero.position, {400, 300}, 1s, Ease::cubic_out);
///
/// The object is a number, a vector, a colour or a quaternion, of any type that `Player::bind` takes, and is borrowed
/// in the same way. It fails for a null object, a negative length or a value that is not finite.
template <detail::Bindable T>
  requires(detail::Real<T> || detail::HasXy<T> || detail::HasRgba<T>)
Result<Player> tween(T* object, const std::type_identity_t<T>& to, draft::Duration length,
                     draft::Easing ease = Ease::linear, draft::Where where = draft::Where::current()) {
  Builder builder(where);
  const auto move = [&](const auto& track) { track.to(to, std::move(length), where).ease(std::move(ease)); };
  const char* path = nullptr;
  if constexpr (detail::Real<T>) {
    builder.actor("object", where).parameter("value", 0);
    move(builder.parameter("object", "value", where));
    path = "object.parameters.value";
  } else if constexpr (detail::HasRgba<T>) {
    move(builder.color("object", where));
    path = "object.color";
  } else if constexpr (detail::HasXyzw<T>) {
    move(builder.orientation("object", where));
    path = "object.orientation";
  } else {
    move(builder.position("object", where));
    path = "object.position";
  }

  Result<Timeline> timeline = std::move(builder).build();
  if (!timeline) return timeline.error();
  Player player(*std::move(timeline));
  if (const Result<void> bound = player.bind(path, object); !bound) return bound.error();
  player.play();
  return player;
}

}  // namespace cueline
