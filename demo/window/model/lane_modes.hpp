#pragma once

#include "window/model/workspace.hpp"

// What the place of the lanes shows.
namespace cueline::window {

inline constexpr const char* filter_region = "lane filter";

void begin_lane_filter(Workspace& work);
/// Shows the graph in the place of the lanes, zoomed in on the selected clip if that is small; or the lanes again.
void toggle_large_graph(Workspace& work);

}  // namespace cueline::window
