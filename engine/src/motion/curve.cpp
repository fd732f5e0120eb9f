#include "cueline/curve.hpp"

#include <algorithm>
#include <map>

#include "cueline/detail/math.hpp"
#include "motion/bezier.hpp"
#include "motion/curve_progress.hpp"

namespace cueline {
namespace {

/// For `from <= to`, even when the difference would overflow a Time.
double ticks_apart(Time from, Time to) {
  return static_cast<double>(static_cast<std::uint64_t>(to.count()) - static_cast<std::uint64_t>(from.count()));
}

/// The curve at `position`, where `position_of` puts the keys on the same scale.
template <class Position, class PositionOf, class Distance>
double curve_value(std::span<const Key> keys, Position position, PositionOf position_of, Distance distance) {
  if (keys.empty()) return 0;
  const auto later = std::ranges::upper_bound(keys, position, {}, position_of);
  if (later == keys.begin()) return keys.front().value;
  if (later == keys.end()) return keys.back().value;
  const auto earlier = later - 1;
  const Position start = position_of(*earlier);
  const double share = distance(start, position) / distance(start, position_of(*later));
  if (later->ease) return detail::ramp(earlier->value, later->value, (*later->ease)(share));

  const auto knot_of = [&](const Key& key) {
    const double seconds = ticks_apart(keys.front().time, key.time) / ticks_per_second;
    return detail::Knot{seconds, key.value, key.in_slope, key.out_slope, key.in_weight, key.out_weight};
  };
  // At the curve's ends a key is its own neighbour, which gives a slope of 0.
  const detail::Knot before = knot_of(earlier == keys.begin() ? *earlier : earlier[-1]);
  const detail::Knot after = knot_of(later + 1 == keys.end() ? *later : later[1]);
  return detail::between_knots(&before, knot_of(*earlier), knot_of(*later), &after, share);
}

}  // namespace

double detail::automatic_slope(const Knot* before, const Knot& knot, const Knot* after) {
  if (before == nullptr || after == nullptr) return 0;
  const double left = knot.time - before->time;
  const double right = after->time - knot.time;
  if (left <= 0 || right <= 0) return 0;
  const double coming = (knot.value - before->value) / left;
  const double going = (after->value - knot.value) / right;
  if (!(coming * going > 0)) return 0;
  return 3 * (left + right) / ((2 * right + left) / coming + (right + 2 * left) / going);
}

double detail::between_knots(const Knot* before, const Knot& first, const Knot& second, const Knot* after,
                             double share) {
  if (!(share > 0)) return first.value;
  if (share >= 1) return second.value;
  const double out_slope = first.out_slope ? *first.out_slope : automatic_slope(before, first, &second);
  const double in_slope = second.in_slope ? *second.in_slope : automatic_slope(&first, second, after);
  const double out_weight = unit_clamp(first.out_weight);
  const double in_weight = unit_clamp(second.in_weight);
  const bool hermite = out_weight == 1.0 / 3 && in_weight == 1.0 / 3;
  const double parameter = hermite ? share : BezierAxis{out_weight, 1 - in_weight, 1}.solve(share);
  const double width = second.time - first.time;
  const double rise = second.value - first.value;
  return first.value + BezierAxis{out_slope * out_weight * width, rise - in_slope * in_weight * width, rise}(parameter);
}

double detail::curve_at_progress(const Curve& curve, double progress) {
  const std::span<const Key> keys = curve.keys();
  // Dividing the key's time, as the caller did to get its progress, makes a step fall on the very tick.
  const auto progress_of = [keys](const Key& key) {
    return ticks_apart(keys.front().time, key.time) / std::max(ticks_apart(keys.front().time, keys.back().time), 1.0);
  };
  return curve_value(keys, progress, progress_of, [](double from, double to) { return to - from; });
}

Curve::Curve(std::vector<Key> keys) : keys_(std::move(keys)) {
  if (std::ranges::is_sorted(keys_, {}, &Key::time)) return;
  // Keys at one time keep their order. std::stable_sort would too, but clang warns of libstdc++ 12's.
  std::multimap<Time, Key> by_time;
  for (const Key& key : keys_) by_time.emplace(key.time, key);
  keys_.clear();
  for (auto& [time, key] : by_time) keys_.push_back(std::move(key));
}

double Curve::operator()(Time time) const {
  return curve_value(keys(), time, [](const Key& key) { return key.time; }, ticks_apart);
}

}  // namespace cueline
