#include "window/model/snapping.hpp"

#include <algorithm>

namespace cueline::window {
namespace {

constexpr float snap_reach = 4;

}  // namespace

std::optional<Time> Snapper::edge_near(Time time) const {
  std::optional<Time> nearest;
  Time distance = view_->duration_of(snap_reach);
  const auto after = std::ranges::lower_bound(edges_, time);
  for (auto edge = after == edges_.begin() ? after : after - 1; edge != edges_.end() && edge <= after; ++edge) {
    if (std::chrono::abs(*edge - time) > distance) continue;
    distance = std::chrono::abs(*edge - time);
    nearest = *edge;
  }
  return nearest;
}

Time Snapper::nearest_frame(Time time) const { return rate_.time_of(rate_.frame_at(time + rate_.time_of(1) / 2)); }

Time Snapper::for_playhead(Time time) const {
  time = std::max(time, Time{});
  return edge_near(time).value_or(nearest_frame(time));
}

Snapper::Snapped Snapper::for_edit(Time time, Time length, bool free) const {
  time = std::max(time, Time{});
  if (free) return {std::chrono::round<std::chrono::milliseconds>(time)};
  if (const std::optional<Time> edge = edge_near(time)) return {*edge, edge};
  if (length != forever) {
    if (const auto edge = edge_near(time + length); edge && *edge >= length) return {*edge - length, edge};
  }
  if (view_->width_of(rate_.time_of(1)) >= snap_reach) return {nearest_frame(time)};
  const Time fine = std::chrono::milliseconds(50);
  const Time grid = view_->width_of(fine) >= snap_reach ? fine : 2 * fine;
  return {nearest_frame((time + grid / 2) / grid * grid)};
}

}  // namespace cueline::window
