#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "cueline/detail/inlining.hpp"
#include "cueline/source.hpp"

namespace cueline::tracks {

/// The way from one point of a path to the next, as a cubic in a parameter from 0 to 1.
struct Leg {
  /// A curved leg is measured in so many equal steps of its parameter.
  static constexpr std::size_t pieces = 8;
  /// How many numbers `store` writes: the terms, those of the squared speed, how far along the path each piece ends,
  /// and four for each piece that give its parameter from the distance. In a sharp turn those are only a first guess.
  static constexpr std::size_t stored_size = 12 + 5 + pieces + (4 * pieces);
  using Stored = std::span<const double, stored_size>;

  std::array<Value, 4> terms{};

  [[nodiscard]] static Leg straight(const Value& start, const Value& end);
  /// Of a centripetal Catmull-Rom spline.
  [[nodiscard]] static Leg curved(const Value& before, const Value& start, const Value& end, const Value& after);
  [[nodiscard]] static Leg load(Stored stored) {
    const auto term = [stored](std::size_t k) {
      return Value{stored[3 * k], stored[(3 * k) + 1], stored[(3 * k) + 2]};
    };
    return {{term(0), term(1), term(2), term(3)}};
  }
  /// The leg starts at `distance` along the path. It gives where it ends.
  [[nodiscard]] double store(std::span<double, stored_size> stored, double distance) const;
  /// The parameter at `distance` along the path, for a leg that starts at `start`.
  [[nodiscard]] static double parameter_at(Stored stored, double start, double distance);

  [[nodiscard]] CUELINE_ALWAYS_INLINE Value at(double u) const {
    const auto axis = [&](std::size_t i) {
      return terms[0][i] + (u * (terms[1][i] + (u * (terms[2][i] + (u * terms[3][i])))));
    };
    return {axis(0), axis(1), axis(2)};
  }
  [[nodiscard]] Value tangent(double u) const;
};

/// The first of `ends`, which are in order, that is beyond `distance`; or else the last. A branch here would be guessed
/// wrong half the time.
[[nodiscard]] inline std::size_t first_beyond(std::span<const double> ends, double distance) {
  std::size_t found = 0;
  for (std::size_t left = ends.size(); left > 1; left -= left / 2)
    found += static_cast<std::size_t>(ends[found + (left / 2) - 1] <= distance) * (left / 2);
  return found;
}

}  // namespace cueline::tracks
