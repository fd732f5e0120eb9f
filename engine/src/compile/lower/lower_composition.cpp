// Copies of tracks, and nesting: a nested file's tracks are lowered in place, under a clock of their own.
#include <algorithm>
#include <utility>

#include "compile/lower/casting.hpp"
#include "compile/lower/context.hpp"
#include "compile/lower/lines.hpp"
#include "compile/lower/notes.hpp"
#include "compile/passes.hpp"
#include "describe/newer_fields.hpp"
#include "describe/paths.hpp"

namespace cueline::detail {
namespace {

void lower_instance(Build& build, Instance& instance);

std::uint32_t add_clock(Program& program, Clock clock) {
  clock.depth = program.clocks[clock.parent].depth + 1;
  clock.recurs = clock.loop.passes > 1 || program.clocks[clock.parent].recurs;
  program.room.clock_depth = std::max(program.room.clock_depth, clock.depth);
  return append(program.clocks, clock);
}

/// One for the clip, and under it one for the nested file's own loops if it has any.
std::uint32_t add_clocks(Build& build, const Instance& host, std::uint32_t track, const Nest& nest) {
  Program& program = build.program;
  const Composition& composition = *nest.composition;
  const std::uint32_t first = count_of(program.clocks);
  const Loop clip = program.loop_of(program.clip_of(track, nest.clip));
  std::uint32_t clock = add_clock(
      program,
      {.parent = host.clock, .loop = clip, .speed = nest.speed, .offset = nest.clip_in, .limit = composition.length()});
  if (composition.passes > 1 || composition.releases) {
    const Loop own{{}, composition.length(), composition.duration, {}, composition.passes, composition.mode};
    clock = add_clock(program,
                      {.parent = clock, .loop = own, .limit = composition.duration, .releases = composition.releases});
  }
  for (const Clock& added : std::span(program.clocks).subspan(first)) {
    if (added.loop.passes > 1 && program.playhead_length(added.parent, added.loop.pass) < shortest_loop) {
      build.report.error(build.spot_of_clip(track, nest.clip), "at this speed, one pass of a loop lasts under 1 ms");
    }
  }
  return clock;
}

void lower_nest(Build& build, const Instance& host, std::uint32_t track, const Nest& nest) {
  const PlacedClip& placed = build.tracks[track].source->clips[nest.clip];
  const Node& clip = *placed.fields;
  Instance& instance = build.instances.emplace_back(
      Instance{.composition = nest.composition,
               .prefix = host.prefix + std::string(clip["name"].text(file_stem(nest.file))) + '/',
               .clock = add_clocks(build, host, track, nest),
               .track = track,
               .muted = build.program.tracks[track].muted,
               .host = &host,
               .order = placed.detail != nullptr ? placed.detail->order : 0,
               .key = placed.detail != nullptr ? placed.detail->key : StepKey{},
               .left_out = host.left_out || placed.start >= never});
  cast_actors(build, instance, &host, nest.cast);
  lower_instance(build, instance);
}

bool travels(const PlacedClip& clip) {
  return clip.detail != nullptr && clip.detail->length.kind == LengthOrigin::Kind::speed;
}

std::uint32_t add_track(Build& build, const Instance& instance, const PlacedTrack& source, std::uint32_t actor,
                        std::uint32_t copy) {
  Program& program = build.program;
  const Node& fields = *source.fields;
  const Range clips{count_of(program.clips), count_of(source.clips)};
  const Time shift =
      std::clamp(source.stagger, -horizon / (std::int64_t{copy} + 1), horizon / (std::int64_t{copy} + 1)) * copy;
  for (const PlacedClip& clip : source.clips) {
    const Time moved = clip.start >= never ? Time{} : shift;
    program.clips.push_back(
        {clip.start + moved, clip.end == forever ? forever : clip.end + moved, clip.style, clip.fields->place().line});
  }
  // What a track does with the declared inputs says little of what it is for.
  build.tracks.push_back({&source, build.has_inputs, &instance});
  bool muted = instance.muted || source.left_out || fields["mute"].boolean();
  // The times of a muted track still count, so its distances are measured, with no weight to show for it.
  const bool measured = muted && build.request->measures && std::ranges::any_of(source.clips, travels);
  build.altered_to_measure = build.altered_to_measure || measured;
  muted = muted && !measured;
  const double weight = measured ? 0 : fields["weight"].number(1);
  return append(program.tracks,
                {.own_weight = weight,
                 .weight = weight * (instance.track == none ? 1 : program.tracks[instance.track].weight),
                 .clips = clips,
                 .kind = build.text(source.kind->name),
                 .name = build.text(fields["name"].text()),
                 .group = build.text(fields["group"].text()),
                 .actor = actor,
                 .parent = instance.track,
                 .clock = instance.clock,
                 .file = instance.composition->report.source,
                 .line = fields.place().line,
                 .index = source.index,
                 .copy = copy,
                 .copies = source.copies,
                 .muted = muted});
}

void lower_copy(Build& build, Instance& instance, const PlacedTrack& source, std::uint32_t actor, std::uint32_t copy) {
  if (build.stopped()) return;
  const std::uint32_t track = add_track(build, instance, source, actor, copy);
  LoweringContext context(build, {&instance, source.fields, actor, copy, &source, track});
  TrackLowering lowering(context);
  source.kind->lower(lowering);
  if (is_dialogue(*source.kind)) lower_lines(lowering);
  note_clips(build, track);
  if (!context.muted() && !build.report.failed()) add_layers(context);
  // A later layer wins and starts from the earlier ones, so the clips are lowered in the order in which they start. As
  // on any track, those of length 0 come first at their instant.
  const auto start_of = [&source](std::uint32_t nest) {
    const PlacedClip& clip = source.clips[source.nests[nest].clip];
    return std::pair(clip.start, clip.end != clip.start);
  };
  for (const std::uint32_t nest : order_by(source.nests.size(), start_of)) {
    if (!build.stopped()) lower_nest(build, instance, track, source.nests[nest]);
  }
}

void lower_tracks(Build& build, Instance& instance, std::span<const PlacedTrack> tracks) {
  for (const PlacedTrack& source : tracks) {
    if (source.actors.empty()) lower_copy(build, instance, source, none, 0);
    std::uint32_t copy = source.first_copy;
    for (const Range actors : source.actors) {
      for (const std::uint32_t actor : actors.of(instance.actors)) lower_copy(build, instance, source, actor, copy++);
    }
  }
}

void lower_instance(Build& build, Instance& instance) {
  if (build.stopped()) return;
  const std::span<const PlacedTrack> tracks = instance.composition->tracks;
  const auto written = std::ranges::find_if(tracks, [](const PlacedTrack& track) { return track.index != none; });
  const std::size_t first_cue = build.program.cues.size();
  lower_tracks(build, instance, {tracks.begin(), written});
  put_cues_in_step_order(build, instance, first_cue);
  lower_tracks(build, instance, {written, tracks.end()});
  note_steps(build, instance);
  LoweringContext context(build, {&instance, &instance.composition->document});
  Lowering file(context);
  for (const TrackKind& kind : build.kinds->kinds()) {
    if (kind.check_file != nullptr && !build.stopped()) kind.check_file(file);
  }
}

}  // namespace

void lower_composition(Build& build, Composition& composition) {
  const auto clips = static_cast<std::size_t>(composition.totals.clips);
  build.program.clips.reserve(clips);
  build.program.clip_values.reserve(clips);
  build.clip_ends.reserve(clips);
  build.layout.notes.reserve(composition.details.size());
  if (build.has_inputs) build.layout.steps.reserve(composition.details.size() + composition.steps.size());
  build.program.document_data = keep_fields(build, composition.document, shapes_of(*build.kinds).document);
  Instance& instance = build.instances.emplace_back(Instance{&composition});
  cast_actors(build, instance, nullptr, nullptr);
  lower_instance(build, instance);
  for (std::size_t i = 0; i < build.deferred.size() && !build.stopped(); ++i) {
    const auto [subject, check] = std::move(build.deferred[i]);
    LoweringContext context(build, subject);
    TrackLowering lowering(context);
    check(lowering);
  }
  if (!build.stopped()) finish_notes(build);
}

}  // namespace cueline::detail
