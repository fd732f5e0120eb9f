#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "cueline/player.hpp"

namespace cueline::testing {

/// The value of a property of any type. A boolean is 0 or 1.
struct Reading {
  std::vector<float> numbers;
  std::string text;
  friend bool operator==(const Reading&, const Reading&) = default;
};

/// Loads a file, by its path from the root of the repository. Throws the diagnostics if it is refused.
[[nodiscard]] Timeline load_from_tree(const std::filesystem::path& path);

/// The YAML files in and below a folder of the repository, as sorted paths from its root.
[[nodiscard]] std::vector<std::filesystem::path> cutscenes_in(const std::filesystem::path& folder);

/// Every property that the player's timeline drives, by path.
[[nodiscard]] std::map<std::string, Reading> read_driven(const Player& player);

}  // namespace cueline::testing
