// A usual move is played with no timeline until its player needs one. That is then a copy of a pattern, which is
// compiled once for each form of move. Only a move that is unusual or at fault goes through the compiler itself.
#include "cueline/tween.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <limits>
#include <map>
#include <mutex>
#include <span>
#include <tuple>

#include "cueline/compile.hpp"
#include "cueline/detail/lone_move.hpp"
#include "cueline/detail/move_pattern.hpp"
#include "cueline/detail/text.hpp"

namespace cueline::detail {
namespace {

Builder tween_scene(ValueType type, std::span<const double> to, draft::Duration length, draft::Easing ease,
                    draft::Where where) {
  Builder builder(where);
  const auto move = [&](const auto& track, auto end) {
    track.to(std::move(end), std::move(length), where).ease(std::move(ease));
  };
  if (type == ValueType::number) {
    builder.actor("object", where).parameter("value", 0);
    move(builder.parameter("object", "value", where), to[0]);
  } else if (type == ValueType::color) {
    move(builder.color("object", where), draft::Tint(to[0], to[1], to[2], to[3]));
  } else if (type == ValueType::quaternion) {
    move(builder.orientation("object", where), draft::Attitude(to[0], to[1], to[2], to[3]));
  } else {
    move(builder.position("object", where),
         to.size() == 2 ? draft::Point(to[0], to[1]) : draft::Point(to[0], to[1], to[2]));
  }
  return builder;
}

/// An argument that has been taken apart, made whole again.
template <class Argument>
Argument argument_from(Node node, Argument any) {
  static_cast<draft::Argument&>(any) = draft::Argument(std::move(node));
  return any;
}

bool is_usual_end(ValueType type, std::span<const double> to) {
  if (type == ValueType::color)
    return std::ranges::all_of(to, [](double number) { return number >= 0 && number <= 1; });
  if (!std::ranges::all_of(to, [](double number) { return std::abs(number) <= std::numeric_limits<float>::max(); }))
    return false;
  return type != ValueType::quaternion ||
         std::ranges::any_of(to, [](double number) { return static_cast<float>(number) != 0; });
}

bool is_usual_length(const Node& length) {
  return length.kind() == Node::Kind::time && length.time() >= Time{} && length.time() <= Limits().time;
}

/// An ease that compiles to the same form as `ease`.
Ease::Name ease_like(const Ease& ease) {
  if (ease == Ease()) return Ease::linear;
  return polynomial_of(ease) != nullptr ? Ease::quad_in : Ease::expo_in;
}

const MovePattern& pattern_for(ValueType type, std::size_t width, bool is_instant, Ease::Name ease) {
  static std::mutex mutex;
  static std::map<std::tuple<ValueType, std::size_t, bool, Ease::Name>, MovePattern> patterns;
  const std::scoped_lock lock(mutex);
  const std::tuple form(type, width, is_instant, ease);
  if (const auto known = patterns.find(form); known != patterns.end()) return known->second;
  constexpr std::array to{0.125, 0.25, 0.5, 0.75};
  const Builder scene = tween_scene(type, std::span(to).first(width), std::chrono::seconds(is_instant ? 0 : 1), ease,
                                    draft::Where::current());
  return patterns.try_emplace(form, *scene.build(), scene.description().root).first->second;
}

/// Within a narrow part of what the compiler takes.
bool is_usual_curve(const Curve& curve) {
  constexpr std::size_t most_keys = 1000;
  const auto is_usual_key = [](const Key& key) {
    const auto is_modest = [](double number) { return std::abs(number) <= 1e6; };
    const auto is_weight = [](double number) { return number >= 0 && number <= 1; };
    return key.time >= Time{} && key.time <= Limits().time && is_modest(key.value) &&
           is_modest(key.in_slope.value_or(0)) && is_modest(key.out_slope.value_or(0)) && is_weight(key.in_weight) &&
           is_weight(key.out_weight) && (!key.ease || key.ease->curve() == nullptr);
  };
  const std::span<const Key> keys = curve.keys();
  return keys.size() >= 2 && keys.size() <= most_keys && std::ranges::all_of(keys, is_usual_key) &&
         std::ranges::adjacent_find(keys, {}, &Key::time) == keys.end();
}

std::optional<Ease> usual_ease(const TweenEase& ease) {
  if (const Ease* made = std::get_if<Ease>(&ease.given))
    return made->curve() == nullptr || is_usual_curve(*made->curve()) ? std::optional(*made) : std::nullopt;
  const Node& written = *std::get_if<Node>(&ease.given);
  if (written.kind() != Node::Kind::text) return std::nullopt;
  Result<Ease> parsed = parse_ease(written.text());
  return parsed ? std::optional(*std::move(parsed)) : std::nullopt;
}

Node written_ease(const TweenEase& ease) {
  if (const Ease* made = std::get_if<Ease>(&ease.given)) return draft::Easing(*made).node();
  return *std::get_if<Node>(&ease.given);
}

Timeline compile_lone_move(const LoneMove& move) {
  const TweenEase ease = move.ease_spelling.empty() ? TweenEase(move.ease) : TweenEase(move.ease_spelling);
  const std::span<const double> to = std::span(move.to).first(move.object.count);
  if (move.ease.curve() != nullptr || move.ease(1) != 1)
    return tween_timeline({move.type, move.path, to, move.length, ease, move.where}).value();
  const Node name = written_ease(ease);
  return pattern_for(move.type, to.size(), move.length == Time{}, ease_like(move.ease))
      .with({to, move.length, &name, &move.ease, file_name(move.where.file_name()), move.where.line()});
}

}  // namespace

std::optional<Player> uncompiled_tween(const TweenCall& call, const Members& object) {
  if (object.count != call.to.size() || !is_usual_end(call.type, call.to) || !is_usual_length(call.length))
    return std::nullopt;
  std::optional<Ease> ease = usual_ease(call.ease);
  if (!ease) return std::nullopt;
  const Node* spelling = std::get_if<Node>(&call.ease.given);
  Value to{};
  std::ranges::copy(call.to, to.begin());
  return play_lone_move({call.type, call.path, object, to, call.length.time(), *std::move(ease),
                         std::string(spelling != nullptr ? spelling->text() : ""), call.where, compile_lone_move});
}

Result<Timeline> tween_timeline(const TweenCall& call) {
  return tween_scene(call.type, call.to, argument_from(call.length, draft::Duration()),
                     argument_from(written_ease(call.ease), draft::Easing(Ease::linear)), call.where)
      .build();
}

}  // namespace cueline::detail
