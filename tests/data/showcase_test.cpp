#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <string>
#include <vector>

#include "cueline/outline.hpp"
#include "readings.hpp"

namespace cueline::testing {
namespace {

using namespace std::chrono_literals;

class Showcase : public ::testing::Test {
 protected:
  /// A playing player that adds the signals with consequences to `heard`.
  Player start(std::vector<std::string>& heard) const {
    Player player(timeline);
    player.on_signal([&heard, cues = outline_of(timeline).cues](const Signal& signal) {
      for (const Outline::Cue& cue : cues) {
        if (cue.track == signal.track && cue.clip == signal.clip && !cue.cosmetic && !cue.waits) {
          heard.emplace_back(signal.name);
        }
      }
    });
    player.play();
    return player;
  }

  /// Answers each wait on the way, but not one that is reached right at `until`.
  static void play_until(Player& player, Time until) {
    while (player.time() < until) {
      player.proceed();
      player.advance(until - player.time());
    }
  }

  Timeline timeline = load_from_tree("data/showcase/showcase.yaml");
};

TEST_F(Showcase, EndsTheSameWheneverItIsSkipped) {
  std::vector<std::string> heard_in_full;
  Player in_full = start(heard_in_full);
  play_until(in_full, timeline.duration());
  ASSERT_EQ(in_full.state(), State::finished);
  ASSERT_THAT(heard_in_full, ::testing::ElementsAre("set_flag", "give_item", "quest_complete"));
  const auto ending = read_driven(in_full);

  std::vector<Time> times;
  for (Time time{}; time < timeline.duration(); time += 330ms) times.push_back(time);
  for (const Outline::Cue& cue : outline_of(timeline).cues) {
    times.insert(times.end(), {cue.time - Time(1), cue.time});
    if (cue.time < timeline.duration()) times.push_back(cue.time + Time(1));
  }

  for (const Time time : times) {
    SCOPED_TRACE(std::chrono::duration<double>(time).count());
    std::vector<std::string> heard;
    Player player = start(heard);
    play_until(player, time);
    player.skip();
    EXPECT_EQ(player.state(), State::finished);
    EXPECT_EQ(heard, heard_in_full);
    EXPECT_EQ(read_driven(player), ending);
  }
}

TEST_F(Showcase, TheTwoMeetHalfwayFromWhereverTheyStand) {
  Player player(timeline);
  ASSERT_TRUE(player.set_base("wren.position", Vec2{100, 400}));
  ASSERT_TRUE(player.set_base("bram.position", Vec2{900, 444}));
  player.seek(*timeline.time_of("meet"));
  EXPECT_EQ(*player.value<Vec2>("wren.position"), (Vec2{500 - 56, 444}));
  EXPECT_EQ(*player.value<Vec2>("bram.position"), (Vec2{500 + 56, 444}));
}

}  // namespace
}  // namespace cueline::testing
