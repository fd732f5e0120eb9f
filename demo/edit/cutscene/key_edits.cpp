#include "edit/cutscene/key_edits.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "edit/cutscene/ease_parts.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/refusal.hpp"
#include "edit/text/items.hpp"

namespace cueline::edit {
namespace {

ClipKeys required_keys(const Cutscene& scene, KeyRef key) {
  std::optional<ClipKeys> keys = keys_of(scene, key.clip);
  if (!keys || key.key >= keys->keys.size()) throw Refusal("the clip has no such key");
  return std::move(*keys);
}

std::size_t keys_before(const ClipKeys& keys, Time time) {
  return static_cast<std::size_t>(std::ranges::lower_bound(keys.keys, time, {}, &ClipKeys::Key::time) -
                                  keys.keys.begin());
}

void write_key_value(YamlBuffer& buffer, const Path& key, std::optional<ComponentValue> value) {
  if (value) write_component(buffer, key / value_step(buffer.find(key).value()), value->component, value->number);
}

/// The time of a key whose unit the author chose, if any. One that is in frames only to be exact sets no example.
std::string time_to_imitate(const YamlBuffer& buffer, const ClipKeys& keys) {
  const FrameRate rate = frame_rate_of(buffer);
  for (const YamlNode key : one_or_many(buffer.find(keys.list.path))) {
    std::string text(child_of(key.resolved(), time_step(key.resolved())).value().resolved().text());
    const Result<Time> time = parse_time(text, rate);
    if (time && !read_number(text) && text != spell_time(*time, {}, rate)) return text;
  }
  return {};
}

/// The values at a time. Between two keys, each is rounded to a hundredth of the way between them or finer.
Components tidy_values_at(const ClipKeys& keys, Time time) {
  Components values = keys.values_at(time);
  const std::size_t place = keys_before(keys, time);
  if (keys.is_color || place == 0 || place == keys.keys.size()) return values;
  const Components before = keys.values_at(keys.keys[place - 1].time);
  const Components after = keys.values_at(keys.keys[place].time);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double way = std::abs(after.at(i) - before.at(i));
    if (way > 0)
      values.at(i) =
          with_decimals(values.at(i), static_cast<int>(std::clamp(std::ceil(2 - std::log10(way)), 0.0, 4.0)));
  }
  return values;
}

void insert_key(YamlBuffer& buffer, const ClipKeys& keys, Time time, const Components& values) {
  const std::size_t place = keys_before(keys, time);
  const YamlNode model = buffer.find(keys.list.path / (std::max<std::size_t>(place, 1) - 1)).value();
  const YamlNode model_value = child_of(model, value_step(model)).value();
  const Node when = Node::unquoted(spell_time(time, time_to_imitate(buffer, keys), frame_rate_of(buffer)));
  const Node value = keys.curves.empty() ? plain_data_of(model_value) : value_like(model_value, values);
  const Node as_list(Node::List{when, value});
  const Node as_map(Node::Map{{"time", when}, {"value", value}});
  insert_item(buffer, keys.list.path, place, model.kind() == YamlNode::Kind::list ? as_list : as_map);
}

/// Gives a key anything besides its time and value, which only a map has room for.
void set_in_key(YamlBuffer& buffer, const Path& key, const char* name, const Node& value) {
  const YamlNode written = buffer.find(key).value();
  if (written.kind() == YamlNode::Kind::map) {
    buffer.set(key / name, value);
    return;
  }
  const std::vector<YamlNode> parts = written.children();
  buffer.set(key,
             Node::Map{{"time", plain_data_of(parts.at(0))}, {"value", plain_data_of(parts.at(1))}, {name, value}});
}

/// The slopes of a key, where a side that shapes no curve takes those of the other.
std::pair<Components, Components> slopes_of_key(const ClipKeys& keys, std::size_t key) {
  const auto slopes = [&](KeySide side, KeySide other) {
    Components found = keys.slopes_at(keys.keys[key].time, keys.is_sloped(key, side) ? side : other);
    for (double& slope : found) slope = std::round(slope * 1e3) / 1e3;
    return found;
  };
  return {slopes(KeySide::in, KeySide::out), slopes(KeySide::out, KeySide::in)};
}

void write_slopes(YamlBuffer& buffer, const ClipKeys& keys, std::size_t index, const Components& in,
                  const Components& out) {
  const Path key = keys.list.path / index;
  const auto node_of = [&](const Components& slopes) {
    Node::List list;
    for (std::size_t component = 0; component < keys.curves.size(); ++component)
      list.push_back(short_number(slopes.at(component)));
    return list.size() == 1 ? list.front() : Node(list);
  };
  if (in == out) {
    set_in_key(buffer, key, "slope", node_of(in));
    for (const char* side : {"in_slope", "out_slope"}) buffer.remove_if_there(key / side);
  } else {
    set_in_key(buffer, key, "in_slope", node_of(in));
    set_in_key(buffer, key, "out_slope", node_of(out));
    buffer.remove_if_there(key / "slope");
  }
}

Components shortened(Components slopes) {
  for (double& slope : slopes) slope = to_three_digits(slope);
  return slopes;
}

/// An automatic slope depends on the neighbours, unless it is 0.
void pin_slopes(YamlBuffer& buffer, const ClipKeys& keys, std::size_t key, std::size_t index) {
  if (!keys.is_sloped(key, KeySide::in) && !keys.is_sloped(key, KeySide::out)) return;
  const auto [in, out] = slopes_of_key(keys, key);
  const auto kept = [&](const Components& slopes, const char* side) {
    const bool is_written = buffer.find(keys.list.path / index / "slope") || buffer.find(keys.list.path / index / side);
    return is_written ? slopes : shortened(slopes);
  };
  if (in != Components() || out != Components())
    write_slopes(buffer, keys, index, kept(in, "in_slope"), kept(out, "out_slope"));
}

}  // namespace

