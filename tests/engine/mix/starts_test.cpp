#include "angle.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

TEST(ClipStart, IsTheTracksValueAtThatTime) {
  // The second sets off from 30, and at 3 is at 65 beside the first's 40.
  EXPECT_TRUE(angle_gives("{end: 4, to: 50}, {start: 2, end: 4, to: 100}", {{2, 30}, {3, 52.5}, {4, 75}}));
  EXPECT_TRUE(angle_gives("{end: 1, to: 50, after: release}, {end: 3, to: 20}", {{2, 15}}));
  EXPECT_TRUE(angle_gives("{start: 4, end: 6, to: 0}, {start: 0, end: 1, to: 50}", {{5, 25}}));
}

TEST(ClipStart, IsNotChangedByTheTracksWeight) {
  EXPECT_TRUE(angle_gives("{end: 1, to: 50}, {end: 3, by: 20}", {{1, 30}, {3, 40}}, ", weight: 0.5"));
}

TEST(ClipStart, LeavesOutClipsThatStartWithIt) {
  EXPECT_TRUE(angle_gives("{end: 2, from: 100, to: 100}, {start: 0, end: 2, by: 20}", {{0, 55}, {2, 65}}));
}

TEST(ClipStart, TakesInEveryClipOfLengthZeroAtThatInstant) {
  EXPECT_TRUE(angle_gives("{start: 1, end: 3, by: 2}, {start: 1, set: 50}, {start: 1, duration: 0, by: 5}",
                          {{1, 55}, {2, 56}}));
  EXPECT_TRUE(angle_gives("{duration: 0, by: 5}, {set: 50}", {{0, 50}}));
}

TEST(ClipStart, SeesTheTracksBeneathAndNotThoseAbove) {
  const std::string yaml = scene_of("a: {}",
                                    "{type: rotation, actor: a, clips: [{duration: 10, to: 100}]},"
                                    "{type: rotation, actor: a, clips: [{start: 2, end: 4, by: 2}]},"
                                    "{type: rotation, actor: a, mix: add, clips: [{set: 1000}]}");
  EXPECT_TRUE(gives(yaml, "a.rotation", {{1, 1010}, {3, 1021}, {9, 1022}}));
}

TEST(ClipStart, OfByCountsFromTheHoldingClipThatItCrossfadesFrom) {
  EXPECT_TRUE(angle_gives("{end: 2, by: 20}, {start: 1, end: 3, by: 40}", {{2, 45}, {3, 70}}));
  EXPECT_TRUE(angle_gives("{end: 2, by: 20, after: release}, {start: 1, end: 3, by: 40}", {{3, 60}}));
  EXPECT_TRUE(angle_gives("{end: 2, by: 20}, {start: 1, end: 3, from: 0, by: 40}", {{3, 40}}));
  EXPECT_TRUE(angle_gives("{end: 4, to: 100}, {start: 1, end: 3, to: 200}, {start: 2, end: 5, by: 1}", {{5, 101}}));
  EXPECT_TRUE(angle_gives("{end: 4, to: 100}, {start: 1, end: 4, to: 200}, {start: 2, end: 5, by: 1}", {{5, 201}}));
  EXPECT_TRUE(
      angle_gives("{duration: 1, loops: 2, loop_mode: ping_pong, by: 20}, {start: 1, end: 3, by: 1}", {{3, 11}}));
  EXPECT_TRUE(angle_gives("{end: 2, by: 20}, {start: 1, end: 5, by: 8, wave: {shape: saw, period: 4}}", {{3, 24}}));
}

