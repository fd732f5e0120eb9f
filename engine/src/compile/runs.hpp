// Runs the passes. A cutscene of fixed lengths takes one run. With a `speed`, a length needs a distance, a distance may
// need a time, and a time needs the lengths before it. So the cutscene is laid out with a guess for each length, the
// distances are measured by the mixer itself, and it is laid out again until they stay the same. Distances seldom
// depend on times, so that is usually the second run. Conditions and choices cost a load one more run, the survey.

#pragma once

#include <functional>
#include <memory>

#include "compile/build.hpp"
#include "cueline/timeline.hpp"

// With no Loader, a run leaves the cutscene as it is, so several can be made at once. A Build borrows its request.
namespace cueline::detail {

Composition& place_root(Build& build);

/// Where it finds clips in a circle, it runs again with those doing nothing.
[[nodiscard]] std::unique_ptr<Build> run_leniently(const CheckedCutscene& cutscene, LayoutRequest& request,
                                                   Loader* loader = nullptr);
[[nodiscard]] std::unique_ptr<Build> run_strictly(const CheckedCutscene& cutscene, LayoutRequest& request,
                                                  Loader* loader);

/// A run for `settle_lengths` as a cutscene is loaded. Where nothing needs mending, a strict run lays out what a
/// lenient one would, so the run that confirms the lengths can also be the one that is kept.
struct MeasuringRun {
  const CheckedCutscene* cutscene;
  Loader* loader;
  bool may_be_strict = true;

  std::unique_ptr<Build> operator()(LayoutRequest& request);
};

/// Runs until the lengths in `request` stay the same, and gives the last run. What keeps them from settling goes to
/// `unsettled`, and those lengths are left as they stand.
[[nodiscard]] std::unique_ptr<Build> settle_lengths(LayoutRequest& request, Report& unsettled,
                                                    const std::function<std::unique_ptr<Build>(LayoutRequest&)>& run);
/// The same for a player's inputs. Its last run is fit to play.
[[nodiscard]] std::unique_ptr<Build> settle_leniently(const CheckedCutscene& cutscene, LayoutRequest& request,
                                                      Report& unsettled);

/// Finds the faults that lie only on the routes that the defaults do not take.
[[nodiscard]] Report survey(const CheckedCutscene& cutscene, const Inputs& inputs);

/// For the strict run, with no errors. The cutscene takes what it has found, and changes no more.
[[nodiscard]] Timeline finish_loading(Build& build, const std::shared_ptr<CheckedCutscene>& cutscene);
[[nodiscard]] Timeline finish(Build& build, std::shared_ptr<const CheckedCutscene> cutscene, Inputs inputs);

}  // namespace cueline::detail
