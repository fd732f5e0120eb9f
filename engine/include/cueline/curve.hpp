#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cueline/ease.hpp"
#include "cueline/time.hpp"

namespace cueline {

/// A point of a curve. A slope is per second; left out, it is chosen so that the curve never overshoots.
struct Key {
  Time time{};
  double value = 0;
  std::optional<Ease> ease{};  ///< Runs from the key before to this one, in place of the slopes.
  std::optional<double> in_slope{}, out_slope{};
  double in_weight = 1.0 / 3, out_weight = 1.0 / 3;  ///< How far across the handles reach, in 0..1.
};

/// A number that changes with time, through keys. Outside them the nearest key's value holds.
class Curve {
 public:
  /// Sorts the keys by time. With none, the curve is 0.
  explicit Curve(std::vector<Key> keys);

  [[nodiscard]] double operator()(Time time) const;
  [[nodiscard]] std::span<const Key> keys() const { return keys_; }

 private:
  std::vector<Key> keys_;
};

}  // namespace cueline
