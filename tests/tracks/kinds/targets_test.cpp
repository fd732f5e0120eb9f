#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

std::string walk(const std::string& actor, const std::string& clips) {
  return "{type: position, actor: " + actor + ", clips: [" + clips + "]},";
}

const std::string two_apart = "a: {}, b: {position: [100, 0]}";
const std::string b_descends = walk("b", "{duration: 10, by: [0, 100]}");

TEST(Parents, ComposeAsTranslateOrientationRotationScale) {
  // (1, 1, 0) is scaled to (2, 3, 0), rotated to (-3, 2, 0), oriented to (-3, 0, 2) and moved to (7, 0, 2).
  const std::string yaml = scene_of(
      "top: {scale: 2, position: [0, 1]}, a: {parent: mid, position: [1, 1]},"
      "mid: {parent: top, position: [10, 0], orientation: {euler: [90, 0, 0]}, rotation: 90, scale: [2, 3]}",
      walk("top", "{start: 1, set: [0, 0]}"));
  EXPECT_TRUE(gives(yaml, "a.world_position", {{0, {14, 1, 4}}, {1, {14, 0, 4}}}));
  EXPECT_TRUE(gives(yaml, "top.world_position", {{0, {0, 1, 0}}}));
}

TEST(Parents, AWorldTrackOnOneComponentWritesAllThatItMoves) {
  Player player(
      timeline_of(scene_of("boat: {rotation: 90}, a: {parent: boat}", walk("a, space: world", "{set: {x: 5}}"))));
  Vec2 position;
  player.bind("a.position", &position).value();
  player.play();
  EXPECT_EQ(position, (Vec2{0, -5}));
}

TEST(Parents, OfScaleZeroLeaveWhatIsBeneath) {
  const std::string cast =
      "boat: {scale: [0, 1], rotation: 30}, a: {parent: boat, position: [3, 4]}, b: {position: [9, 9]}";
  for (const std::string& track :
       {walk("a, space: world", "{end: 2, to: [50, 50]}"), walk("a", "{end: 2, to: {actor: b}}"),
        walk("a", "{end: 2, follow: b}"), walk("a", "{set: {actor: b}}")}) {
    EXPECT_TRUE(gives(scene_of(cast, track), "a.position", {{1, {3, 4}}, {3, {3, 4}}})) << track;
  }
}

TEST(Targets, AreWhereTheActorIsAtTheStartOrAtTheEndOfTheFirstPass) {
  const auto chase = [](const std::string& clip) { return scene_of(two_apart, walk("a", clip) + b_descends); };
  EXPECT_TRUE(
      gives(chase("{start: 1, duration: 2, loops: 2, to: {actor: b}}"), "a.position", {{2, {50, 15}}, {9, {100, 30}}}));
  EXPECT_TRUE(gives(chase("{start: 1, duration: 2, from: {actor: b}, by: [2, 0]}"), "a.position", {{2, {101, 10}}}));
  EXPECT_TRUE(gives(chase("{start: 1, duration: 5, set: {actor: b, offset: [1, 1]}}"), "a.position", {{4, {101, 11}}}));
  EXPECT_TRUE(
      gives(chase("{start: 1, duration: forever, wave: square, to: {actor: b}}"), "a.position", {{4, {100, 10}}}));
}

TEST(Targets, AreBroughtIntoTheTracksSpaceAtThatTime) {
  const std::string cast = two_apart + ", rider: {parent: a}";
  const std::string carried = walk("a", "{duration: 10, by: [100, 0]}");
  const std::string clip = "{end: 2, to: {actor: b, offset: [0, 5]}}";
  EXPECT_TRUE(
      gives(scene_of(cast, walk("rider", clip) + carried), "rider.world_position", {{2, {100, 5}}, {3, {110, 5}}}));
  EXPECT_TRUE(
      gives(scene_of(cast, walk("rider, space: world", clip) + carried), "rider.world_position", {{3, {100, 5}}}));
}

TEST(Targets, BetweenLooksBeforeAnyClipThatStartsThen) {
  const std::string yaml = scene_of(
      two_apart, walk("a", "{start: 1, end: 2, to: {between: [a, b]}}") +
                     walk("b", "{end: 1, by: [20, 0]}, {set: [500, 0]}, {end: 2, from: [900, 0], by: [1, 0]}"));
  EXPECT_TRUE(gives(yaml, "a.position", {{2, {60, 0}}}));
}

TEST(Targets, StopShort) {
  const std::string cast = "a: {}, b: {position: [30, 40]}";
  EXPECT_TRUE(
      gives(scene_of(cast, walk("a", "{end: 1, to: {actor: b}, stop_short: 10}")), "a.position", {{1, {24, 32}}}));
  EXPECT_TRUE(
      gives(scene_of(cast, walk("a", "{end: 1, to: {actor: b, stop_short: 60}}")), "a.position", {{1, {0, 0}}}));
}

TEST(Targets, InACircleAreRefused) {
  for (const std::string& tracks : {walk("a", "{end: 1, to: {actor: b}}") + walk("b", "{end: 1, to: {actor: a}}"),
                                    walk("a", "{end: 1, to: {actor: a, offset: [1, 0]}}"),
                                    walk("a", "{end: 2, follow: b}") + walk("b", "{start: 1, end: 3, follow: a}"),
                                    walk("a", "{end: 2, follow: b}") + walk("b", "{end: 1, to: {actor: a}}")}) {
    EXPECT_TRUE(holds(problems_of(scene_of(two_apart, tracks)), "circle")) << tracks;
  }
}

TEST(Targets, ThatTakeTurnsAreNoCircle) {
  EXPECT_TRUE(gives(scene_of(two_apart, walk("a", "{end: 1, to: {actor: b, offset: [-10, 0]}}") +
                                            walk("b", "{start: 1, end: 2, to: {actor: a, offset: [0, 10]}}")),
                    "b.position", {{2, {90, 10}}}));
  EXPECT_TRUE(gives(scene_of(two_apart, walk("a", "{end: 1, follow: b, offset: [0, 1], after: hold}") +
                                            walk("b", "{start: 1, end: 2, follow: a, offset: [0, 1]}")),
                    "b.position", {{0.5, {100, 0}}, {1.5, {100, 2}}}));
}

TEST(Follow, TracksTheActorThenLetsGoOrHolds) {
  const auto tail = [](const std::string& clips) { return scene_of(two_apart, walk("a", clips) + b_descends); };
  EXPECT_TRUE(
      gives(tail("{end: 4, follow: b, blend_in: 2}"), "a.position", {{1, {50, 5}}, {3, {100, 30}}, {4, {0, 0}}}));
  EXPECT_TRUE(gives(tail("{end: 4, follow: b, after: hold}, {end: 6, by: [2, 0]}"), "a.position", {{5, {101, 40}}}));
  EXPECT_TRUE(gives(tail("{end: 4, follow: b}, {start: 2, end: 6, by: [4, 0]}"), "a.position", {{6, {104, 20}}}));
}

}  // namespace
}  // namespace cueline::test
