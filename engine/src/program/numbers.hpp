#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "cueline/detail/math.hpp"
#include "cueline/property.hpp"

// The widths and the range of the numbers in a Value.
namespace cueline::detail {

/// Within the range of a float, with `fallback` for NaN, and no sign on a zero.
[[nodiscard]] inline Value representable(Value value, const Value& fallback) {
  constexpr double largest = std::numeric_limits<float>::max();
  for (std::size_t i = 0; i < value.size(); ++i) {
    value[i] = std::isnan(value[i]) ? fallback[i] + 0.0 : std::clamp(value[i], -largest, largest) + 0.0;
  }
  return value;
}

/// How many numbers the mixer keeps for a type. Text has three besides its index, for its kind to use.
[[nodiscard]] constexpr std::uint8_t width_of(ValueType type) {
  if (type == ValueType::number || type == ValueType::boolean || type == ValueType::whole) return 1;
  if (type == ValueType::vector2) return 2;
  return type == ValueType::vector ? 3 : 4;
}

inline constexpr double lowest_whole = std::numeric_limits<std::int32_t>::min();
inline constexpr double highest_whole = std::numeric_limits<std::int32_t>::max();

[[nodiscard]] constexpr bool fits_whole(double number) { return number >= lowest_whole && number <= highest_whole; }

/// Whether `settled` may change a value of the type.
[[nodiscard]] constexpr bool settles(ValueType type) {
  return type == ValueType::whole || type == ValueType::hdr_color;
}

/// The nearest value that the type can hold, from what all of a property's tracks have made.
[[nodiscard]] inline Value settled(ValueType type, Value value) {
  if (type == ValueType::whole) {
    // As for `snap`, what prints as a half counts as one, for as long as a float has halves.
    constexpr double last_half = 1U << 23U;
    const double judged = std::abs(value[0]) < last_half ? static_cast<float>(value[0]) : value[0];
    value[0] = std::clamp(std::round(judged), lowest_whole, highest_whole) + 0.0;
  } else if (type == ValueType::hdr_color) {
    for (double& number : value) number = std::max(number, 0.0);
    value[3] = std::min(value[3], 1.0);
  }
  return value;
}

/// A move's end as a kind reads it: rounded to floats, and a quaternion then brought to unit length.
[[nodiscard]] inline Value end_as_read(Value written, bool is_quaternion) {
  for (double& number : written) number = static_cast<float>(number);
  return is_quaternion ? normalized(written) : written;
}

[[nodiscard]] constexpr Mask first_components(std::size_t count) { return static_cast<Mask>((1U << count) - 1); }

}  // namespace cueline::detail
