#include "compile/lower/notes.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "basics/hash.hpp"

namespace cueline::detail {
namespace {

template <class T, class KeyOf>
void sort_stably(std::span<T> items, KeyOf key) {
  const std::vector<std::uint32_t> order = order_by(items.size(), [&](std::uint32_t i) { return key(items[i]); });
  if (std::ranges::is_sorted(order)) return;
  std::vector<T> sorted;
  sorted.reserve(items.size());
  for (const std::uint32_t i : order) sorted.push_back(std::move(items[i]));
  std::ranges::move(sorted, items.begin());
}

LaidOutStep::Form form_of(const ClipDetail& detail) {
  if (detail.line) return LaidOutStep::Form::line;
  return detail.is_open ? LaidOutStep::Form::open_clip : LaidOutStep::Form::clip;
}

StepKey key_of_track(const PlacedTrack& source, const Instance& instance, std::uint32_t copy) {
  const ClipDetail* first = source.clips.empty() ? nullptr : source.clips.front().detail;
  const std::uint32_t of_steps = first != nullptr && first->step != nullptr ? first->step->tracks[first->copy] : none;
  const std::uint64_t in_file = hash_number(hash_number(source.index, of_steps), copy);
  return StepKey{hash_number(static_cast<std::uint64_t>(instance.key), in_file)};
}

}  // namespace

void note_clips(Build& build, std::uint32_t track) {
  const Program& program = build.program;
  const Track& data = program.tracks[track];
  const PlacedTrack& source = *build.tracks[track].source;
  const bool is_played = !build.tracks[track].instance->left_out;
  if (build.has_inputs) build.layout.tracks.push_back(key_of_track(source, *build.tracks[track].instance, data.copy));
  for (std::uint32_t i = 0; i < source.clips.size(); ++i) {
    const PlacedClip& clip = source.clips[i];
    if (clip.detail == nullptr) continue;
    const ClipDetail& detail = *clip.detail;
    const bool left_out = clip.start >= never;
    if (build.has_inputs && is_played && detail.length.kind == LengthOrigin::Kind::speed && !left_out)
      build.travellers.push_back({detail.key, detail.length.rate, track, i});
    if (build.is_sketch) continue;
    if (detail.step != nullptr || left_out || !is_played || detail.length.kind != LengthOrigin::Kind::written) {
      build.layout.notes.push_back(
          {data.clips.first + i, detail.step != nullptr ? &detail.step->path : nullptr, detail.place, detail.length});
    }
    // Copies with the same lengths are decided together, as the first starts.
    if (!build.has_inputs || !is_played || data.copy != source.first_copy) continue;
    build.layout.steps.push_back({.key = detail.key,
                                  .variables_key = detail.variables_key,
                                  .start = left_out ? detail.place : clip.start,
                                  .end = left_out ? detail.place : clip.end,
                                  .shift = program.clip_of(track, i).start - clip.start,
                                  .blend_in = program.styles[clip.style].blend_in,
                                  .blend_out = program.styles[clip.style].blend_out,
                                  .clock = data.clock,
                                  .clip = data.clips.first + i,
                                  .order = detail.order,
                                  .form = form_of(detail),
                                  .left_out = left_out,
                                  .reads_variables = detail.reads_variables});
  }
}

void note_steps(Build& build, const Instance& instance) {
  if (instance.left_out || build.is_sketch) return;
  for (const LaidOutStep& step : instance.composition->steps)
    build.layout.steps.emplace_back(step).clock = instance.clock;
}

void put_cues_in_step_order(Build& build, const Instance& instance, std::size_t first) {
  sort_stably(std::span(build.program.cues).subspan(first), [&](const Cue& cue) {
    const Instance* owner = build.tracks[cue.track].instance;
    if (owner == &instance) return build.detail_of(cue.track, cue.clip)->order;
    while (owner->host != &instance) owner = owner->host;
    return owner->order;
  });
}

void finish_notes(Build& build) {
  if (!build.has_inputs) return;
  Program& program = build.program;
  // A sound's id is its place in the list. Only a later round of a choice adds sounds, so those go last.
  sort_stably(std::span(program.sounds), [&](const SoundData& sound) {
    const ClipDetail& detail = *build.detail_of(sound.track, sound.clip);
    return std::pair(detail.in_later_round, detail.order);
  });
  std::ranges::sort(build.layout.choices, {}, &LaidOutChoice::turn);

  build.layout.cues.reserve(program.cues.size());
  std::uint64_t of_clip = 0;
  for (std::size_t i = 0; i < program.cues.size(); ++i) {
    const Cue& cue = program.cues[i];
    const bool same_clip = i > 0 && program.cues[i - 1].track == cue.track && program.cues[i - 1].clip == cue.clip;
    of_clip = same_clip ? of_clip + 1 : 0;
    const ClipDetail& detail = *build.detail_of(cue.track, cue.clip);
    const std::uint64_t key = hash_number(static_cast<std::uint64_t>(detail.key), program.tracks[cue.track].copy);
    build.layout.cues.push_back({StepKey{hash_number(key, of_clip)}, detail.order});
  }
}

}  // namespace cueline::detail
