#include "edit/cutscene/shifts.hpp"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/followers.hpp"
#include "edit/cutscene/time_solver.hpp"
#include "edit/cutscene/timing.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

/// Calls `visit` with a clip's start, and with its end if the file names that; and with the key that places each.
template <class Visit>
void visit_edges(const Cutscene& scene, ClipRef clip, std::span<const YamlNode::Entry> keys, const Visit& visit) {
  visit(Followers::Edge{clip}, placing_key(scene, clip, keys));
  if (scene.clip(clip).end != forever && value_among(keys, "end")) visit(Followers::Edge{clip, true}, "end");
}

/// Its first guess is that nothing need be written.
Unknown unknown_for(const Cutscene& scene, Followers::Edge edge, Location at, Time wanted) {
  const auto time = edge.is_end ? &Outline::Clip::end : &Outline::Clip::start;
  auto moved = [identity = scene.directory().identify(edge.clip), time, old = scene.clip(edge.clip).*time](
                   const Cutscene& trial) { return clip_in(trial, identity).*time - old; };
  return {std::move(at), wanted, std::move(moved), Time{}};
}

struct Insertion {
  Time at, amount;

  [[nodiscard]] Time shift_of(Time time) const { return time < at ? Time{} : std::max(amount, at - time); }
  [[nodiscard]] Time shift_of_end(Time end) const { return end == at || end == forever ? Time{} : shift_of(end); }

  void require_start_kept(Time start, std::uint32_t line) const {
    if (start < at || start >= at - amount) return;
    throw Refusal("the clip on line " + std::to_string(line) +
                  " starts in the time that is to be removed; move or delete it first");
  }
};

std::vector<WrittenClip> outermost_clips(const Cutscene& scene) {
  std::vector<ClipRef> clips;
  for (std::size_t track = 0; track < scene.outline().tracks.size(); ++track) {
    for (std::size_t clip = 0; !scene.track(track).parent && clip < scene.track(track).clips.size(); ++clip)
      clips.push_back({track, clip});
  }
  return written_clips(scene, clips);
}

/// A clip that is left out has no place to measure, but its plain times must keep step for when it is not.
CutscenePtr with_left_out_shifted(const Cutscene& scene, const std::vector<WrittenClip>& clips, Insertion insertion) {
  const YamlBuffer& file = scene.source(scene.path());
  YamlBuffer buffer = file;
  const auto shift = [&](const Path& path, Time (Insertion::*shift_of)(Time) const) {
    if (const Result<Time> time = parse_time(file.text(path), frame_rate_of(file)))
      buffer.set(path, shifted_time(file, path, (insertion.*shift_of)(*time)));
  };
  buffer.batch([&] {
    for (const WrittenClip& written : clips) {
      if (!scene.clip(written.clip).left_out) continue;
      if (const Result<Time> start = parse_time(file.text(written.at.path / "start"), frame_rate_of(file)))
        insertion.require_start_kept(*start, scene.clip(written.clip).line);
      shift(written.at.path / "start", &Insertion::shift_of);
      shift(written.at.path / "end", &Insertion::shift_of_end);
    }
  });
  return scene.with(scene.path(), buffer.bytes());
}

void add_markers_and_duration(std::vector<Unknown>& unknowns, const Cutscene& scene, Insertion insertion) {
  const YamlBuffer& file = scene.source(scene.path());
  for (const Outline::Marker& marker : scene.outline().markers) {
    if (marker.time > Limits().time || !declares(file, "markers", marker.name)) continue;
    unknowns.push_back(
        {scene.locate(MarkerRef{marker.name}), insertion.shift_of(marker.time),
         [marker](const Cutscene& trial) { return or_refuse(trial.timeline().time_of(marker.name)) - marker.time; },
         Time{}});
  }
  const Time duration = scene.timeline().duration();
  if (duration == forever || !file.find(Path() / "duration")) return;
  unknowns.push_back({{scene.path(), Path() / "duration"},
                      insertion.shift_of(duration),
                      [duration](const Cutscene& trial) { return trial.timeline().duration() - duration; },
                      Time{}});
}

}  // namespace

