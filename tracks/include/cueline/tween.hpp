#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <variant>

#include "cueline/builder.hpp"
#include "cueline/player.hpp"

namespace cueline {

namespace detail {

/// Takes what a `draft::Easing` does, but does not write an Ease or a Curve out, which can cost more than a tween.
struct TweenEase {
  TweenEase(Ease ease) : given(std::move(ease)) {}
  TweenEase(Ease::Name name) : given(Ease(name)) {}
  TweenEase(const Curve& curve) : given(Ease(curve)) {}
  TweenEase(draft::Easing written) : given(std::move(written).node()) {}
  template <Textual T>
  TweenEase(const T& name) : TweenEase(draft::Easing(name)) {}

  std::variant<Ease, Node> given;
};

/// What `tween` is asked for: one clip on a property of the actor `object`.
struct TweenCall {
  ValueType type;
  const char* path;
  std::span<const double> to;
  const Node& length;
  const TweenEase& ease;
  draft::Where where;
};

/// Nothing if the move is unusual or at fault, so that the compiler must see it at once.
[[nodiscard]] std::optional<Player> uncompiled_tween(const TweenCall& call, const Members& object);
Result<Timeline> tween_timeline(const TweenCall& call);

}  // namespace detail

/// A player that is bound to `object` and playing, and takes it from its present value to `to`:
///
///     Player move = *tween(&hero.position, {400, 300}, 1s, Ease::cubic_out);
///
/// The ease is an Ease, a Curve or a name. The object is borrowed as by `Player::bind`. It is taken for a number; or
/// else, by the first of these that it has, for a colour within 0..1 (`r, g, b, a`), a quaternion (`x, y, z, w`) or a
/// vector (`x, y(, z)`). Its other members are left alone. It fails for a null object, a negative length or a value
/// that is not finite. `PlayerGroup::tween` is cheaper, and takes rectangles, four plain numbers and HDR colours too.
///
/// The player makes its timeline, which allocates, in the first call that does more than play, pause, stop, restart,
/// seek, advance or tell its state.
template <detail::Bindable T>
  requires(detail::Real<T> || detail::HasXy<T> || detail::HasRgba<T>)
Result<Player> tween(T* object, const std::type_identity_t<T>& to, draft::Duration length,
                     const detail::TweenEase& ease = Ease::linear, draft::Where where = draft::Where::current()) {
  const auto play = [&](ValueType type, const char* path, std::initializer_list<double> numbers) -> Result<Player> {
    const Node time = std::move(length).node();
    const detail::TweenCall call{type, path, numbers, time, ease, where};
    const detail::Members members = object != nullptr ? detail::members_of(*object, type) : detail::Members{};
    if (std::optional<Player> player = detail::uncompiled_tween(call, members)) return *std::move(player);
    Result<Timeline> timeline = detail::tween_timeline(call);
    if (!timeline) return timeline.error();
    Player player(*std::move(timeline));
    if (const Result<void> bound = player.bind(path, object); !bound) return bound.error();
    player.play();
    return player;
  };
  if constexpr (detail::Real<T>) {
    return play(ValueType::number, "object.parameters.value", {to});
  } else if constexpr (detail::HasRgba<T>) {
    return play(ValueType::color, "object.color", {to.r, to.g, to.b, to.a});
  } else if constexpr (detail::HasXyzw<T>) {
    return play(ValueType::quaternion, "object.orientation", {to.x, to.y, to.z, to.w});
  } else if constexpr (detail::HasXyz<T>) {
    return play(ValueType::vector, "object.position", {to.x, to.y, to.z});
  } else {
    return play(ValueType::vector, "object.position", {to.x, to.y});
  }
}

}  // namespace cueline