TEST(ClipStart, FillsInTheComponentsLeftOut) {
  const auto moved = [](const std::string& clips) { return one_track("position", clips, "position: [1, 2, 3]"); };
  EXPECT_TRUE(gives(moved("{end: 2, from: {y: 20}, to: {x: 11}}"), "a.position", {{1, {6, 20, 3}}, {2, {11, 20, 3}}}));
  EXPECT_TRUE(gives(moved("{set: [5, 6]}, {start: 1, set: {z: 9}}"), "a.position", {{0, {5, 6, 3}}, {1, {5, 6, 9}}}));
  EXPECT_TRUE(gives(moved("{end: 1, by: {x: 4}}, {end: 2, by: {y: 4}}"), "a.position", {{2, {5, 6, 3}}}));
  EXPECT_TRUE(gives(moved("{keys: [[0, [7, 7]], [1, {x: 9}]]}"), "a.position", {{1, {9, 2, 3}}}));
  EXPECT_TRUE(gives(moved("{end: 1, path: [[7, 7], {x: 9}]}"), "a.position", {{1, {9, 2, 3}}}));
}

TEST(ClipStart, OfAChainOfByLosesNothing) {
  std::string clips;
  for (int i = 0; i < 20'000; ++i) clips += "{duration: 1ms, by: 0.125},";
  Player player(timeline_of(one_track("rotation", clips)));
  player.set_base("a.rotation", 1.0e7F).value();
  player.seek(forever);
  EXPECT_EQ(*player.value<float>("a.rotation"), 10'002'500.0F);
}

TEST(ClipLoops, EndOnTheValueThatTheyNear) {
  EXPECT_TRUE(angle_gives("{duration: 2, by: 20, loops: forever, end: 5}", {{4, 10}, {9, 20}}));
  EXPECT_TRUE(angle_gives("{duration: 2, by: 20, loops: forever, end: 4}", {{2, 10}, {9, 30}}));
  EXPECT_TRUE(angle_gives("{duration: 2, by: 20, loops: forever, end: 5, loop_mode: accumulate}", {{9, 60}}));
  EXPECT_TRUE(angle_gives("{duration: 2, by: 20, reverse: true}", {{0, 30}, {9, 10}}));
  EXPECT_TRUE(angle_gives("{duration: 2, by: 20, wave: saw, after: hold}", {{1, 10}, {9, 30}}));
}

TEST(ClipLoops, WaitAtTheValueOnWhichThePassEnded) {
  EXPECT_TRUE(angle_gives("{duration: 1, by: 20, loops: 3, loop_mode: ping_pong, loop_delay: 1}, {duration: 1, by: 1}",
                          {{1.5, 30}, {2.25, 25}, {3.5, 10}, {4.5, 20}, {5.5, 30.5}}));
  EXPECT_TRUE(
      angle_gives("{duration: 1, by: 20, loops: 2, loop_mode: accumulate, loop_delay: 1}", {{1.5, 30}, {2.5, 40}}));
}

TEST(ClipLoops, AccumulateTheDistanceOfOnePass) {
  EXPECT_TRUE(
      angle_gives("{duration: 1, by: 20, reverse: true, loops: 3, loop_mode: accumulate}", {{1.5, 0}, {9, -30}}));
  EXPECT_TRUE(angle_gives("{keys: [[0, 1], [1, 4]], loops: 3, loop_mode: accumulate}", {{1.5, 5.5}, {9, 10}}));
}

TEST(ClipLoops, DivideTheTimeUpToAnEnd) {
  EXPECT_TRUE(angle_gives("{end: 7, by: 20, loops: 3, loop_delay: 0.5}", {{1, 20}, {2.25, 30}, {3, 15}}));
}

TEST(ClipLoops, AreExactAtHour100) {
  const std::string yaml =
      "actors: {a: {}}\n"
      "tracks: [{type: position, actor: a, clips: [{duration: 7f, by: {x: 70}, loops: forever}]},"
      "         {type: position, actor: a, clips: [{duration: forever, by: {y: 1}, wave: {shape: saw, period: 3ms}}]}]";
  // 21,600,000 frames are 2 more than a multiple of 7.
  EXPECT_TRUE(gives(yaml, "a.position", {{360'000, {20, 0}}, {360'000.001, {20.6, 1.0 / 3}}}));
}

}  // namespace
}  // namespace cueline::test
