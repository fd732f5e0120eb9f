#include "edit/cutscene/actors.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include "cueline/explain.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/names.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/tracks.hpp"
#include "edit/cutscene/vectors.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

constexpr std::array<const char*, 4> target_keys{"from", "to", "set", "face"};

/// The names that stand for one declaration: its own, and those of its copies.
struct ActorNames {
  std::string declared;
  std::set<std::string, std::less<>> all;

  [[nodiscard]] bool has(YamlNode name) const { return all.contains(name.resolved().text()); }
  [[nodiscard]] bool any_in(const std::vector<YamlNode>& names) const {
    return std::ranges::any_of(names, [this](YamlNode name) { return has(name); });
  }
  [[nodiscard]] Node renamed(std::string_view name, const std::string& new_name) const {
    return name_node(new_name + std::string(name.substr(declared.size())));
  }
};

ActorNames names_of(const Cutscene& scene, std::size_t actor) {
  ActorNames names{declared_name(scene, actor), {}};
  if (scene.outline().actors[actor].name.find('/') != std::string::npos)
    throw Refusal("this actor belongs to a nested file; open that file to change it");
  names.all.insert(names.declared);
  for (std::size_t other = 0; other < scene.outline().actors.size(); ++other) {
    const std::string& name = scene.outline().actors[other].name;
    if (name.starts_with(names.declared + '_') && declared_name(scene, other) == names.declared) names.all.insert(name);
  }
  return names;
}

void require_no_actor(const Cutscene& scene, const std::string& name) {
  if (knows(scene, scene.path(), "actors", name)) throw Refusal("there is an actor \"" + name + "\" already");
}

/// The names in a target such as `{actor: door}`; none for a point.
std::vector<YamlNode> names_in_target(const std::optional<YamlNode>& target) {
  if (!target) return {};
  const std::optional<YamlNode> one = find_value(*target, Path() / "actor");
  return one_or_many(one ? one : find_value(*target, Path() / "between"));
}

/// Every key and value of a file that names one of its actors.
std::vector<YamlNode> actor_mentions(const YamlBuffer& file) {
  std::vector<YamlNode> found = one_or_many(file.find(Path() / "stage" / "camera"));
  const auto add = [&found](const std::vector<YamlNode>& more) { found.insert(found.end(), more.begin(), more.end()); };
  for (const YamlNode::Entry& actor : entries_of(file.find(Path() / "actors"))) {
    found.push_back(actor.key);
    add(one_or_many(find_value(actor.value, Path() / "parent")));
  }
  for (const Part& part : parts_of(file)) {
    for (const char* key : {"actor", "follow"}) add(one_or_many(part.value(key)));
    for (const char* key : target_keys) add(names_in_target(part.value(key)));
    for (const YamlNode::Entry& role : entries_of(part.value("cast"))) found.push_back(role.value.resolved());
  }
  return found;
}

bool has_role(const YamlBuffer& file, const Path& cast, std::string_view role) {
  return std::ranges::any_of(entries_of(file.find(cast)), [&](const auto& entry) { return entry.key.text() == role; });
}

/// Keeps a nested file's actor of that name cast as it was, if it is renamed on one side only.
void recast(const Cutscene& scene, Patches& patches, const Nesting& nesting, const std::vector<std::string>& renamed_in,
            const std::string& name, const std::string& new_name) {
  const bool outer = std::ranges::count(renamed_in, nesting.outer) > 0;
  const bool inner = std::ranges::count(renamed_in, nesting.inner) > 0;
  const Path cast = nesting.path / "cast";
  if (has_role(scene.source(nesting.outer), cast, name)) {
    if (inner) rename_key(patches[nesting.outer], cast, name, new_name);
  } else if (outer != inner && knows(scene, nesting.outer, "actors", name) &&
             knows(scene, nesting.inner, "actors", name)) {
    patches[nesting.outer].set(cast / (inner ? new_name : name), name_node(outer ? new_name : name));
  }
  if (outer && !inner && knows(scene, nesting.inner, "actors", new_name) &&
      !has_role(scene.source(nesting.outer), cast, new_name)) {
    throw Refusal("a nested file has an actor \"" + new_name + "\", whose part this one would take");
  }
}

std::optional<ClipRef> clip_written_at(const Cutscene& scene, const std::string& file, const Path& path) {
  const std::vector<Outline::Track>& tracks = scene.outline().tracks;
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    if (tracks[track].kind != "position" || scene.files().bytes(tracks[track].file) != scene.files().bytes(file))
      continue;
    for (std::size_t clip = 0; clip < tracks[track].clips.size(); ++clip) {
      if (scene.locate(ClipRef{track, clip}).path.steps == path.steps) return ClipRef{track, clip};
    }
  }
  return std::nullopt;
}

/// The point that a clip's `key` aims at. For a clip that gives no value, it is where the `actor` is as that starts.
Vec3 aim_of(const Cutscene& scene, Player& player, std::optional<ClipRef> clip, std::string_view key,
            std::size_t actor) {
  const bool plays = clip && !scene.clip(*clip).left_out;
  if (plays && key != "face") {
    if (const std::optional<ClipEnds> ends = ends_of(player, clip->track, clip->clip); ends && key != "follow")
      return std::get<Vec3>(key == "from" ? ends->from : ends->to);
  }
  player.seek(plays ? scene.clip(*clip).start : Time{});
  const std::string path = plays && key == "follow" ? scene.track(clip->track).paths.front()
                                                    : scene.outline().actors[actor].name + ".world_position";
  return player.value<Vec3>(path).value_or({});
}

