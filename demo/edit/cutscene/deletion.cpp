#include "edit/cutscene/deletion.hpp"

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "edit/cutscene/answers.hpp"
#include "edit/cutscene/screenplay.hpp"
#include "edit/cutscene/variables.hpp"
#include "edit/text/items.hpp"

namespace cueline::edit {
namespace {

constexpr std::array<std::string_view, 5> lane_keys{"animator", "snap", "space", "relative_to_current", "group"};

/// The steps on one property with one `mix`.
struct StepLane {
  ClipRef first;
  std::map<std::string_view, YamlNode> shared{};  ///< Those of `lane_keys` that any of them has.
};

using LaneName = std::tuple<std::string, std::string, std::string>;

std::map<LaneName, StepLane> lanes_of_steps(const Cutscene& scene, const std::string& file) {
  std::map<LaneName, StepLane> lanes;
  const Screenplay screenplay(scene, file);
  for (const Screenplay::Row& row : screenplay.rows()) {
    const std::vector<YamlNode::Entry> keys = row.node.resolved().entries();
    for (const ClipRef clip : row.clips) {
      const Outline::Track& track = scene.track(clip.track);
      const LaneName name{track.kind, track.paths.empty() ? "" : track.paths.front(), row.text("mix")};
      StepLane& lane = lanes.try_emplace(name, StepLane{clip}).first->second;
      for (const std::string_view key : lane_keys) {
        if (const std::optional<YamlNode> value = value_among(keys, key)) lane.shared.emplace(key, *value);
      }
    }
  }
  return lanes;
}

void pass_on_lane_keys(const Cutscene& before, const Cutscene& after, const std::string& file, Patches& patches) {
  std::map<LaneName, StepLane> old = lanes_of_steps(before, file);
  std::erase_if(old, [](const auto& lane) { return lane.second.shared.empty(); });
  if (old.empty()) return;
  for (const auto& [name, lane] : lanes_of_steps(after, file)) {
    for (const auto& [key, value] : old[name].shared) {
      if (!lane.shared.contains(key))
        patches[file].set_own_value(after.locate(lane.first).path / std::string(key), plain_data_of(value));
    }
  }
}

}  // namespace

CutscenePtr with_steps_deleted(const Cutscene& scene, const Cutscene::Sources& patched) {
  for (const auto& [file, buffer] : patched) require_answers_kept(scene, file, buffer);
  const CutscenePtr deleted = scene.with_patched(patched);
  Patches patches(*deleted);
  for (const auto& source : patched) pass_on_lane_keys(scene, *deleted, source.first, patches);
  return with_dollars_as_in(scene, patches.compile());
}

}  // namespace cueline::edit
