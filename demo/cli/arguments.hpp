#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/player.hpp"

// Reads the values that arguments hold.
namespace cueline::cli {

/// Empty parts are kept, so that they can be refused.
[[nodiscard]] std::vector<std::string_view> split_at_commas(std::string_view text);

/// A finite decimal number that a float can hold.
Result<double> read_number(std::string_view text);

/// A time in any of the format's spellings, or an anchor. It may lie outside the timeline.
Result<Time> read_moment(const Timeline& timeline, std::string_view text);

/// Sets a variable from `NAME=VALUE`. The variable's kind says how the value is read.
Result<void> apply_variable(Player& player, std::string_view setting);

/// Applies each `PATH=VALUE` of `--base` to the player.
Result<void> apply_bases(Player& player, std::span<const std::string> settings);

/// What a game would give a player before a play: `--base`, `--set` and `--answer`.
struct InputOptions {
  std::vector<std::string> bases;      ///< Each is `PATH=VALUE`.
  std::vector<std::string> variables;  ///< Each is `NAME=VALUE`.
  std::vector<std::string> answers;
};

/// Applies all that fit. A failure names the first argument at fault.
Result<void> apply_inputs(Player& player, const InputOptions& inputs);

}  // namespace cueline::cli
