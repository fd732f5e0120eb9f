#include "edit/cutscene/step_edits.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <set>

#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/deletion.hpp"
#include "edit/cutscene/screenplay.hpp"
#include "edit/cutscene/sharing.hpp"
#include "edit/cutscene/variables.hpp"
#include "edit/refusal.hpp"
#include "edit/text/items.hpp"

namespace cueline::edit {
namespace {

using TakenNames = std::set<std::string>;

const Screenplay::Row& required_row(const Screenplay& screenplay, const StepRef& step) {
  const Screenplay::Row* row = screenplay.find(step);
  if (row == nullptr) throw Refusal("there is no such step");
  return *row;
}

/// Refuses a place that is not in a list of steps.
void require_step_list(const Screenplay& screenplay, const StepRef& place) {
  if (place.place.empty() || (place.place.size() > 1 && !required_row(screenplay, place.parent()).holds_steps()))
    throw Refusal("a step goes in the sequence, in a group or in an option");
}

Node text_node(std::string_view text) { return spells_null(text) ? Node(text) : Node::unquoted(std::string(text)); }

/// `name` if it is free, or else `name_2`, `name_3` and so on. It is then taken.
std::string take_free_name(TakenNames& taken, const std::string& name) {
  std::string free = name;
  for (int number = 2; !taken.insert(free).second; ++number) free = name + '_' + std::to_string(number);
  return free;
}

/// `not_tonight` for "Not tonight.": the first three words, as far as they are ASCII.
std::string option_name_for(std::string_view text) {
  std::string name;
  bool in_word = false;
  for (const char c : text) {
    const bool is_upper = c >= 'A' && c <= 'Z';
    const bool is_letter = is_upper || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9' && !name.empty());
    if (is_letter && !in_word && !name.empty()) name += '_';
    if (std::ranges::count(name, '_') == 3) return name.substr(0, name.size() - 1);
    if (is_letter) name += is_upper ? static_cast<char>(c - 'A' + 'a') : c;
    if (c != '\'') in_word = is_letter;
  }
  return name.empty() ? "option" : name;
}

TakenNames option_names(const Screenplay& screenplay, const StepRef& choice) {
  TakenNames names;
  for (std::size_t i = 0; i < required_row(screenplay, choice).children; ++i)
    names.insert(required_row(screenplay, choice.child(i)).text("name"));
  return names;
}

TakenNames variable_names(const Cutscene& scene, const Screenplay& screenplay) {
  TakenNames names;
  for (const Outline::Variable& variable : scene.outline().variables) names.insert(variable.name);
  for (const Screenplay::Row& row : screenplay.rows()) names.insert(row.text("choose"));
  return names;
}

TakenNames anchor_names(const Cutscene& scene, const Screenplay& screenplay) {
  TakenNames names;
  for (const Outline::Marker& marker : scene.outline().markers) names.insert(marker.name);
  for (const Outline::Track& track : scene.outline().tracks) {
    for (const Outline::Clip& clip : track.clips) names.insert(clip.name);
  }
  for (const Screenplay::Row& row : screenplay.rows()) names.insert(row.text("name"));
  return names;
}

/// Removes an item, and with the last one of a choice or an option, the keys that would be left with no meaning.
void remove_step(YamlBuffer& buffer, const Path& item, const Screenplay::Row* parent) {
  const Path list = item.parent();
  if (parent == nullptr || parent->is_group() || buffer.find(list).value().children().size() > 1) {
    buffer.remove(item);
    return;
  }
  buffer.remove(list);
  if (parent->form == Screenplay::Row::Form::choice) buffer.remove(list.parent() / "choose");
}

/// What goes when a step leaves for the gap `to`, if any: the step, or else the outermost group that has nothing else.
StepRef left_empty_by(const Cutscene& scene, StepRef step, const StepRef& to = {}) {
  for (;; step = step.parent()) {
    const Screenplay::Row* group = scene.screenplay()->find(step.parent());
    if (group == nullptr || !group->is_group() || group->children > 1 || group->step.holds(to.parent()) ||
        !is_own_inner_list(scene.source(scene.path()), scene.locate(step).path.parent())) {
      return step;
    }
  }
}

/// Whether `step` comes at or after `place` in the list that has `place`, or lies in a step that does.
bool is_at_or_after(const StepRef& step, const StepRef& place) {
  const std::size_t level = place.place.size() - 1;
  return step.place.size() > level && place.parent().holds(step) && step.place[level] >= place.place[level];
}

/// Two paths to one list would make the places before and after a move mean the wrong steps.
void require_own_list(const YamlBuffer& buffer, const Path& list) {
  if (is_written_elsewhere(buffer, list))
    throw Refusal("these steps are brought in by an alias; move them where they are written");
}

}  // namespace

CutscenePtr with_step(const Cutscene& scene, const StepRef& place, const Node& step) {
  require_step_list(*scene.screenplay(), place);
  YamlBuffer buffer = scene.source(scene.path());
  insert_item(buffer, scene.locate(place).path.parent(), place.place.back(), step);
  return scene.with(scene.path(), buffer.bytes());
}

CutscenePtr with_option(const Cutscene& scene, const StepRef& place, std::string_view text) {
  const Screenplay& screenplay = *scene.screenplay();
  const StepRef owner = place.parent();
  const Screenplay::Row& line = required_row(screenplay, owner);
  if (!line.is_spoken()) throw Refusal("only a line can have options");
  const Path path = scene.locate(line.step).path;
  Patches patches(scene);
  YamlBuffer& buffer = patches[scene.path()];
  if (line.children == 0) {
    escape_dollars(scene, patches);
    TakenNames variables = variable_names(scene, screenplay);
    spread_item(buffer, path);
    buffer.set(path / "choose", take_free_name(variables, "answer"));
  }
  TakenNames names = option_names(screenplay, line.step);
  const Node::Map option{{"name", text_node(take_free_name(names, option_name_for(text)))}, {"text", text_node(text)}};
  insert_item(buffer, path / "options", place.place.back(), option);
  if (line.children == 0) spread_item(buffer, path / "options" / place.place.back());
  return patches.compile();
}

CutscenePtr without_step(const Cutscene& scene, const StepRef& step) {
  const Screenplay& screenplay = *scene.screenplay();
  YamlBuffer buffer = scene.source(scene.path());
  const StepRef gone = left_empty_by(scene, required_row(screenplay, step).step);
  remove_step(buffer, scene.locate(gone).path, screenplay.find(gone.parent()));
  return with_steps_deleted(scene, {{scene.path(), buffer}});
}

CutscenePtr with_step_repeated(const Cutscene& scene, const StepRef& step) {
  const Screenplay& screenplay = *scene.screenplay();
  const Screenplay::Row& repeated = required_row(screenplay, step);
  const std::size_t first = screenplay.index_of(step).value();
  const Path original = scene.locate(step).path;
  YamlBuffer buffer = scene.source(scene.path());
  buffer.duplicate(original);
  if (repeated.is_group() && screenplay.is_in_together(step)) {
    StepSpan span;
    span.add(scene, screenplay, first);
    buffer.set_own(original.parent() / (step.place.back() + 1) / "delay",
                   shifted_time(buffer, original / "delay", span.shift_of_copy()));
  }
  TakenNames anchors = anchor_names(scene, screenplay);
  for (std::size_t index = first; index < repeated.next; ++index) {
    const Screenplay::Row& row = screenplay.rows()[index];
    const bool is_option = row.form == Screenplay::Row::Form::option;
    if (row.text("name").empty() || (is_option && row.step != step)) continue;
    Path copy = scene.locate(row.step).path;
    copy.steps[original.steps.size() - 1] = step.place.back() + 1;
    require_own_list(buffer, copy.parent());
    TakenNames options = is_option ? option_names(screenplay, step.parent()) : TakenNames();
    buffer.set_own(copy / "name", take_free_name(is_option ? options : anchors, row.text("name")));
  }
  return scene.with(scene.path(), buffer.bytes());
}

CutscenePtr with_step_moved(const Cutscene& scene, const StepRef& from, const StepRef& to) {
  const Screenplay& screenplay = *scene.screenplay();
  if (required_row(screenplay, from).form != Screenplay::Row::Form::option) {
    require_step_list(screenplay, to);
  } else if (required_row(screenplay, to.parent()).form != Screenplay::Row::Form::choice) {
    throw Refusal("an option goes in a choice");
  }
  if (to == from || to == from.next()) return scene.shared_from_this();
  if (from.holds(to)) throw Refusal("a step cannot go inside itself");

  YamlBuffer buffer = scene.source(scene.path());
  const Path item = scene.locate(from).path;
  const Path gap = scene.locate(to).path;
  require_own_list(buffer, item.parent());
  require_own_list(buffer, gap.parent());
  // It is removed last, so that no alias is without its anchor in between.
  repeat_item(buffer, item, gap.parent(), to.place.back());
  const StepRef gone = left_empty_by(scene, from, to);
  Path old_item = scene.locate(gone).path;
  if (is_at_or_after(gone, to)) ++std::get<std::size_t>(old_item.steps[gap.steps.size() - 1]);
  remove_step(buffer, old_item, screenplay.find(gone.parent()));
  return scene.with(scene.path(), buffer.bytes());
}

StepRef place_after_move(const Cutscene& scene, const StepRef& from, StepRef to) {
  const StepRef gone = left_empty_by(scene, from, to);
  if (is_at_or_after(to, gone.next())) --to.place[gone.place.size() - 1];
  return to;
}

CutscenePtr with_steps_grouped(const Cutscene& scene, const StepRef& step, std::size_t count, const std::string& key) {
  const Screenplay& screenplay = *scene.screenplay();
  require_step_list(screenplay, required_row(screenplay, step.parent().child(step.place.back() + count - 1)).step);
  YamlBuffer buffer = scene.source(scene.path());
  const Path list = scene.locate(step).path.parent();
  const std::size_t index = step.place.back();
  require_own_list(buffer, list);
  // The group is put after the steps, so that it comes to stand under any comment that is above the first.
  insert_item(buffer, list, index + count, Node::Map{{key, Node::List{}}});
  for (std::size_t i = 0; i < count; ++i) repeat_item(buffer, list / (index + i), list / (index + count) / key, i);
  for (std::size_t i = 0; i < count; ++i) buffer.remove(list / index);
  return scene.with(scene.path(), buffer.bytes());
}

CutscenePtr with_group_dissolved(const Cutscene& scene, const StepRef& group) {
  const Screenplay& screenplay = *scene.screenplay();
  const Screenplay::Row& row = required_row(screenplay, group);
  if (!row.is_group()) throw Refusal("this step is no group");
  YamlBuffer buffer = scene.source(scene.path());
  const Path path = scene.locate(group).path;
  const Path steps = scene.locate(group.child(0)).path.parent();
  for (const YamlNode::Entry& entry : row.node.resolved().entries()) {
    if (!same_word(entry.key.text(), std::get<std::string>(steps.steps.back())))
      throw Refusal("the group's \"" + std::string(entry.key.text()) + "\" would be lost; remove that first");
  }
  require_own_list(buffer, steps);
  for (std::size_t i = 0; i < row.children; ++i)
    repeat_item(buffer, steps / i, path.parent(), group.place.back() + 1 + i);
  remove_step(buffer, path, screenplay.find(group.parent()));
  return scene.with(scene.path(), buffer.bytes());
}

Node line_step(const std::string& actor, std::string_view words) {
  Node::Map line{{"say", text_node(words)}};
  if (!actor.empty()) line.insert(line.begin(), {"actor", text_node(actor)});
  return line;
}

std::optional<std::string> sharing_of_steps(const Cutscene& scene, const StepRef& place) {
  // A step that is not there is shared only if its list is, whatever aliases the other steps use.
  constexpr std::array<std::string_view, 2> keys{"name", "delay"};
  return answer([&] { return sharing_of(scene, place.parent().child(SIZE_MAX), keys); });
}

}  // namespace cueline::edit
