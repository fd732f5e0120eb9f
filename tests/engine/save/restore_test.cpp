// What a restore does to bound objects, to handlers and to memory.
#include <gtest/gtest.h>

#include <optional>
#include <string>

#include "support/allocations.hpp"
#include "support/refusal.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

using namespace std::chrono_literals;

const char* const gift = R"(
actors: {a: {}}
tracks:
  - {type: position, name: walk, actor: a, clips: [{duration: 1, by: [100, 0]}, {duration: 1, by: [0, 50]}]}
  - {type: text, actor: a, clips: [{start: 1.5, duration: 0.5, set: Thanks}]}
  - {type: signal, clips: [{start: 1, emit: gift}, {start: 1, wait: read}, {start: 1, emit: after}]}
)";

const char* const shop = R"(
variables: {gold: 50}
actors: {a: {}}
sequence:
  - {type: position, name: walk, actor: a, to: [100, 0], speed: 100}
  - choose: deal
    options: [{name: leave, text: No.}, {name: buy, text: Yes., sequence: [{say: "$gold left"}]}]
)";

TEST(Restore, TakesAPlayerThatWasReloadedWithANewBaseStillToLayOut) {
  Player saved(timeline_of(shop));
  saved.set_base("a.position", Vec2{7, 0}).value();
  saved.reload(timeline_of(gift)).value();
  Player player(timeline_of(gift));
  player.restore(saved.save()).value();
  EXPECT_EQ(player.timeline().duration(), 2s);
}

TEST(Restore, WritesTheBoundObjectsFromTheSavedBase) {
  Player saved(timeline_of(gift));
  Vec2 first{7, 0};
  std::string first_text = "Hello";
  saved.bind("a.position", &first).value();
  saved.bind("a.text", &first_text).value();
  saved.play();
  saved.advance(0.5s);

  Player player(timeline_of(gift));
  Vec2 second{-1, -1};
  std::string second_text;
  player.bind("a.position", &second).value();
  player.bind("a.text", &second_text).value();
  player.restore(saved.save()).value();
  EXPECT_EQ(second.x, 57);
  EXPECT_EQ(second_text, "Hello");

  saved.skip();
  player.restore(saved.save()).value();
  EXPECT_EQ(player.state(), State::finished);
  EXPECT_EQ(second.y, 50);
}

TEST(Restore, LeavesTheObjectsOfAStoppedPlayerAloneAndKeepsItsPinnedBase) {
  Player saved(timeline_of(gift));
  saved.set_base("a.position", Vec2{7, 0}).value();
  Player player(timeline_of(gift));
  Vec2 object{-1, -1};
  player.bind("a.position", &object).value();
  player.restore(saved.save()).value();
  EXPECT_EQ(object.x, -1);
  player.play();
  EXPECT_EQ(object.x, 7);
}

TEST(Restore, DoesNotDependOnTheOrderOfTheCallsThatGaveTheBase) {
  Player one(timeline_of(shop));
  one.set_base("a.position", Vec2{7, 0}).value();
  one.set_base("a.rotation", 3.0).value();
  one.play();
  Player other(timeline_of(shop));
  other.set_base("a.rotation", 3.0).value();
  other.set_base("a.position", Vec2{7, 0}).value();
  other.play();
  EXPECT_EQ(one.save(), other.save());
}

TEST(Restore, ASaveFromTheHandlerOfAWaitHoldsNoneOfTheStepOrTheSkip) {
  for (const bool skips : {false, true}) {
    Listener saved(gift);
    std::string bytes;
    saved.player.on_signal([&](const Signal& signal) {
      if (signal.waits) saved.player.save(bytes);
    });
    skips ? saved.player.skip_to_wait() : saved.player.advance(5s);

    Listener game(gift);
    game.player.restore(bytes).value();
    EXPECT_EQ(game.player.state(), State::waiting);
    game.player.proceed();
    EXPECT_EQ(game.step(0.25), "after@1");
    EXPECT_EQ(game.player.time(), at(1.25));
  }
}

TEST(Restore, ASaveFromAHandlerHoldsItsAnswerAndItsVariablesButNotItsPause) {
  Player saved(timeline_of(shop));
  std::string bytes;
  saved.on_signal([&](const Signal& /*signal*/) {
    saved.choose("buy").value();
    saved.set_variable("gold", 20).value();
    saved.pause();
    saved.save(bytes);
  });
  saved.skip();

  Player player(timeline_of(shop));
  player.restore(bytes).value();
  EXPECT_EQ(player.state(), State::playing);
  player.advance(5s);
  ASSERT_NE(player.line(), nullptr);
  EXPECT_EQ(player.line()->shown, "20 left");
}

TEST(Restore, AnEmptyStepBeforeGoingBackFromAWaitLeavesTheSameSave) {
  const auto save_after = [](bool empty_step) {
    Listener game(gift);
    game.step(5);
    game.player.proceed();
    game.step(0.5);
    game.player.set_speed(-1);
    if (empty_step) game.step(0);
    game.step(0.25);
    return game.player.save();
  };
  EXPECT_EQ(save_after(true), save_after(false));
}

TEST(Restore, IsRefusedFromAHandler) {
  Player player(timeline_of(gift));
  const std::string bytes = player.save();
  std::string cause;
  player.on_signal([&](const Signal& /*signal*/) { cause = refusal(player.restore(bytes)); });
  player.skip_to_wait();
  EXPECT_TRUE(holds(cause, "cannot restore from inside one of its handlers"));
  EXPECT_EQ(player.state(), State::waiting);
}

TEST(Restore, ASetterMayDestroyThePlayer) {
  std::optional<Player> player(timeline_of(gift));
  player->play();
  const std::string bytes = player->save();
  player->bind("a.position", [] { return Vec2{}; }, [&](Vec2 /*value*/) { player.reset(); }).value();
  EXPECT_TRUE(player->restore(bytes));
  EXPECT_FALSE(player);
}

TEST(Restore, ARollbackInOneLayoutAllocatesNothing) {
  for (const char* text : {gift, shop}) {
    Player player(timeline_of(text));
    Vec2 object{7, 0};
    player.bind("a.position", &object).value();
    player.set_base("a.text", std::string("A text too long to be inline")).value();
    player.play();
    player.advance(0.25s);
    std::ignore = player.set_variable("gold", 20);
    const std::string early = player.save();
    player.set_mute(std::size_t{0}, true).value();
    player.set_base("a.position", Vec2{9, 9}).value();
    player.set_base("a.rotation", 5.0).value();
    player.set_base("a.text", std::string("Short")).value();
    player.advance(5s);
    std::string late = player.save();

    const std::size_t before = allocations();
    player.save(late);
    player.restore(early).value();
    const float early_x = object.x;
    player.advance(0.1s);
    player.restore(late).value();
    player.advance(0.1s);
    EXPECT_EQ(allocations(), before);
    EXPECT_NEAR(early_x, 32, 1e-3);
    EXPECT_EQ(object.x, 9);
  }
}

}  // namespace
}  // namespace cueline::test