CutscenePtr with_key_added(const Cutscene& scene, ClipRef clip, Time time, std::optional<ComponentValue> value) {
  const ClipKeys keys = required_keys(scene, {clip});
  const std::size_t place = keys_before(keys, time);
  if (time < Time{}) throw Refusal("a key cannot come before its clip starts");
  if (place < keys.keys.size() && keys.keys[place].time == time) throw Refusal("there is a key at that time");
  if (place == keys.keys.size() && keys.has_fixed_end) throw Refusal("a key cannot come after its clip ends");
  YamlBuffer buffer = scene.source(keys.list.file);
  insert_key(buffer, keys, time, tidy_values_at(keys, time));
  write_key_value(buffer, keys.list.path / place, value);
  return scene.with(keys.list.file, buffer.bytes());
}

CutscenePtr with_key_moved(const Cutscene& scene, KeyRef key, Time time, std::optional<ComponentValue> value) {
  const ClipKeys keys = required_keys(scene, key);
  const Time shift = time - keys.keys[key.key].time;
  const bool is_last = key.key + 1 == keys.keys.size();
  if (shift != Time{} && is_last && keys.has_fixed_end)
    throw Refusal("the last key is at the clip's end; drag the clip's edge");
  YamlBuffer buffer = scene.source(keys.list.file);
  const Path path = keys.list.path / key.key;
  const Path when = path / time_step(buffer.find(path).value());
  buffer.set(when, shifted_time(buffer, when, shift));
  write_key_value(buffer, path, value);
  return scene.with(keys.list.file, buffer.bytes());
}

CutscenePtr without_key(const Cutscene& scene, KeyRef key) {
  const ClipKeys keys = required_keys(scene, key);
  if (keys.keys.size() == 1) throw Refusal("this is the only key; delete the clip instead");
  YamlBuffer buffer = scene.source(keys.list.file);
  buffer.remove(keys.list.path / key.key);
  if (key.key == 0) buffer.remove_if_there(keys.list.path / key.key / "ease");
  return scene.with(keys.list.file, buffer.bytes());
}

CutscenePtr with_slope(const Cutscene& scene, KeyRef key, KeySide side, ComponentValue slope) {
  const ClipKeys keys = required_keys(scene, key);
  const bool has_in = keys.is_sloped(key.key, KeySide::in);
  const bool has_out = keys.is_sloped(key.key, KeySide::out);
  const bool shapes_curve = side == KeySide::both ? has_in || has_out : keys.is_sloped(key.key, side);
  if (!shapes_curve || keys.is_color || slope.component >= keys.curves.size())
    throw Refusal("the key has no slope there");
  auto [in, out] = slopes_of_key(keys, key.key);
  if (side != KeySide::out || !has_in) in.at(slope.component) = slope.number;
  if (side != KeySide::in || !has_out) out.at(slope.component) = slope.number;
  YamlBuffer buffer = scene.source(keys.list.file);
  write_slopes(buffer, keys, key.key, in, out);
  return scene.with(keys.list.file, buffer.bytes());
}

CutscenePtr with_automatic_slopes(const Cutscene& scene, KeyRef key) {
  const ClipKeys keys = required_keys(scene, key);
  YamlBuffer buffer = scene.source(keys.list.file);
  for (const char* name : {"slope", "in_slope", "out_slope"}) buffer.remove_if_there(keys.list.path / key.key / name);
  return scene.with(keys.list.file, buffer.bytes());
}

std::size_t prepare_cut(YamlBuffer& buffer, const ClipKeys& keys, Time time) {
  const std::size_t place = keys_before(keys, time);
  if (keys.keys.at(place).time == time) {
    pin_slopes(buffer, keys, place, place);
    return place;
  }
  insert_key(buffer, keys, time, keys.values_at(time));
  if (place == 0) return place;
  pin_slopes(buffer, keys, place - 1, place - 1);
  pin_slopes(buffer, keys, place, place + 1);
  if (const std::optional<Ease>& ease = keys.keys[place].ease) {
    const Time before = keys.keys[place - 1].time;
    const double share = to_seconds(time - before) / to_seconds(keys.keys[place].time - before);
    set_in_key(buffer, keys.list.path / place, "ease", part_of_ease(*ease, 0, share));
    set_in_key(buffer, keys.list.path / (place + 1), "ease", part_of_ease(*ease, share, 1));
  } else if (const Components slopes = shortened(keys.slopes_at(time, KeySide::out)); slopes != Components()) {
    write_slopes(buffer, keys, place, slopes, slopes);
  }
  return place;
}

}  // namespace cueline::edit
