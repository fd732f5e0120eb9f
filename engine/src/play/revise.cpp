#include "play/revise.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>
#include <utility>

#include "compile/lay_out.hpp"
#include "play/aims.hpp"
#include "program/access.hpp"

namespace cueline::detail {
namespace {

/// A time of the playhead on a step's own clock, in the first pass.
Time time_for(const Program& program, std::uint32_t clock, Time playhead) {
  if (clock == 0) return playhead;
  const Clock& own = program.clocks[clock];
  const Time outer = time_for(program, own.parent, playhead);
  return outer < own.loop.start ? Time{} : own.offset + own.speed.inward(outer - own.loop.start);
}

Time start_on_playhead(const Program& program, const LaidOutStep& step) {
  return program.playhead_time(step.clock, step.start + step.shift);
}

/// Drops the versions of the variables that no step sees any more.
void drop_unseen_versions(Inputs& inputs) {
  std::map<std::uint32_t, std::uint32_t> kept{{0, 0}, {static_cast<std::uint32_t>(inputs.variables.size() - 1), 0}};
  for (const auto& seen : inputs.versions_seen) kept[seen.second] = 0;
  std::vector<Node::List> versions;
  for (auto& [old, now] : kept) {
    now = static_cast<std::uint32_t>(versions.size());
    versions.push_back(std::move(inputs.variables[old]));
  }
  for (auto& seen : inputs.versions_seen) seen.second = kept[seen.second];
  inputs.variables = std::move(versions);
}

class Revision {
 public:
  /// Keeps of the old inputs what belongs to the steps that have begun.
  Revision(const Program& old, const Present& now) : old_(&old), now_(now.time), inputs_(old.layout->inputs) {
    const Layout& layout = *old.layout;
    std::optional<std::uint32_t> last_begun;
    for (const LaidOutCue& cue : layout.cues) {
      if (std::ranges::count(now.begun_keys, cue.key) > 0) last_begun = std::max(last_begun.value_or(0), cue.order);
    }
    inputs_.versions_seen.clear();
    inputs_.pins.clear();
    const auto latest = static_cast<std::uint32_t>(inputs_.variables.size() - 1);
    for (const LaidOutStep& step : layout.steps) {
      const Time start = start_on_playhead(old, step);
      if (start > now_ || (start == now_ && last_begun < step.order)) continue;
      if (!step.left_out) begun_.emplace(step.key, &step);
      if (const auto pin = layout.inputs.pins.find(step.key); pin != layout.inputs.pins.end())
        inputs_.pins.insert(*pin);
      if (!step.reads_variables) continue;
      const auto seen = layout.inputs.versions_seen.find(step.key);
      inputs_.versions_seen[step.key] = seen == layout.inputs.versions_seen.end() ? latest : seen->second;
    }
  }

  [[nodiscard]] Inputs& inputs() { return inputs_; }

  /// Gives the line at the playhead a new value of one variable, and lets it end when its new words do.
  void retime_present_line(std::uint32_t variable, const Node& value, bool at_wait) {
    for (const LaidOutStep& step : old_->layout->steps) {
      if (step.form != LaidOutStep::Form::line || !begun_.contains(step.key)) continue;
      if (old_->playhead_time(step.clock, step.end + step.shift) <= now_) continue;
      std::uint32_t& version = inputs_.versions_seen[step.variables_key];
      Node::List values = inputs_.variables[version];
      give_value(values, variable, value);
      version = static_cast<std::uint32_t>(inputs_.variables.size());
      inputs_.variables.push_back(std::move(values));

      retimed_ = step.key;
      moves_playhead_ = at_wait && old_->playhead_time(step.clock, step.end + step.shift) == now_ + Time{1};
      Pin& pin = inputs_.pins[step.key];
      pin.end.reset();
      // Its wait must still lie ahead.
      pin.earliest_end = moves_playhead_ ? Time{} : time_for(*old_, step.clock, now_ + Time{1}) - step.shift + Time{1};
    }
  }

