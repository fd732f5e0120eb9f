#pragma once

#include <array>
#include <cstddef>
#include <numbers>

#include "cueline/detail/math.hpp"

// Power series, and the sine that is made of them, where a vector loop can see them.
namespace cueline::detail {

inline constexpr double radians_per_turn = 2 * std::numbers::pi;

/// The coefficients of a power series, from the constant term up.
template <std::size_t Count>
struct Series {
  std::array<double, Count> terms{};

  constexpr explicit Series(double (*term)(int)) {
    for (std::size_t i = 0; i < Count; ++i) terms[i] = term(static_cast<int>(i));
  }

  template <class Number>
  [[nodiscard]] CUELINE_ALWAYS_INLINE Number operator()(const Number& x) const {
    Number sum = terms[Count - 1];
    for (std::size_t i = Count - 1; i-- > 0;) sum = sum * x + terms[i];
    return sum;
  }
};

constexpr double inverse_factorial(int n) {
  double product = 1;
  for (int i = 2; i <= n; ++i) product *= i;
  return 1 / product;
}

// Each has enough terms for the last bit within an eighth of a turn.
inline constexpr Series<8> odd_factorials([](int n) { return inverse_factorial(2 * n + 1); });
inline constexpr Series<9> even_factorials([](int n) { return inverse_factorial(2 * n); });

/// The sine of an angle that is `off` turns, at most an eighth, from the start of quadrant 0, 1, 2 or 3.
template <class Number>
[[nodiscard]] CUELINE_ALWAYS_INLINE Number sine_near(const Number& quadrant, const Number& off) {
  const Number x = off * radians_per_turn;
  const Number value = choose(quadrant == 0 || quadrant == 2, x * odd_factorials(-x * x), even_factorials(-x * x));
  return choose(quadrant < 2, value, 0 - value);  // Subtracting avoids a negative zero.
}

}  // namespace cueline::detail
