#include "window/model/actor_commands.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "edit/cutscene/actors.hpp"
#include "edit/cutscene/tracks.hpp"
#include "edit/refusal.hpp"
#include "window/model/format.hpp"
#include "window/model/making.hpp"

namespace cueline::window {
namespace {

using edit::Cutscene;

void show_actor_named(Workspace& work, const std::string& name) {
  const std::vector<Outline::Actor>& actors = work.outline().actors;
  auto found = std::ranges::find(actors, name, &Outline::Actor::name);
  if (found == actors.end()) found = std::ranges::find(actors, name + "_1", &Outline::Actor::name);
  if (found != actors.end()) work.show_actor(static_cast<std::size_t>(found - actors.begin()));
}

/// The key of `look` that takes this file; empty if it is neither an image nor an atlas.
std::string look_key_for(const std::string& path) {
  constexpr std::array<std::string_view, 5> images{".png", ".jpg", ".jpeg", ".webp", ".svg"};
  const std::string ending = file_ending(path);
  if (std::ranges::count(images, ending) > 0) return "sprite";
  // A cutscene may be JSON too.
  const Result<std::string> bytes = ending == ".json" ? edit::OpenFiles().read(path) : failure("it is not JSON");
  return bytes && bytes->find("\"meta\"") != std::string::npos && bytes->find("\"frames\"") != std::string::npos
             ? "atlas"
             : "";
}

/// A file's name with no ending, as a name that the format allows.
std::string actor_name_for(const std::string& path) {
  std::string name = file_name(path);
  name.resize(name.size() - file_ending(path).size());
  const auto is_sign = [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-'; };
  std::ranges::replace_if(name, is_sign, '_');
  return name.empty() || parse_time(name, {}) ? "image_" + name : name;
}

edit::CutscenePtr with_pictured_actor(const Cutscene& scene, const std::string& name, const std::string& path,
                                      Vec2 at) {
  const std::string key = look_key_for(path);
  if (key.empty()) throw edit::Refusal("that is not a PNG, JPEG, WebP or SVG image, or the JSON file of an atlas");
  const Node::Map look{{key, edit::name_node(edit::path_from(scene.path(), path))}};
  return edit::with_new_actor(scene, name, at, {{"look", look}});
}

/// The spot on the stage, or else the middle of the view; in whole units.
Vec2 place_for_actor(const Workspace& work, const Spot& spot) {
  const Vec2 size = work.preview->scene().stage().size;
  const stage::Transform to_world =
      work.preview->scene().camera(work.preview->player()).inverse().value_or(stage::Transform{});
  const Vec2 exact = spot.on_stage.value_or(to_world({size.x / 2, size.y / 2}));
  return {std::round(exact.x), std::round(exact.y)};
}

void add_actor(Workspace& work) {
  const Vec2 at = place_for_actor(work, spot_of(work));
  const auto offer = [&work, at](std::string label, const std::string& name, const Node::Map& keys) {
    return Offer{std::move(label), "", [&work, at, name, keys] {
                   ask_and_make(
                       work, "Name of the new actor", free_name(work.outline().actors, name),
                       [at, keys](const Cutscene& scene, const std::string& typed) {
                         return edit::with_new_actor(scene, typed, at, keys);
                       },
                       [&work](const std::string& typed) { show_actor_named(work, typed); });
                 }};
  };
  const auto shape = [](const char* word) {
    const Node side = Node::unquoted("64");
    return Node::Map{{"look", Node::Map{{"shape", Node::unquoted(word)}, {"size", Node::List{side, side}}}}};
  };
  const Action pictured = [&work, at] {
    ask_and_make(work, "Path of the image or atlas, from the cutscene’s folder", "",
                 [at](const Cutscene& scene, const std::string& typed) {
                   const std::string name = free_name(scene.outline().actors, actor_name_for(typed));
                   return with_pictured_actor(scene, name, edit::path_beside(scene.path(), typed), at);
                 });
  };
  choose_among(work, "What does the actor look like?",
               {offer("Rectangle", "box", shape("rect")),
                offer("Circle", "ball", shape("circle")),
                offer("Text", "caption", {{"text", Node::unquoted("Text")}}),
                {"Image or atlas…", "", pictured},
                offer("Invisible", "spot", {{"look", Node::unquoted("none")}})});
}

/// An actor that is declared in an included file is other cutscenes' too.
std::optional<std::string> warning_for_actor(const Workspace& work, std::size_t actor) {
  for (const edit::Location& at :
       edit::answer([&] { return work.editor->scene().declarations_of(edit::ActorRef{actor}); })) {
    if (at.file != work.editor->path())
      return "This actor is declared in " + file_name(at.file) + ". Other cutscenes that use that file are not mended.";
  }
  return std::nullopt;
}

void rename_actor(Workspace& work) {
  const std::size_t actor = *work.selection.actor();
  const std::string name = edit::answer([&] { return edit::declared_name(work.editor->scene(), actor); });
  warn_then(work, warning_for_actor(work, actor), [&work, actor, name] {
    ask_and_make(
        work, "Rename the actor “" + name + "”", name,
        [actor](const Cutscene& scene, const std::string& typed) {
          return edit::with_actor_renamed(scene, actor, typed);
        },
        [&work](const std::string& typed) { show_actor_named(work, typed); });
  });
}

void delete_actor(Workspace& work) {
  const std::size_t actor = *work.selection.actor();
  const Outline& outline = work.outline();
  const std::string name = edit::answer([&] { return edit::declared_name(work.editor->scene(), actor); });
  std::optional<std::string> warning = warning_for_actor(work, actor);
  if (std::ranges::any_of(outline.tracks, [actor](const Outline::Track& track) { return track.actor == actor; })) {
    warning = "The tracks and steps that animate “" + name +
              "” are deleted with it. Its lines and signals stay, with no actor. " + warning.value_or("");
  }
  if (name != outline.actors[actor].name) warning = "Every copy of “" + name + "” is deleted. " + warning.value_or("");
  make_deletion(work, warning, [actor](const Cutscene& scene) { return edit::without_actor(scene, actor); });
}

constexpr auto actor_table = std::to_array<Command>({
    {"Actors", "", "Add an actor…", add_actor, Menus::stage},
    {"Actors", "F2", "Rename the actor…", rename_actor, Menus::actor, selects_only_an_actor},
    {"Actors", "Delete", "Delete the actor", delete_actor, Menus::actor, selects_only_an_actor},
});

}  // namespace

std::span<const Command> actor_commands() { return actor_table; }

bool add_pictured_actor(Workspace& work, const std::string& file, const Spot& spot) {
  if (look_key_for(file).empty()) return false;
  const std::string name = free_name(work.outline().actors, actor_name_for(file));
  const Vec2 at = place_for_actor(work, spot);
  make_edit(
      work, {}, [=](const Cutscene& scene) { return with_pictured_actor(scene, name, file, at); },
      [&work, name] { show_actor_named(work, name); });
  return true;
}

}  // namespace cueline::window
