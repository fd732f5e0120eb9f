#include <cmath>
#include <limits>
#include <optional>
#include <string>

#include "support/refusal.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

/// The camera is pushed down by 10 a second, and a pet follows the hero.
const std::string over_gameplay =
    scene_of("camera: {}, hero: {}, pet: {}",
             "{type: position, actor: camera, mix: add, clips: [{duration: 10, by: {y: 100}}]}, "
             "{type: position, actor: pet, clips: [{duration: 10, follow: hero, offset: [-5, 0]}]}");

class LiveBases : public testing::Test {
 protected:
  void SetUp() override {
    player.bind("camera.position", &view).value();
    player.bind_base("camera.position", &camera).value();
  }

  Vec2 camera{100, 200};
  Vec2 view{-1, -1};
  Player player{timeline_of(over_gameplay)};
};

TEST_F(LiveBases, AnAddedTrackRidesOnTheObjectAndNeverWritesIt) {
  player.play();
  EXPECT_EQ(view, (Vec2{100, 200}));
  camera = {110, 220};
  player.advance(at(1));
  EXPECT_EQ(view, (Vec2{110, 230}));
  EXPECT_EQ(camera, (Vec2{110, 220}));
}

TEST_F(LiveBases, AreReadWhilePausedAndByASeekARestartAndASkip) {
  player.seek(at(1));
  camera.x = 1;
  player.advance(at(1));
  EXPECT_EQ(view, (Vec2{1, 210}));
  camera.x = 2;
  player.seek(at(2));
  EXPECT_EQ(view, (Vec2{2, 220}));
  camera.x = 3;
  player.restart();
  EXPECT_EQ(view, (Vec2{3, 200}));
  camera.x = 4;
  player.skip();
  EXPECT_EQ(view, (Vec2{4, 300}));
}

TEST_F(LiveBases, AFollowSeesAnActorThatTheGameMoves) {
  Vec2 hero;
  Vec2 pet;
  player.bind_base("hero.position", [&hero] { return hero; }).value();
  player.bind("pet.position", &pet).value();
  player.play();
  hero = {40, 7};
  player.advance(at(1));
  EXPECT_EQ(pet, (Vec2{35, 7}));
}

TEST_F(LiveBases, OneObjectServesIfTheGameSetsItBeforeEachFrame) {
  player.bind("camera.position", &camera).value();
  player.play();
  for (const float y : {5.0F, 6.0F}) {
    camera = {0, y};
    player.advance(at(1));
  }
  EXPECT_EQ(camera, (Vec2{0, 26}));
}

TEST_F(LiveBases, KeepTheLastFiniteValueAndTheLastBeforeAnUnbind) {
  player.play();
  camera.x = std::numeric_limits<float>::quiet_NaN();
  player.advance(at(1));
  EXPECT_EQ(view, (Vec2{100, 210}));
  player.unbind_base("camera.position");
  camera = {};
  player.advance(at(1));
  EXPECT_EQ(view, (Vec2{100, 220}));
}

TEST_F(LiveBases, NeverGiveANegativeZero) {
  camera = {-0.0F, 0};
  float base = -0.0F;
  float rotation = 1;
  player.bind_base("hero.rotation", &base).value();
  player.bind("hero.rotation", &rotation).value();
  player.play();
  player.advance(at(1));
  EXPECT_EQ(view.x, 0);
  EXPECT_FALSE(std::signbit(view.x));
  EXPECT_EQ(rotation, 0);
  EXPECT_FALSE(std::signbit(rotation));
}

TEST_F(LiveBases, AScopeEndsItsOwnBindingAlone) {
  Vec2 other{1, 1};
  std::optional<Scoped> first = *player.bind_base_scoped("camera.position", &camera);
  std::optional<Scoped> second = *player.bind_base_scoped("camera.position", &other);
  first.reset();
  player.play();
  EXPECT_EQ(view, other);
  second.reset();
  other = {9, 9};
  player.advance(at(1));
  EXPECT_EQ(view, (Vec2{1, 11}));
}

TEST_F(LiveBases, AGetterMayUnbindItselfOrDestroyThePlayer) {
  std::optional<Player> doomed(std::in_place, player.timeline());
  int calls = 0;
  const auto once = [&, padding = std::string(100, ' ')] {
    doomed->unbind_base("hero.position");
    return Vec2{static_cast<float>(padding.size()), static_cast<float>(++calls)};
  };
  const auto fatal = [&] {
    if (doomed->time() > Time{}) doomed.reset();
    return Vec2{};
  };
  doomed->bind_base("hero.position", once).value();
  doomed->bind_base("camera.position", fatal).value();
  doomed->play();
  doomed->advance(at(1));
  doomed->advance(at(1));
  EXPECT_FALSE(doomed);
  EXPECT_EQ(calls, 1);
}

TEST_F(LiveBases, RestThroughAReloadThatLacksThemAndAreNamed) {
  player.unbind("camera.position");
  player.play();
  EXPECT_TRUE(holds(refusal(player.reload(timeline_of(one_track("opacity", "{set: 0}")))), "camera"));
  player.advance(at(1));
  player.reload(timeline_of(over_gameplay)).value();
  camera = {7, 0};
  player.advance(at(1));
  EXPECT_EQ(*player.value<Vec2>("camera.position"), (Vec2{7, 20}));
}

TEST_F(LiveBases, AreSavedAsTheyWereLastRead) {
  player.seek(at(1));
  Player other(player.timeline());
  other.restore(player.save()).value();
  EXPECT_EQ(*other.value<Vec2>("camera.position"), (Vec2{100, 210}));
}

TEST_F(LiveBases, MayBeText) {
  std::string words = "one";
  player.bind_base("hero.text", &words).value();
  player.play();
  words = "two";
  player.advance(at(1));
  EXPECT_EQ(*player.value<std::string>("hero.text"), "two");
}

TEST_F(LiveBases, RefuseWhatCannotBeABase) {
  const float number = 0;
  EXPECT_TRUE(holds(refusal(player.bind_base("hero.position", &number)), "is a vector"));
  EXPECT_TRUE(holds(refusal(player.bind_base("hero.world_position", &camera)), "no base to set"));
  EXPECT_TRUE(holds(refusal(player.bind_base("her.position", &camera)), "did you mean"));
  EXPECT_TRUE(holds(refusal(player.bind_base("hero.position", static_cast<const Vec2*>(nullptr))), "null"));
}

}  // namespace
}  // namespace cueline::test