  Result<Timeline> lay_out_keeping_the_past() {
    drop_unseen_versions(inputs_);
    // Pins only hold things back, so the second layout seldom needs more.
    constexpr int most_layouts = 8;
    for (int layouts = 1;; ++layouts) {
      Result<Timeline> timeline = lay_out(old_->layout->cutscene, inputs_);
      if (!timeline || layouts == most_layouts || !add_pins(Access::program(*timeline))) return timeline;
    }
  }

 private:
  /// Whether any was needed.
  bool add_pins(const Program& next) {
    Time now = now_;
    for (const LaidOutStep& step : next.layout->steps) {
      if (moves_playhead_ && step.key == retimed_)
        now = next.playhead_time(step.clock, step.end + step.shift) - Time{1};
    }
    bool added = false;
    for (const LaidOutStep& step : next.layout->steps) {
      const auto known = inputs_.pins.find(step.key);
      const Pin before = known == inputs_.pins.end() ? Pin{} : known->second;
      Pin pin = before;
      if (const auto old = begun_.find(step.key); old != begun_.end()) {
        hold(*old->second, step, time_for(next, step.clock, now) - step.shift, pin);
      } else if (!step.left_out && start_on_playhead(next, step) < now) {
        pin.earliest_start = time_for(next, step.clock, now - Time{1}) + Time{1} - step.shift;
      }
      if (pin == before) continue;
      inputs_.pins[step.key] = pin;
      added = true;
    }
    return added;
  }

  /// Keeps a step that has begun where it was. `now` is on its clock.
  void hold(const LaidOutStep& old, const LaidOutStep& step, Time now, Pin& pin) const {
    if (step.left_out || step.start != old.start) pin.start = old.start;
    if (step.form == LaidOutStep::Form::step || step.key == retimed_ || step.left_out) return;
    if (step.end == old.end && step.blend_in == old.blend_in && step.blend_out == old.blend_out) return;
    // A wait that has moved with its line takes the playhead along, so the old layout has its own present.
    const Time then = time_for(*old_, old.clock, now_) - old.shift;
    if (step.form != LaidOutStep::Form::open_clip) {
      if (step.end != old.end) pin.end = old.end;
    } else if (old.end != forever && old.end - old.blend_out <= then) {
      pin.end = old.end;
      pin.earliest_end = std::max(old.end - old.blend_out, Time{});
    } else if (step.end != forever && step.end - step.blend_out < now) {
      pin.earliest_end = now + step.blend_out;
    } else if (step.end < old.start + old.blend_in && step.blend_in != old.blend_in) {
      // A crossfade needs the later clip to outlast the earlier.
      pin.earliest_end = old.start + old.blend_in;
    }
  }

