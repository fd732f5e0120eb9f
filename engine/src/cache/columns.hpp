#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "basics/lanes.hpp"
#include "basics/memory.hpp"

// A block is sixteen lanes side by side, with a column for each number, so that they can be worked on together.
namespace cueline::detail {

inline constexpr std::size_t block_lanes = 16;

template <class T>
using Column = std::array<T, block_lanes>;

template <std::size_t Width>
using Columns = std::array<Column<double>, Width>;

[[nodiscard]] constexpr Column<double> filled(double number) {
  Column<double> column{};
  column.fill(number);
  return column;
}

/// A column, as it is held for arithmetic.
template <class Pack>
using Block = Lanes<Pack, block_lanes>;

template <class Pack, class T>
[[nodiscard]] CUELINE_ALWAYS_INLINE Block<Pack> load(const Column<T>& column) {
  return Block<Pack>::load(column.data());
}

/// A bit for each lane.
using LaneSet = std::uint16_t;

[[nodiscard]] constexpr LaneSet only_lane(std::size_t lane) { return static_cast<LaneSet>(1U << lane); }

/// Goes through the lanes of a set, in a range-based `for`.
class EachLane {
 public:
  explicit EachLane(LaneSet lanes) : left_(lanes) {}

  [[nodiscard]] EachLane begin() const { return *this; }
  [[nodiscard]] static EachLane end() { return EachLane(0); }
  std::size_t operator*() const { return static_cast<std::uint32_t>(std::countr_zero(left_)); }
  void operator++() { left_ &= left_ - 1; }
  friend bool operator==(EachLane, EachLane) = default;

 private:
  unsigned left_;
};

}  // namespace cueline::detail
