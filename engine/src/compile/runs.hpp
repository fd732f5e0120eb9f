// Runs the passes. A cutscene of fixed lengths takes one run. With a `speed`, a length needs a distance, a distance may
// need a time, and a time needs the lengths before it. So the cutscene is laid out with a guess for each length, the
// distances are measured by the mixer itself, and it is laid out again until they stay the same. Distances seldom
// depend on times, so that is usually the second run. Conditions and choices cost a load one more run, the survey.

#pragma once

#include <memory>

#include "compile/build.hpp"
#include "cueline/timeline.hpp"

// With no Loader, a run leaves the cutscene as it is, so several can be made at once. A Build borrows its request.
namespace cueline::detail {

Composition& place_root(Build& build);

/// For the declared inputs: settles any lengths, and gives the strict run. If they cannot be settled, it gives null,
/// and `unsettled` says why.
[[nodiscard]] std::unique_ptr<Build> settle_strictly(const CheckedCutscene& cutscene, LayoutRequest& request,
                                                     Loader* loader, Report& unsettled);
/// For a player's inputs, which must not fail for a length that does not settle. Its last run is fit to play.
[[nodiscard]] std::unique_ptr<Build> settle_leniently(const CheckedCutscene& cutscene, LayoutRequest& request);

/// Finds the faults that lie only on the routes that the defaults do not take.
[[nodiscard]] Report survey(const CheckedCutscene& cutscene, const Inputs& inputs);

/// For the strict run, with no errors. The cutscene takes what it has found, and changes no more.
[[nodiscard]] Timeline finish_loading(Build& build, const std::shared_ptr<CheckedCutscene>& cutscene);
[[nodiscard]] Timeline finish(Build& build, std::shared_ptr<const CheckedCutscene> cutscene, Inputs inputs);

}  // namespace cueline::detail
