#pragma once

#include <cstdint>
#include <optional>
#include <source_location>
#include <string>

#include "cueline/ease.hpp"
#include "cueline/player.hpp"
#include "cueline/property.hpp"

namespace cueline::detail {

/// A timeline of one `to` clip that has yet to be compiled. It is sure to pass every check.
struct LoneMove {
  ValueType type;    ///< A number, a vector, a colour or a quaternion.
  const char* path;  ///< Of the property that it drives.
  Members object;    ///< Has as many numbers as `to`.
  Value to;          ///< As written.
  Time length{};
  Ease ease;
  std::string ease_spelling;  ///< Empty if it was not given as text.
  std::source_location where;
  Timeline (*compile)(const LoneMove&);
};

/// A player of the move, bound and playing, that compiles it only for a call that needs more than its transport.
/// Nothing if the object holds a number that cannot be a base.
[[nodiscard]] std::optional<Player> play_lone_move(LoneMove&& move);

}  // namespace cueline::detail
