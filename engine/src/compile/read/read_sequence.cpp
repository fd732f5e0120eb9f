// From a `sequence` to a tree of checked steps, and the tracks that its clips join.

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "compile/read/file_reader.hpp"
#include "cueline/detail/text.hpp"
#include "describe/newer_fields.hpp"

namespace cueline::detail {
namespace {

/// A track's keys that any one of its steps may give. Its other keys, such as `mix`, tell one track from another.
bool is_track_setting(std::string_view key) {
  constexpr std::array<std::string_view, 5> settings{"animator", "snap", "space", "relative_to_current", "group"};
  return std::ranges::find(settings, key) != settings.end();
}

bool is_track_key(const TrackKind& kind, std::string_view key) {
  const auto is_named = [key](const Field& field) { return same_key(field.name, key); };
  return (same_key(key, "group") || same_key(key, "mute") || std::ranges::any_of(kind.track_fields, is_named)) &&
         std::ranges::none_of(kind.clip_fields, is_named);
}

/// Equal for checked nodes that say the same.
std::string spell_node(const Node& node) {
  std::vector<std::string> parts;
  for (const Node& item : node.items()) parts.push_back(spell_node(item));
  for (const Node::Entry& entry : node.entries()) parts.push_back(entry.key + ':' + spell_node(entry.value));
  if (node.kind() == Node::Kind::map) std::ranges::sort(parts);
  std::string text = node.kind() == Node::Kind::time ? format_time(node.time())
                     : parts.empty()                 ? spell_value(node)
                                                     : "";
  for (const std::string& part : parts) text += '(' + part + ')';
  return text;
}

/// Whether a key says only what its absence would.
bool is_default(const Node::Entry& entry) {
  return (entry.key == "mix" && entry.value.text() == "override") || (entry.key == "mute" && !entry.value.boolean());
}

}  // namespace

std::vector<const SequenceStep*> CheckedFileReader::read_steps(Node::List nodes, Surroundings around) {
  std::vector<const SequenceStep*> steps;
  if (!nodes.empty() && around.path.size() > cutscene_->limits.nesting)
    loader_->give_up(report_, nodes.front(), over_limit(cutscene_->limits.nesting, "levels of nesting"));
  around.path.push_back(0);
  for (Node& node : nodes) {
    if (loader_->stopped()) break;
    SequenceStep& step = file_->steps.emplace_back();
    step.id = static_cast<std::uint32_t>(file_->steps.size());
    step.path = around.path;
    step.fields = std::move(node);
    read_step(step, around);
    steps.push_back(&step);
    ++around.path.back();
  }
  return steps;
}

void CheckedFileReader::read_step(SequenceStep& step, const Surroundings& around) {
  Node& node = step.fields;
  if (node.kind() != Node::Kind::map || node.entries().empty()) {
    report_.error(node, R"(a step is a map, such as {say: Hello}, {delay: 1} or a clip with its "type" and "actor")");
    return;
  }
  if (const std::optional<Node> start = take_word(node, "start"))
    report_.error(*start, R"(a step has no "start": it starts when the one before it ends, or a "delay" later)");
  if (!has_fixed(node, "name") || !has_fixed(node, "background")) return;

  if (const Field* shape = shape_of_step(node)) {
    read_clip_step(step, *shape, around);
  } else if (find_word(node, "type") == nullptr) {
    read_group(step, around);
  }
}

/// Null unless the step is a clip of a known kind.
const Field* CheckedFileReader::shape_of_step(Node& step) {
  if (const Node* type = find_word(step, "type")) return shape_of_kind(*type, shapes_->steps);
  const std::span<const TrackKind> kinds = cutscene_->kinds.kinds();
  for (std::size_t i = kinds.size(); i-- > 0;) {
    const auto is_written = [&](const std::string& key) { return find_word(step, key) != nullptr; };
    if (kinds[i].lower != nullptr && std::ranges::any_of(kinds[i].implied_by, is_written))
      return &*std::ranges::find(shapes_->steps, kinds[i].name, &Field::name);
  }
  return nullptr;
}

void CheckedFileReader::name_step(SequenceStep& step) {
  if (const Node& name = step.fields["name"]; name.kind() == Node::Kind::text) {
    step.name = static_cast<std::uint32_t>(file_->step_names.size());
    file_->step_names.push_back(&name);
  }
  const Node& background = step.fields["background"];
  if (background && has_built_in(*step.own_template.shape, "background")) step.background = background.boolean();
}

/// For a step that is no group and implies no kind: reports it if it looks like a clip with a slip in it.
bool CheckedFileReader::is_faulty_clip(Node& step) {
  std::vector<std::string_view> telling{"sequence", "together", "delay"};
  for (const TrackKind& kind : cutscene_->kinds.kinds())
    telling.insert(telling.begin(), kind.implied_by.begin(), kind.implied_by.end());
  const auto is_foreign = [&](const Node::Entry& entry) {
    const std::string key = canonical_word(entry.key);
    return !key.starts_with("x_") && std::ranges::count(shapes_->step_group.fields, key, &Field::name) == 0;
  };
  if (std::ranges::none_of(step.entries(), is_foreign)) return false;

  for (const Node::Entry& entry : step.entries()) {
    const std::string hint = is_foreign(entry) ? suggestion(canonical_word(entry.key), telling) : "";
    if (hint.empty() || canonical_word(entry.key) == "set") continue;
    report_.error(entry.place, "unknown key " + quote(entry.key) + " in this step" + hint);
    return true;
  }
  if (find_word(step, "set") != nullptr && find_word(step, "actor") == nullptr) {
    report_.error(
        step, R"("set" needs a "type" and an "actor"; to change a variable, "emit" a signal for the game to set it)");
  } else if (const Node* delay = find_word(step, "delay"); delay == nullptr || find_word(step, "actor") != nullptr) {
    report_.error(step,
                  R"(this step needs a "type", such as "type: position", or else one of )" + alternatives(telling));
  } else {
    return false;
  }
  return true;
}

void CheckedFileReader::read_group(SequenceStep& step, Surroundings around) {
  Node& node = step.fields;
  const bool in_turn = find_word(node, "sequence") != nullptr;
  const bool at_once = find_word(node, "together") != nullptr;
  if (!in_turn && !at_once && is_faulty_clip(node)) return;
  Node::List steps = lift_list(node, in_turn ? "sequence" : "together");
  bool passed = check(node, shapes_->step_group, {R"(this step, which has no "type")"}, step.own_template);
  name_step(step);
  if (passed && in_turn && at_once) {
    report_.error(node, R"(a step takes "sequence" or "together", not both)");
    passed = false;
  } else if (passed && !in_turn && !at_once && !node["delay"]) {
    report_.error(node, R"(this step does nothing: give it a "type", a "delay", or steps under "sequence")");
    passed = false;
  }
  if (at_once) around.bars_choices = R"("together")";
  if (step.background == true) around.bars_choices = "a background step";
  step.steps = read_steps(std::move(steps), std::move(around));
  using Form = SequenceStep::Form;
  if (passed) step.form = in_turn ? Form::sequence : at_once ? Form::together : Form::pause;
}

/// The keys that choose a step's tracks take no variable, since the tracks are the same in every layout.
bool CheckedFileReader::has_fixed_track(Node& node, const TrackKind& kind) {
  if (!file_->variables.replaces_dollars || !mentions_variable(node)) return true;
  bool passed = has_fixed(node, "actor") && (kind.name != "timeline" || has_fixed(node, "file"));
  for (std::size_t i = 0; i < node.entries().size() && passed; ++i) {
    const std::string key = canonical_word(node.entries()[i].key);
    passed = !is_track_key(kind, key) || has_fixed(node, key);
  }
  return passed;
}

void CheckedFileReader::read_clip_step(SequenceStep& step, const Field& shape, const Surroundings& around) {
  Node& node = step.fields;
  const TrackKind& kind = *std::ranges::find(cutscene_->kinds.kinds(), shape.name, &TrackKind::name);
  step.kind = &kind;
  bool passed = has_fixed_track(node, kind);
  if (const Node* wait = kind.name == "signal" ? find_word(node, "wait") : nullptr; wait && parse_time(wait->text())) {
    report_.error(*wait, R"("wait" takes a name, and waits for the game; for a pause, write {delay: )" +
                             std::string(wait->text()) + '}');
    passed = false;
  }
  if (!passed) return;

  std::vector<Node::List> option_steps;
  if (Node* options = is_dialogue(kind) ? find_word(node, "options") : nullptr; options && options->as_list()) {
    for (Node& option : *options->as_list()) {
      option_steps.push_back(lift_list(option, "sequence"));
      for (const std::string_view key : {"name", "again", "once"}) passed = has_fixed(option, key) && passed;
    }
  }
  passed = passed && check(node, shape.shape, Mention::of_part(shape.name, "step"), step.own_template);
  if (step.own_template.shape != nullptr) name_step(step);
  if (!passed || !join_tracks(step)) return;

  if (kind.name == "active" && !node["set"]) {
    report_.error(node, R"(an active step needs "set: true" or "set: false")");
  } else if (is_dialogue(kind) && (node["choose"] || node["options"])) {
    read_choice(step, std::move(option_steps), around);
  } else {
    step.form = SequenceStep::Form::clip;
  }
}

void CheckedFileReader::read_choice(SequenceStep& step, std::vector<Node::List> option_steps,
                                    const Surroundings& around) {
  const Node& node = step.fields;
  const auto answer = file_->variables.by_name.find(node["choose"].text());
  const char* inside = step.background == true ? "a background step" : around.bars_choices;
  std::string fault;
  if (!node["choose"] || !node["options"]) fault = R"(a choice needs both "choose", with its name, and "options")";
  if (inside != nullptr) fault = "a choice cannot stand inside " + std::string(inside);
  if (!node["wait"].boolean(true)) fault = R"(a choice always waits; remove "wait")";
  if (step.tracks.size() > 1) fault = "a choice is put by one actor";

  const Shape& option_shape =
      std::ranges::find(step.own_template.shape->fields, "options", &Field::name)->shape.items.front();
  step.inner_names.first = static_cast<std::uint32_t>(file_->step_names.size());
  std::unordered_set<std::string_view> names;
  bool has_way_out = false;
  for (const Node& option : node["options"].items()) {
    Surroundings within = around;
    within.path.push_back(step.options.size());
    Condition when = read_condition(option, option_shape);
    has_way_out = has_way_out || !(when.is_written() || option["again"].boolean() || option["once"].boolean());
    if (!names.insert(option["name"].text()).second)
      report_.error(option["name"], "duplicate option " + quote(option["name"].text()) + " in this choice");
    std::vector<const SequenceStep*> steps = read_steps(std::move(option_steps[step.options.size()]), within);
    step.options.push_back({&option, std::move(when), std::move(steps)});
  }
  step.inner_names.count = static_cast<std::uint32_t>(file_->step_names.size()) - step.inner_names.first;
  if (fault.empty() && !has_way_out)
    fault = R"(some option must have none of "when", "again" and "once", so that this choice can always end)";

  if (!fault.empty()) {
    report_.error(node, fault);
  } else if (answer != file_->variables.by_name.end() && file_->variables.all[answer->second].is_answer()) {
    step.answer = answer->second;
    step.form = SequenceStep::Form::clip;
  }
}

bool CheckedFileReader::join_tracks(SequenceStep& step) {
  std::vector<Range> actors;
  const bool takes_actors = step.kind->actor != TrackKind::Actor::none;
  if (takes_actors && !find_copies(step.fields["actor"], actors)) return false;
  step_copies_ += actors.empty() ? 1 : 0;
  for (const Range range : actors) step_copies_ += range.count;
  if (step_copies_ > static_cast<double>(cutscene_->limits.clips)) {
    loader_->give_up(report_, step.fields,
                     over_limit(cutscene_->limits.clips, "clips with copies and nested timelines"));
    return false;
  }
  if (actors.empty()) step.tracks.push_back(join_track(step, none));
  for (const Range range : actors) {
    for (std::uint32_t i = 0; i < range.count; ++i) step.tracks.push_back(join_track(step, range.first + i));
  }
  return true;
}

std::uint32_t CheckedFileReader::join_track(const SequenceStep& step, std::uint32_t actor) {
  Node::Map keys;
  Node::Map settings;
  for (const Node::Entry& entry : step.fields.entries()) {
    if (is_track_key(*step.kind, entry.key) && !is_default(entry))
      (is_track_setting(entry.key) ? settings : keys).push_back(entry);
  }
  Node fields(std::move(keys));
  const auto [known, is_new] = step_tracks_.try_emplace({step.kind, actor, spell_node(fields)},
                                                        static_cast<std::uint32_t>(file_->step_tracks.size()));
  if (is_new) {
    fields.set_place(step.fields.place());
    fields.as_map()->push_back({"type", step.kind->name});
    if (actor != none) fields.as_map()->push_back({"actor", file_->actors[actor].name});
    file_->step_tracks.push_back({step.kind, std::move(fields), actor});
    file_->step_tracks_by_actor.emplace(actor, known->second);
  }

  Node& track = file_->step_tracks[known->second].fields;
  for (Node::Entry& setting : settings) {
    if (const Node& earlier = track[setting.key]; !earlier) {
      track.as_map()->push_back(std::move(setting));
    } else if (spell_node(earlier) != spell_node(setting.value)) {
      report_.error(setting.value, "this " + quote(setting.key) + " disagrees with the one on line " +
                                       std::to_string(earlier.place().line) +
                                       ": the steps on one property are one track, and share it");
    }
  }
  return known->second;
}

/// An actor's `animator` serves the steps that move it, unless one of them has its own.
void CheckedFileReader::take_actors_defaults() {
  if (!has_built_in(actor_shape_of(cutscene_->kinds), "animator")) return;
  for (StepTrack& track : file_->step_tracks) {
    if (track.kind->name != "position" || track.fields["animator"] || track.fields["mix"]) continue;
    if (const Node& animator = (*file_->actors[track.actor].fields)["animator"])
      track.fields.as_map()->push_back({"animator", animator});
  }
}

}  // namespace cueline::detail
