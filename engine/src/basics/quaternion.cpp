#include <algorithm>
#include <cmath>

#include "cueline/detail/math.hpp"

namespace cueline::detail {
namespace {

double inner_product(const Numbers& a, const Numbers& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

double magnitude(const Numbers& numbers) { return std::sqrt(inner_product(numbers, numbers)); }

Numbers weighted_pair(const Numbers& a, double a_weight, const Numbers& b, double b_weight) {
  Numbers sum{};
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = a[i] * a_weight + b[i] * b_weight;
  return sum;
}

/// Of unit length, however large or small the numbers are; nothing if they have no direction.
std::optional<Numbers> direction_of(Numbers numbers) {
  double largest = 0;
  for (const double number : numbers) {
    if (!std::isfinite(number)) return std::nullopt;
    largest = std::max(largest, std::abs(number));
  }
  if (largest == 0) return std::nullopt;
  for (double& number : numbers) number /= largest;
  const double length = magnitude(numbers);
  for (double& number : numbers) number /= length;
  return numbers;
}

}  // namespace

Numbers normalized(const Numbers& quaternion) {
  constexpr double float_rounding = 4e-7;  // A unit quaternion that was stored as floats still counts as one.
  if (std::abs(inner_product(quaternion, quaternion) - 1) <= float_rounding) return quaternion;
  return direction_of(quaternion).value_or(no_turn);
}

Numbers compose(const Numbers& first, const Numbers& second) {
  const auto [ax, ay, az, aw] = first;
  const auto [bx, by, bz, bw] = second;
  return {aw * bx + ax * bw + ay * bz - az * by, aw * by - ax * bz + ay * bw + az * bx,
          aw * bz + ax * by - ay * bx + az * bw, aw * bw - ax * bx - ay * by - az * bz};
}

Numbers slerp(const Numbers& from, const Numbers& to, double share) {
  if (share == 1) return to;
  if (share == 0 || from == to) return from;
  const double side = inner_product(from, to) < 0 ? -1 : 1;
  // Unlike the arc cosine of the inner product, this keeps its precision at small angles.
  const double arc =
      2 * atan2_turns(magnitude(weighted_pair(from, 1, to, -side)), magnitude(weighted_pair(from, 1, to, side)));
  if (arc == 0) return from;
  const double sine = sin_turns(arc);
  return normalized(weighted_pair(from, sin_turns((1 - share) * arc) / sine, to, side * sin_turns(share * arc) / sine));
}

Numbers axis_angle(double x, double y, double z, double degrees) {
  const std::optional<Numbers> axis = direction_of({x, y, z, 0});
  if (!axis || !std::isfinite(degrees)) return no_turn;
  const double half_turns = degrees / 720;
  return weighted_pair(*axis, sin_turns(half_turns), no_turn, cos_turns(half_turns));
}

Numbers euler(double x_degrees, double y_degrees, double z_degrees) {
  return compose(compose(axis_angle(0, 1, 0, y_degrees), axis_angle(1, 0, 0, x_degrees)),
                 axis_angle(0, 0, 1, z_degrees));
}

}  // namespace cueline::detail
