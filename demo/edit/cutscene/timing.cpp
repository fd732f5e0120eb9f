#include "edit/cutscene/timing.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>
#include <vector>

#include "edit/clip_identity.hpp"
#include "edit/cutscene/shifts.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/time_solver.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

void require_laid_out(const Cutscene& scene, ClipRef clip) {
  if (scene.clip(clip).left_out)
    throw Refusal("this is left out, so it has no time to drag; pick the answer or the variables that lead to it");
}

/// A clip's whole length, even where the outline cuts it off because its nested file stops playing.
Time full_length(const Cutscene& scene, ClipRef ref) {
  const Outline::Clip& clip = scene.clip(ref);
  if (!scene.track(ref.track).parent) return clip.end - clip.start;
  return clip.pass * clip.loops + clip.loop_delay * (clip.loops - 1);
}

/// The unknown for the far edge of a clip that is to lie at `start`..`end`: its `end`, or else its `duration`.
Unknown far_edge(const Cutscene& scene, ClipRef ref, Time start, Time end) {
  const Location at = scene.locate(ref);
  const Outline::Clip& clip = scene.clip(ref);
  const bool endless = clip.end == forever || clip.pass == forever;
  const ClipIdentity identity = identify(scene.outline(), ref);
  const Time old_end = endless ? clip.start : clip.end;
  if (scene.source(at.file).find(at.path / "end") || clip.loops == loop_forever) {
    Unknown unknown{{at.file, at.path / "end"}, end - old_end, [=](const Cutscene& trial) {
                      return clip_in(trial, identity).end - old_end;
                    }};
    unknown.unwritten = old_end;
    return unknown;
  }
  const Time length = endless ? Time{} : full_length(scene, ref);
  Unknown unknown{{at.file, at.path / "duration"}, end - start - length, [=](const Cutscene& trial) {
                    return full_length(trial, find_in(trial, identity)) - length;
                  }};
  unknown.shift /= std::max<std::int64_t>(clip.loops, 1);
  unknown.unwritten = endless ? Time{} : clip.pass;
  return unknown;
}

/// Moves a clip to `start`. With no `end`, its end is left to follow from what the file says.
CutscenePtr place_clip(const Cutscene& scene, ClipRef clip, Time start, std::optional<Time> end) {
  const Location at = scene.locate(clip);
  const Time old_start = scene.clip(clip).start;
  const ClipIdentity identity = identify(scene.outline(), clip);
  std::vector<Unknown> unknowns{{{at.file, placing_key(scene, clip)}, start - old_start, [=](const Cutscene& trial) {
                                   return clip_in(trial, identity).start - old_start;
                                 }}};
  if (end) unknowns.push_back(far_edge(scene, clip, start, *end));
  std::erase_if(unknowns, [](const Unknown& unknown) { return unknown.wanted == Time{}; });
  if (scene.track(clip.track).parent) {
    std::vector<Unknown> at_written_speed = unknowns;
    for (Unknown& unknown : at_written_speed) unknown.shift = to_time(unknown.shift * speed_of_file(scene, clip));
    if (CutscenePtr solved = answer([&] { return solve_for(scene, std::move(at_written_speed)); })) return solved;
    // The speed may come from a variable, and then the full shift might overshoot into an error.
    for (Unknown& unknown : unknowns) unknown.shift = unknown.shift / 64 + Time{64};
  }
  if (!identity.is_step || start >= old_start) return solve_for(scene, std::move(unknowns));
  return solve_for(scene, std::move(unknowns), "a step cannot reach back past a wait, or past its file's start");
}

CutscenePtr with_speed_for_length(const Cutscene& scene, ClipRef ref, Time length) {
  const Location at = scene.locate(ref);
  const Outline::Clip& clip = scene.clip(ref);
  YamlBuffer buffer = scene.source(at.file);
  const Time change = length - full_length(scene, ref);
  if (change == Time{}) return scene.shared_from_this();
  require_literal(buffer, at.path / "speed");
  if (clip.pass == Time{}) throw Refusal("the clip covers no distance, so no speed gives it a length");
  const Time pass = clip.pass + change / clip.loops;
  if (pass <= Time{}) throw Refusal("no speed makes the clip that short");
  const double speed = read_number(buffer.text(at.path / "speed")).value_or(1);
  buffer.set(at.path / "speed", spell_number(to_three_digits(speed * to_seconds(clip.pass) / to_seconds(pass))));
  return scene.with(at.file, buffer.bytes());
}

/// A sound step with no `duration` is in the background by default. It must stay there when it is given one.
CutscenePtr with_background_kept(const Cutscene& scene, ClipRef clip) {
  const Location at = scene.locate(clip);
  YamlBuffer buffer = scene.source(at.file);
  const auto has = [&](const char* key) { return buffer.find(at.path / key).has_value(); };
  const Outline::Track& track = scene.track(clip.track);
  if (track.in_sequence && track.kind == "audio" && !has("duration") && !has("end") && !has("background"))
    buffer.set(at.path / "background", std::string("true"));
  return scene.with(at.file, buffer.bytes());
}

/// Whether the clip plays a file once, so that its left edge can uncover or cover the file's start.
bool can_be_trimmed(const Cutscene& scene, ClipRef clip) {
  const std::string& kind = scene.track(clip.track).kind;
  return (kind == "audio" || kind == "timeline") && scene.clip(clip).loops == 1;
}

