#include "cueline/compile.hpp"

#include <memory>
#include <optional>
#include <utility>

#include "compile/at_once.hpp"
#include "compile/runs.hpp"
#include "cueline/detail/editing.hpp"
#include "describe/paths.hpp"

namespace cueline::detail {
namespace {

Result<Timeline> lay_out_as_declared(const std::shared_ptr<CheckedCutscene>& cutscene, Loader& loader) {
  const Inputs inputs;
  LayoutRequest request{&inputs};
  // Only placing the clips reads the nested files, and shows whether there are speeds or other inputs.
  std::unique_ptr<Build> build;
  while (!build || build->is_outdated()) {
    build.reset();
    Report unsettled = cutscene->report.for_errors_only();
    build = settle_strictly(*cutscene, request, &loader, unsettled);
    if (!build) {
      cutscene->report.absorb(unsettled);
      return cutscene->report.diagnostics();
    }
  }
  if (!build->report.failed() && cutscene->has_branches) build->report.absorb(survey(*cutscene, inputs));
  if (build->report.failed()) return build->report.diagnostics();
  return finish_loading(*build, cutscene);
}

}  // namespace

Result<Layouts> compile_side_by_side(const SideBySide& side_by_side, Description description, const Registry& kinds,
                                     const Limits& limits, const Describer& describe, Resources resources,
                                     const Timeline* before_drag) {
  const auto cutscene = std::make_shared<CheckedCutscene>(kinds, limits, std::move(resources));
  cutscene->name = file_name(description.file);
  Loader loader(*cutscene, describe, before_drag == nullptr);
  const std::string path = path_beside({}, description.file);
  cutscene->root = loader.read(path, std::move(description), {});
  if (cutscene->root == nullptr) return cutscene->report.diagnostics();
  if (before_drag != nullptr) {
    if (std::optional<Layouts> layouts = lay_out_at_once(cutscene, loader, side_by_side, *before_drag))
      return std::move(*layouts);
  }
  const Result<Timeline> declared = lay_out_as_declared(cutscene, loader);
  if (!declared) return declared.error();
  return Layouts{*declared, std::nullopt};
}

}  // namespace cueline::detail

namespace cueline {

Result<Timeline> compile(Description description, const Registry& kinds, const Limits& limits,
                         const Describer& describe, Resources resources) {
  const Result<detail::Layouts> layouts =
      detail::compile_side_by_side({}, std::move(description), kinds, limits, describe, std::move(resources));
  if (!layouts) return layouts.error();
  return layouts->declared;
}

}  // namespace cueline
