#include "edit/cutscene/points.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "cueline/explain.hpp"
#include "edit/clip_identity.hpp"
#include "edit/cutscene/clip_keys.hpp"
#include "edit/cutscene/vectors.hpp"
#include "edit/refusal.hpp"
#include "edit/text/items.hpp"

namespace cueline::edit {
namespace {

struct Ends {
  Vec3 from, to;
};

std::optional<Ends> position_ends(const Player& player, ClipRef clip) {
  const std::optional<ClipEnds> ends = ends_of(player, clip.track, clip.clip);
  if (!ends || !std::holds_alternative<Vec3>(ends->from) || !std::holds_alternative<Vec3>(ends->to)) return {};
  return Ends{std::get<Vec3>(ends->from), std::get<Vec3>(ends->to)};
}

/// What the mixer does with the clip's track at a time.
Explanation::Layer layer_at(const Cutscene& scene, ClipRef clip, Time time) {
  Player player = scene.player();
  player.seek(time);
  const Explanation explanation = or_refuse(explain(player, scene.track(clip.track).paths.front()));
  const auto layer = std::ranges::find(explanation.layers, clip.track, &Explanation::Layer::track);
  return layer != explanation.layers.end() ? *layer : Explanation::Layer();
}

/// A `follow` has no ends, so this is what the clip gives as it starts.
std::optional<Vec3> followed_point(const Cutscene& scene, ClipRef clip) {
  const Explanation::Layer layer = layer_at(scene, clip, scene.clip(clip).start);
  const auto input = std::ranges::find(layer.inputs, clip.clip, &Explanation::Input::clip);
  return input != layer.inputs.end() ? std::optional(std::get<Vec3>(input->value)) : std::nullopt;
}

bool is_actor_target(const YamlBuffer& file, const Path& value) {
  return file.find(value / "actor") || file.find(value / "between");
}

bool ignores_from(const Cutscene& scene, ClipRef clip) {
  return clip.clip == 0 && spells_true(scene.track_setting(clip.track, "relative_to_current"));
}

/// Adds a point of `path` or `keys`, unless a variable decides where it is.
void add_written_point(std::vector<ControlPoint>& points, ControlPoint::Role role, std::size_t index, YamlNode value,
                       Vec3 rest) {
  if (!holds_variable(value)) points.push_back({role, index, read_vector(value, rest)});
}

/// The key that holds a point.
Path path_of(const YamlBuffer& file, const Path& clip, const ControlPoint& point) {
  if (point.role == ControlPoint::Role::start) return clip / "from";
  if (point.role == ControlPoint::Role::follow) return clip / "offset";
  if (point.role == ControlPoint::Role::key) {
    const Path key = clip / "keys" / point.index;
    if (const std::optional<YamlNode> node = file.find(key)) return key / value_step(*node);
  } else if (Path stop = clip / "path" / point.index; file.find(stop)) {
    return stop;
  } else if (point.role == ControlPoint::Role::end) {
    for (const char* source : {"to", "by", "set"}) {
      if (file.find(clip / source)) return clip / source;
    }
  }
  throw Refusal("the clip has no such point");
}

/// A clip that names only some components must not come to drive the others through a new `from`.
void add_from(YamlBuffer& buffer, const Path& clip, Vec3 position) {
  for (const char* source : {"to", "by"}) {
    const std::optional<YamlNode> end = buffer.find(clip / source);
    if (!end || end->kind() != YamlNode::Kind::map || is_actor_target(buffer, clip / source)) continue;
    Node::Map components;
    for (const YamlNode::Entry& entry : end->entries()) {
      if (entry.key.text().size() == 1) components.push_back({std::string(entry.key.text()), Node::unquoted("0")});
    }
    buffer.set(clip / "from", components);
  }
  write_vector(buffer, clip / "from", position);
}

/// An offset is in the world, but the point is in its track's space and may stop short of its target. So the offset
/// is found by Newton's method in x and y; with no parent and no `stop_short` the first try is right.
CutscenePtr with_offset(const Cutscene& scene, ClipRef clip, const Path& offset, ControlPoint::Role role, Vec3 wanted) {
  const std::string file = scene.locate(clip).file;
  const auto point_in = [&, identity = identify(scene.outline(), clip)](const Cutscene& state) {
    const ClipRef same = find_clip(state.outline(), identity).value_or(clip);
    if (role == ControlPoint::Role::follow) return followed_point(state, same).value_or(Vec3());
    const Ends ends = position_ends(state.player(), same).value_or(Ends());
    return role == ControlPoint::Role::end ? ends.to : ends.from;
  };
  const auto offset_by = [&](Vec3 change) {
    YamlBuffer buffer = scene.source(file);
    add_to_vector(buffer, offset, change);
    return scene.with(file, buffer.bytes());
  };
  const Vec3 goal = plus(point_in(scene), wanted);
  Vec3 change = wanted;
  for (int round = 0; round < 8; ++round) {
    CutscenePtr tried = offset_by(change);
    const Vec3 reached = point_in(*tried);
    const Vec3 miss = plus(goal, reached, -1);
    if (std::hypot(miss.x, miss.y) < 0.01F) return tried;
    const Vec3 along_x = plus(point_in(*offset_by(plus(change, {1, 0, 0}))), reached, -1);
    const Vec3 along_y = plus(point_in(*offset_by(plus(change, {0, 1, 0}))), reached, -1);
    const float area = along_x.x * along_y.y - along_x.y * along_y.x;
    if (std::abs(area) < 1e-6F) break;
    change = plus(change, {miss.x * along_y.y - miss.y * along_y.x, along_x.x * miss.y - along_x.y * miss.x}, 1 / area);
  }
  throw Refusal("no offset from the actor brings the point there");
}

/// Null unless the path is one plain point. A key that only a path takes gets it refused.
CutscenePtr with_path_as_to(const Cutscene& scene, const Location& clip, YamlBuffer buffer) {
  const YamlNode path = buffer.find(clip.path / "path").value();
  const std::vector<YamlNode> parts = buffer.find(clip.path).value().children();
  const auto own = std::ranges::find(parts, path);
  const std::string_view text = buffer.document().text().substr(path.begin(), path.end() - path.begin());
  if (path.children().size() > 1 || own == parts.end() || path.style() != YamlNode::Style::flow ||
      !path.anchor().empty() || text.find_first_of("#&*") != std::string_view::npos) {
    return nullptr;
  }
  buffer.replace_all({{own[-1], Node::unquoted("to")}, {path, plain_data_of(path.children().front())}});
  return scene.with(clip.file, buffer.bytes());
}

Vec3 spacing_of(const Cutscene& scene, ActorRef copy) {
  const Location actor = scene.declaration_with(copy, "spacing");
  const std::optional<YamlNode> spacing = scene.source(actor.file).find(actor.path / "spacing");
  return plus({}, spacing ? read_vector(*spacing) : Vec3(), static_cast<float>(actor.copy));
}

}  // namespace

std::vector<ControlPoint> points_of(const Cutscene& scene, ClipRef clip, const Player& player) {
  const Location at = scene.locate(clip);
  if (scene.clip(clip).left_out) return {};
  const std::optional<Ends> ends = position_ends(player, clip);
  if (scene.track(clip.track).kind != "position" || !ends) return {};
  const YamlBuffer& file = scene.source(at.file);
  if (file.find(at.path / "follow")) {
    const std::optional<Vec3> followed = followed_point(scene, clip);
    return followed ? std::vector<ControlPoint>{{ControlPoint::Role::follow, 0, *followed}}
                    : std::vector<ControlPoint>();
  }
  if (file.find(at.path / "set")) return {{ControlPoint::Role::end, 0, ends->to}};
  if (file.find(at.path / "face")) return {};

  std::vector<ControlPoint> points;
  if (const std::optional<YamlNode> keys = file.find(at.path / "keys")) {
    std::size_t index = 0;
    for (const YamlNode key : keys->children())
      add_written_point(points, ControlPoint::Role::key, index++, child_of(key, value_step(key)).value_or(key),
                        ends->from);
    return points;
  }
  points.push_back({ControlPoint::Role::start, 0, ends->from});
  if (const std::optional<YamlNode> path = file.find(at.path / "path")) {
    const std::vector<YamlNode> stops = path->children();
    for (std::size_t i = 0; i < stops.size(); ++i) {
      const ControlPoint::Role role = i + 1 < stops.size() ? ControlPoint::Role::path : ControlPoint::Role::end;
      if (!is_actor_target(file, at.path / "path" / i)) add_written_point(points, role, i, stops[i], ends->from);
    }
  } else {
    points.push_back({ControlPoint::Role::end, 0, ends->to});
  }
  return points;
}

Vec3 origin_of_points(const Cutscene& scene, ClipRef clip, Time time) {
  if (!same_word(scene.track_setting(clip.track, "mix"), "add")) return {};
  const AnyValue beneath = layer_at(scene, clip, time).beneath;
  return std::holds_alternative<Vec3>(beneath) ? std::get<Vec3>(beneath) : Vec3();
}

CutscenePtr with_point_at(const Cutscene& scene, ClipRef clip, const ControlPoint& point, Vec3 position) {
  const Location at = scene.locate(clip);
  YamlBuffer buffer = scene.source(at.file);
  const Path path = path_of(buffer, at.path, point);
  const Vec3 change = plus(position, point.position, -1);
  if (change == Vec3()) return scene.shared_from_this();
  if (point.role == ControlPoint::Role::start && ignores_from(scene, clip)) {
    throw Refusal("this clip starts wherever the actor is, since its track has relative_to_current; move the actor");
  }
  if (point.role == ControlPoint::Role::follow) return with_offset(scene, clip, path, point.role, change);
  if (is_actor_target(buffer, path)) return with_offset(scene, clip, path / "offset", point.role, change);

  if (path.steps.back() == Step("by")) {
    add_to_vector(buffer, path, change);
  } else if (buffer.find(path)) {
    write_vector(buffer, path, position);
  } else {
    add_from(buffer, at.path, position);
  }
  return scene.with(at.file, buffer.bytes());
}

bool takes_path_points(const Cutscene& scene, ClipRef clip) {
  const Location at = scene.locate(clip);
  const YamlBuffer& file = scene.source(at.file);
  if (scene.track(clip.track).kind != "position" || scene.clip(clip).left_out) return false;
  if (const std::optional<YamlNode> path = file.find(at.path / "path"))
    return path->kind() == YamlNode::Kind::list && std::ranges::none_of(path->children(), holds_variable);
  const std::optional<YamlNode> to = file.find(at.path / "to");
  return to && !holds_variable(*to) && !is_actor_target(file, at.path / "to") && !file.find(at.path / "wave") &&
         to->anchor().empty() && !is_written_elsewhere(file, at.path / "to");
}

CutscenePtr with_path_point(const Cutscene& scene, ClipRef clip, std::size_t index, Vec3 position) {
  if (!takes_path_points(scene, clip)) throw Refusal(R"(only a "path", or a "to" that is a point, takes more points)");
  const Location at = scene.locate(clip);
  YamlBuffer buffer = scene.source(at.file);
  const Path path = at.path / "path";
  if (const std::optional<YamlNode> to = buffer.find(at.path / "to")) {
    const std::vector<YamlNode> parts = buffer.find(at.path).value().children();
    const YamlNode key = std::ranges::find(parts, *to)[-1];
    buffer.replace_all({{key, Node::unquoted("path")}, {*to, Node::List{plain_data_of(*to)}}});
  }
  const YamlNode model = buffer.find(path).value().children().back();
  insert_item(buffer, path, index, value_like(model, {position.x, position.y, position.z}));
  return scene.with(at.file, buffer.bytes());
}

CutscenePtr without_path_point(const Cutscene& scene, ClipRef clip, std::size_t index) {
  const Location at = scene.locate(clip);
  YamlBuffer buffer = scene.source(at.file);
  if (!buffer.find(at.path / "path" / index)) throw Refusal("the clip has no such point");
  if (!buffer.find(at.path / "path" / std::size_t{1})) throw Refusal("this is the only point; delete the clip instead");
  buffer.remove(at.path / "path" / index);
  if (CutscenePtr straight = answer([&] { return with_path_as_to(scene, at, buffer); })) return straight;
  return scene.with(at.file, buffer.bytes());
}

Vec3 declared_position(const Cutscene& scene, std::size_t actor) {
  const Vec3 spacing = spacing_of(scene, {actor});
  const Player player(scene.declared());
  const AnyValue base = or_refuse(explain(player, scene.outline().actors[actor].name + ".position")).base;
  return plus(std::get<Vec3>(base), spacing, -1);
}

CutscenePtr with_actor_at(const Cutscene& scene, std::size_t actor, Vec3 position) {
  const Location at = scene.declaration_with({actor}, "position");
  YamlBuffer buffer = scene.source(at.file);
  const Vec3 first = plus(position, spacing_of(scene, {actor}), -1);
  if (first != declared_position(scene, actor)) write_vector(buffer, at.path / "position", first);
  return scene.with(at.file, buffer.bytes());
}

}  // namespace cueline::edit
