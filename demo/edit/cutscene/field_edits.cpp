#include "edit/cutscene/field_edits.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <utility>

#include "edit/cutscene/answers.hpp"
#include "edit/cutscene/fields.hpp"
#include "edit/cutscene/points.hpp"
#include "edit/cutscene/source_switch.hpp"
#include "edit/cutscene/sources.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/typed_values.hpp"
#include "edit/cutscene/vectors.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

PlacedField required_field(const Cutscene& scene, const EditTarget& subject, std::string_view key) {
  std::optional<PlacedField> placed = find_field(scene, subject, key);
  if (!placed) throw Refusal("there is no field \"" + std::string(key) + "\" here");
  return std::move(*placed);
}

void write_color_list(YamlBuffer& buffer, const Path& list, Color color) {
  const std::array<float, 4> channels{color.r, color.g, color.b, color.a};
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const std::optional<double> old = read_number(buffer.text(list / i));
    // The field shows a colour in bytes, so a channel that is the same byte was not touched.
    if (std::lround(old.value_or(1) * 255) == std::lround(channels[i] * 255)) continue;
    const Node channel = Node::unquoted(spell_number(std::round(channels[i] * 1000.0) / 1000));
    old ? buffer.set(list / i, channel) : buffer.append(list, channel);
  }
}

void write_color(YamlBuffer& buffer, const PlacedField& placed, std::string_view typed) {
  const Color color = or_refuse(parse_color(typed));
  const std::optional<YamlNode> old = buffer.find(placed.path);
  if (old && old->kind() == YamlNode::Kind::list) {
    write_color_list(buffer, placed.path, color);
  } else if (old && old->text().find_first_of("#(") != std::string_view::npos) {
    buffer.set(placed.path, spell_color(color, old->text()));
  } else {
    buffer.set(placed.path, std::string(typed));
  }
}

/// A bare number of seconds takes the unit of the time that it replaces; a unit or an anchor is taken as typed.
std::string in_old_unit(std::string_view typed, const InspectorField& old, FrameRate rate) {
  const Result<Time> time = parse_time(typed, rate);
  const bool respell =
      time && read_number(typed) && old.written && parse_time(old.text, rate) && !read_number(old.text);
  return respell ? spell_time(*time, old.text, rate) : std::string(typed);
}

/// A component takes its vector with it, and the last key of an inner map that map.
void clear_field(YamlBuffer& buffer, const PlacedField& placed) {
  const std::string& key = placed.field.key;
  const auto is_item = [](const Path& path) { return std::holds_alternative<std::size_t>(path.steps.back()); };
  const bool is_last_of_inner_map =
      key.find('.') != std::string::npos && buffer.find(placed.path.parent()).value().entries().size() == 1;
  const Path path = is_item(placed.path) || is_last_of_inner_map ? placed.path.parent() : placed.path;
  const bool is_in_pair = is_item(placed.path) &&
                          (!key.ends_with(']') || placed.shape->scalar == Shape::Scalar::number) &&
                          buffer.find(path).value().children().size() <= 3;
  if (is_item(path) || (is_item(placed.path) && !is_in_pair)) throw Refusal("an item of a list cannot be empty");
  buffer.remove(path);
}

/// Rewrites what is in the way of a key that is left out.
void make_room(YamlBuffer& buffer, const PlacedField& placed) {
  const Path map = placed.path.parent();
  if (placed.long_form) buffer.set(map, *placed.long_form);
  for (const std::string& rival : placed.displaces) {
    // The new key takes the first one's place, and so its comment.
    const std::optional<YamlNode> old = buffer.find(map / rival);
    const std::vector<YamlNode> parts = buffer.find(map).value().children();
    const auto value = std::ranges::find(parts, old.value());
    if (value != parts.end() && old->kind() == YamlNode::Kind::scalar && old->anchor().empty() &&
        !buffer.find(placed.path)) {
      buffer.replace_all({{*(value - 1), Node::unquoted(std::get<std::string>(placed.path.steps.back()))}});
    } else {
      buffer.remove(map / rival);
    }
  }
}

void write_collection(YamlBuffer& buffer, const Path& path, const Node& value) {
  const std::optional<YamlNode> old = buffer.find(path);
  if (!old || old->entries().empty()) {
    buffer.set(path, value);
    return;
  }
  if (value.entries().empty()) throw Refusal(R"(type a name, a colon and a value, as in "name: 1")");
  for (const Node::Entry& entry : value.entries()) buffer.set(path / entry.key, entry.value);
}