ClipShifter::ClipShifter(const Cutscene& scene, std::span<const ClipRef> clips) : scene_(scene.shared_from_this()) {
  std::vector<ClipRef> played(clips.begin(), clips.end());
  std::erase_if(played, [&](ClipRef clip) { return scene.clip(clip).left_out; });
  moved_ = written_clips(scene, played);
  unknowns_.reserve(moved_.size());
  for (const WrittenClip& written : moved_) {
    earliest_ = std::min(earliest_, scene.clip(written.clip).start);
    latest_ = std::max(latest_, scene.clip(written.clip).start);
    first_unknowns_.push_back(unknowns_.size());
    visit_edges(scene, written.clip, written.map.entries(), [&](Followers::Edge edge, const char* key) {
      Unknown& unknown = unknowns_.emplace_back(unknown_for(scene, edge, {written.at.file, written.at.path / key}, {}));
      unknown.written = scene.source(unknown.at.file).find(unknown.at.path);
    });
  }
  first_unknowns_.push_back(unknowns_.size());
  guess_holds_within_ = guess_rates({});
}

Time ClipShifter::guess_rates(Time shift) {
  Followers followers(*scene_, moved_, shift);
  std::vector<std::optional<double>> speeds(scene_->outline().tracks.size());
  rates_.clear();
  for (std::size_t clip = 0; clip < moved_.size(); ++clip) {
    const WrittenClip& written = moved_[clip];
    std::optional<double>& speed = speeds[written.clip.track];
    if (!speed) speed = speed_of_file(*scene_, written.clip);
    const std::vector<YamlNode::Entry> keys = written.map.entries();
    for (std::size_t i = first_unknowns_[clip]; i < first_unknowns_[clip + 1]; ++i) {
      const std::optional<Followers::Mover> mover =
          followers.carrier_of({written.clip, i > first_unknowns_[clip]}, keys);
      unknowns_[i].carrier.reset();
      rates_.push_back(mover ? 0 : *speed);
      if (!mover || mover->clip == nullptr) continue;
      const auto leader = static_cast<std::size_t>(mover->clip - moved_.data());
      unknowns_[i].carrier = {mover->is_end ? first_unknowns_[leader + 1] - 1 : first_unknowns_[leader], 1 / *speed};
    }
  }
  return followers.closest_call();
}

CutscenePtr ClipShifter::shifted_by(Time shift, Time leeway) {
  if (!moved_.empty()) {
    require_in_range(earliest_ + shift);
    require_in_range(latest_ + shift);
  }
  if (shift != Time{}) {
    if (std::chrono::abs(shift) >= guess_holds_within_) guess_rates(shift);
    // Later steps go on from what the solver has found.
    guess_holds_within_ = forever;
  }
  for (std::size_t i = 0; i < unknowns_.size(); ++i) {
    unknowns_[i].wanted = shift;
    unknowns_[i].shift = rates_[i] == 1 ? shift : to_time(shift * rates_[i]);
  }
  return solve_together(*scene_, unknowns_, leeway);
}

CutscenePtr with_time_inserted(const Cutscene& scene, Time at, Time amount) {
  require_in_range(at);
  require_in_range(std::chrono::abs(amount));
  const Insertion insertion{at, amount};
  const CutscenePtr prepared = with_left_out_shifted(scene, outermost_clips(scene), insertion);
  std::vector<Unknown> unknowns;
  for (const WrittenClip& written : outermost_clips(*prepared)) {
    const Outline::Clip& clip = prepared->clip(written.clip);
    if (clip.left_out) continue;
    insertion.require_start_kept(clip.start, clip.line);
    const Time start_shift = insertion.shift_of(clip.start);
    require_in_range(clip.start + start_shift);
    visit_edges(*prepared, written.clip, written.map.entries(), [&](Followers::Edge edge, const char* key) {
      const Time wanted = edge.is_end && clip.start < at ? insertion.shift_of_end(clip.end) : start_shift;
      unknowns.push_back(unknown_for(*prepared, edge, {written.at.file, written.at.path / key}, wanted));
    });
  }
  add_markers_and_duration(unknowns, *prepared, insertion);
  return solve_together(*prepared, unknowns);
}

}  // namespace cueline::edit
