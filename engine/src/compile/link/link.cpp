#include <algorithm>

#include "compile/passes.hpp"
#include "program/occurrences.hpp"

namespace cueline::detail {
namespace {

void link_layer(Build& build, std::uint32_t index) {
  Program& program = build.program;
  const LayerData& layer = program.layers[index];
  for (std::uint32_t clip = 0; clip < program.tracks[layer.track].clips.count; ++clip) {
    ClipValues& values = program.clip_values[layer.clip_values + clip];
    values.from = build.terms.link(build.clip_ends[layer.clip_values + clip][0], program);
    values.to = build.terms.link(build.clip_ends[layer.clip_values + clip][1], program);
    if (values.source >= ClipValues::absent) continue;
    SourceUse& use = program.sources[values.source];
    use.table = {program.room.slots, static_cast<std::uint32_t>(use.source->table_size())};
    if (use.table.count == 0) continue;
    program.room.slots += use.table.count;
    program.calculations.push_back({Calculation::Kind::table, Ref::at(Ref::slots, use.table.first), index, clip});
  }
  for (std::uint32_t i = layer.segments.first; i < layer.segments.first + layer.segments.count; ++i) {
    program.segments[i].held = build.terms.link(build.segment_helds[i], program);
  }
}

void link_operands(Build& build) {
  Program& program = build.program;
  for (std::uint32_t layer = 0; layer < program.layers.size(); ++layer) {
    if (program.layers[layer].observer == none) link_layer(build, layer);
  }
  // The ranges of the observers and the sources count from the first of the Program's operands.
  for (const Operand operand : build.listed_operands) program.operands.push_back(build.terms.link(operand, program));
  for (std::size_t channel = 0; channel < program.channels.size(); ++channel)
    program.channels[channel].base = build.terms.link(build.channels[channel].base, program);
  build.terms.finish(program);
  build.terms = {};
}

void stack_layers(Build& build) {
  Program& program = build.program;
  program.stacks = order_by(program.layers.size(), [&](std::uint32_t layer) {
    return std::pair(program.layers[layer].channel, !program.layers[layer].is_lead_in);
  });
  for (std::uint32_t i = count_of(program.stacks); i-- > 0;) {
    Range& stack = program.channels[program.layers[program.stacks[i]].channel].layers;
    stack = {i, stack.count + 1};
  }
}

void index_names(Program& program) {
  program.actors_by_name = order_by(program.actors.size(),
                                    [&](std::uint32_t actor) { return std::string_view(program.actors[actor].name); });
  program.channels_by_name =
      order_by(program.channels.size(), [&](std::uint32_t channel) { return program.name_key(channel); });
  std::erase_if(program.channels_by_name,
                [&](std::uint32_t channel) { return program.channels[channel].access == Property::Access::hidden; });
}

/// Two waits that overlap are refused in the declared layout. In another, the later one moves to where the earlier is
/// over. One that cannot move, as at a line's last tick, is still met in its turn at the same instant.
void part_waits(Build& build, const Occurrence& first, Occurrence& second) {
  Program& program = build.program;
  const Cue& earlier = program.cues[first.cue];
  Cue& later = program.cues[second.cue];
  const Time length = program.playhead_length(program.tracks[earlier.track].clock, earlier.length);
  const Time free_from = first.time + std::max(length, Time{1});
  if (second.time >= free_from) return;
  if (build.is_strict()) {
    build.report.error(build.spot_of_clip(later.track, later.clip),
                       "waits may not overlap, and this one overlaps the wait on line " +
                           std::to_string(program.clip_of(earlier.track, earlier.clip).line));
  } else if (program.tracks[later.track].clock == 0 && !later.just_before && free_from <= program.duration) {
    later.length = std::max(later.length - (free_from - later.time), Time{});
    later.time = second.time = free_from;
  }
}

}  // namespace

void link_program(Build& build) {
  link_operands(build);
  stack_layers(build);
  index_names(build.program);
  list_free_clips(build.program);
  find_detour_room(build);
}

void schedule_cues(Build& build) {
  Program& program = build.program;
  if (!rank_cues(program)) {
    const Cue& deepest = *std::ranges::max_element(
        program.cues, {}, [&](const Cue& cue) { return program.clocks[program.tracks[cue.track].clock].depth; });
    build.report.error(build.spot_of_clip(deepest.track, deepest.clip),
                       "this signal lies inside too many nested loops; nest fewer timelines that loop");
    return;
  }
  std::vector<Occurrence> waits;
  for (RecurringCue cue; cue.cue < program.cues.size(); ++cue.cue) {
    if (!program.cues[cue.cue].waits) continue;
    if (const std::optional<Occurrence> first = next_occurrence(program, cue, Time{}, Direction::forward))
      waits.push_back(*first);
  }
  std::ranges::sort(waits, comes_first);
  for (std::size_t i = 1; i < waits.size(); ++i) part_waits(build, waits[i - 1], waits[i]);

  for (RecurringCue cue; cue.cue < program.cues.size(); ++cue.cue) {
    const std::optional<Occurrence> first = next_occurrence(program, cue, Time{}, Direction::forward);
    if (!first) continue;
    if (program.clocks[program.tracks[program.cues[cue.cue].track].clock].recurs) {
      program.recurring.push_back(cue);
    } else {
      program.schedule.push_back(*first);
    }
  }
  std::ranges::sort(program.schedule, comes_first);
}

}  // namespace cueline::detail
