#include "stage/scene/scene.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <optional>
#include <tuple>

#include "cueline/yaml.hpp"

namespace cueline::stage {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

MATCHER_P2(is_at, x, y, "") {
  *result_listener << "it is at " << arg.x << ", " << arg.y;
  return std::hypot(arg.x - static_cast<double>(x), arg.y - static_cast<double>(y)) < 1e-3;
}

struct Staged {
  explicit Staged(const std::string& text,
                  const std::string& tracks = "[{type: signal, clips: [{start: 9, emit: end}]}]")
      : player(*load_string(text + "\ntracks: " + tracks)), scene(player, outline_of(player.timeline())) {
    player.seek(0s);
  }

  [[nodiscard]] std::vector<std::size_t> drawn() const {
    std::vector<std::size_t> actors;
    for (const Item& item : scene.frame(player).items) actors.push_back(item.actor);
    return actors;
  }

  Player player;
  Scene scene;
};

TEST(Scene, ComposesParentsAsTheEngineDoes) {
  const Staged staged(R"(actors:
  hand: {parent: arm, position: [10, 5, 3]}
  arm: {parent: body, position: [20, 0], rotation: 40, scale: [2, 1, 3], orientation: {euler: [10, 50, 0]}}
  body: {position: [100, 200], rotation: -15, orientation: {axis: [1, 0, 0], angle: 30}})");
  const Vec3 expected = *staged.player.value<Vec3>("hand.world_position");
  EXPECT_THAT(staged.scene.world(staged.player, 0).origin(), is_at(expected.x, expected.y));
  EXPECT_THAT(staged.scene.frame(staged.player).items.front().world.origin(), is_at(expected.x, expected.y));
  EXPECT_EQ(staged.scene.parent(staged.player, 0), staged.scene.world(staged.player, 1));
}

TEST(Scene, IsTheSameWithOrWithoutAnEarlierOne) {
  const auto all_seen = [](const Scene& scene, const Player& player) {
    std::vector<std::tuple<std::size_t, Transform, Color, std::string, float>> seen;
    for (const Item& item : scene.frame(player).items)
      seen.emplace_back(item.actor, item.world, item.tint, item.text, item.text_opacity);
    return seen;
  };
  std::vector<Player> versions;
  for (const std::string text : {
           "actors: {a: {}, b: {}}",
           "actors: {b: {}, a: {}}",
           "actors: {a: {scale: 3, color: red, text: Hi, opacity: 0.5}, b: {active: false}, c: {}}",
           "actors: {a: {count: 2, rotation: 5}, b: {parent: a_1}}",
           "actors: {a: {}, b: {}}\nsequence: [{type: opacity, actor: a, set: 0.5}, {type: text, actor: b, set: Ho}]",
           "actors: {a: {}, b: {}}\nsequence: [{type: scale, actor: b, by: 1, duration: 2}]",
       }) {
    Player& player = versions.emplace_back(load_string(text).value());
    player.set_base("b.scale", Vec2{2, 4}).value();
    player.set_base("b.text", std::string_view("Given")).value();
    player.seek(1s);
  }
  for (Player& before : versions) {
    for (Player& after : versions) {
      std::optional<Scene> earlier(std::in_place, before, outline_of(before.timeline()));
      const Scene scene(after, outline_of(after.timeline()), &*earlier);
      earlier.reset();
      const auto seen = all_seen(scene, after);
      EXPECT_FALSE(seen.empty());
      EXPECT_EQ(seen, all_seen(Scene(after, outline_of(after.timeline())), after));
    }
  }
}

TEST(Scene, TheCameraCentresTurnsAndZooms) {
  const Staged staged(R"(stage: {size: [200, 100], camera: eye}
actors:
  eye: {position: [500, 500], rotation: 90, scale: 2}
  tree: {position: [500, 510]}
  panel: {position: [5, 6], look: {shape: rect, fixed: true}}
  icon: {parent: panel, position: [1, 1]})");
  const Frame frame = staged.scene.frame(staged.player);
  ASSERT_THAT(staged.drawn(), ElementsAre(1, 2, 3));
  EXPECT_THAT(frame.to_stage(frame.items[0]).origin(), is_at(120, 50));
  EXPECT_THAT(frame.to_stage(frame.items[1]).origin(), is_at(5, 6));
  EXPECT_THAT(frame.to_stage(frame.items[2]).origin(), is_at(6, 7));
  EXPECT_THAT((*frame.camera.inverse())({120, 50}), is_at(500, 510));
}

TEST(Scene, ACameraWithNoPositionChangesNothing) {
  const Staged staged("stage: {camera: eye}\nactors: {eye: {}}");
  EXPECT_THAT(staged.scene.camera(staged.player)({12, 34}), is_at(12, 34));
}

TEST(Scene, DrawsByLayerThenAsWritten) {
  const Staged staged(R"(actors:
  top: {look: {shape: rect, layer: 1}}
  first: {}
  second: {}
  unseen: {look: none}
  back: {look: {shape: rect, layer: -1}})");
  EXPECT_THAT(staged.drawn(), ElementsAre(4, 1, 2, 0));
}

TEST(Scene, OpacityAndActivePassDownButColourDoesNot) {
  const Staged staged(R"(actors:
  group: {opacity: 0.5, color: red, look: none}
  child: {parent: group, opacity: 0.5}
  asleep: {active: false}
  inside: {parent: asleep})");
  ASSERT_THAT(staged.drawn(), ElementsAre(1));
  EXPECT_EQ(staged.scene.frame(staged.player).items.front().tint, (Color{1, 1, 1, 0.25F}));
}

TEST(Scene, ChoosesASpriteFrameByNameOrByItsConditions) {
  Staged staged(R"(actors:
  hero:
    parameters: {Speed: 0, Armed: true}
    look:
      sprite: hero.png
      frame_size: [8, 8]
      animations:
        fall: {frames: [7, 8, 9], fps: 10, loop: false}
        walk: {when: {Speed: "> 0", Armed: true}, frames: [3, 4, 5], fps: 10}
        idle: {when: always, frames: [1]})",
                R"(
  - {type: parameter, actor: hero, parameter: Speed, clips: [{start: 1, set: 1}]}
  - {type: animation, actor: hero, clips: [{start: 2.05, duration: 1, set: fall}]})");
  for (const auto& [time, expected] :
       {std::pair(500ms, 1U), {1000ms, 4U}, {1100ms, 5U}, {1200ms, 3U}, {2050ms, 7U}, {2150ms, 8U}, {2900ms, 9U}}) {
    EXPECT_EQ(staged.scene.frame(staged.player, time).items.front().sprite_frame, expected) << time.count();
    staged.player.seek(time);
    EXPECT_EQ(staged.scene.frame(staged.player).items.front().sprite_frame, expected) << time.count();
  }
}

