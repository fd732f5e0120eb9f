#include "cueline/detail/math.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "basics/series.hpp"
#include "cueline/detail/inlining.hpp"

namespace cueline::detail {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// Each has enough terms for the last bit over the range to which its caller reduces the argument.
constexpr Series<14> all_factorials(inverse_factorial);
constexpr Series<12> odd_reciprocals([](int n) { return 1.0 / (2 * n + 1); });

/// An angle that is `off` radians, at most an eighth of a turn, from so many quarters.
struct NearQuarter {
  explicit NearQuarter(double turns) {
    if (!(std::abs(turns) < 0x1p48)) turns -= std::floor(turns);
    if (std::isnan(turns)) return;
    const auto nearest = static_cast<std::int64_t>(4 * turns + std::copysign(0.5, turns));
    quarters = static_cast<std::uint64_t>(nearest);
    off = (turns - (static_cast<double>(nearest) / 4)) * radians_per_turn;
  }

  /// Of an angle that is `more` quarters on.
  [[nodiscard]] CUELINE_ALWAYS_INLINE double sine(std::uint64_t more) const {
    const double value = (quarters + more) % 2 == 0 ? off * odd_factorials(-off * off) : even_factorials(-off * off);
    return (quarters + more) % 4 < 2 ? value : 0 - value;  // Subtracting avoids a negative zero.
  }

  std::uint64_t quarters = 0;
  double off = not_a_number;
};

/// `slope` is in 0..1.
double atan_turns(double slope) {
  if (slope == 1) return 0.125;
  const auto halve = [](double x) { return x / (1 + std::sqrt(1 + x * x)); };
  const double x = halve(halve(slope));
  return 4 * x * odd_reciprocals(-x * x) / radians_per_turn;
}

}  // namespace

double sin_turns(double turns) { return NearQuarter(turns).sine(0); }

double cos_turns(double turns) { return NearQuarter(turns).sine(1); }

std::array<double, 2> cos_and_sin_turns(double turns) {
  if (turns == 0) return {1, 0};
  const NearQuarter angle(turns);
  return {angle.sine(1), angle.sine(0)};
}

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
