#include <cmath>

#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

testing::AssertionResult curve_gives(const std::string& clip, std::initializer_list<Expected> values) {
  return gives(one_track("rotation", clip), "a.rotation", values);
}

TEST(Keys, HoldOutsideAndCountFromTheClipsStart) {
  EXPECT_TRUE(curve_gives("{start: 1, keys: [[1, 4], [3, 8]]}, {set: 0, start: 5}",
                          {{0.5, 0}, {1, 4}, {2.5, 4.625}, {3, 6}, {4.5, 8}}));
}

TEST(Keys, AreStretchedByADurationAndWarpedByAnEase) {
  const std::string keys = "keys: [[0, 0], {time: 1, value: 80, ease: linear}, {time: 2, value: 100, ease: linear}]";
  EXPECT_TRUE(curve_gives("{duration: 8, " + keys + "}", {{2, 40}, {6, 90}}));
  EXPECT_TRUE(curve_gives("{ease: quad_in, " + keys + "}", {{1, 40}}));
  EXPECT_TRUE(curve_gives("{reverse: true, " + keys + "}", {{0.5, 90}, {9, 0}}));
}

TEST(Keys, TakeWrittenSlopesOrThoseThatNeverOvershoot) {
  EXPECT_TRUE(curve_gives("{keys: [{time: 0, value: 0, out_slope: 4}, {time: 2, value: 0, slope: -4}]}", {{1, 2}}));
  // The secants are 1 and 4 with weights 5 and 4, so the middle slope is 9 / (5 + 1).
  EXPECT_TRUE(curve_gives("{keys: [[0, 0], [1, 1], [3, 9]]}", {{0.5, 0.3125}, {2, 5.375}}));
  EXPECT_TRUE(curve_gives("{keys: [[0, 0], [1, 8], [2, 2]]}", {{0.5, 4}, {1.5, 5}}));
}

TEST(Keys, StepAtTheLaterKey) {
  EXPECT_TRUE(curve_gives("{keys: [[0, 1], {time: 1, value: 2, ease: step}, {time: 2, value: 3, ease: step}]}",
                          {{0.999, 1}, {1, 2}, {1.999, 2}, {2, 3}}));
}

TEST(Keys, ServeAsAnEaseWithTheirTimesScaled) {
  EXPECT_TRUE(curve_gives(
      "{duration: 4, to: 10, ease: [[1, 0], {time: 2, value: 2, ease: linear}, {time: 3, value: 1, ease: linear}]}",
      {{1, 10}, {3, 15}}));
}

TEST(Waves, SwingWithByAndStayBetweenWithTo) {
  EXPECT_TRUE(curve_gives("{duration: 4, by: 10, wave: sine}", {{0.25, 10}, {0.75, -10}, {4.25, 0}}));
  EXPECT_TRUE(curve_gives("{duration: 4, to: 10, wave: sine}", {{0, 0}, {0.25, 5}, {0.5, 10}}));
  EXPECT_TRUE(curve_gives("{duration: 4, to: 10, wave: square}", {{0, 10}, {0.5, 0}}));
  EXPECT_TRUE(curve_gives("{duration: 4, to: 10, wave: {shape: abs_sine, period: 6}}", {{1, 5}}));
}

TEST(Waves, RunOnTheTimeInThePass) {
  EXPECT_TRUE(curve_gives("{start: 0.5, duration: 1, loops: 2, to: 8, wave: {shape: saw, period: 4, phase: -0.75}}",
                          {{1, 3}, {2, 3}}));
  EXPECT_TRUE(curve_gives("{duration: 1, loops: 2, loop_mode: ping_pong, to: 8, wave: {shape: saw, period: 4}}",
                          {{1.25, 1.5}}));
}

TEST(Waves, HaveAPeriodForEachComponent) {
  EXPECT_TRUE(gives(one_track("position", "{duration: 9, by: [8, 8], wave: {shape: saw, period: [2, 4]}}"),
                    "a.position", {{1, {4, 2}}}));
}

TEST(Waves, OfNoiseDifferByComponentAndEachCopyAddsToTheSeed) {
  const auto shake = [](const std::string& actor, const std::string& seed) {
    return "{type: position, actor: " + actor +
           ", clips: [{duration: 9, by: [1, 1], wave: {shape: noise, seed: " + seed + "}}]},";
  };
  Player player(timeline_of(scene_of("a: {count: 2}, b: {}", shake("a", "7") + shake("b", "8"))));
  player.seek(at(2.3));
  const Vec3 second = *player.value<Vec3>("a_2.position");
  EXPECT_EQ(second, *player.value<Vec3>("b.position"));
  EXPECT_NE(second, *player.value<Vec3>("a_1.position"));
  EXPECT_NE(second.x, second.y);
}

TEST(Rotation, TurnMovesTheEndByWholeTurns) {
  EXPECT_TRUE(curve_gives("{duration: 1, to: -180, turn: shortest}", {{1, 180}}));
  EXPECT_TRUE(curve_gives("{duration: 1, from: 730, to: 200, turn: shortest}", {{1, 560}}));
  EXPECT_TRUE(curve_gives("{duration: 1, to: -10, turn: clockwise}", {{1, 350}}));
  EXPECT_TRUE(curve_gives("{duration: 1, to: 730, turn: counterclockwise}", {{1, -350}}));
}

TEST(Scale, TakesOneNumberForAllThree) {
  EXPECT_TRUE(gives(one_track("scale", "{duration: 2, to: 4}", "scale: [2, 0]"), "a.scale", {{1, {3, 2, 2.5}}}));
}

TEST(Paths, RunByDistanceAlongTheEase) {
  EXPECT_TRUE(gives(one_track("position", "{duration: 4, ease: quad_in, path: [[0, 0], [3, 4], [3, 4], [3, 4, 11]]}"),
                    "a.position", {{2, {2.4, 3.2, 0}}, {3, {3, 4, 4}}, {4, {3, 4, 11}}}));
}

TEST(Paths, WhenSmoothPassThroughTheirPointsAtAConstantSpeed) {
  Player player(timeline_of(one_track("position", "{duration: 2, smooth: true, path: [[100, 100], [200, 0]]}")));
  EXPECT_TRUE(gives(player, "a.position", {{1, {100, 100}}, {2, {200, 0}}}));
  const Handle<Vec3> position = *player.handle<Vec3>("a.position");
  const auto speed_at = [&](double time) {
    const Vec3 from = player.value_at(position, at(time));
    const Vec3 to = player.value_at(position, at(time + 0.01));
    return std::hypot(to.x - from.x, to.y - from.y) / 0.01;
  };
  for (const double time : {0.3, 0.8, 0.995, 1.7}) EXPECT_NEAR(speed_at(time), speed_at(0), 0.1);
  EXPECT_GT(speed_at(0), 142);
}

TEST(Copies, AreSpacedAndStaggeredAndAnchorsSeeTheFirst) {
  const std::string yaml =
      scene_of("ball: {count: 2, position: [5, 1], spacing: [10, 0]}, a: {}",
               "{type: position, actor: [ball, a], stagger: 1, clips: [{name: go, end: 4, by: {y: 40}}]},"
               "{type: rotation, actor: a, clips: [{start: go.end, set: 1}]}");
  EXPECT_TRUE(gives(yaml, "ball_2.position", {{3, {15, 21}}}));
  EXPECT_TRUE(gives(yaml, "a.position", {{3, {0, 10}}, {6, {0, 40}}}));
  EXPECT_TRUE(gives(yaml, "a.rotation", {{3.9, 0}, {4, 1}}));
}

}  // namespace
}  // namespace cueline::test