  const Program* old_;
  Time now_;
  Inputs inputs_;
  std::unordered_map<StepKey, const LaidOutStep*> begun_;
  std::optional<StepKey> retimed_;
  bool moves_playhead_ = false;
};

}  // namespace

std::vector<std::uint32_t> match_by_key(const Layout& from, const Layout& to) {
  std::unordered_map<StepKey, std::uint32_t> places;
  for (const LaidOutCue& cue : to.cues) places.emplace(cue.key, static_cast<std::uint32_t>(&cue - to.cues.data()));
  std::vector<std::uint32_t> matches;
  for (const LaidOutCue& cue : from.cues) {
    const auto found = places.find(cue.key);
    matches.push_back(found == places.end() ? none : found->second);
  }
  return matches;
}

bool has_history(const Inputs& inputs) {
  return inputs.variables.size() > 1 || !inputs.answers.empty() || !inputs.pins.empty() ||
         inputs.planned_answers != inputs.preset_answers;
}

Inputs for_new_play(const Layout& layout, std::vector<GivenBase> base) {
  if (!layout.cutscene->has_speeds) base.clear();
  return {.base = std::move(base),
          .variables = {layout.inputs.variables.back()},
          .preset_answers = layout.inputs.preset_answers,
          .planned_answers = layout.inputs.preset_answers};
}

void give_value(Node::List& version, std::uint32_t variable, Node value) {
  if (version.size() <= variable) version.resize(std::size_t{variable} + 1);
  version[variable] = std::move(value);
}

namespace {

Result<Timeline> with_variable_from(const Program& old, const Present& now, std::uint32_t variable, Node value) {
  Revision revision(old, now);
  Inputs& inputs = revision.inputs();
  Node::List latest = inputs.variables.back();
  if (old.layout->cutscene->root->variables.all[variable].name == "language")
    revision.retime_present_line(variable, value, now.at_wait);
  give_value(latest, variable, std::move(value));
  inputs.variables.push_back(std::move(latest));
  // A play that has not got anywhere is still at its start, so its actors and markers see the value too.
  if (now.time == Time{} && now.begun_keys.empty()) inputs.variables = {inputs.variables.back()};
  return revision.lay_out_keeping_the_past();
}

}  // namespace

Result<Timeline> with_variable(const Program& old, const Present& now, std::uint32_t variable, const Node& value) {
  const Aims aims = aims_ahead(old, now.time);
  Result<Timeline> timeline = with_variable_from(old, now, variable, value);
  if (!timeline || aims.by_clip.empty() || aims_ahead(Access::program(*timeline), now.time).by_clip == aims.by_clip)
    return timeline;
  // A clip is on its way to where an actor will be, and the value would put the actor elsewhere. So the scene stays as
  // it is until the clip has arrived.
  return with_variable_from(old, {aims.latest + Time{1}}, variable, value);
}

Result<Timeline> with_answer(const Program& old, const Present& now, StepKey choice, std::uint32_t option) {
  Revision revision(old, now);
  Inputs& inputs = revision.inputs();
  const std::vector<LaidOutChoice>& choices = old.layout->choices;
  const auto asked = std::ranges::find(choices, choice, &LaidOutChoice::key);
  if (asked == choices.end()) return failure("the choice that was waiting is no longer on the route");
  // The planned answers after it hold only if this one goes to plan. Those given after it are dropped either way.
  if (option != asked->taken || inputs.answers.contains(choice)) inputs.planned_answers.clear();
  inputs.answers.clear();
  for (const LaidOutChoice& earlier : choices) {
    // In a nested timeline that is sped up, two choices can share an instant.
    if (std::pair(earlier.time, earlier.turn) < std::pair(asked->time, asked->turn))
      inputs.answers[earlier.key] = earlier.taken;
  }
  inputs.answers[choice] = option;
  return revision.lay_out_keeping_the_past();
}

Timeline with_inputs_of(const Program& old, std::vector<GivenBase> base, bool is_new_play, Timeline timeline) {
  const Program& next = Access::program(timeline);
  if (!has_inputs(next) || &next == &old) return timeline;
  const Layout& layout = *next.layout;
  Inputs inputs = for_new_play(layout, std::move(base));
  const bool is_as_declared = inputs.variables.front().empty() && inputs.preset_answers.empty();
  if (has_inputs(old) && is_as_declared && !is_new_play && old.fingerprint == next.fingerprint) {
    inputs = old.layout->inputs;
  } else if (has_inputs(old)) {
    // An edit moves the keys of the steps, so the history is dropped: the latest values and the route are kept.
    const Layout& own = *old.layout;
    const Node::List& values = own.inputs.variables.back();
    const Variables& variables = layout.cutscene->root->variables;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto same = variables.by_name.find(own.cutscene->root->variables.all[i].name);
      if (same != variables.by_name.end() && fit_value(variables.all[same->second], values[i]))
        give_value(inputs.variables.front(), same->second, values[i]);
    }
    if (!own.inputs.preset_answers.empty()) inputs.preset_answers = own.inputs.preset_answers;
    inputs.planned_answers = inputs.preset_answers;
    for (const LaidOutChoice& choice :
         is_new_play || own.inputs.answers.empty() ? std::span<const LaidOutChoice>() : own.choices) {
      inputs.planned_answers.resize(choice.turn);
      inputs.planned_answers.push_back(choice.words->options[choice.taken].name);
    }
  }
  const bool brings_nothing = inputs.base == layout.inputs.base && inputs.variables.back().empty() &&
                              inputs.planned_answers.empty() && !has_history(inputs) && !has_history(layout.inputs);
  return brings_nothing ? timeline : lay_out(layout.cutscene, std::move(inputs)).value_or(timeline);
}

}  // namespace cueline::detail