TEST(Scene, CarriesTextWithItsFadeAndTyping) {
  const Staged staged(
      "actors: {line: {}}",
      "[{type: text, actor: line, clips: [{start: 1, duration: 4, set: abcd, typing: 2, blend_in: 2}]}]");
  EXPECT_THAT(staged.drawn(), ElementsAre());
  const Item item = staged.scene.frame(staged.player, 2s).items.at(0);
  EXPECT_EQ(std::tuple(item.text, item.text_opacity, item.text_reveal), std::tuple("abcd", 0.5F, 0.5F));
}

TEST(Scene, FindsTheActorsUnderAPointFromTheFront) {
  const Staged staged(R"(actors:
  plank: {position: [100, 100], rotation: 45, look: {shape: rect, size: [100, 10]}}
  ball: {position: [100, 100], look: {shape: circle, size: [40, 40]}}
  fade: {opacity: 0.01, look: {shape: rect, size: [999, 999]}})");
  const Frame frame = staged.scene.frame(staged.player);
  EXPECT_THAT(actors_at(frame, {100, 100}), ElementsAre(1, 0));
  EXPECT_THAT(actors_at(frame, {118, 118}), ElementsAre(0));
  EXPECT_THAT(actors_at(frame, {130, 100}), ElementsAre());
}

}  // namespace
}  // namespace cueline::stage
