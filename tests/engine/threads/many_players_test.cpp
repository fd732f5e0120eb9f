// A timeline with many players gives them their memory from a pool that it shares with every thread.
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <deque>
#include <thread>

#include "cueline/player.hpp"
#include "cueline/player_group.hpp"
#include "cueline/tween.hpp"
#include "cueline/yaml.hpp"

namespace cueline::test {
namespace {

using namespace std::chrono_literals;

Timeline turning_by(const std::string& degrees) {
  return *load_string("actors: {a: {}}\ntracks: [{type: rotation, actor: a, clips: [{duration: 4, by: " + degrees +
                      "}]}]");
}

struct Dial {
  Dial(const Timeline& timeline, float start) : base(start), rotation(start), player(timeline) {
    binding = player.bind_scoped("a.rotation", &rotation).value();
    player.play();
  }

  float base, rotation;
  Scoped binding;  ///< It outlives the player, and so gives the memory back.
  Player player;
};

TEST(ManyPlayers, ComeAndGoOnSeveralThreads) {
  const Timeline timeline = turning_by("8");
  const auto churn = [&] {
    std::deque<Dial> dials;
    for (int round = 0; round < 3; ++round) {
      for (int i = 0; i < 600; ++i) dials.emplace_back(timeline, static_cast<float>(i));
      for (Dial& dial : dials) dial.player.advance(1s);
      for (const Dial& dial : dials) ASSERT_EQ(dial.rotation, dial.base + (2 * to_seconds(dial.player.time())));
      for (std::size_t leaving = round == 1 ? dials.size() : 400; leaving > 0; --leaving) dials.pop_front();
    }
  };
  std::thread other(churn);
  churn();
  other.join();
}

TEST(ManyPlayers, OfTweensComeAndGoOnSeveralThreads) {
  const auto churn = [](float sign) {
    for (int round = 0; round < 3; ++round) {
      std::array<float, 400> numbers{};
      PlayerGroup group;
      for (std::size_t i = 0; i < numbers.size(); ++i)
        group.launch(*tween(&numbers[i], sign * static_cast<float>(2 * i), 2s));
      group.for_each([](PlayerId, Player& player) { player.set_speed(2); });  // Which makes its timeline.
      group.advance(500ms);
      for (std::size_t i = 0; i < numbers.size(); ++i) ASSERT_EQ(numbers[i], sign * static_cast<float>(i));
    }
  };
  std::thread other(churn, -1.0F);
  churn(1);
  other.join();
}

TEST(ManyPlayers, OutliveTheTimelineThatTheyWereMadeWith) {
  std::deque<Dial> dials;
  {
    const Timeline first = turning_by("8");
    for (int i = 0; i < 600; ++i) dials.emplace_back(first, static_cast<float>(i));
  }
  const Timeline second = turning_by("16");
  for (Dial& dial : dials) dial.player.reload(second).value();
  for (Dial& dial : dials) dial.player.advance(1s);
  for (const Dial& dial : dials) ASSERT_EQ(dial.rotation, dial.base + 4);
}

}  // namespace
}  // namespace cueline::test