/// Moves a clip's start, but no further back than to the start of its file, and leaves what it plays where it is.
CutscenePtr with_start_trimmed(const Cutscene& scene, ClipRef clip, Time start) {
  const Location at = scene.locate(clip);
  const Outline::Clip& old = scene.clip(clip);
  YamlBuffer buffer = scene.source(at.file);
  require_literal(buffer, at.path / "clip_in");
  const Time clip_in = parse_time(buffer.text(at.path / "clip_in"), frame_rate_of(buffer)).value_or({});
  start = std::max(start, old.start - to_time(clip_in / playback_speed(scene, clip)));
  if (start == old.start) return scene.shared_from_this();
  const std::string duration = buffer.text(at.path / "duration");
  const bool has_length = !duration.empty() && !same_word(duration, "file") && old.end != forever;
  const CutscenePtr placed = place_clip(scene, clip, start, has_length ? std::optional(old.end) : std::nullopt);
  buffer = placed->source(at.file);
  shift_clip_in(buffer, at.path, to_time((start - old.start) * playback_speed(scene, clip)));
  return placed->with(at.file, buffer.bytes());
}

}  // namespace

void require_in_range(Time time) {
  if (time < Time{}) throw Refusal("nothing can happen before time 0");
  if (time > Limits().time) throw Refusal("that time is past the limit");
}

std::optional<ClipRef> clip_that_nests(const Cutscene& scene, ClipRef clip) {
  const Outline::Track& track = scene.track(clip.track);
  if (!track.parent) return std::nullopt;
  const std::vector<Outline::Clip>& outer = scene.track(*track.parent).clips;
  std::size_t nesting = 0;
  for (std::size_t index = 0; index < outer.size(); ++index) {
    const Time start = scene.clip(clip).start;
    if (!outer[index].left_out && outer[index].start <= start && start < outer[index].end) nesting = index;
  }
  return ClipRef{*track.parent, nesting};
}

double speed_of_file(const Cutscene& scene, ClipRef clip) {
  const std::optional<ClipRef> nesting = clip_that_nests(scene, clip);
  return nesting ? playback_speed(scene, *nesting) : 1;
}

double playback_speed(const Cutscene& scene, ClipRef clip) {
  const Location at = scene.locate(clip);
  return speed_of_file(scene, clip) * read_number(scene.source(at.file).text(at.path / "speed")).value_or(1);
}

void shift_clip_in(YamlBuffer& buffer, const Path& clip, Time shift) {
  buffer.set_own(clip / "clip_in", shifted_time(buffer, clip / "clip_in", shift));
}

bool is_timed_by_speed(const Cutscene& scene, ClipRef clip) {
  const Location at = scene.locate(clip);
  const auto has = [&](const char* key) { return scene.source(at.file).find(at.path / key).has_value(); };
  return has("speed") && (has("to") || has("by") || has("path"));
}

const char* placing_key(const Cutscene& scene, ClipRef clip, std::span<const YamlNode::Entry> keys) {
  if (scene.track(clip.track).in_sequence || value_among(keys, "delay")) return "delay";
  return clip.clip == 0 || value_among(keys, "start") ? "start" : "delay";
}

Path placing_key(const Cutscene& scene, ClipRef clip) {
  const Location at = scene.locate(clip);
  return at.path / placing_key(scene, clip, scene.source(at.file).find(at.path).value().entries());
}

CutscenePtr with_clip_between(const Cutscene& scene, ClipRef clip, Time start, Time end) {
  require_laid_out(scene, clip);
  require_in_range(start);
  if (end == scene.clip(clip).end && start <= end && can_be_trimmed(scene, clip))
    return with_start_trimmed(scene, clip, start);
  if (end == forever && scene.clip(clip).end == forever) return place_clip(scene, clip, start, std::nullopt);
  if (end < start) throw Refusal("a clip cannot end before it starts");
  require_in_range(end);
  if (!is_timed_by_speed(scene, clip) || scene.clip(clip).loops == loop_forever)
    return place_clip(*with_background_kept(scene, clip), clip, start, end);
  // The distance may depend on when the clip starts, so it is moved first.
  const CutscenePtr moved = place_clip(scene, clip, start, std::nullopt);
  return with_speed_for_length(*moved, find_in(*moved, identify(scene.outline(), clip)), end - start);
}

CutscenePtr with_clip_at(const Cutscene& scene, ClipRef clip, Time start) {
  require_laid_out(scene, clip);
  require_in_range(start);
  const Location at = scene.locate(clip);
  const Outline::Clip& old = scene.clip(clip);
  const bool end_is_written = old.end != forever && scene.source(at.file).find(at.path / "end");
  if (end_is_written) {
    // The end may follow the start, through other clips, and is then not to be written.
    if (CutscenePtr moved = answer([&] { return with_clips_shifted(scene, {&clip, 1}, start - old.start); }))
      return moved;
  }
  return place_clip(scene, clip, start, end_is_written ? std::optional(start + (old.end - old.start)) : std::nullopt);
}

CutscenePtr with_marker_at(const Cutscene& scene, std::string_view name, Time time) {
  require_in_range(time);
  const Location at = scene.locate(MarkerRef{std::string(name)});
  const auto time_in = [&](const Cutscene& state) { return or_refuse(state.timeline().time_of(name)); };
  const Time old = time_in(scene);
  return solve_for(scene, {{at, time - old, [&](const Cutscene& trial) { return time_in(trial) - old; }}});
}

}  // namespace cueline::edit
