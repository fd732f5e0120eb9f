#pragma once

#include <cstddef>
#include <vector>

#include "cueline/player.hpp"
#include "edit/cutscene/cutscene.hpp"

// Edits of where things are. An impossible edit throws a Refusal.
namespace cueline::edit {

[[nodiscard]] std::vector<ControlPoint> points_of(const Cutscene& scene, ClipRef clip, const Player& player);
/// Where the points count from. For a track with `mix: add`, that is what lies beneath it at that time.
[[nodiscard]] Vec3 origin_of_points(const Cutscene& scene, ClipRef clip, Time time);
[[nodiscard]] CutscenePtr with_point_at(const Cutscene& scene, ClipRef clip, const ControlPoint& point, Vec3 position);

/// Whether the clip has a `path`, or a `to` that would become one.
[[nodiscard]] bool takes_path_points(const Cutscene& scene, ClipRef clip);
/// The new point has that index in `path`.
[[nodiscard]] CutscenePtr with_path_point(const Cutscene& scene, ClipRef clip, std::size_t index, Vec3 position);
/// A path that has one point left becomes a `to`.
[[nodiscard]] CutscenePtr without_path_point(const Cutscene& scene, ClipRef clip, std::size_t index);

/// What an actor's `position` says, or would say to leave it where it is.
[[nodiscard]] Vec3 declared_position(const Cutscene& scene, std::size_t actor);
[[nodiscard]] CutscenePtr with_actor_at(const Cutscene& scene, std::size_t actor, Vec3 position);

}  // namespace cueline::edit
