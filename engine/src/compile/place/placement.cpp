#include "compile/place/placement.hpp"

#include <string>
#include "compile/place/eases.hpp"
#include "compile/place/phrases.hpp"
#include "cueline/detail/text.hpp"
#include "describe/newer_fields.hpp"

namespace cueline::detail {
namespace {

ClipStyle style_of(Build& build, Composition& composition, const Node& fields, const ClipTraits& traits) {
  const auto time = [&](std::string_view key) { return fields[key].time(); };
  ClipStyle style{
      .loop_delay = time("loop_delay"),
      .blend_in = time("blend_in"),
      .blend_out = time("blend_out"),
      .passes = passes_of(fields),
      .weight = fields["weight"].number(1),
      .ease = read_ease(build, composition, fields["ease"]),
      .blend_ease = fields["blend_ease"] ? read_ease(build, composition, fields["blend_ease"]) : Build::usual_blend,
      .name = build.text(fields["name"].text()),
      .label = build.is_sketch ? 0 : build.text(traits.label),
      .mode = loop_mode_of(fields),
      .reverse = fields["reverse"].boolean()};
  style.fades_out = style.blend_out > Time{};
  style.shown_at_wait = traits.shown_at_wait;
  style.free_run = traits.free_run;
  return style;
}

/// Why the clip's `duration`, `end` and `loops` do not say when it ends, or nothing.
const char* fault_in_length(const Placement& placement, const ClipTraits& traits) {
  const Node& fields = *placement.fields;
  const bool endless_pass = placement.pass == forever;
  if (fields["start"] && fields["delay"]) return R"(a clip takes "start" or "delay", not both)";
  if (fields["duration"] && fields["end"] && placement.style.passes != loop_forever) {
    return R"(a clip takes "duration" or "end", not both, unless it has "loops: forever")";
  }
  if (fields["duration"] && endless_pass && !traits.may_be_endless) {
    return R"(this clip cannot have "duration: forever"; to repeat it for ever, give it a duration and "loops: forever")";
  }
  if (endless_pass && placement.style.passes > 1) return "a pass that lasts for ever cannot loop";
  if (endless_pass && placement.style.reverse) return "a pass that lasts for ever cannot be reversed";
  if (traits.free_run && fields["after"].text() == "hold")
    return R"(a clip with "free_run" cannot have "after: hold", since where it ends depends on how long the waits took)";
  if (placement.pass) return nullptr;
  if (placement.style.passes == loop_forever) return R"(a clip with "loops: forever" needs the "duration" of one pass)";
  if (fields["end"]) return nullptr;
  if (placement.detail == nullptr || placement.detail->step == nullptr)
    return R"(this clip needs a "duration" or an "end")";
  return traits.may_be_endless ? R"(this step needs a "duration"; or "background: true" and an "end")"
                               : R"(this step needs a "duration", or a "speed" if it travels)";
}

Time whole_length(const Placement& placement, Time pass) {
  const ClipStyle& style = placement.style;
  if (pass == forever || style.passes == loop_forever) return forever;
  const double rough = static_cast<double>((pass + style.loop_delay).count()) * static_cast<double>(style.passes);
  if (rough > static_cast<double>(horizon.count())) return horizon;
  return (pass * style.passes) + (style.loop_delay * (style.passes - 1));
}

void warn_of_unused_blends(const Composition& composition, Placement& placement) {
  const Node& fields = *placement.fields;
  ClipStyle& style = placement.style;
  if (placement.clip.start == placement.clip.end && (style.blend_in > Time{} || style.blend_out > Time{})) {
    if (placement.detail == nullptr || placement.detail->length.kind == LengthOrigin::Kind::written)
      composition.report.warn(fields, R"(a clip of length 0 has no time to blend in or out; give it a "duration")");
    style.blend_in = style.blend_out = {};
    style.fades_out = false;
  }
  if (placement.clip.end == forever && style.blend_out > Time{}) {
    composition.report.warn(fields["blend_out"], R"(an endless clip never blends out; give it an "end")");
    style.blend_out = {};
  }
}

}  // namespace

ClipPlacer::ClipPlacer(Build& build, Composition& composition)
    : build_(&build),
      composition_(&composition),
      edges_(composition.report, composition.file->rate, build.limits.time, build.request->rigor) {}

ClipDetail& ClipPlacer::add_detail(Placement& placement, const Lineage& lineage, const Scope::View& values) {
  placement.detail = &composition_->details.emplace_back(ClipDetail{.key = lineage.key,
                                                                    .variables_key = lineage.key,
                                                                    .order = build_->next_order++,
                                                                    .version = values.version(),
                                                                    .in_later_round = lineage.in_later_round,
                                                                    .follows_choice = lineage.follows_choice});
  const std::map<StepKey, Pin>& pins = build_->request->inputs->pins;
  if (const auto pin = pins.find(lineage.key); pin != pins.end()) edges_.pin(placement.edge, pin->second);
  return *placement.detail;
}

void ClipPlacer::prepare(Placement& placement, const TrackKind& kind, const Lineage& lineage, const Scope::View& values,
                         std::string_view speaker, Totals& totals) {
  const bool is_line = is_dialogue(kind);
  if (!is_line) placement.fields = with_phrases(*build_, *composition_, kind, placement.fields, values, speaker);
  const Node& fields = *placement.fields;
  const Node& duration = fields["duration"];
  ClipTraits traits = kind.measure != nullptr ? kind.measure(fields) : ClipTraits{};
  traits.free_run = traits.free_run && !is_hidden(kind.clip_fields, "free_run");
  totals.points += static_cast<double>(traits.points);
  if (placement.detail == nullptr && (is_line || traits.speed || duration.text() == "file"))
    add_detail(placement, lineage, values);

  if (traits.nests) placement.valid = nest(placement, traits, lineage, values, totals);
  if (is_line) time_line(placement, traits, values, speaker);
  if (!placement.valid) return;

  ClipStyle& style = placement.style;
  style = style_of(*build_, *composition_, fields, traits);
  placement.releases = traits.releases;
  placement.mixes = traits.mixes;
  placement.waits = traits.waits || fields["wait"].kind() == Node::Kind::text;
  placement.may_be_endless = traits.may_be_endless;
  // With no length of its own, "for ever" says that what it plays repeats, which is for its kind to act on.
  if (traits.until_end && !duration && style.passes == loop_forever) style.passes = 1;
  placement.until_end = traits.until_end && !duration && !fields["end"] && style.passes == 1;
  work_out_length(placement, traits);

  if (const char* fault = placement.valid ? fault_in_length(placement, traits) : nullptr) {
    composition_->report.error(fields, fault);
    placement.valid = false;
  }
  if (placement.nest != none && style.passes > 1 && !nest_of(placement).composition->choice_name.empty())
    composition_->report.error(fields, "the nested timeline has a choice, so this clip cannot loop");
}

Time ClipPlacer::length_of(const Placement& placement) {
  return whole_length(placement, placement.pass.value_or(Time{}));
}

void ClipPlacer::hang_end(Placement& placement) {
  const Node& fields = *placement.fields;
  if (const Node& end = fields["end"]) {
    edges_.set_end(placement.edge, end);
    return;
  }
  const Time length = length_of(placement);
  const Nest* nest = placement.nest == none ? nullptr : &nest_of(placement);
  if (nest == nullptr || fields["duration"] || nest->composition->last_choice <= nest->clip_in) {
    edges_.set_end(placement.edge, placement.edge, length, fields.place());
    return;
  }
  // The nested timeline's length depends on an answer, and so does all that follows this clip.
  const Time asked = std::min(nest->speed.outward(*nest->composition->last_choice - nest->clip_in), length);
  const std::uint32_t choice = edges_.latest(placement.edge, asked, none, fields.place());
  edges_.decide(choice, nest->composition->choice_name);
  edges_.set_end(placement.edge, choice, length == forever ? forever : length - asked, fields.place());
}

void ClipPlacer::place(Placement& placement) {
  const std::optional<Time> start = edges_.time(placement.edge);
  const std::optional<Time> end = edges_.time(placement.edge + 1);
  if (!start || !end) {
    placement.valid = false;
    return;
  }
  const Node& fields = *placement.fields;
  placement.clip = {*start, *end};
  if (*end < *start) {
    composition_->report.error(fields["end"], "this clip would have a negative length: it ends at " +
                                                  format_time(*end) + ", before its start at " + format_time(*start));
    placement.valid = false;
    return;
  }
  if (edges_.is_left_out(placement.edge)) {
    put_aside(placement, *start);
  } else if (placement.detail != nullptr) {
    refuse_changing_the_past(placement);
  }
  if (placement.style.passes > 1) share_out_passes(placement);
  const bool is_instant = placement.clip.end == placement.clip.start;
  placement.style.holds = fields["after"] ? fields["after"].text() == "hold" : !placement.releases || is_instant;
  if (placement.style.free_run) placement.style.holds = false;
  if (!placement.until_end) warn_of_unused_blends(*composition_, placement);
}

/// The clip is still lowered, so that its faults are found, and so that every layout has the same actors and
/// properties.
void ClipPlacer::put_aside(Placement& placement, Time place) {
  const bool has_length = !(*placement.fields)["end"] && !placement.until_end;
  const Time unknown = std::chrono::seconds(1);
  const Time length = has_length ? length_of(placement) : unknown;
  if (!has_length && placement.style.passes > 1 && !placement.pass) placement.pass = unknown;
  placement.clip = {never, length == forever ? forever : never + length};
  placement.until_end = false;
  placement.mixes = false;
  if (placement.detail != nullptr) placement.detail->place = place;
}

void ClipPlacer::share_out_passes(Placement& placement) {
  ClipStyle& style = placement.style;
  const Time length = placement.clip.end - placement.clip.start;
  style.pass = placement.pass ? *placement.pass : ((length + style.loop_delay) / style.passes) - style.loop_delay;
  if (style.pass >= shortest_loop) return;
  // Only a length that the layout has worked out can be mended. One that is written, or is a variable, is refused.
  if (build_->is_strict() || (*placement.fields)["duration"]) {
    composition_->report.error(*placement.fields, "this loop is too short: one pass must last at least 1 ms");
    placement.valid = false;
  }
  style.pass = shortest_loop;
}

void ClipPlacer::refuse_changing_the_past(Placement& placement) {
  ClipStyle& style = placement.style;
  const Edges::Decision at_start = edges_.decision_of(placement.edge);
  const Edges::Decision at_end = edges_.decision_of(placement.edge + 1);
  ClipDetail& detail = *placement.detail;
  detail.follows_choice = detail.follows_choice || at_start.number != 0 || at_end.number != 0;
  detail.is_open = style.passes == loop_forever || (placement.nest != none && !(*placement.fields)["end"]) ||
                   (placement.may_be_endless && style.passes == 1 && !style.reverse);
  if (at_end.number <= at_start.number || placement.clip.start >= at_end.time || placement.until_end) return;

  if (detail.is_open && placement.clip.end != forever) {
    style.blend_out = std::min(style.blend_out, std::max(placement.clip.end - at_end.time, Time{}));
  } else if (!detail.is_open && build_->request->rigor != Rigor::lenient) {
    composition_->report.error(*placement.fields,
                               "this clip starts before the choice " + quote(at_end.name) +
                                   ", but its length depends on the answer, and an answer may not change the past; "
                                   R"(give it a "duration", or end it before the choice)");
  }
}

void ClipPlacer::count(const Node& at, const Totals& one_copy, double copies) {
  Totals& totals = composition_->totals;
  totals.actors += one_copy.actors * copies;
  totals.clips += one_copy.clips * copies;
  totals.points += one_copy.points * copies;
  const Limits& limits = build_->limits;
  const auto refuse = [&](std::size_t limit, const std::string& what) {
    build_->give_up(composition_->report, at, over_limit(limit, what + " with copies and nested timelines"));
  };
  if (totals.clips > static_cast<double>(limits.clips)) refuse(limits.clips, "clips");
  if (totals.points > static_cast<double>(limits.keys_and_points)) refuse(limits.keys_and_points, "keys and points");
  // Actors that are cast add none, so the exact count is kept as they are added; this bounds the work of casting.
  if (totals.actors > static_cast<double>(limits.actors) + static_cast<double>(limits.clips))
    refuse(limits.actors, "actors");
}

/// With inputs, a file is placed anew each time that it is nested, so the work must be bounded before it is done.
void ClipPlacer::count_work(const Node& at, double things) {
  build_->things_placed += things;
  if (build_->has_inputs && build_->things_placed > 2 * static_cast<double>(build_->limits.clips)) {
    build_->give_up(composition_->report, at,
                    over_limit(build_->limits.clips, "clips and steps with copies and nested timelines"));
  }
}

}  // namespace cueline::detail
