#include "compile/drafts.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "compile/measure.hpp"
#include "compile/runs.hpp"
#include "program/access.hpp"

namespace cueline::detail {
namespace {

const Layout& layout_of(const Timeline& timeline) { return *Access::program(timeline).layout; }

bool is_laid_out_apart(const Layouts& layouts) {
  return &Access::program(layouts.laid_out) != &Access::program(layouts.declared);
}

bool have_same_lengths(const Paces& one, const Paces& other) {
  return one.size() == other.size() && std::ranges::all_of(one, [&other](const Paces::value_type& pace) {
           const auto found = other.find(pace.first);
           return found != other.end() && found->second.length == pace.second.length;
         });
}

/// Gives a request the lengths of an earlier layout, unless the step to it changed them. Where they keep
/// changing, a sketch costs less than a whole run that is thrown away. Says whether `settle` has come to those same
/// lengths.
template <class Settle>
bool go_on_from(const Timeline& earlier, LayoutRequest& request, const Settle& settle) {
  const Layout& layout = layout_of(earlier);
  const Paces paces = paces_in(layout);
  if (!layout.cutscene->has_new_lengths) request.paces = paces;
  settle();
  return have_same_lengths(request.paces, paces);
}

/// Only placing the clips reads them.
bool read_nested_files(const CheckedCutscene& cutscene, Loader& loader) {
  const Inputs inputs;
  const LayoutRequest request{.inputs = &inputs, .rigor = Rigor::lenient, .measures = true};
  for (;;) {
    Build build(cutscene, request, &loader);
    place_root(build);
    if (!build.is_outdated()) return !build.report.failed();
  }
}

/// Each of these gives null for a layout that fails.
std::unique_ptr<Build> draft_declared(LayoutRequest& request, MeasuringRun& run) {
  Report unsettled = run.cutscene->report.for_errors_only();
  std::unique_ptr<Build> build;
  if (run.cutscene->has_speeds) build = settle_lengths(request, unsettled, std::ref(run));
  if (build && (build->report.failed() || unsettled.failed())) return nullptr;
  if (!build || !build->is_strict()) build = run_strictly(*run.cutscene, request, nullptr);
  return build->report.failed() ? nullptr : std::move(build);
}

std::unique_ptr<Build> draft_for_inputs(const CheckedCutscene& cutscene, LayoutRequest& request) {
  if (request.inputs->variables.back().size() > cutscene.root->variables.all.size()) return nullptr;
  Report unsettled = cutscene.report.for_errors_only();
  std::unique_ptr<Build> build = settle_leniently(cutscene, request, unsettled);
  // How a circle is mended depends on the way there.
  return build->report.failed() || unsettled.failed() || !request.inert.empty() ? nullptr : std::move(build);
}

/// Makes the declared layout, the survey and the layout for `like`'s inputs, all at once.
std::optional<Layouts> draft_side_by_side(const std::shared_ptr<CheckedCutscene>& cutscene,
                                          const SideBySide& side_by_side, const Layouts& like) {
  const Inputs defaults;
  Inputs inputs = layout_of(like.laid_out).inputs;
  LayoutRequest as_declared{&defaults};
  LayoutRequest for_inputs{&inputs};
  MeasuringRun run{cutscene.get(), nullptr, layout_of(like.declared).cutscene->measures_strictly};
  std::unique_ptr<Build> declared;
  std::unique_ptr<Build> laid_out;
  Report surveyed;
  bool declared_is_alike = true;
  bool laid_out_is_alike = true;
  const auto lay_out_as_declared = [&] {
    declared_is_alike = go_on_from(like.declared, as_declared, [&] { declared = draft_declared(as_declared, run); });
  };
  const auto lay_out_for_inputs = [&] {
    if (!is_laid_out_apart(like)) return;
    laid_out_is_alike =
        go_on_from(like.laid_out, for_inputs, [&] { laid_out = draft_for_inputs(*cutscene, for_inputs); });
  };
  const auto survey_routes = [&] {
    if (cutscene->has_branches) surveyed = survey(*cutscene, defaults);
  };
  side_by_side(lay_out_as_declared, [&] { side_by_side(lay_out_for_inputs, survey_routes); });
  if (!declared || declared->has_met_speed != cutscene->has_speeds || surveyed.failed()) return std::nullopt;

  declared->report.absorb(surveyed);
  cutscene->measures_strictly = run.may_be_strict;
  cutscene->has_new_lengths = !declared_is_alike || !laid_out_is_alike;
  const Timeline timeline = finish_loading(*declared, cutscene);
  return Layouts{timeline,
                 laid_out && cutscene->has_inputs ? finish(*laid_out, cutscene, std::move(inputs)) : timeline};
}

/// Whether the runs that start from guesses soon come to the draft's lengths. From there on they are the draft's runs.
bool is_final(const Timeline& draft) {
  constexpr int most_runs = 3;
  if (!has_inputs(draft)) return true;
  const Layout& layout = layout_of(draft);
  const Paces drafted = paces_in(layout);
  if (drafted.empty()) return true;
  LayoutRequest request{.inputs = &layout.inputs, .measures = true};
  for (int run = 0; run < most_runs; ++run) {
    const std::unique_ptr<Build> build = run_leniently(*layout.cutscene, request);
    if (build->report.failed() || !request.inert.empty() || measure_distances(*build, request).empty()) return false;
    if (have_same_lengths(request.paces, drafted)) return true;
  }
  return false;
}

}  // namespace

std::optional<Layouts> draft(const std::shared_ptr<CheckedCutscene>& cutscene, Loader& loader,
                             const SideBySide& side_by_side, const Layouts& like) {
  if (!has_inputs(like.declared) || cutscene->report.failed()) return std::nullopt;
  const CheckedCutscene& earlier = *layout_of(like.declared).cutscene;
  if (earlier.files.size() > 1)
    return read_nested_files(*cutscene, loader) ? draft_side_by_side(cutscene, side_by_side, like) : std::nullopt;
  // Only a run would show whether there are speeds, so that is assumed, and checked afterward.
  const bool has_variables = cutscene->has_inputs;
  cutscene->has_speeds = earlier.has_speeds;
  cutscene->has_inputs = has_variables || earlier.has_speeds;
  std::optional<Layouts> drafted = draft_side_by_side(cutscene, side_by_side, like);
  if (!drafted) std::tie(cutscene->has_inputs, cutscene->has_speeds) = std::pair(has_variables, false);
  return drafted;
}

bool are_final(const Layouts& layouts) {
  return is_final(layouts.declared) && (!is_laid_out_apart(layouts) || is_final(layouts.laid_out));
}

}  // namespace cueline::detail
