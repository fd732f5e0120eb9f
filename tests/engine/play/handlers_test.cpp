#include <memory>
#include "signals.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

const std::string three_signals = signals_of("{start: 1, emit: a}, {start: 1, emit: b}, {start: 2, emit: c}");

void on_first_signal(Player& player, const std::function<void()>& act) {
  player.on_signal([act, done = false](const Signal& /*signal*/) mutable {
    if (!std::exchange(done, true)) act();
  });
}

TEST(Handlers, SeeTheTimeAndTheValuesOfTheirInstant) {
  Listener scene(three_signals);
  float bound = 0;
  scene.player.bind("a.rotation", &bound).value();
  std::vector<double> seen;
  on_first_signal(scene.player, [&] {
    scene.player.seek(at(3));
    seen = {bound, *scene.player.value<float>("a.rotation"), to_seconds(scene.player.time())};
  });
  EXPECT_EQ(scene.step(9), "a@1");
  EXPECT_EQ(seen, (std::vector<double>{1, 1, 1}));
  EXPECT_EQ(bound, 3);
}

TEST(Handlers, APauseLeavesTheRestOfTheInstantOwed) {
  Listener scene(three_signals);
  on_first_signal(scene.player, [&] { scene.player.pause(); });
  EXPECT_EQ(scene.step(9), "a@1");
  EXPECT_EQ(scene.step(9), "");
  scene.player.play();
  EXPECT_EQ(scene.step(0.5), "b@1");
  EXPECT_EQ(scene.player.time(), at(1.5));
}

TEST(Handlers, MayStopSkipOrRestart) {
  const auto outcome = [](void (Player::*call)()) {
    Listener scene(three_signals);
    on_first_signal(scene.player, [&] { (scene.player.*call)(); });
    const std::string heard = scene.step(3);
    return std::tuple(heard, scene.player.state(), scene.player.time());
  };
  EXPECT_EQ(outcome(&Player::stop), std::tuple("a@1", State::stopped, at(1)));
  EXPECT_EQ(outcome(&Player::skip), std::tuple("a@1 ~b@1 ~c@2", State::finished, at(4)));
  EXPECT_EQ(outcome(&Player::restart), std::tuple("a@1", State::playing, at(0)));
}

TEST(Handlers, MayAddAndRemoveHandlers) {
  Player player(timeline_of(three_signals));
  std::string log;
  HandlerId own{};
  HandlerId other{};
  own = player.on_signal([&](const Signal& /*signal*/) {
    player.remove_handler(own);
    player.remove_handler(other);
    player.on_signal([&](const Signal& signal) { log += signal.name; });
    log += "own ";
  });
  other = player.on_signal([&](const Signal& /*signal*/) { log += "other "; });
  player.play();
  player.advance(at(9));
  EXPECT_EQ(log, "own bc");
}

TEST(Handlers, MayDestroyThePlayer) {
  auto player = std::make_unique<Player>(timeline_of(three_signals));
  float bound = 0;
  std::vector<Ending> endings;
  player->bind("a.rotation", &bound).value();
  player->on_end([&](Ending ending) { endings.push_back(ending); });
  player->on_signal([&](const Signal& /*signal*/) {
    player.reset();
    bound = -1;
  });
  player->play();
  player->advance(at(9));
  EXPECT_EQ(bound, -1);
  EXPECT_EQ(endings, std::vector{Ending::destroyed});
}

TEST(Handlers, HearOfEachEndOnceAndMayPlayAgain) {
  std::vector<Ending> endings;
  Listener scene(three_signals);
  scene.player.on_end([&](Ending ending) {
    endings.push_back(ending);
    if (ending == Ending::finished) scene.player.play();
  });
  scene.step(9);
  EXPECT_EQ(scene.step(1), "a@1 b@1");
  scene.player.stop();
  scene.player.stop();
  EXPECT_EQ(endings, (std::vector{Ending::finished, Ending::stopped}));
}

TEST(Handlers, ThatAreScopedGoWithTheirScopeWhichMayOutliveThePlayer) {
  int count = 0;
  Scoped outlives;
  Listener scene(three_signals);
  const auto add = [&] {
    return scene.player.scoped(scene.player.on_signal([&](const Signal& /*signal*/) { ++count; }));
  };
  outlives = add();
  {
    const Scoped brief = add();
    scene.step(1);
  }
  scene.step(1);
  EXPECT_EQ(count, 5);
}

}  // namespace
}  // namespace cueline::test
