#include "compile/runs.hpp"

#include <algorithm>
#include <functional>
#include <iterator>
#include <utility>

#include "basics/block_pool.hpp"
#include "compile/lay_out.hpp"
#include "compile/measure.hpp"
#include "compile/passes.hpp"
#include "compile/place/placement.hpp"
#include "cueline/detail/text.hpp"
#include "program/access.hpp"
#include "program/timing_hash.hpp"

namespace cueline::detail {
namespace {

/// Without exceptions, `shrink_to_fit` may do nothing.
template <class... Arrays>
void shrink_all(Arrays&... arrays) {
  ((arrays = Arrays(std::make_move_iterator(arrays.begin()), std::make_move_iterator(arrays.end()))), ...);
}

void lower_root(Build& build, Composition& root) {
  if (build.stopped()) return;
  Program& program = build.program;
  program.name = root.document["name"].text(build.cutscene->name);
  program.frame_rate = root.file->rate;
  program.duration = root.duration;
  program.last_edge = root.last_edge;
  program.passes = root.passes;
  program.mode = root.mode;
  program.releases = root.releases;
  program.anchors = std::move(root.anchors);
  lower_composition(build, root);
}

/// With clips left out for their faults, these passes would find faults that are not there.
void link_root(Build& build) {
  if (build.report.failed() || build.stopped()) return;
  link_program(build);
  add_shortcuts(build.program);
  add_hemispheres(build.program);
  schedule_lines(build);
  // Two lines at once would also have their waits at once.
  if (!build.report.failed()) schedule_cues(build);
  if (build.is_strict()) refuse_aims_past_choices(build);
  refuse_read_circles(build);
  if (!build.report.failed()) order_calculations(build);
}

std::string circle_of_lengths(const Build& build, std::span<const Build::Traveller> changing) {
  constexpr std::size_t most_named = 4;
  std::string clips;
  for (const Build::Traveller& other : changing.subspan(1, std::min(changing.size() - 1, most_named))) {
    const Clip& clip = build.program.clip_of(other.track, other.clip);
    const std::string& name = build.program.texts[build.program.styles[clip.style].name];
    clips += (clips.empty() ? ", with the clip " : " and ") + (name.empty() ? "" : quote(name) + " ") + "on line " +
             std::to_string(clip.line);
  }
  return "the length of this clip depends on itself, through a circle" + clips +
         R"(: its distance changes with the times that its "speed" decides; give it a "duration")";
}

/// Where it finds clips in a circle, it runs again with those doing nothing.
std::unique_ptr<Build> run_leniently(const CheckedCutscene& cutscene, LayoutRequest& request,
                                     Loader* loader = nullptr) {
  request.rigor = Rigor::lenient;
  for (;;) {
    auto build = std::make_unique<Build>(cutscene, request, loader);
    lower_root(*build, place_root(*build));
    if (build->report.failed()) return build;
    link_root(*build);
    const std::size_t inert = request.inert.size();
    for (const SourcePlace place : build->report.places_of_errors()) request.inert.insert(place);
    if (request.inert.size() == inert) return build;
  }
}

std::unique_ptr<Build> run_strictly(const CheckedCutscene& cutscene, LayoutRequest& request, Loader* loader) {
  request = {request.inputs, Rigor::strict, false, std::move(request.paces)};
  auto build = std::make_unique<Build>(cutscene, request, loader);
  lower_root(*build, place_root(*build));
  link_root(*build);
  return build;
}

/// Runs until the lengths in `request` stay the same, and gives the last run. What keeps them from settling goes to
/// `unsettled`, and those lengths are left as they stand.
std::unique_ptr<Build> settle_lengths(LayoutRequest& request, Report& unsettled,
                                      const std::function<std::unique_ptr<Build>()>& run) {
  // Each run settles the earliest length that was still changing, unless that length waits on later ones.
  constexpr std::uint32_t most_restarts = 8;
  // Steps laid out. It is reached only by a long chain in which each distance depends on the time of the one before.
  constexpr double most_work = 1'000'000;
  for (double work = 0, runs = 1;; ++runs) {
    std::unique_ptr<Build> build = run();
    if (build->report.failed()) return build;
    const std::vector<Build::Traveller> changing = measure_distances(*build, request);
    if (changing.empty()) return build;

    const SourcePlace earliest = build->spot_of_clip(changing.front().track, changing.front().clip);
    work += build->things_placed + static_cast<double>(build->program.clips.size());
    if (Pace& pace = request.paces[changing.front().key]; ++pace.restarts > most_restarts) {
      unsettled.error(earliest, circle_of_lengths(*build, changing));
      pace.is_fixed = true;
    } else if (work > most_work && runs > most_restarts) {
      unsettled.error(earliest,
                      "too many clips with a \"speed\" chase moving targets, each from where the last "
                      "arrived: the work of finding their lengths is past the limit");
      for (auto& known : request.paces) known.second.is_fixed = true;
    }
  }
}

}  // namespace

Composition& place_root(Build& build) {
  return place_file(build, *build.cutscene->root, Scope(*build.cutscene, *build.request->inputs, build.report), {});
}

std::unique_ptr<Build> settle_strictly(const CheckedCutscene& cutscene, LayoutRequest& request, Loader* loader,
                                       Report& unsettled) {
  if (!cutscene.has_speeds) return run_strictly(cutscene, request, loader);
  // Where nothing needs mending, a strict run lays out what a lenient one would, so the run that confirms the lengths
  // can also be the one that is kept.
  bool may_be_strict = true;
  const auto run = [&] {
    const auto goes_nowhere = [](const auto& known) { return known.second.length == Time{}; };
    if (may_be_strict && !request.paces.empty() && std::ranges::none_of(request.paces, goes_nowhere)) {
      std::unique_ptr<Build> build = run_strictly(cutscene, request, loader);
      if (!build->report.failed()) return build;
      may_be_strict = false;
    }
    request.measures = true;
    std::unique_ptr<Build> build = run_leniently(cutscene, request, loader);
    may_be_strict = may_be_strict && !build->altered_to_measure && request.inert.empty();
    return build;
  };
  std::unique_ptr<Build> build = settle_lengths(request, unsettled, run);
  if (!build->is_strict()) unsettled.absorb(std::exchange(build, nullptr)->report);
  if (unsettled.failed() || cutscene.report.failed()) return nullptr;
  return build ? std::move(build) : run_strictly(cutscene, request, loader);
}

std::unique_ptr<Build> settle_leniently(const CheckedCutscene& cutscene, LayoutRequest& request) {
  Report unsettled = cutscene.report.for_errors_only();
  request.measures = true;
  std::unique_ptr<Build> build = settle_lengths(request, unsettled, [&] { return run_leniently(cutscene, request); });
  if ((!build->altered_to_measure && !build->is_sketch) || build->report.failed()) return build;
  request.measures = false;
  return run_leniently(cutscene, request);
}

Report survey(const CheckedCutscene& cutscene, const Inputs& inputs) {
  const LayoutRequest request{&inputs, Rigor::survey};
  Build build(cutscene, request, nullptr);
  Composition& root = place_root(build);
  // Conditions that exclude each other can put clips side by side that never meet, and only there can they be in a
  // circle that no layout has.
  if (!build.report.failed() && !build.given_up && !build.has_conditions_in_parallel) {
    lower_root(build, root);
    if (!build.report.failed()) {
      link_program(build);
      add_shortcuts(build.program);
      add_hemispheres(build.program);
      refuse_aims_past_choices(build);
      order_calculations(build);
    }
  }
  // The survey is longer than any layout, so a limit that it passes means nothing.
  return build.given_up ? Report() : std::move(build.report);
}

Timeline finish_loading(Build& build, const std::shared_ptr<CheckedCutscene>& cutscene) {
  warn_of_slips(build);
  cutscene->warnings = build.report.diagnostics();
  cutscene->mentioned_files = build.report.mentioned_files();
  cutscene->phrases = std::move(build.phrases);
  return finish(build, cutscene, {});
}

Timeline finish(Build& build, std::shared_ptr<const CheckedCutscene> cutscene, Inputs inputs) {
  Program& program = build.program;
  join_chains(program);
  program.warnings = cutscene->warnings;
  program.files = cutscene->mentioned_files;
  for (Outline::File& file : build.is_strict() ? std::vector<Outline::File>() : build.report.mentioned_files()) {
    const auto after = std::ranges::lower_bound(program.files, file.path, {}, &Outline::File::path);
    if (after == program.files.end() || after->path != file.path) program.files.insert(after, std::move(file));
  }
  program.cutscene_files = build.report.source_names();
  program.fingerprint = cutscene->fingerprint;
  program.timing_hash = hash_timing(program);
  program.players = std::make_shared<BlockPool>();
  if (cutscene->has_inputs || !build.layout.notes.empty()) {
    build.layout.has_inputs = cutscene->has_inputs;
    build.layout.cutscene = std::move(cutscene);
    build.layout.inputs = std::move(inputs);
    program.layout = std::make_shared<const Layout>(std::move(build.layout));
  }
  shrink_all(program.texts, program.data, program.actors, program.styles, program.tracks, program.clips,
             program.channels, program.reads, program.derivations, program.layers, program.clip_values,
             program.segment_starts, program.segments, program.partial_rests, program.actives, program.sources,
             program.floats, program.doubles, program.operands, program.calculations, program.cues);
  return Access::timeline(std::make_shared<const Program>(std::move(program)));
}

Result<Timeline> lay_out(const std::shared_ptr<const CheckedCutscene>& cutscene, Inputs inputs) {
  LayoutRequest request{&inputs};
  const std::unique_ptr<Build> build = settle_leniently(*cutscene, request);
  if (build->report.failed()) return build->report.diagnostics();
  return finish(*build, cutscene, std::move(inputs));
}

Result<void> check_variables(const CheckedCutscene& cutscene, const Inputs& inputs) {
  const LayoutRequest request{&inputs, Rigor::lenient};
  Build build(cutscene, request, nullptr);
  lower_root(build, place_root(build));
  return build.report.diagnostics();
}

}  // namespace cueline::detail
