#include "mix/blend.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "cueline/detail/math.hpp"

namespace cueline {

Blend Blend::of(ValueType type) {
  switch (type) {
    case ValueType::number:
    case ValueType::whole:
    case ValueType::vector2:
    case ValueType::vector4:
    case ValueType::vector: return {linear};
    case ValueType::hdr_color:
    case ValueType::color: return {color};
    case ValueType::quaternion: return {quaternion};
    case ValueType::boolean:
    case ValueType::text: break;
  }
  return {pick};
}

Value Blend::between(const Value& from, const Value& to, double share) const {
  if (rule == linear) return detail::between(*this, from, to, share);
  if (from == to) return to;
  if (rule == quaternion) return detail::slerp(from, to, share);
  if (rule == color) return detail::mix_colors(from, to, share, space);
  return share >= 0.5 || (rule == pick_active && share > 0) ? to : from;
}

namespace detail {
namespace {

Value straight_sum(std::span<const Input> inputs) {
  auto sum = StraightSum<Four>::of_nothing();
  for (const Input& input : inputs) {
    if (input.share != 0) sum.add(input.share, Four::load(input.value.data()));
  }
  return value_of(sum.sum);
}

template <class Form>
Value sum_as(std::span<const Input> inputs, Form form) {
  Four sum = 0;
  for (const Input& input : inputs) {
    if (input.share != 0) sum = sum + (input.share * Four::load(form(input.value).data()));
  }
  return value_of(sum);
}

Value color_sum(std::span<const Input> inputs, ColorSpace space) {
  const Value sum = sum_as(inputs, [space](const Value& value) { return encode_color(value, space); });
  // With no alpha left there is nothing to divide by, and the colours would be lost.
  return sum[3] > 0 ? decode_color(sum, space) : straight_sum(inputs);
}

Value quaternion_sum(std::span<const Input> inputs, const Value& pole) {
  return normalized(sum_as(inputs, [&pole](const Value& quaternion) { return nearest_sign(quaternion, pole); }));
}

}  // namespace

Value weighted_sum(Blend blend, std::span<const Input> inputs) {
  if (blend.rule != Blend::color && blend.rule != Blend::quaternion) return straight_sum(inputs);
  const Value* first = nullptr;
  bool alike = true;
  for (const Input& input : inputs) {
    if (input.share == 0) continue;
    if (first == nullptr) first = &input.value;
    alike = alike && (first == &input.value || input.value == *first);
  }
  if (first == nullptr) return {};
  if (alike) return *first;
  return blend.rule == Blend::color ? color_sum(inputs, blend.space) : quaternion_sum(inputs, *first);
}

Value signed_sum(std::span<const Input> inputs) {
  const Value sum = straight_sum(inputs);
  // Equal shares of a quaternion and its negative leave only rounding errors.
  constexpr double rounding = 1e-6;
  const bool has_length = std::ranges::any_of(sum, [](double number) { return std::abs(number) > rounding; });
  return has_length ? normalized(sum) : weighted_sum({Blend::quaternion}, inputs);
}

Value zero_of(Blend blend) { return blend.rule == Blend::quaternion ? no_turn : Value{}; }

Value add_scaled(Blend blend, const Value& value, const Value& step, double times) {
  if (blend.rule == Blend::quaternion) {
    return step == no_turn ? value : normalized(compose(value, slerp(no_turn, step, times)));
  }
  return value_of(Four::load(value.data()) + (times * Four::load(step.data())));
}

Value carried(Blend blend, const Value& first, const Value& last, double times) {
  if (blend.rule == Blend::quaternion) return slerp(no_turn, turn_between(first, last), times);
  return value_of(times * (Four::load(last.data()) - Four::load(first.data())));
}

Value carry_on(Blend blend, const Value& value, const Value& way) {
  if (picks(blend)) return value;
  if (blend.rule == Blend::quaternion) return normalized(compose(way, value));
  return value_of(straight_carry_on(Four::load(value.data()), way));
}

}  // namespace detail
}  // namespace cueline
