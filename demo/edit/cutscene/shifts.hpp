#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/cutscene.hpp"
#include "edit/cutscene/time_solver.hpp"

// Edits that move many things in time at once. An impossible edit throws a Refusal.
namespace cueline::edit {

/// Moves some clips of one state together, by as many amounts in turn as a drag asks for.
class ClipShifter {
 public:
  ClipShifter(const Cutscene& scene, std::span<const ClipRef> clips);

  [[nodiscard]] const Cutscene& scene() const { return *scene_; }
  /// Each clip moves by `shift` once, whether its own time is rewritten or it follows another of them. Those that are
  /// left out stay. A clip may miss its place by `leeway`, if that saves a compile.
  [[nodiscard]] CutscenePtr shifted_by(Time shift, Time leeway = {});
  /// Whether any leeway has been used since the last call with none.
  [[nodiscard]] bool is_rough() const { return scene_->last_solution().is_rough; }

 private:
  /// Guesses `rates_` and the carriers for a drag by about `shift`. Gives `Followers::closest_call`.
  Time guess_rates(Time shift);

  CutscenePtr scene_;
  std::vector<WrittenClip> moved_;
  Time earliest_ = forever, latest_{};  ///< Of their starts.
  std::vector<Unknown> unknowns_;
  /// For each clip, the unknown of its start, after which that of its end may come; and last, how many there are.
  std::vector<std::size_t> first_unknowns_;
  /// For each unknown, a guess at how far its written time must move for each second: 0 if another carries it along.
  std::vector<double> rates_;
  Time guess_holds_within_{};  ///< A first shift of this much or more needs a new guess.
};

/// For one amount only.
[[nodiscard]] inline CutscenePtr with_clips_shifted(const Cutscene& scene, std::span<const ClipRef> clips, Time shift) {
  return ClipShifter(scene, clips).shifted_by(shift);
}

/// Every start and marker of the outermost file from `at` on, and every `end` after it, comes `amount` later, and so
/// does the file's `duration`. A negative amount removes time, in which no clip may start.
[[nodiscard]] CutscenePtr with_time_inserted(const Cutscene& scene, Time at, Time amount);

}  // namespace cueline::edit
