#include "play/sounds.hpp"

#include <algorithm>
#include <limits>

#include "basics/hash.hpp"
#include "mix/mixer.hpp"

namespace cueline::detail {
namespace {

/// Where a nested clock stands, as far as a sound is concerned.
struct ClockRun {
  Time time{};
  double speed = 1;
  std::uint64_t take = 0;

  void count_pass(std::int64_t pass) { take = (take * 0x9E3779B97F4A7C15U) + static_cast<std::uint64_t>(pass); }
};

/// Nothing unless the clock is running: one that stays at its last instant makes no sound.
std::optional<ClockRun> run_of(const Program& program, std::uint32_t index, const ClockRun& playhead) {
  if (index == 0) return playhead;
  const Clock& clock = program.clocks[index];
  std::optional<ClockRun> run = run_of(program, clock.parent, playhead);
  if (!run || run->time < clock.loop.start || run->time >= clock.loop.end) return std::nullopt;
  const Phase phase = phase_at(clock.loop, {run->time});
  run->time = clock.local_time(phase.elapsed);
  if (run->time == clock.limit && !phase.backward) return std::nullopt;
  run->speed *= phase.backward ? -clock.speed.value() : clock.speed.value();
  run->count_pass(phase.pass);
  return run;
}

}  // namespace

std::optional<Time> running_time(const Program& program, std::uint32_t clock, Time playhead) {
  const std::optional<ClockRun> run = run_of(program, clock, {playhead});
  return run ? std::optional(run->time) : std::nullopt;
}

std::optional<Sound> sound_at(const Evaluator& evaluator, const Playhead& playhead, std::size_t index) {
  const Program& program = evaluator.program();
  const SoundData& sound = program.sounds[index];
  const Track& track = program.tracks[sound.track];
  const Clip& clip = program.clip_of(sound.track, sound.clip);
  const double way = playhead.heading(Direction::forward) == Direction::forward ? 1 : -1;
  std::optional<ClockRun> run = run_of(program, track.clock, {playhead.time(), way, playhead.jumps(!sound.free_run)});
  if (!run || run->time < clip.start || run->time >= clip.end || run->time - clip.start >= sound.length)
    return std::nullopt;

  const Phase phase = phase_at(program.loop_of(clip), {run->time});
  run->count_pass(phase.pass);
  // Only a voice has a length of its own, and another language may change its file while it sounds.
  if (sound.length != forever) run->take = hash_text(run->take, program.texts[sound.file]);
  const double gain = sound.volume(run->time - clip.start) * weight_at(program, clip, run->time);
  constexpr double loudest = std::numeric_limits<float>::max();
  return Sound{.id = index,
               .take = run->take,
               .file = program.texts[sound.file],
               .actor = program.actor_name(track),
               .offset = sound.clip_in + phase.elapsed,
               .gain = static_cast<float>(std::clamp(gain * evaluator.track_weight(sound.track), 0.0, loudest)),
               .speed = run->speed,
               .free_run = sound.free_run,
               .repeats = sound.repeats,
               .clip_in = sound.clip_in};
}

}  // namespace cueline::detail
