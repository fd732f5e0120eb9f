#include "cueline/player_group.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <optional>
#include <vector>

#include "cueline/builder.hpp"
#include "support/allocations.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

using testing::ElementsAre;

/// Goes to x = 100 in a second, with a signal half way.
Player slide(Vec2& object) {
  static const Timeline timeline = [] {
    Builder scene;
    scene.position("it").to({100, 0}, 1s);
    scene.signal().emit("half").start(500ms);
    return *scene.build();
  }();
  Player player(timeline);
  player.bind("it.position", &object).value();
  return player;
}

template <class Action>
void at_half(PlayerGroup& group, PlayerId id, Action action) {
  group.find(id)->on_signal([action](const Signal&) { action(); });
}

TEST(PlayerGroup, KeepsAddedPlayersAndDropsLaunchedOnes) {
  Vec2 kept;
  Vec2 launched;
  PlayerGroup group;
  const PlayerId kept_id = group.add(slide(kept));
  const PlayerId launched_id = group.launch(slide(launched));

  group.advance(250ms);
  EXPECT_EQ(kept.x, 0);
  EXPECT_EQ(launched.x, 25);

  group.find(kept_id)->play();
  group.advance(2.5s);
  EXPECT_EQ(kept.x, 100);
  EXPECT_EQ(launched.x, 100);
  EXPECT_EQ(group.find(kept_id)->state(), State::finished);
  EXPECT_EQ(group.find(launched_id), nullptr);
  EXPECT_EQ(group.size(), 1U);
}

TEST(PlayerGroup, ALaunchedPlayerSurvivesAPauseButNotAStop) {
  Vec2 object;
  PlayerGroup group;
  const PlayerId id = group.launch(slide(object));
  group.find(id)->pause();
  group.advance(5s);
  ASSERT_NE(group.find(id), nullptr);
  group.find(id)->stop();
  group.advance(0s);
  EXPECT_TRUE(group.empty());
}

TEST(PlayerGroup, AStaleIdNeverNamesALaterPlayer) {
  Vec2 object;
  PlayerGroup group;
  EXPECT_EQ(group.find(PlayerId{}), nullptr);
  const PlayerId old = group.add(slide(object));
  EXPECT_EQ(group.find(PlayerId{}), nullptr);
  group.remove(old);
  const PlayerId fresh = group.add(slide(object));
  group.remove(old);
  EXPECT_EQ(group.find(old), nullptr);
  EXPECT_NE(group.find(fresh), nullptr);
}

TEST(PlayerGroup, GoesInTheOrderAddedWhateverSeatsAreFree) {
  Vec2 object;
  PlayerGroup group;
  const PlayerId first = group.add(slide(object));
  const PlayerId second = group.add(slide(object));
  const Player* address = group.find(second);
  group.remove(first);
  std::vector<PlayerId> added{second};
  for (int count = 0; count < 300; ++count) {
    added.push_back(group.add(slide(object)));
    for (int churn = 0; churn < 3; ++churn) group.remove(group.add(slide(object)));
  }
  std::vector<PlayerId> seen;
  group.for_each([&](PlayerId id, Player&) { seen.push_back(id); });
  EXPECT_EQ(seen, added);
  EXPECT_EQ(group.find(second), address);
}

TEST(PlayerGroup, AHandlerRemovesItsOwnPlayerAndOneStillToCome) {
  Vec2 own;
  Vec2 later;
  Vec2 last;
  PlayerGroup group;
  const PlayerId own_id = group.launch(slide(own));
  const PlayerId later_id = group.launch(slide(later));
  group.launch(slide(last));
  at_half(group, own_id, [&] {
    group.remove(own_id);
    group.remove(later_id);
  });
  group.advance(750ms);
  EXPECT_THAT((std::vector{own.x, later.x, last.x}), ElementsAre(50, 0, 75));
  EXPECT_EQ(group.size(), 1U);
}

TEST(PlayerGroup, APlayerAddedByAHandlerStartsInTheNextFrame) {
  Vec2 first;
  Vec2 second;
  PlayerGroup group;
  const PlayerId id = group.launch(slide(first));
  at_half(group, id, [&] {
    group.remove(id);  // Frees the very seat that is being stepped.
    group.launch(slide(second));
    group.advance(1s);
  });
  group.advance(2s);
  EXPECT_EQ(second.x, 0);
  group.advance(250ms);
  EXPECT_EQ(second.x, 25);
}

TEST(PlayerGroup, AnObjectTakesItsPlayerWithItEvenFromAHandler) {
  struct Enemy {
    Vec2 position;
    ScopedPlayer move;
  };
  PlayerGroup group;
  auto enemy = std::make_unique<Enemy>();
  enemy->move = group.scoped(group.launch(slide(enemy->position)));
  enemy->move.get()->on_signal([&](const Signal&) { enemy.reset(); });
  group.advance(750ms);
  EXPECT_EQ(enemy, nullptr);
  EXPECT_TRUE(group.empty());
}

TEST(PlayerGroup, AssigningAScopedPlayerEndsTheOneBefore) {
  Vec2 object;
  PlayerGroup group;
  ScopedPlayer move = group.scoped(group.launch(slide(object)));
  group.advance(500ms);
  move = group.scoped(group.launch(slide(object)));
  group.advance(500ms);
  EXPECT_EQ(object.x, 75);
  EXPECT_EQ(group.size(), 1U);
}

TEST(PlayerGroup, AScopedPlayerFollowsAMovedGroupAndOutlivesIt) {
  Vec2 object;
  ScopedPlayer move;
  {
    PlayerGroup group;
    move = group.scoped(group.launch(slide(object)));
    PlayerGroup moved = std::move(group);
    moved.advance(250ms);
    EXPECT_EQ(move.get()->time(), 250ms);
  }
  EXPECT_EQ(move.get(), nullptr);
}

TEST(PlayerGroup, AHandlerMayDestroyTheGroup) {
  Vec2 first;
  Vec2 second;
  std::optional<PlayerGroup> group(std::in_place);
  at_half(*group, group->launch(slide(first)), [&] { group.reset(); });
  group->launch(slide(second));
  group->advance(1s);
  EXPECT_EQ(first.x, 50);
  EXPECT_EQ(second.x, 0);
}

TEST(PlayerGroup, EndHandlersMayUseTheGroupWhileItIsCleared) {
  Vec2 object;
  PlayerGroup group;
  const PlayerId first = group.add(slide(object));
  const PlayerId second = group.add(slide(object));
  std::vector<std::size_t> sizes;
  for (const PlayerId id : {first, second}) {
    group.find(id)->on_end([&](Ending) {
      sizes.push_back(group.size());
      group.remove(first);
    });
  }
  group.clear();
  EXPECT_THAT(sizes, ElementsAre(1, 0));
}

TEST(PlayerGroup, FramesAllocateNothingEvenAsPlayersFinish) {
  std::vector<Vec2> objects(10'000);
  PlayerGroup group;
  for (std::size_t index = 0; index < objects.size(); ++index) {
    group.find(group.launch(slide(objects[index])))->set_speed(1 + static_cast<double>(index % 4));
  }
  const std::size_t before = test::allocations();
  for (int frame = 0; frame < 11; ++frame) group.advance(100ms);
  EXPECT_EQ(test::allocations(), before);
  EXPECT_TRUE(group.empty());
  EXPECT_THAT(objects, testing::Each(Vec2{100, 0}));
}

}  // namespace
}  // namespace cueline
