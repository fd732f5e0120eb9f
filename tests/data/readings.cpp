#include "readings.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "cueline/outline.hpp"
#include "cueline/yaml.hpp"

namespace cueline::testing {
namespace {

Reading read_property(const Player& player, const Outline::Property& property) {
  switch (property.type) {
    case ValueType::number: return {{*player.value<float>(property.path)}};
    case ValueType::boolean: return {{*player.value<bool>(property.path) ? 1.0F : 0.0F}};
    case ValueType::vector: {
      const auto [x, y, z] = *player.value<Vec3>(property.path);
      return {{x, y, z}};
    }
    case ValueType::color: {
      const auto [r, g, b, a] = *player.value<Color>(property.path);
      return {{r, g, b, a}};
    }
    case ValueType::quaternion: {
      const auto [x, y, z, w] = *player.value<Quat>(property.path);
      return {{x, y, z, w}};
    }
    case ValueType::text: break;
  }
  return {{}, *player.value<std::string>(property.path)};
}

}  // namespace

Timeline load_from_tree(const std::filesystem::path& path) {
  Result<Timeline> timeline = load_file(CUELINE_SOURCE_DIR / path);
  if (!timeline) throw std::runtime_error(to_string(timeline.error()));
  return *std::move(timeline);
}

std::vector<std::filesystem::path> cutscenes_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(CUELINE_SOURCE_DIR / folder)) {
    if (entry.path().extension() == ".yaml") paths.push_back(entry.path().lexically_relative(CUELINE_SOURCE_DIR));
  }
  std::ranges::sort(paths);
  return paths;
}

std::map<std::string, Reading> read_driven(const Player& player) {
  std::map<std::string, Reading> readings;
  for (const Outline::Property& property : outline_of(player.timeline()).properties) {
    if (property.driven) readings.emplace(property.path, read_property(player, property));
  }
  return readings;
}

}  // namespace cueline::testing