/// Data that is text stays text, even if it starts with a bracket; and a map of data is added to.
std::optional<Node> collection_for(const YamlBuffer& buffer, const PlacedField& placed, std::string_view text) {
  static const Shape names = Shape::table(Shape::of(Shape::Scalar::any));
  if (placed.field.kind == InspectorField::Kind::color) return std::nullopt;
  if (placed.shape->scalar != Shape::Scalar::any) return typed_collection(*placed.shape, text);
  if (placed.field.written) return std::nullopt;
  return typed_collection(buffer.find(placed.path) ? names : *placed.shape, text);
}

void write_text(YamlBuffer& buffer, const PlacedField& placed, std::string_view text) {
  const InspectorField& field = placed.field;
  if (const std::optional<Node> collection = collection_for(buffer, placed, text)) {
    write_collection(buffer, placed.path, *collection);
  } else if (field.kind == InspectorField::Kind::color && !text.starts_with('$')) {
    write_color(buffer, placed, text);
  } else if (spells_null(text) && placed.shape->scalar != Shape::Scalar::any) {
    buffer.set(placed.path, Node(text));
  } else {
    const bool time = field.kind == InspectorField::Kind::time;
    buffer.set(placed.path, time ? in_old_unit(text, field, frame_rate_of(buffer)) : std::string(text));
  }
}

CutscenePtr write_field(const Cutscene& scene, const EditTarget& subject, const PlacedField& placed,
                        std::string_view text) {
  const InspectorField& field = placed.field;
  if (text == field.text || (text.empty() && !field.written)) return scene.shared_from_this();
  if (const auto* clip = std::get_if<ClipRef>(&subject)) {
    if (field.key == source_field && !source_of(scene, *clip).empty())
      return with_source(scene, *clip, std::string(text));
    if (text.empty() && (field.key == "from.actor" || field.key == "to.actor" || field.key == "set.actor"))
      return with_target_fixed(scene, *clip, field.key.substr(0, field.key.find('.')));
  }
  YamlBuffer buffer = scene.source(placed.file);
  if (text.empty()) {
    clear_field(buffer, placed);
    return scene.with(placed.file, buffer.bytes());
  }
  if (!field.written && std::holds_alternative<std::size_t>(placed.path.steps.back()))
    write_vector(buffer, placed.path.parent(), declared_position(scene, std::get<ActorRef>(subject).actor));
  make_room(buffer, placed);
  write_text(buffer, placed, text);
  if (field.written && names_an_answer(placed.path))
    return with_answer_renamed(scene, {placed.file, placed.path}, std::move(buffer));
  return scene.with(placed.file, buffer.bytes());
}

std::string nudged_time(const YamlBuffer& file, const PlacedField& placed, double seconds) {
  const FrameRate rate = frame_rate_of(file);
  const Time limit = Limits().time;
  const Time shift = std::clamp(to_time(std::chrono::duration<double>(seconds)), -limit, limit);
  const Result<Time> old = parse_time(placed.field.text, rate);
  if (!old) return shifted_time(file, placed.path, shift);
  const bool signed_time = placed.shape->scalar == Shape::Scalar::offset;
  return shift_time(placed.field.text, signed_time ? shift : std::max(shift, -*old), rate);
}

std::string nudged_number(const PlacedField& placed, double amount) {
  const Shape& shape = *placed.shape;
  const double old = read_number(placed.field.text).value_or(0);
  const double moved = old + (shape.scalar == Shape::Scalar::whole ? std::round(amount) : amount);
  const double value = std::clamp(moved, shape.min, shape.max);
  return value == old ? placed.field.text : spell_number(value);
}

}  // namespace

CutscenePtr with_field(const Cutscene& scene, const EditTarget& subject, std::string_view key, std::string_view typed) {
  const PlacedField placed = required_field(scene, subject, key);
  if (placed.field.kind != InspectorField::Kind::text) {
    typed = typed.substr(0, typed.find_last_not_of(' ') + 1);
    typed.remove_prefix(std::min(typed.find_first_not_of(' '), typed.size()));
  }
  return write_field(scene, subject, placed, typed);
}

CutscenePtr with_field_nudged(const Cutscene& scene, const EditTarget& subject, std::string_view key, double amount) {
  const PlacedField placed = required_field(scene, subject, key);
  const InspectorField& field = placed.field;
  const bool time = field.kind == InspectorField::Kind::time && !field.text.empty() &&
                    !same_word(field.text, "forever") && !same_word(field.text, "file");
  const bool number = field.kind == InspectorField::Kind::number && read_number(field.text);
  if (!std::isfinite(amount) || (!time && !number)) {
    throw Refusal("only a number or a time can be dragged; type a new value for \"" + field.key + '"');
  }
  const YamlBuffer& file = scene.source(placed.file);
  return write_field(scene, subject, placed, time ? nudged_time(file, placed, amount) : nudged_number(placed, amount));
}

}  // namespace cueline::edit
