#include "window/model/lane_modes.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

namespace cueline::window {

void begin_lane_filter(Workspace& work) {
  if (work.arrangement.large_graph) toggle_large_graph(work);
  const auto accept = [&work](const std::string& text) {
    work.lanes.set_filter(work.preview->index(), text);
    return true;
  };
  work.typing = Typing{filter_region, TextInput(work.lanes.filter()), accept};
  work.typing->key = [accept](const std::string& chord) {
    if (chord == "Escape") accept("");
    return false;
  };
}

void toggle_large_graph(Workspace& work) {
  work.arrangement.large_graph = !work.arrangement.large_graph;
  if (const std::optional<TimeView> before = std::exchange(work.arrangement.view_of_lanes, std::nullopt))
    work.view = *before;
  if (!work.arrangement.large_graph || !work.selection.clip()) return;
  const Outline::Clip& clip = work.clip_at(*work.selection.clip());
  const Time pass = std::min(clip.pass, work.preview->length());
  const Rect area = work.view.area();
  if (pass > Time{} && work.view.width_of(pass) < area.w / 4) {
    work.arrangement.view_of_lanes = work.view;
    work.view.zoom(area.x, 0.6 * area.w / work.view.width_of(pass), work.preview->length());
    work.view.scroll_to(to_seconds(clip.start - pass / 3));
  }
}

}  // namespace cueline::window
