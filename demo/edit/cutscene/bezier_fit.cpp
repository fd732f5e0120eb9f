// Least squares, by damped Gauss-Newton steps (Levenberg's method).
#include "edit/cutscene/bezier_fit.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "edit/cutscene/spelling.hpp"

namespace cueline::edit {
namespace {

constexpr std::size_t fit_intervals = 64;
using FitSamples = std::array<double, fit_intervals - 1>;

template <class Curve>
FitSamples samples_of(const Curve& curve) {
  FitSamples samples{};
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = curve(static_cast<double>(i + 1) / fit_intervals);
  return samples;
}

FitSamples misses_of(const BezierHandles& handles, const FitSamples& wanted) {
  FitSamples misses = samples_of(bezier_ease(handles));
  std::ranges::transform(misses, wanted, misses.begin(), std::minus());
  return misses;
}

double dot_of(const FitSamples& left, const FitSamples& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

/// Each row ends with its right-hand side. The matrix is positive definite, so it needs no pivoting.
BezierHandles solution_of(std::array<std::array<double, 5>, 4> rows) {
  for (std::size_t pivot = 0; pivot < 4; ++pivot) {
    for (std::size_t row = 0; row < 4; ++row) {
      const double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t column = 0; column < 5; ++column) rows[row][column] -= factor * rows[pivot][column];
    }
  }
  return {rows[0][4] / rows[0][0], rows[1][4] / rows[1][1], rows[2][4] / rows[2][2], rows[3][4] / rows[3][3]};
}

BezierHandles improved_handles(BezierHandles handles, const FitSamples& wanted, const FitSamples& misses,
                               double damping) {
  std::array<FitSamples, 4> slopes{};
  for (std::size_t i = 0; i < 4; ++i) {
    // Toward the middle, since a handle's time must stay between 0 and 1.
    const double nudge = handles[i] < 0.5 ? 1e-4 : -1e-4;
    BezierHandles nudged = handles;
    nudged[i] += nudge;
    std::ranges::transform(misses_of(nudged, wanted), misses, slopes[i].begin(),
                           [nudge](double after, double before) { return (after - before) / nudge; });
  }
  std::array<std::array<double, 5>, 4> rows{};
  for (std::size_t row = 0; row < 4; ++row) {
    for (std::size_t column = 0; column < 4; ++column) rows[row][column] = dot_of(slopes[row], slopes[column]);
    rows[row][row] += damping;
    rows[row][4] = dot_of(slopes[row], misses);
  }
  std::ranges::transform(handles, solution_of(rows), handles.begin(), std::minus());
  for (const std::size_t time : {0, 2}) handles[time] = std::clamp(handles[time], 0.0, 1.0);
  return handles;
}

}  // namespace

BezierHandles fitted_handles(const std::function<double(double)>& curve) {
  // The slope at an end may be upright, so the fit starts from a straight line.
  BezierHandles guess{1.0 / 3, 1.0 / 3, 2.0 / 3, 2.0 / 3};
  const FitSamples wanted = samples_of(curve);
  FitSamples misses = misses_of(guess, wanted);
  double damping = 0.01;
  for (int round = 0; round < 40; ++round) {
    const BezierHandles next = improved_handles(guess, wanted, misses, damping);
    const FitSamples next_misses = misses_of(next, wanted);
    const bool is_nearer = dot_of(next_misses, next_misses) < dot_of(misses, misses);
    damping = is_nearer ? std::max(damping / 4, 1e-9) : damping * 8;
    if (!is_nearer) continue;
    guess = next;
    misses = next_misses;
  }
  return guess;
}

BezierHandles rounded_handles(BezierHandles handles, int decimals) {
  for (double& number : handles) number = with_decimals(number, decimals);
  return handles;
}

Ease bezier_ease(const BezierHandles& handles) {
  return Ease::cubic_bezier(handles[0], handles[1], handles[2], handles[3]);
}

std::string bezier_text(const BezierHandles& handles) {
  return "cubic-bezier(" + spell_number(handles[0]) + ", " + spell_number(handles[1]) + ", " +
         spell_number(handles[2]) + ", " + spell_number(handles[3]) + ')';
}

}  // namespace cueline::edit
