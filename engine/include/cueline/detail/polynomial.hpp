#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "cueline/detail/inlining.hpp"

namespace cueline {

class Ease;

namespace detail {

/// All ones or all zeros. A compiler would turn a choice by a bool into a branch, which cannot be predicted.
struct TruthMask {
  std::uint64_t bits = 0;

  [[nodiscard]] CUELINE_ALWAYS_INLINE friend constexpr double choose(TruthMask truth, double yes, double no) {
    return std::bit_cast<double>((std::bit_cast<std::uint64_t>(yes) & truth.bits) |
                                 (std::bit_cast<std::uint64_t>(no) & ~truth.bits));
  }
};

/// The one definition of the usual eases, with no branch, so that a batch loop and a single call give the same bits.
/// Below `pivot` it is c1·u + … + c6·u⁶; from there on, that curve turned about (½, ½). The coefficients make it
/// exactly 0 at 0 and 1 at 1.
struct Polynomial {
  std::array<double, 6> coefficients{};
  double pivot = 2;
  std::array<float, 7> as_floats{};  ///< The same seven numbers, for a batch to keep.

  Polynomial() = default;
  constexpr Polynomial(const std::array<float, 6>& terms, float turn) : pivot(turn) {
    for (std::size_t k = 0; k < terms.size(); ++k) coefficients[k] = as_floats[k] = terms[k];
    as_floats.back() = turn;
  }

  /// `progress` is in 0..1.
  [[nodiscard]] CUELINE_ALWAYS_INLINE constexpr double operator()(double progress) const {
    return value([this](std::size_t k) CUELINE_ALWAYS_INLINE_LAMBDA { return coefficients[k]; },
                 TruthMask{0 - static_cast<std::uint64_t>(progress >= pivot)}, progress);
  }

  /// For one number or many at once. `c(k)` is a coefficient.
  template <class Coefficient, class Truths, class Number>
  [[nodiscard]] CUELINE_ALWAYS_INLINE static constexpr Number value(Coefficient c, const Truths& is_past_pivot,
                                                                    const Number& progress) {
    const Number u = choose(is_past_pivot, 1 - progress, progress);
    const Number high = u * (c(3) + (u * (c(4) + (u * c(5)))));
    const Number sum = u * (c(0) + (u * (c(1) + (u * (c(2) + high)))));
    return choose(is_past_pivot, 1 - sum, sum + 0.0);
  }
};

inline constexpr Polynomial straight({1}, 2);

/// Null if the ease has another form. The polynomial lives as long as the program.
[[nodiscard]] const Polynomial* polynomial_of(const Ease& ease);

}  // namespace detail
}  // namespace cueline
