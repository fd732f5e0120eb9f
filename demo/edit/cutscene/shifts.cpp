#include "edit/cutscene/shifts.hpp"

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/time_solver.hpp"
#include "edit/cutscene/timing.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

/// Adds the unknowns for a clip's start, and for its end if the file names that.
void add_edges(std::vector<Unknown>& unknowns, const Cutscene& scene, const ClipDirectory& directory, ClipRef ref,
               Time start_shift, Time end_shift) {
  const Location at = scene.locate(ref);
  const Outline::Clip& clip = scene.clip(ref);
  const ClipIdentity identity = directory.identify(ref);
  unknowns.push_back({{at.file, placing_key(scene, ref)},
                      start_shift,
                      [identity, old = clip.start](const Trial& trial) { return trial.clip(identity).start - old; }});
  if (clip.end == forever || !scene.source(at.file).find(at.path / "end")) return;
  unknowns.push_back({{at.file, at.path / "end"}, end_shift, [identity, old = clip.end](const Trial& trial) {
                        return trial.clip(identity).end - old;
                      }});
}

struct Insertion {
  Time at, amount;

  [[nodiscard]] Time shift_of(Time time) const { return time < at ? Time{} : std::max(amount, at - time); }
  [[nodiscard]] Time shift_of_end(Time end) const { return end == at || end == forever ? Time{} : shift_of(end); }
};

std::vector<ClipRef> outermost_clips(const Cutscene& scene) {
  std::vector<ClipRef> clips;
  for (std::size_t track = 0; track < scene.outline().tracks.size(); ++track) {
    for (std::size_t clip = 0; !scene.track(track).parent && clip < scene.track(track).clips.size(); ++clip)
      clips.push_back({track, clip});
  }
  return distinct_clips(scene, clips);
}

/// A clip that is left out has no place to measure, but its plain times must keep step for when it is not.
CutscenePtr with_left_out_shifted(const Cutscene& scene, const std::vector<ClipRef>& clips, Insertion insertion) {
  const YamlBuffer& file = scene.source(scene.path());
  YamlBuffer buffer = file;
  const auto shift = [&](const Path& path, Time (Insertion::*shift_of)(Time) const) {
    if (const Result<Time> time = parse_time(file.text(path), frame_rate_of(file)))
      buffer.set(path, shifted_time(file, path, (insertion.*shift_of)(*time)));
  };
  buffer.batch([&] {
    for (const ClipRef clip : clips) {
      if (!scene.clip(clip).left_out) continue;
      shift(scene.locate(clip).path / "start", &Insertion::shift_of);
      shift(scene.locate(clip).path / "end", &Insertion::shift_of_end);
    }
  });
  return scene.with(scene.path(), buffer.bytes());
}

void add_markers_and_duration(std::vector<Unknown>& unknowns, const Cutscene& scene, Insertion insertion) {
  const YamlBuffer& file = scene.source(scene.path());
  for (const Outline::Marker& marker : scene.outline().markers) {
    if (marker.time > Limits().time || !declares(file, "markers", marker.name)) continue;
    unknowns.push_back(
        {scene.locate(MarkerRef{marker.name}), insertion.shift_of(marker.time), [marker](const Trial& trial) {
           return or_refuse(trial.scene().timeline().time_of(marker.name)) - marker.time;
         }});
  }
  const Time duration = scene.timeline().duration();
  if (duration == forever || !file.find(Path() / "duration")) return;
  unknowns.push_back({{scene.path(), Path() / "duration"},
                      insertion.shift_of(duration),
                      [duration](const Trial& trial) { return trial.scene().timeline().duration() - duration; }});
}

}  // namespace

ClipShifter::ClipShifter(const Cutscene& scene, std::span<const ClipRef> clips)
    : scene_(scene.shared_from_this()), clips_(clips.begin(), clips.end()) {
  std::erase_if(clips_, [&](ClipRef clip) { return scene.clip(clip).left_out; });
  clips_ = distinct_clips(scene, clips_);
  const ClipDirectory directory(scene.outline());
  for (const ClipRef clip : clips_) add_edges(unknowns_, scene, directory, clip, {}, {});
}

CutscenePtr ClipShifter::shifted_by(Time shift) {
  for (const ClipRef clip : clips_) require_in_range(scene_->clip(clip).start + shift);
  for (Unknown& unknown : unknowns_) unknown.wanted = shift;
  return solve_together(*scene_, unknowns_);
}

CutscenePtr with_time_inserted(const Cutscene& scene, Time at, Time amount) {
  require_in_range(at);
  require_in_range(std::chrono::abs(amount));
  const Insertion insertion{at, amount};
  const CutscenePtr prepared = with_left_out_shifted(scene, outermost_clips(scene), insertion);
  const ClipDirectory directory(prepared->outline());
  std::vector<Unknown> unknowns;
  for (const ClipRef ref : outermost_clips(*prepared)) {
    const Outline::Clip& clip = prepared->clip(ref);
    if (clip.left_out) continue;
    if (clip.start >= at && clip.start < at - amount) {
      throw Refusal("the clip on line " + std::to_string(clip.line) +
                    " starts in the time that is to be removed; move or delete it first");
    }
    const Time start_shift = insertion.shift_of(clip.start);
    require_in_range(clip.start + start_shift);
    add_edges(unknowns, *prepared, directory, ref, start_shift,
              clip.start >= at ? start_shift : insertion.shift_of_end(clip.end));
  }
  add_markers_and_duration(unknowns, *prepared, insertion);
  return solve_together(*prepared, unknowns);
}

}  // namespace cueline::edit
