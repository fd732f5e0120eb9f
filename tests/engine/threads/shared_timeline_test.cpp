#include <gtest/gtest.h>

#include <thread>

#include "support_scenes/dice.hpp"
#include "support_scenes/random_scene.hpp"
#include "support_scenes/readings.hpp"

namespace cueline::test {
namespace {

struct Performance {
  std::vector<Pose> poses;
  std::string heard;
};

Performance perform(const Timeline& timeline, std::uint64_t seed) {
  Dice dice(seed);
  Performance performance;
  Player player(timeline);
  Pose objects(player);
  objects.bind(player);
  player.on_signal([&](const Signal& signal) { performance.heard += signal.name; });
  player.play();
  for (int frame = 0; frame < 40; ++frame) {
    if (dice.one_in(8)) player.seek(dice.time(span_of(timeline)));
    player.proceed();
    player.advance(dice.time(std::chrono::milliseconds(300)));
    for (const Sound& sound : player.sounds()) performance.heard += sound.file;
    performance.heard += std::to_string(explain(player, "hero.position")->layers.size());
    performance.poses.push_back(objects);
  }
  return performance;
}

void expect_alike(const Performance& found, const Performance& alone) {
  EXPECT_EQ(found.heard, alone.heard);
  for (std::size_t i = 0; i < alone.poses.size(); ++i) ASSERT_EQ(found.poses.at(i).difference(alone.poses[i]), "");
}

TEST(Threads, PlayersShareOneTimeline) {
  for_random_scenes(30, [](const Timeline& timeline, std::uint64_t seed) {
    SCOPED_TRACE(seed);
    Performance other;
    std::thread thread([&] { other = perform(timeline, 1); });
    const Performance own = perform(timeline, 2);
    thread.join();
    expect_alike(other, perform(timeline, 1));
    expect_alike(own, perform(timeline, 2));
  });
}

TEST(Threads, FilesLoadSideBySide) {
  const auto load_and_perform = [] {
    Performance all;
    for_random_scenes(
        8, [&](const Timeline& timeline, std::uint64_t seed) { all.heard += perform(timeline, seed).heard; });
    return all;
  };
  Performance other;
  std::thread thread([&] { other = load_and_perform(); });
  const Performance own = load_and_perform();
  thread.join();
  EXPECT_FALSE(own.heard.empty());
  expect_alike(other, own);
}

}  // namespace
}  // namespace cueline::test