/// Replaces each target and `follow` that names the actor with a point.
void aim_at_points(const Cutscene& scene, const std::string& name, YamlBuffer& file, const ActorNames& names,
                   std::size_t actor) {
  Player player = scene.player();
  for (const Part& part : parts_of(scene.source(name))) {
    const auto point = [&](const char* key) {
      return vector_node(aim_of(scene, player, clip_written_at(scene, name, part.path), key, actor));
    };
    const auto drop = [&](const char* key) {
      if (file.find(part.path / key)) file.remove(part.path / key);
    };
    for (const char* key : target_keys) {
      if (!names.any_in(names_in_target(part.value(key)))) continue;
      file.set(part.path / key, point(key));
      if (key == std::string_view("to")) drop("stop_short");
    }
    if (names.any_in(one_or_many(part.value("follow"))) && file.find(part.path / "follow")) {
      file.set(part.path / "follow", point("follow"));
      rename_key(file, part.path, "follow", "set");
      drop("offset");
    }
  }
}

/// Whether a track or a step means something with no actor.
bool stands_alone(const Part& part) {
  const std::string_view type = part.text("type");
  if (!type.empty()) return same_word(type, "dialogue") || same_word(type, "signal") || same_word(type, "audio");
  return std::ranges::any_of(std::array{"say", "choose", "emit", "wait"},
                             [&](const char* key) { return part.value(key).has_value(); });
}

/// Removes the last mention of the actor in a track or a step, and says whether there was one.
bool remove_last_use(YamlBuffer& file, const ActorNames& names) {
  const std::vector<Part> parts = parts_of(file);
  for (std::size_t index = parts.size(); index-- > 0;) {
    const Part& part = parts[index];
    for (const YamlNode::Entry& role : entries_of(part.value("cast"))) {
      if (!names.has(role.value)) continue;
      remove_and_tidy(file, part.path / "cast" / std::string(role.key.text()));
      return true;
    }
    const std::vector<YamlNode> actors = one_or_many(part.value("actor"));
    const auto mention = std::ranges::find_if(actors, [&](YamlNode name) { return names.has(name); });
    if (mention == actors.end()) continue;
    if (actors.size() > 1) {
      file.remove(part.path / "actor" / static_cast<std::size_t>(mention - actors.begin()));
    } else if (stands_alone(part)) {
      file.remove(part.path / "actor");
    } else {
      part.path.steps.front() == Step("tracks") ? remove_track(file, part.path) : remove_clips(file, {part.path});
    }
    return true;
  }
  return false;
}

void adopt_children(const YamlBuffer& original, YamlBuffer& file, const ActorNames& names,
                    const std::string& grandparent) {
  for (const YamlNode::Entry& child : entries_of(original.find(Path() / "actors"))) {
    const Path parent = Path() / "actors" / std::string(child.key.text()) / "parent";
    if (!names.any_in(one_or_many(file.find(parent)))) continue;
    grandparent.empty() ? file.remove(parent) : file.set(parent, name_node(grandparent));
  }
}

}  // namespace

std::string declared_name(const Cutscene& scene, std::size_t actor) {
  return std::get<std::string>(scene.locate(ActorRef{actor}).path.steps.back());
}

CutscenePtr with_new_actor(const Cutscene& scene, const std::string& name, Vec2 position, Node::Map keys) {
  require_no_actor(scene, name);
  keys.insert(keys.begin(), {"position", vector_node({position.x, position.y, 0})});
  YamlBuffer file = scene.source(scene.path());
  declare(file, "actors", name, keys);
  return scene.with(scene.path(), file.bytes());
}

CutscenePtr with_actor_renamed(const Cutscene& scene, std::size_t actor, const std::string& new_name) {
  const ActorNames names = names_of(scene, actor);
  if (new_name == names.declared) return scene.shared_from_this();
  require_no_actor(scene, new_name);
  Patches patches(scene);
  const std::vector<std::string> files = files_sharing(scene, "actors", names.declared);
  for (const std::string& file : files) {
    std::vector<Replacement> replacements;
    for (const YamlNode mention : actor_mentions(patches[file])) {
      if (names.has(mention)) replacements.push_back({mention, names.renamed(mention.text(), new_name)});
    }
    patches[file].replace_all(replacements);
  }
  for (const Nesting& nesting : nestings_of(scene)) recast(scene, patches, nesting, files, names.declared, new_name);
  return with_same_times(scene, patches.compile());
}

CutscenePtr without_actor(const Cutscene& scene, std::size_t actor) {
  const ActorNames names = names_of(scene, actor);
  const Location parent = scene.declaration_with(ActorRef{actor}, "parent");
  const std::string grandparent = scene.source(parent.file).text(parent.path / "parent");
  Patches patches(scene);
  for (const std::string& name : files_sharing(scene, "actors", names.declared)) {
    YamlBuffer& file = patches[name];
    aim_at_points(scene, name, file, names, actor);
    while (remove_last_use(file, names)) {
    }
    adopt_children(scene.source(name), file, names, grandparent);
    const Path camera = Path() / "stage" / "camera";
    if (names.any_in(one_or_many(file.find(camera)))) remove_and_tidy(file, camera);
    if (declares(file, "actors", names.declared)) file.remove(Path() / "actors" / names.declared);
  }
  return patches.compile();
}

}  // namespace cueline::edit
