#include "cueline/detail/math.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "basics/series.hpp"

namespace cueline::detail {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Each has enough terms for the last bit over the range to which its caller reduces the argument.
constexpr Series<14> all_factorials(inverse_factorial);
constexpr Series<12> odd_reciprocals([](int n) { return 1.0 / (2 * n + 1); });

/// The sine of an angle that is `extra_quarters` past `turns`.
double shifted_sine(double turns, int extra_quarters) {
  if (!(std::abs(turns) < 0x1p48)) {
    if (!std::isfinite(turns)) return not_a_number;
    turns -= std::floor(turns);
  }
  const auto quarters = static_cast<std::int64_t>(4 * turns + std::copysign(0.5, turns));
  const auto quadrant = static_cast<std::uint64_t>(quarters + extra_quarters) % 4;
  return sine_near(static_cast<double>(quadrant), turns - (static_cast<double>(quarters) / 4));
}

/// `slope` is in 0..1.
double atan_turns(double slope) {
  if (slope == 1) return 0.125;
  const auto halve = [](double x) { return x / (1 + std::sqrt(1 + x * x)); };
  const double x = halve(halve(slope));
  return 4 * x * odd_reciprocals(-x * x) / radians_per_turn;
}

}  // namespace

double sin_turns(double turns) { return shifted_sine(turns, 0); }

double cos_turns(double turns) { return shifted_sine(turns, 1); }

double atan2_turns(double y, double x) {
  if (x == 0 && y == 0) return 0;
  const double across = std::abs(x);
  const double up = std::abs(y);
  double turns = up <= across ? atan_turns(up == across ? 1 : up / across) : 0.25 - atan_turns(across / up);
  if (x < 0) turns = 0.5 - turns;
  return y < 0 ? -turns : turns;
}

double exp2(double x) {
  if (std::isnan(x)) return x;
  const double bounded = std::clamp(x, -1100.0, 1100.0);
  const double whole = std::floor(bounded + 0.5);
  return std::ldexp(all_factorials((bounded - whole) * std::numbers::ln2), static_cast<int>(whole));
}

double log2(double x) {
  if (x == 0) return -std::numeric_limits<double>::infinity();
  if (!(x > 0)) return not_a_number;
  if (std::isinf(x)) return x;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double s = (mantissa - 1) / (mantissa + 1);  // ln m = 2 artanh s
  return exponent + 2 * s * odd_reciprocals(s * s) * std::numbers::log2e;
}

double cbrt(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  int exponent = 0;
  const double mantissa = std::frexp(std::abs(x), &exponent);
  const int spare = (exponent % 3 + 3) % 3;
  const double cube = mantissa * (1 << spare);  // In 0.5..4.
  double root = 0.76 + 0.22 * cube;
  for (int halley_step = 0; halley_step < 2; ++halley_step) {
    const double guess = root * root * root;
    root *= (guess + 2 * cube) / (2 * guess + cube);
  }
  root -= (root - cube / (root * root)) / 3;
  return std::copysign(std::ldexp(root, (exponent - spare) / 3), x);
}

}  // namespace cueline::detail
