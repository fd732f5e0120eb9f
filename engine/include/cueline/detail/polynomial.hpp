#pragma once

#include <array>

namespace cueline {

class Ease;

namespace detail {

/// The one definition of the usual eases, with no branch, so that a batch loop and a single call give the same bits.
/// Below `pivot` it is c1·u + … + c6·u⁶; from there on, that curve turned about (½, ½). The coefficients make it
/// exactly 0 at 0 and 1 at 1.
struct Polynomial {
  std::array<float, 6> coefficients{};
  float pivot = 2;

  /// `progress` is in 0..1.
  [[nodiscard]] constexpr double operator()(double progress) const {
    // Arithmetic rather than a choice, which a compiler would turn into a branch that cannot be predicted.
    const auto turned = static_cast<double>(progress >= pivot);
    const double sign = 1 - (2 * turned);
    const double u = turned + (sign * progress);
    const auto& c = coefficients;
    const double sum = u * (c[0] + u * (c[1] + u * (c[2] + u * (c[3] + u * (c[4] + u * c[5])))));
    return turned + (sign * sum);
  }
};

/// Null if the ease has another form. The polynomial lives as long as the program.
[[nodiscard]] const Polynomial* polynomial_of(const Ease& ease);

}  // namespace detail
}  // namespace cueline
