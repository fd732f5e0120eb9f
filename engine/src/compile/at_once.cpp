#include "compile/at_once.hpp"

#include <tuple>
#include <utility>

#include "compile/runs.hpp"
#include "program/access.hpp"

namespace cueline::detail {
namespace {

/// A nested file is read when a clip that nests it is placed. False for errors.
bool read_nested_files(const CheckedCutscene& cutscene, Loader& loader) {
  const Inputs inputs;
  const LayoutRequest request{.inputs = &inputs, .rigor = Rigor::lenient, .measures = true};
  for (;;) {
    Build build(cutscene, request, &loader);
    place_root(build);
    if (!build.is_outdated()) return !build.report.failed();
  }
}

/// Null if the inputs do not fit.
std::unique_ptr<Build> build_for_inputs(const CheckedCutscene& cutscene, LayoutRequest& request) {
  if (!cutscene.has_inputs || request.inputs->variables.back().size() > cutscene.root->variables.all.size())
    return nullptr;
  std::unique_ptr<Build> build = settle_leniently(cutscene, request);
  return build->report.failed() ? nullptr : std::move(build);
}

std::optional<Layouts> build_all(const std::shared_ptr<CheckedCutscene>& cutscene, const SideBySide& side_by_side,
                                 Inputs inputs) {
  const bool are_defaults = inputs.base.empty() && inputs.variables.back().empty() && inputs.preset_answers.empty();
  const Inputs defaults;
  LayoutRequest as_declared{&defaults};
  LayoutRequest for_inputs{&inputs};
  std::unique_ptr<Build> declared;
  std::unique_ptr<Build> laid_out;
  Report unsettled = cutscene->report.for_errors_only();
  Report surveyed;
  const auto lay_out_for_inputs = [&] {
    if (!are_defaults) laid_out = build_for_inputs(*cutscene, for_inputs);
  };
  const auto survey_routes = [&] {
    if (cutscene->has_branches) surveyed = survey(*cutscene, defaults);
  };
  side_by_side([&] { declared = settle_strictly(*cutscene, as_declared, nullptr, unsettled); },
               [&] { side_by_side(lay_out_for_inputs, survey_routes); });
  if (!declared || declared->report.failed() || declared->has_met_speed != cutscene->has_speeds || surveyed.failed())
    return std::nullopt;

  declared->report.absorb(surveyed);
  Layouts layouts{finish_loading(*declared, cutscene), std::nullopt};
  if (are_defaults) layouts.for_inputs = layouts.declared;
  if (laid_out) layouts.for_inputs = finish(*laid_out, cutscene, std::move(inputs));
  return layouts;
}

}  // namespace

std::optional<Layouts> lay_out_at_once(const std::shared_ptr<CheckedCutscene>& cutscene, Loader& loader,
                                       const SideBySide& side_by_side, const Timeline& before_drag) {
  if (!has_inputs(before_drag) || cutscene->report.failed()) return std::nullopt;
  const Layout& earlier = *Access::program(before_drag).layout;
  if (earlier.cutscene->files.size() > 1)
    return read_nested_files(*cutscene, loader) ? build_all(cutscene, side_by_side, earlier.inputs) : std::nullopt;
  // Only a run would show whether there are speeds, so that is assumed, and checked afterward.
  const bool has_variables = cutscene->has_inputs;
  cutscene->has_speeds = earlier.cutscene->has_speeds;
  cutscene->has_inputs = has_variables || cutscene->has_speeds;
  std::optional<Layouts> layouts = build_all(cutscene, side_by_side, earlier.inputs);
  if (!layouts) std::tie(cutscene->has_inputs, cutscene->has_speeds) = std::pair(has_variables, false);
  return layouts;
}

}  // namespace cueline::detail
