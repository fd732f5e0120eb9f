#include "stage/scene/scene.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "stage/dialogue/reader.hpp"
#include "stage/scene/actor_reader.hpp"

namespace cueline::stage {
namespace {

template <class Key>
std::vector<std::size_t> indices_by(std::size_t count, const Key& key) {
  std::vector<std::size_t> indices(count);
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  std::ranges::stable_sort(indices, {}, key);
  return indices;
}

/// The items come sorted by layer. Those that are fixed are not in the world, so they keep their places in the order.
void sort_by_y(std::vector<Item>& items) {
  std::vector<Item> in_world = items;
  std::erase_if(in_world, [](const Item& item) { return item.fixed; });
  std::ranges::stable_sort(in_world, {}, [](const Item& item) {
    return std::pair(item.look->layer, std::isnan(item.world.dy) ? 0 : item.world.dy);
  });
  auto next = in_world.begin();
  for (Item& item : items) {
    if (!item.fixed) item = *next++;
  }
}

}  // namespace

struct Scene::Cast {
  struct Member {
    std::string name;
    ActorReader reader;
    std::optional<std::size_t> parent;
    std::size_t depth = 0;
    bool fixed = false;
  };

  Stage stage;
  std::optional<DialogueReader> dialogue;
  std::vector<Member> members;
  std::vector<std::size_t> parents_first, back_to_front;

  [[nodiscard]] std::optional<Item> item(const PlayerMoment& moment, std::size_t actor, const ActorPose& world) const {
    const Look& look = stage.looks[actor];
    if (look.form == Look::Form::hidden) return std::nullopt;
    Item drawn{actor, &look, world.flattened(), members[actor].fixed};
    members[actor].reader.describe(moment, drawn);
    if (look.form == Look::Form::none && drawn.text.empty()) return std::nullopt;
    return drawn;
  }

  [[nodiscard]] ActorPose pose(const PlayerMoment& moment, std::optional<std::size_t> actor) const {
    ActorPose world;
    for (; actor; actor = members[*actor].parent) world = members[*actor].reader.pose(moment) * world;
    return world;
  }
};

Scene::Scene(Player& player, const Outline& outline, const Scene* earlier) : cast_(std::make_unique<Cast>()) {
  cast_->stage = stage_of(outline);
  cast_->dialogue.emplace(outline, cast_->stage);
  const std::vector<Look>& looks = cast_->stage.looks;
  const std::size_t count = outline.actors.size();
  const bool animated = std::ranges::any_of(looks, [](const Look& look) { return !look.animations.empty(); });
  const PathSet speeds = animated ? animator_speeds(player, outline) : PathSet();
  std::vector<std::vector<std::string_view>> mentioned(count);
  for (const Outline::Property& property : outline.properties)
    mentioned[property.actor].push_back(
        std::string_view(property.path).substr(outline.actors[property.actor].name.size()));
  const auto known =
      earlier != nullptr ? std::span<const Cast::Member>(earlier->cast_->members) : std::span<const Cast::Member>();
  cast_->members.reserve(count);
  for (std::size_t actor = 0; actor < count; ++actor) {
    const std::string& name = outline.actors[actor].name;
    const ActorReader* same = actor < known.size() && known[actor].name == name ? &known[actor].reader : nullptr;
    Cast::Member member{
        name, {player, name, mentioned[actor], looks[actor], speeds, same}, outline.actors[actor].parent};
    for (std::optional<std::size_t> above = actor; above; above = outline.actors[*above].parent) {
      member.fixed = member.fixed || looks[*above].fixed;
      ++member.depth;
    }
    cast_->members.push_back(std::move(member));
  }
  cast_->parents_first = indices_by(count, [this](std::size_t actor) { return cast_->members[actor].depth; });
  cast_->back_to_front = indices_by(count, [&looks](std::size_t actor) { return looks[actor].layer; });
}

Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

const Stage& Scene::stage() const { return cast_->stage; }

Frame Scene::frame(const Player& player, std::optional<Time> at) const { return frame(player, at, {}); }

Frame Scene::frame(const Player& player, const WaitLog& waits) const { return frame(player, {}, waits); }

Frame Scene::frame(const Player& player, std::optional<Time> at, const WaitLog& waits) const {
  const PlayerMoment moment{player, at, &waits};
  struct Inherited {
    ActorPose pose;
    float opacity = 1;
  };
  std::vector<Inherited> inherited(cast_->members.size());
  for (const std::size_t actor : cast_->parents_first) {
    const Cast::Member& member = cast_->members[actor];
    const Inherited above = member.parent ? inherited[*member.parent] : Inherited{};
    inherited[actor].opacity = above.opacity * member.reader.opacity(moment);
    if (inherited[actor].opacity > 0) inherited[actor].pose = above.pose * member.reader.pose(moment);
  }

  const Stage& set = cast_->stage;
  Frame frame{set.size, set.background, set.font, set.nearest, camera(player, at)};
  for (const std::size_t actor : cast_->back_to_front) {
    if (inherited[actor].opacity <= 0) continue;
    std::optional<Item> drawn = cast_->item(moment, actor, inherited[actor].pose);
    if (!drawn) continue;
    drawn->tint.a *= inherited[actor].opacity;
    if (drawn->tint.a > 0) frame.items.push_back(*drawn);
  }
  if (set.sort_by_y) sort_by_y(frame.items);
  if (!at) frame.dialogue = cast_->dialogue->view(player);
  if (frame.dialogue) frame.dialogue->waited = waits.between(player.time(), player.time());
  return frame;
}

std::optional<Item> Scene::item(const Player& player, std::size_t actor) const {
  const WaitLog no_waits;
  const PlayerMoment moment{player, {}, &no_waits};
  return cast_->item(moment, actor, cast_->pose(moment, actor));
}

Transform Scene::camera(const Player& player, std::optional<Time> at) const {
  const Stage& set = cast_->stage;
  if (!set.camera) return {};
  const Transform place = world(player, *set.camera, at);
  return Transform::translation(set.size.x / 2, set.size.y / 2) *
         cast_->members[*set.camera].reader.lens({player, at}) * Transform::translation(-place.dx, -place.dy);
}

Transform Scene::world(const Player& player, std::size_t actor, std::optional<Time> at) const {
  return cast_->pose({player, at}, actor).flattened();
}

Transform Scene::parent(const Player& player, std::size_t actor, std::optional<Time> at) const {
  return cast_->pose({player, at}, cast_->members[actor].parent).flattened();
}

bool Scene::fixed(std::size_t actor) const { return cast_->members[actor].fixed; }

}  // namespace cueline::stage
