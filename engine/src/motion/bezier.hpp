#pragma once

namespace cueline::detail {

/// One coordinate of a cubic Bézier curve that starts at 0.
struct BezierAxis {
  double first = 0, second = 0, end = 1;  ///< The two handles and the end point.

  [[nodiscard]] constexpr double operator()(double s) const {
    const double r = 1 - s;
    return s * (3 * r * (r * first + s * second) + s * s * end);
  }

  [[nodiscard]] constexpr double slope(double s) const {
    const double r = 1 - s;
    return 3 * (r * r * first + 2 * r * s * (second - first) + s * s * (end - second));
  }

  /// The parameter at which it reaches `target`, for an axis that ends at 1 and has both handles in 0..1. Newton's
  /// method, which falls back on halving where the curve is flat.
  [[nodiscard]] constexpr double solve(double target) const {
    constexpr double tolerance = 1e-15;
    constexpr int most_steps = 64;
    double low = 0;
    double high = 1;
    double s = target;
    for (int step = 0; step < most_steps; ++step) {
      const double error = (*this)(s)-target;
      if (error >= -tolerance * target && error <= tolerance * target) break;
      (error < 0 ? low : high) = s;
      const double steepness = slope(s);
      const double next = steepness > 0 ? s - error / steepness : low;
      s = next > low && next < high ? next : (low + high) / 2;
    }
    return s;
  }
};

/// The nearest number in 0..1; NaN gives 0.
[[nodiscard]] constexpr double unit_clamp(double value) {
  if (value >= 1) return 1;
  return value > 0 ? value : 0;
}

}  // namespace cueline::detail
