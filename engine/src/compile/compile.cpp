// Runs the passes. A cutscene of fixed lengths takes one run. With a `speed`, a length needs a distance, a distance may
// need a time, and a time needs the lengths before it. So the cutscene is laid out with a guess for each length, the
// distances are measured by the mixer itself, and it is laid out again until they stay the same. Distances seldom
// depend on times, so that is usually the second run. Conditions and choices cost a load one more run, the survey.

#include "cueline/compile.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>

#include "basics/block_pool.hpp"
#include "compile/lay_out.hpp"
#include "compile/measure.hpp"
#include "compile/passes.hpp"
#include "compile/place/placement.hpp"
#include "cueline/detail/editing.hpp"
#include "cueline/detail/text.hpp"
#include "describe/paths.hpp"
#include "program/access.hpp"
#include "program/timing_hash.hpp"

namespace cueline::detail {
namespace {

/// Without exceptions, `shrink_to_fit` may do nothing.
template <class... Arrays>
void shrink_all(Arrays&... arrays) {
  ((arrays = Arrays(std::make_move_iterator(arrays.begin()), std::make_move_iterator(arrays.end()))), ...);
}

Composition& place_root(Build& build) {
  return place_file(build, *build.cutscene->root, Scope(*build.cutscene, *build.request->inputs, build.report), {});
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

/// One lenient run. Where it finds clips in a circle, it runs again with those doing nothing.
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

/// Finds the faults that lie only on the routes that the defaults do not take.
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

/// The runs that are made as a cutscene is loaded.
class LoadingRuns {
 public:
  LoadingRuns(Loader& loader, const SideBySide& side_by_side, const Timeline* like)
      : cutscene_(&loader.cutscene()), loader_(&loader), side_by_side_(&side_by_side) {
    if (like == nullptr || !has_inputs(*like)) return;
    const CheckedCutscene& earlier = *Access::program(*like).layout->cutscene;
    cutscene_->measures_strictly = earlier.measures_strictly;
    seems_all_read_ = earlier.files.size() == 1 && !cutscene_->report.failed();
  }

  std::unique_ptr<Build> run_strictly(LayoutRequest& request) {
    request = {request.inputs, Rigor::strict, false, std::move(request.paces)};
    if (*side_by_side_ && seems_all_read_ && cutscene_->has_speeds && cutscene_->has_branches && !surveyed_) {
      // With no loader, a run leaves the cutscene as it is, and fails if some file has not been read after all.
      std::unique_ptr<Build> build;
      (*side_by_side_)([&] { build = run_once(request, nullptr); },
                       [&] { surveyed_ = survey(*cutscene_, *request.inputs); });
      if (!build->report.failed()) return build;
      surveyed_.reset();
      seems_all_read_ = false;
    }
    return run_once(request, loader_);
  }

  /// For `settle_lengths`. Where nothing needs mending, a strict run lays out what a lenient one would, so the run that
  /// confirms the lengths can also be the one that is kept.
  std::unique_ptr<Build> run_to_measure(LayoutRequest& request) {
    const auto goes_nowhere = [](const auto& known) { return known.second.length == Time{}; };
    bool& may_be_strict = cutscene_->measures_strictly;
    if (may_be_strict && !request.paces.empty() && std::ranges::none_of(request.paces, goes_nowhere)) {
      std::unique_ptr<Build> build = run_strictly(request);
      if (!build->report.failed()) return build;
      may_be_strict = false;
    }
    request.measures = true;
    std::unique_ptr<Build> build = run_leniently(*cutscene_, request, loader_);
    may_be_strict = may_be_strict && !build->altered_to_measure && request.inert.empty();
    seems_all_read_ = !build->report.failed();
    return build;
  }

  [[nodiscard]] const Report& faults_on_other_routes(const Inputs& inputs) {
    return surveyed_ ? *surveyed_ : surveyed_.emplace(survey(*cutscene_, inputs));
  }

 private:
  std::unique_ptr<Build> run_once(const LayoutRequest& request, Loader* loader) const {
    auto build = std::make_unique<Build>(*cutscene_, request, loader);
    lower_root(*build, place_root(*build));
    link_root(*build);
    return build;
  }

  CheckedCutscene* cutscene_;
  Loader* loader_;
  const SideBySide* side_by_side_;
  bool seems_all_read_ = false;
  std::optional<Report> surveyed_;
};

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

/// Runs until the lengths in `request` stay the same, and gives the last run. What keeps them from settling goes to
/// `unsettled`, and those lengths are left as they stand.
template <class Run>
std::unique_ptr<Build> settle_lengths(LayoutRequest& request, Report& unsettled, Run run) {
  // Each run settles the earliest length that was still changing, unless that length waits on later ones.
  constexpr std::uint32_t most_restarts = 8;
  // Steps laid out. It is reached only by a long chain in which each distance depends on the time of the one before.
  constexpr double most_work = 1'000'000;
  for (double work = 0, runs = 1;; ++runs) {
    std::unique_ptr<Build> build = run(request);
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

Result<Timeline> lay_out_as_declared(const std::shared_ptr<CheckedCutscene>& cutscene, LoadingRuns runs, Paces paces) {
  const Inputs inputs;
  LayoutRequest request{.inputs = &inputs, .paces = std::move(paces)};
  // Only placing the clips reads the nested files, and shows whether there are speeds or other inputs.
  std::unique_ptr<Build> build = runs.run_strictly(request);
  while (build->is_outdated()) {
    build.reset();
    if (cutscene->has_speeds) {
      Report found = cutscene->report.for_errors_only();
      build = settle_lengths(request, found, [&](LayoutRequest& asked) { return runs.run_to_measure(asked); });
      if (!build->is_strict()) found.absorb(std::exchange(build, nullptr)->report);
      if (found.failed() || cutscene->report.failed()) {
        cutscene->report.absorb(found);
        return cutscene->report.diagnostics();
      }
    }
    if (!build) build = runs.run_strictly(request);
  }
  if (!build->report.failed() && cutscene->has_branches) build->report.absorb(runs.faults_on_other_routes(inputs));
  if (build->report.failed()) return build->report.diagnostics();

  warn_of_slips(*build);
  cutscene->warnings = build->report.diagnostics();
  cutscene->mentioned_files = build->report.mentioned_files();
  cutscene->phrases = std::move(build->phrases);
  return finish(*build, cutscene, inputs);
}

/// Whether the runs that start from guesses soon come to the draft's lengths. From there on they are the draft's runs.
bool is_final(const Timeline& draft) {
  constexpr int most_runs = 3;
  const Paces drafted = paces_in(&draft);
  if (drafted.empty()) return true;
  const Layout& layout = *Access::program(draft).layout;
  LayoutRequest request{.inputs = &layout.inputs, .measures = true};
  const auto is_as_drafted = [&drafted](const Paces::value_type& measured) {
    const auto found = drafted.find(measured.first);
    return found != drafted.end() && found->second.length == measured.second.length;
  };
  for (int run = 0; run < most_runs; ++run) {
    const std::unique_ptr<Build> build = run_leniently(*layout.cutscene, request);
    if (build->report.failed() || !request.inert.empty() || measure_distances(*build, request).empty()) return false;
    if (request.paces.size() == drafted.size() && std::ranges::all_of(request.paces, is_as_drafted)) return true;
  }
  return false;
}

}  // namespace

Result<Timeline> lay_out(const std::shared_ptr<const CheckedCutscene>& cutscene, Inputs inputs, const Timeline* like) {
  LayoutRequest request{.inputs = &inputs, .measures = true, .paces = paces_in(like)};
  Report unsettled = cutscene->report.for_errors_only();
  std::unique_ptr<Build> build =
      settle_lengths(request, unsettled, [&](LayoutRequest& asked) { return run_leniently(*cutscene, asked); });
  // What is left as it stands depends on the way there.
  if (like != nullptr && (unsettled.failed() || !request.inert.empty())) return lay_out(cutscene, std::move(inputs));
  if ((build->altered_to_measure || build->is_sketch) && !build->report.failed()) {
    request.measures = false;
    build = run_leniently(*cutscene, request);
  }
  if (build->report.failed()) return build->report.diagnostics();
  return finish(*build, cutscene, std::move(inputs));
}

Result<void> check_variables(const CheckedCutscene& cutscene, const Inputs& inputs) {
  const LayoutRequest request{&inputs, Rigor::lenient};
  Build build(cutscene, request, nullptr);
  lower_root(build, place_root(build));
  return build.report.diagnostics();
}

Result<Timeline> compile_side_by_side(const SideBySide& side_by_side, Description description, const Registry& kinds,
                                      const Limits& limits, const Describer& describe, Resources resources,
                                      const Timeline* like) {
  const auto cutscene = std::make_shared<CheckedCutscene>(kinds, limits, std::move(resources));
  cutscene->name = file_name(description.file);
  Loader loader(*cutscene, describe, like != nullptr);
  const std::string path = path_beside({}, description.file);
  cutscene->root = loader.read(path, std::move(description), {});
  if (cutscene->root == nullptr) return cutscene->report.diagnostics();
  return lay_out_as_declared(cutscene, LoadingRuns(loader, side_by_side, like), paces_in(like));
}

bool are_final(const Timeline& one, const Timeline& other) {
  return is_final(one) && (&Access::program(one) == &Access::program(other) || is_final(other));
}

}  // namespace cueline::detail

namespace cueline {

Result<Timeline> compile(Description description, const Registry& kinds, const Limits& limits,
                         const Describer& describe, Resources resources) {
  return detail::compile_side_by_side({}, std::move(description), kinds, limits, describe, std::move(resources));
}

}  // namespace cueline
