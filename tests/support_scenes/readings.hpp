#pragma once

#include <string>
#include <vector>

#include "cueline/explain.hpp"
#include "cueline/outline.hpp"
#include "cueline/player.hpp"

namespace cueline::test {

[[nodiscard]] AnyValue read_value(const Player& player, const std::string& path, ValueType type);
/// A boolean is 0 or 1, and text has none.
[[nodiscard]] std::vector<float> numbers_of(const AnyValue& value);

/// The values of all the properties that a timeline drives.
class Pose {
 public:
  /// As the player reads them now.
  explicit Pose(const Player& player);

  /// Reads the same properties again, from a player that has them all.
  void read(const Player& player);
  /// Has the player write this pose, which must then stay where it is.
  void bind(Player& player);
  void bind_through_accessors(Player& player);

  [[nodiscard]] bool is_finite() const;
  /// The first property whose bits differ, with both values; empty if there is none.
  [[nodiscard]] std::string difference(const Pose& other) const;

 private:
  std::vector<Outline::Property> properties_;
  std::vector<AnyValue> values_;
};

}  // namespace cueline::test
