// Variables and answers: each makes a new layout, and the player moves to it.

#include <algorithm>
#include <utility>

#include "compile/lay_out.hpp"
#include "cueline/detail/editing.hpp"
#include "cueline/detail/text.hpp"
#include "play/playback.hpp"

namespace cueline::detail {
namespace {

Result<std::uint32_t> variable_called(const Program& program, std::string_view name) {
  if (!has_inputs(program) || program.layout->cutscene->root->variables.all.empty())
    return failure("unknown variable " + quote(name) + R"(: the cutscene declares none under "variables")");
  return program.layout->cutscene->root->variables.find(name);
}

std::string offered_names(const LineWords& words) {
  return alternatives(candidates(words.offered, &Line::Option::name));
}

}  // namespace

bool has_inputs(const Timeline& timeline) { return has_inputs(Access::program(timeline)); }

void keep_variables_and_answers(Player& player, bool is_on) {
  Access::playback(player).keep_variables_and_answers(is_on);
}

void Playback::keep_variables_and_answers(bool is_on) {
  if (story_) story_->keeps_inputs = is_on;
}

const Program& Playback::latest_program() const {
  return story_ && story_->next_layout ? Access::program(*story_->next_layout) : program();
}

Present Playback::present() const {
  Present now{playhead_.time()};
  const Layout& layout = *program().layout;
  for (const std::uint32_t cue : playhead_.cues_taken_here()) now.begun_keys.push_back(layout.cues[cue].key);
  now.at_wait = playhead_.wait_here() != nullptr;
  return now;
}

void Playback::accept_layout(Timeline layout) {
  story_->next_layout = std::move(layout);
  if (busy_) return;
  const std::shared_ptr<Playback> alive = shared_from_this();
  take_next_layout();
  if (in_play_) write();
  run_held_commands();
}

void Playback::take_next_layout() {
  if (!story_ || !story_->next_layout) return;
  Timeline layout = *std::exchange(story_->next_layout, std::nullopt);
  const std::vector<std::uint32_t> matches = match_by_key(*program().layout, *Access::program(layout).layout);
  // Every layout has the same properties, so all bindings still fit.
  std::ignore = switch_to(std::move(layout), matches);
}

void Playback::lay_out_new_play() {
  layout_is_stale_ = false;
  if (!has_inputs(program())) return;
  const Layout& latest = *latest_program().layout;
  const bool same_base = !latest.cutscene->has_speeds || connections_.has_given(latest.inputs.base);
  if (!same_base || has_history(latest.inputs)) {
    // The variables have been checked as they were set, so only a limit can fail it. The old layout then stays.
    if (Result<Timeline> layout = lay_out(latest.cutscene, for_new_play(latest, connections_.given_base())))
      story_->next_layout = std::move(*layout);
  }
  take_next_layout();
}

const Node* Playback::default_of(std::string_view variable) const {
  const Result<std::uint32_t> index = variable_called(program(), variable);
  return index ? &program().layout->cutscene->root->variables.all[*index].value : nullptr;
}

Result<void> Playback::set_variable(std::string_view name, const Node& value) {
  const Result<std::uint32_t> index = variable_called(program(), name);
  if (!index) return index.error();
  if (story_->keeps_inputs) return {};
  const Program& latest = latest_program();
  const Layout& layout = *latest.layout;
  const Result<Node> fit = fit_value(layout.cutscene->root->variables.all[*index], value);
  if (!fit) return fit.error();
  const Node::List& given = layout.inputs.variables.back();
  if (*index < given.size() && given[*index] && spell_value(given[*index]) == spell_value(*fit)) return {};

  Inputs anew = for_new_play(layout, connections_.given_base());
  give_value(anew.variables.back(), *index, *fit);
  const bool in_a_play = state() != State::stopped;
  // In a play, the steps that would refuse the value may all have begun. The next play would still meet them.
  if (Result<void> suits = in_a_play ? check_variables(*layout.cutscene, anew) : Result<void>(); !suits) return suits;
  Result<Timeline> next =
      in_a_play ? with_variable(latest, present(), *index, *fit) : lay_out(layout.cutscene, std::move(anew));
  if (!next) return next.error();
  layout_is_stale_ = false;
  accept_layout(std::move(*next));
  return {};
}

Result<Node> Playback::variable(std::string_view name) const {
  const Result<std::uint32_t> index = variable_called(program(), name);
  if (!index) return index.error();
  const Layout& layout = *latest_program().layout;
  const Variable& variable = layout.cutscene->root->variables.all[*index];
  if (!variable.is_answer()) {
    const Node::List& given = layout.inputs.variables.back();
    return *index < given.size() && given[*index] ? given[*index] : variable.value;
  }
  Node answer("");
  const bool is_past_wait = playhead_.wait_here() != nullptr && !playhead_.waiting();
  for (const LaidOutChoice& choice : layout.choices) {
    const bool is_answered = choice.time < playhead_.time() || (choice.time == playhead_.time() && is_past_wait);
    if (is_answered && choice.name.data() == variable.name.data()) answer = choice.words->options[choice.taken].name;
  }
  return answer;
}

Result<void> Playback::set_answers(std::span<const std::string> options) {
  if (!has_inputs(program())) return options.empty() ? Result<void>() : failure("the cutscene has no choice to answer");
  if (story_->keeps_inputs) return {};
  const Layout& layout = *latest_program().layout;
  Inputs inputs = state() == State::stopped ? for_new_play(layout, connections_.given_base()) : layout.inputs;
  inputs.preset_answers.assign(options.begin(), options.end());
  inputs.planned_answers = inputs.preset_answers;
  inputs.answers.clear();
  inputs.pins.clear();
  Result<Timeline> next = lay_out(layout.cutscene, std::move(inputs));
  if (!next) return next.error();

  const std::vector<LaidOutChoice>& choices = Access::program(*next).layout->choices;
  for (std::size_t turn = 0; turn < options.size(); ++turn) {
    if (turn >= choices.size())
      return failure("there is no choice left for the answer " + quote(options[turn]) + " on this route");
    if (const LineWords& words = *choices[turn].words; words.options[choices[turn].taken].name != options[turn]) {
      return failure("the choice " + quote(choices[turn].name) + " does not offer " + quote(options[turn]) +
                     "; it offers " + offered_names(words));
    }
  }
  layout_is_stale_ = false;
  accept_layout(std::move(*next));
  return {};
}

bool Playback::waits_at_choice() const {
  const Cue* wait = in_play_ && playhead_.waiting() ? playhead_.wait_here() : nullptr;
  return wait != nullptr && wait->is_choice;
}

Result<void> Playback::choose(std::string_view option) {
  if (!waits_at_choice()) return failure("cannot choose " + quote(option) + ": no choice is waiting for an answer");
  const Cue& wait = *playhead_.wait_here();
  const LaidOutChoice& choice = *std::ranges::find_if(program().layout->choices, [&](const LaidOutChoice& one) {
    return one.track == wait.track && one.clip == wait.clip;
  });
  const std::vector<Outline::Choice::Option>& options = choice.words->options;
  const auto chosen = std::ranges::find(options, option, &Outline::Choice::Option::name);
  if (chosen == options.end() || !chosen->offered) {
    return failure("the choice " + quote(choice.name) + " does not offer " + quote(option) + "; it offers " +
                   offered_names(*choice.words));
  }
  Result<Timeline> next =
      with_answer(latest_program(), present(), choice.key, static_cast<std::uint32_t>(chosen - options.begin()));
  if (!next) return next.error();
  proceed();
  accept_layout(std::move(*next));
  return {};
}

}  // namespace cueline::detail
