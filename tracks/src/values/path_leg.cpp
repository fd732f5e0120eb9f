#include "values/path_leg.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "cueline/detail/inlining.hpp"
#include "values/motion.hpp"

namespace cueline::tracks {
namespace {

constexpr double piece_step = 1.0 / Leg::pieces;
constexpr std::size_t squared_speed_at = 12;
/// Where a piece's end is, with its bends after it, so that the search for the one brings the others from memory.
constexpr std::size_t end_at(std::size_t piece) { return 17 + (5 * piece); }

/// The velocity of a centripetal Catmull-Rom spline at `at`, for a leg whose own knot interval is `interval`.
Value spline_velocity(const Value& before, const Value& at, const Value& after, double interval) {
  const double in = std::sqrt(distance_between(before, at));
  const double out = std::sqrt(distance_between(at, after));
  Value velocity{};
  for (std::size_t i = 0; i < 3; ++i) {
    const double slope_in = in > 0 ? (at[i] - before[i]) / in : 0;
    const double slope_out = out > 0 ? (after[i] - at[i]) / out : 0;
    // At an end of the path, or a point that is repeated, it heads straight along the one leg that there is.
    const double slope = in > 0 && out > 0 ? ((slope_in * out) + (slope_out * in)) / (in + out) : slope_in + slope_out;
    velocity[i] = slope * interval;
  }
  return velocity;
}

double squared_speed(std::span<const double, 5> term, double u) {
  return std::abs((term[0] + (u * term[1])) + (u * u * ((term[2] + (u * term[3])) + (u * u * term[4]))));
}

/// The length from one parameter to another, by five-point Gauss-Legendre quadrature. The speed has nearly a corner at
/// a hairpin turn, so there it goes by halves.
double length_between(std::span<const double, 5> term, double from, double to, int halvings = 4) {
  constexpr std::array places{-0.5384693101056831, 0.5384693101056831, -0.9061798459386640, 0.9061798459386640, 0.0};
  const double half = (to - from) / 2;
  std::array<double, places.size()> speeds{};
  for (std::size_t i = 0; i < places.size(); ++i)
    speeds[i] = std::sqrt(squared_speed(term, ((from + to) / 2) + (half * places[i])));
  if (halvings > 0 && std::ranges::max(speeds) > 3 * std::ranges::min(speeds)) [[unlikely]]
    return length_between(term, from, from + half, halvings - 1) + length_between(term, from + half, to, halvings - 1);
  return half * ((0.5688888888888889 * speeds[4]) + (0.4786286704993665 * (speeds[0] + speeds[1])) +
                 (0.2369268850561891 * (speeds[2] + speeds[3])));
}

/// A piece's share of its parameter, as a quintic in the share of its length. The first two bends give it the right
/// slope at both ends, and the others put it right in between.
double along_piece(std::span<const double, 4> bends, double share) {
  const double left = 1 - share;
  const double both = share * left;
  return share +
         (both * (((left * bends[0]) + (share * bends[1])) + (both * ((left * bends[2]) + (share * bends[3])))));
}

/// Fits the last two bends, which are 0, at two places. False if it is out by more than `tolerance` at two others.
template <class ShareAt>
bool fit_between(std::span<double, 4> bends, double tolerance, ShareAt share_at) {
  constexpr std::array parts{0.35, 0.65};
  const std::array shares{share_at(parts[0]), share_at(parts[1])};
  const auto needed = [&](std::size_t i) {
    const double both = shares.at(i) * (1 - shares.at(i));
    return (parts.at(i) - along_piece(bends, shares.at(i))) / (both * both);
  };
  const double slope = (needed(1) - needed(0)) / (shares[1] - shares[0]);
  bends[2] = needed(0) - (slope * shares[0]);
  bends[3] = bends[2] + slope;
  return std::ranges::all_of(std::array{0.17, 0.83}, [&](double part) {
    return std::abs(along_piece(bends, share_at(part)) - part) <= tolerance;
  });
}

/// Chebyshev's method, from `u`, for the parameter that is `distance` into the piece that begins at `first`.
CUELINE_NEVER_INLINE double solved(std::span<const double, 5> term, double first, double distance, double u) {
  // What is left after a step is about its cube.
  constexpr double last_step = 2e-3;
  constexpr int most_steps = 8;
  for (int i = 0; i < most_steps && squared_speed(term, u) > 0; ++i) {
    const double squared_pace = 1 / squared_speed(term, u);
    const double step = (length_between(term, first, u) - distance) * std::sqrt(squared_pace);
    const double quickening = (term[1] + (2 * u * term[2])) + (u * u * ((3 * term[3]) + (4 * u * term[4])));
    const double correction = std::clamp(step * quickening * squared_pace / 4, -0.5, 0.5);
    u = std::clamp(u - (step * (1 + correction)), first, first + piece_step);
    if (std::abs(step) < last_step && std::abs(correction) < 0.01) break;
  }
  return u;
}

}  // namespace

Leg Leg::straight(const Value& start, const Value& end) {
  return {{start, {end[0] - start[0], end[1] - start[1], end[2] - start[2]}}};
}

Leg Leg::curved(const Value& before, const Value& start, const Value& end, const Value& after) {
  Leg leg = straight(start, end);
  if (start == end) return leg;
  const double interval = std::sqrt(distance_between(start, end));
  const Value leaving = spline_velocity(before, start, end, interval);
  const Value arriving = spline_velocity(start, end, after, interval);
  for (std::size_t i = 0; i < 3; ++i) {
    const double way = std::exchange(leg.terms[1][i], leaving[i]);
    leg.terms[2][i] = (3 * way) - (2 * leaving[i]) - arriving[i];
    leg.terms[3][i] = leaving[i] + arriving[i] - (2 * way);
  }
  return leg;
}

Value Leg::tangent(double u) const {
  Value value{};
  for (std::size_t i = 0; i < 3; ++i) value[i] = terms[1][i] + (u * ((2 * terms[2][i]) + (3 * u * terms[3][i])));
  return value;
}

double Leg::store(std::span<double, stored_size> stored, double distance) const {
  for (std::size_t i = 0; i < squared_speed_at; ++i) stored[i] = terms[i / 3][i % 3];
  std::ranges::fill(stored.subspan<squared_speed_at, 5>(), 0);
  for (std::size_t j = 1; j < terms.size(); ++j) {
    for (std::size_t k = 1; k < terms.size(); ++k) {
      for (std::size_t i = 0; i < 3; ++i)
        stored[squared_speed_at + j + k - 2] += static_cast<double>(j * k) * terms[j][i] * terms[k][i];
    }
  }
  const std::span<const double, 5> term = stored.subspan<squared_speed_at, 5>();
  const double most_error = 1e-6 * distance_between(at(0), at(1));
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    const double first = static_cast<double>(piece) * piece_step;
    const double length = length_between(term, first, first + piece_step);
    stored[end_at(piece)] = distance += length;
    // A slope above 3 would make the cubic turn back.
    const auto slope = [&](double u) { return std::min(3.0, length * pieces / std::sqrt(squared_speed(term, u))); };
    const std::span<double, 4> bends = stored.subspan(end_at(piece) + 1).first<4>();
    std::ranges::copy(std::array{slope(first) - 1, 1 - slope(first + piece_step), 0.0, 0.0}, bends.begin());
    const auto share_at = [&](double part) {
      return length_between(term, first, first + (part * piece_step)) / length;
    };
    if (!fit_between(bends, most_error / length, share_at)) bends[2] = bends[3] = 0;
  }
  return distance;
}

double Leg::parameter_at(Stored stored, double start, double distance) {
  std::size_t piece = 0;
  for (std::size_t i = 0; i + 1 < pieces; ++i) piece += stored[end_at(i)] <= distance ? 1 : 0;
  const double before = piece == 0 ? start : stored[end_at(piece - 1)];
  const double length = stored[end_at(piece)] - before;
  const double first = static_cast<double>(piece) * piece_step;
  if (!(length > 0)) return first;
  const std::span<const double, 4> bends = stored.subspan(end_at(piece) + 1).first<4>();
  const double u = first + (piece_step * along_piece(bends, (distance - before) / length));
  return bends[2] != 0 ? u : solved(stored.subspan<squared_speed_at, 5>(), first, distance - before, u);
}

}  // namespace cueline::tracks
