#include "compile/place/sequence.hpp"

#include <algorithm>

namespace cueline::detail {

SequencePlacer::SequencePlacer(Build& build, Composition& composition, ClipPlacer& clips)
    : build_(&build), composition_(&composition), file_(composition.file), clips_(&clips), edges_(&clips.edges()) {
  if (!file_->has_sequence) return;
  open_names({0, count_of(file_->step_names)}, none);
  for (std::uint32_t i = 0; i < file_->step_names.size(); ++i)
    edges_->name(file_->step_names[i]->text(), file_->step_names[i]->place(), names_.front().edge + (2 * i), false);
  placements_.reserve(file_->steps.size());
  if (build.has_inputs) records_.reserve(file_->steps.size());
  // Two edges for a step, two for its clip, and two for a wait.
  edges_->make_room(6 * file_->steps.size());
}

std::uint32_t SequencePlacer::hang(const Lineage& lineage) {
  const std::uint32_t start = edges_->latest(none, {}, none, composition_->document.place());
  return hang_in_turn(file_->sequence, {start}, lineage).next;
}

/// Until a step is laid out, its name stands for a step that is left out at `at`.
void SequencePlacer::open_names(Range names, std::uint32_t at) {
  const std::uint32_t first = edges_->add(2 * std::size_t{names.count});
  for (std::uint32_t edge = first; edge < first + (2 * names.count); ++edge) {
    edges_->follow(edge, at, {}, {});
    edges_->leave_out(edge);
  }
  names_.push_back({names, first, std::vector<bool>(names.count)});
}

/// In a choice that is put again a step may be laid out many times. Its name is for the first that is not left out.
void SequencePlacer::give_name(const SequenceStep& step, std::uint32_t edge, bool is_present) {
  if (step.name == none) return;
  for (Names& names : names_) {
    const std::uint32_t index = step.name - names.names.first;
    if (index >= names.names.count || names.is_present[index]) continue;
    names.is_present[index] = is_present;
    for (const std::uint32_t side : {0U, 1U})
      edges_->set_latest(names.edge + (2 * index) + side, edge + side, {}, none, step.fields.place());
  }
}

SequencePlacer::Cursor SequencePlacer::hang_in_turn(std::span<const SequenceStep* const> steps, Cursor at,
                                                    const Lineage& outer) {
  for (const SequenceStep* step : steps) {
    if (build_->stopped()) break;
    if (step->form == SequenceStep::Form::faulty) continue;
    at = step->answer != none ? hang_choice(*step, at, outer) : hang_step(*step, at, outer);
  }
  return at;
}

SequencePlacer::Visit SequencePlacer::begin(const SequenceStep& step, Cursor at, Lineage lineage) {
  lineage.key = key_within(lineage.key, step.id);
  lineage.follows_choice = lineage.follows_choice || after_choice_;
  const Scope::View values = composition_->scope.seen_by(lineage.key, true);
  const NodeTemplate& source = step.own_template;
  lineage.left_out = lineage.left_out || (build_->request->rigor != Rigor::survey && !source.when.holds(values));
  const Node& fields = composition_->scope.fill_in(&step.fields, source, values);
  clips_->count_work(fields, 1);
  lineage.is_conditional = lineage.is_conditional || source.when.is_written();
  if (lineage.is_conditional && (in_parallel_ > 0 || step.background == true) &&
      (source.when.is_written() || step.background))
    build_->has_conditions_in_parallel = true;

  const std::uint32_t edge = edges_->add(2);
  if (lineage.left_out) {
    edges_->follow(edge, at.next, {}, fields.place());
    edges_->leave_out(edge);
  } else {
    const Time delay = step.form == SequenceStep::Form::pause ? Time{} : fields["delay"].time();
    edges_->set_latest(edge, at.next, delay, at.floor, fields.place());
  }
  const std::map<StepKey, Pin>& pins = build_->request->inputs->pins;
  if (const auto pin = pins.find(lineage.key); pin != pins.end()) edges_->pin(edge, pin->second);
  if (build_->has_inputs) {
    const bool reads =
        source.when.is_written() || !source.uses.empty() || (step.kind != nullptr && reads_always(*step.kind));
    records_.push_back(
        {{.key = lineage.key, .variables_key = lineage.key, .order = build_->next_order++, .reads_variables = reads},
         edge});
  }
  return {&step, lineage, values, &fields, edge};
}

void SequencePlacer::end(const Visit& visit, std::uint32_t at) {
  edges_->set_latest(visit.edge + 1, visit.lineage.left_out ? visit.edge : at, {}, none, visit.fields->place());
  give_name(*visit.step, visit.edge, !visit.lineage.left_out);
}

SequencePlacer::Cursor SequencePlacer::hang_step(const SequenceStep& step, Cursor at, const Lineage& outer) {
  const Visit visit = begin(step, at, outer);
  const Cursor start{visit.edge, at.floor};
  if (step.form == SequenceStep::Form::clip) {
    const Cursor after = hang_clips(visit, start);
    return visit.lineage.left_out ? at : after;
  }

  // The steps inside have keys of their own, and only a round of a choice sets two visits of one step apart.
  Lineage inner = visit.lineage;
  inner.key = outer.key;
  const bool is_parallel = step.form == SequenceStep::Form::together || step.background == true;
  in_parallel_ += is_parallel ? 1 : 0;
  Cursor after = start;
  if (step.form == SequenceStep::Form::pause) {
    after.next = edges_->latest(visit.edge, (*visit.fields)["delay"].time(), at.floor, visit.fields->place());
  } else if (step.form == SequenceStep::Form::sequence) {
    after = hang_in_turn(step.steps, start, inner);
  } else {
    after = hang_together({&step, inner, visit.values, visit.fields, visit.edge}, start);
  }
  in_parallel_ -= is_parallel ? 1 : 0;
  end(visit, after.next);
  if (visit.lineage.left_out) return at;
  return step.background == true ? start : after;
}

SequencePlacer::Cursor SequencePlacer::hang_together(const Visit& visit, Cursor at) {
  const Place place = visit.fields->place();
  Cursor last = at;
  for (const SequenceStep* const& step : visit.step->steps) {
    const Cursor one = hang_in_turn({&step, 1}, at, visit.lineage);
    last.next = edges_->latest(one.next, {}, last.next, place);
    if (one.floor != at.floor) last.floor = edges_->latest(one.floor, {}, last.floor, place);
  }
  return last;
}

void SequencePlacer::check_background(const Visit& visit, const Placement& placement, bool is_background) {
  const Node& fields = *visit.fields;
  const Nest* nest = placement.nest == none ? nullptr : &clips_->nest_of(placement);
  if (fields["end"] && !is_background) {
    composition_->report.error(fields["end"], R"(only a step with "background: true" takes an "end"; )"
                                              R"(give this one a "duration")");
  } else if (!is_background && ClipPlacer::length_of(placement) == forever) {
    composition_->report.error(fields, R"(this step never ends, so no other could follow it; add "background: true")");
  } else if (nest != nullptr && !nest->composition->choice_name.empty() && (is_background || in_parallel_ > 0)) {
    composition_->report.error(
        fields, R"(the nested timeline has a choice, so it cannot stand inside "together" or a background step)");
  }
}

SequencePlacer::Cursor SequencePlacer::hang_clips(const Visit& visit, Cursor at) {
  const SequenceStep& step = *visit.step;
  const Node& fields = *visit.fields;
  const std::uint32_t copies = count_of(step.tracks);
  const Time stagger = std::clamp(fields["stagger"].time(), -horizon / copies, horizon / copies);
  std::uint32_t last_end = none;
  std::uint32_t last_wait = none;
  bool is_background = false;
  for (std::uint32_t copy = 0; copy < copies && !build_->stopped(); ++copy) {
    Lineage lineage = visit.lineage;
    lineage.key = key_within(lineage.key, copy);
    Placement placement{.fields = &fields, .edge = edges_->add(2)};
    ClipDetail& detail = clips_->add_detail(placement, lineage, visit.values);
    detail.step = &step;
    detail.variables_key = visit.lineage.key;
    detail.copy = copy;
    // With a negative stagger the last copy goes first, so that none starts before the step does.
    const Time shift = stagger < Time{} ? -stagger * (copies - 1 - copy) : stagger * copy;
    edges_->follow(placement.edge, visit.edge, shift, fields.place());
    if (lineage.left_out) edges_->leave_out(placement.edge);

    const std::uint32_t actor = file_->step_tracks[step.tracks[copy]].actor;
    Totals totals{.clips = 1};
    clips_->prepare(placement, *step.kind, lineage, visit.values, actor == none ? "" : file_->actors[actor].name,
                    totals);
    clips_->count(fields, totals, 1);
    clips_->count_work(fields, 1);
    if (!placement.valid) continue;

    const bool is_instant_wait = placement.waits && !fields["end"] && ClipPlacer::length_of(placement) == Time{};
    is_background = !is_instant_wait && step.background.value_or(step.kind->name == "audio" && !fields["duration"]);
    check_background(visit, placement, is_background);
    clips_->hang_end(placement);
    const std::uint32_t clip_end = placement.edge + 1;
    last_end = last_end == none ? clip_end : edges_->latest(clip_end, {}, last_end, fields.place());
    if (placement.waits) {
      last_wait = edges_->latest(placement.edge, Time{1}, last_end, fields.place());
    } else if (const std::optional<Time> waits_end = clips_->nested_waits_end(placement)) {
      last_wait = edges_->latest(placement.edge, *waits_end, last_wait, fields.place());
    }
    if (placement.nest != none && !lineage.left_out && clips_->nest_of(placement).composition->last_choice)
      after_choice_ = true;
    placements_.push_back(placement);
  }
  if (last_end == none) return at;
  if (last_wait != none) last_end = edges_->latest(last_wait, {}, last_end, fields.place());
  if (step.answer == none) end(visit, last_end);
  if (is_background) return at;
  return {last_end, last_wait == none ? at.floor : last_wait};
}

void SequencePlacer::record_steps() {
  composition_->steps.reserve(records_.size());
  for (StepRecord& record : records_) {
    const std::optional<Time> start = edges_->time(record.edge);
    if (!start) continue;
    record.step.start = record.step.end = *start;
    record.step.left_out = edges_->is_left_out(record.edge);
    composition_->steps.push_back(record.step);
  }
}

}  // namespace cueline::detail
