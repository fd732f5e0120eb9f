#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

/// Each expects speed, horizontal and vertical; all three have a base of 7.
testing::AssertionResult steers(const std::string& clips, std::initializer_list<Expected> values) {
  Player player(timeline_of(scene_of("a: {parameters: {Speed: 7, Horizontal: 7, Vertical: 7}}, b: {position: [0, -9]}",
                                     "{type: position, actor: a, animator: true, clips: [" + clips + "]}")));
  for (const Expected& expected : values) {
    std::size_t lane = 0;
    for (const std::string name : {"Speed", "Horizontal", "Vertical"}) {
      const auto result = gives(player, "a.parameters." + name, {{expected.time, expected.numbers.at(lane++)}});
      if (!result) return result;
    }
  }
  return testing::AssertionSuccess();
}

TEST(Animator, LeavesTheParametersAloneUntilAClipHasAHeading) {
  EXPECT_TRUE(
      steers("{set: [1, 1], end: 1}, {end: 2, by: [0, 0, 5]}, {end: 3, by: [4, 0], wave: sine}, {end: 4, follow: b},"
             "{end: 5, by: [3, -4], blend_in: 1}, {end: 6, by: [0, 0]}",
             {{0.5, {7, 7, 7}},
              {1.5, {7, 7, 7}},
              {2.5, {7, 7, 7}},
              {3.5, {7, 7, 7}},
              {4, {1, 0.6, -0.8}},
              {5.5, {0, 0.6, -0.8}}}));
}

TEST(Animator, TurnsRoundWhenThePassRunsBackward) {
  EXPECT_TRUE(steers("{duration: 1, by: [5, 0], loops: 2, loop_mode: ping_pong}",
                     {{0.5, {1, 1, 0}}, {1, {1, -1, 0}}, {2, {0, -1, 0}}}));
  EXPECT_TRUE(steers("{duration: 1, by: [5, 0], reverse: true}", {{0, {1, -1, 0}}, {2, {0, -1, 0}}}));
  EXPECT_TRUE(steers("{duration: 1, by: [5, 0], reverse: true, loops: 2, loop_mode: ping_pong}", {{1.5, {1, 1, 0}}}));
}

TEST(Animator, StandsStillInALoopDelay) {
  EXPECT_TRUE(steers("{duration: 1, by: [5, 0], loops: 3, loop_mode: ping_pong, loop_delay: 1}",
                     {{1, {0, 1, 0}}, {2, {1, -1, 0}}, {3.5, {0, -1, 0}}, {4, {1, 1, 0}}}));
}

TEST(Animator, SumsHeadingsByWeight) {
  EXPECT_TRUE(
      steers("{end: 7, from: [0, 0], by: [5, 0], blend_ease: linear, start: 0, blend_out: 7},"
             "{start: 0, end: 9, from: [0, 0], by: [0, 50], blend_ease: linear, blend_in: 7}",
             {{0, {1, 1, 0}}, {3, {1, 0.8, 0.6}}, {8, {1, 0, 1}}}));
  EXPECT_TRUE(steers("{end: 4, from: [0, 0], by: [5, 0]}, {start: 2, end: 6, from: [0, 0], by: [-5, 0]}",
                     {{2.9, {1, 1, 0}}, {3, {1, -1, 0}}}));
  EXPECT_TRUE(
      steers("{end: 1, by: [5, 0], weight: 0.3}, {start: 0, end: 1, by: [0, 5], weight: 0.4}", {{2, {0, 0.6, 0.8}}}));
}

TEST(Animator, HeadsFromOneKeyToTheNext) {
  const std::string keys = "keys: [[1, [0, 0]], [2, [5, 0]], [3, [5, 0]], [4, [5, 5]]]";
  EXPECT_TRUE(
      steers("{" + keys + "}", {{0.5, {7, 7, 7}}, {1, {1, 1, 0}}, {2.5, {0, 1, 0}}, {3, {1, 0, 1}}, {4, {0, 0, 1}}}));
  EXPECT_TRUE(steers("{reverse: true, " + keys + "}",
                     {{0, {1, 0, -1}}, {1.5, {0, 0, -1}}, {2, {1, -1, 0}}, {3.5, {0, -1, 0}}}));
  EXPECT_TRUE(steers("{loops: 2, " + keys + "}", {{4.5, {0, 0, 1}}}));
}

TEST(Animator, HeadsAlongAPath) {
  EXPECT_TRUE(steers("{duration: 2, path: [[5, 0], [5, 5]], loops: 2, loop_mode: ping_pong}",
                     {{0, {1, 1, 0}}, {1, {1, 0, 1}}, {2, {1, 0, -1}}, {3, {1, -1, 0}}, {4, {0, -1, 0}}}));
  EXPECT_TRUE(steers("{duration: 2, path: [[5, 5], [10, 0]], smooth: true}", {{1, {1, 1, 0}}}));
}

TEST(Animator, KeepsFacingWhenAPathGoesOnStraightUp) {
  EXPECT_TRUE(steers("{duration: 2, path: [[5, 0], [5, 0, 5]]}", {{0.5, {1, 1, 0}}, {1.5, {0, 1, 0}}, {3, {0, 1, 0}}}));
  EXPECT_TRUE(steers("{duration: 3, path: [[0, 0, 5], [5, 0, 5], [5, 0, 0]], loops: 2, loop_mode: ping_pong}",
                     {{0.5, {7, 7, 7}}, {3.5, {0, 1, 0}}, {4.5, {1, -1, 0}}, {5.5, {0, -1, 0}}}));
}

TEST(Animator, FacesAPointOrAnActorAndStaysPut) {
  EXPECT_TRUE(steers(
      "{start: 1, face: {actor: b}}, {start: 2, end: 3, by: [12, 0]}, {face: {actor: b}}, {start: 4, face: [12, 0]}",
      {{0.5, {7, 7, 7}}, {1, {0, 0, -1}}, {2, {1, 1, 0}}, {3, {0, -0.8, -0.6}}, {5, {0, -0.8, -0.6}}}));
  EXPECT_TRUE(
      gives(one_track("position, animator: true", "{face: [9, 9]}", "position: [1, 2]"), "a.position", {{1, {1, 2}}}));
}

TEST(Animator, WritesAtItsTracksPlaceInTheOrder) {
  const std::string yaml =
      scene_of("a: {}",
               "{type: parameter, actor: a, parameter: Pace, clips: [{set: 9}]},"
               "{type: position, actor: a, animator: {speed: Pace}, clips: [{start: 1, end: 2, by: [5, 0]}]},"
               "{type: parameter, actor: a, parameter: Pace, mix: multiply, clips: [{set: 2}]}");
  EXPECT_TRUE(gives(yaml, "a.parameters.Pace", {{0, 18}, {1, 2}, {2, 0}}));
}

}  // namespace
}  // namespace cueline::test
