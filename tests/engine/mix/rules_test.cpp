#include "angle.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

TEST(MixerWeights, AreWeightTimesInTimesOut) {
  // smoothstep(0.25) is 0.15625.
  EXPECT_TRUE(angle_gives("{set: 110, duration: 8, blend_in: 2, blend_out: 4, weight: 0.5}",
                          {{0, 10}, {0.5, 17.8125}, {3, 60}, {5, 52.1875}, {8, 10}}));
  EXPECT_TRUE(angle_gives("{set: 110, duration: 2, blend_in: 2, blend_out: 2, blend_ease: linear}", {{0.5, 28.75}}));
  EXPECT_TRUE(angle_gives("{set: 110, duration: 2, blend_out: 2, blend_ease: quad_in}", {{0.5, 103.75}}));
}

TEST(MixerWeights, BlendsSpanAllThePasses) {
  EXPECT_TRUE(angle_gives("{set: 110, duration: 1, loops: 4, blend_in: 2, blend_out: 1, blend_ease: linear}",
                          {{1.5, 85}, {2.5, 110}, {3.75, 35}}));
}

TEST(MixerCrossfades, TakeTheLongestOverlap) {
  // At 3 the weights are 1 - 1/2, 1 - 2/3 and 2/3.
  EXPECT_TRUE(
      angle_gives("{start: 0, end: 4, set: 0, blend_ease: linear, blend_out: 2},"
                  "{start: 0, end: 5, set: 90, blend_ease: linear},"
                  "{start: 2, end: 6, set: 180, blend_ease: linear}",
                  {{4, (60 * 0.5) + (180 * 2.0 / 3)}, {3, (60 + 60) / 1.5}}));
}

TEST(MixerCrossfades, HappenWhenTheClipsEndTogether) {
  EXPECT_TRUE(angle_gives("{end: 4, set: 0}, {start: 2, end: 4, set: 100}", {{2, 0}, {2.5, 15.625}, {4, 10}}));
}

TEST(MixerCrossfades, DoNotDependOnTheOrderWritten) {
  EXPECT_TRUE(angle_gives("{start: 2, end: 6, set: 100}, {start: 0, end: 4, set: 0}", {{2.5, 15.625}}));
}

TEST(MixerCrossfades, GiveWayToAWrittenBlend) {
  EXPECT_TRUE(angle_gives("{end: 4, set: 0, blend_out: 0}, {start: 2, end: 6, set: 90}", {{3, 30}, {4, 90}}));
}

TEST(MixerCrossfades, AreNotForClipsThatStartTogetherOrLieInside) {
  EXPECT_TRUE(angle_gives("{end: 4, set: 0}, {start: 0, end: 6, set: 100}", {{0, 50}, {3.9, 50}, {4, 100}}));
  EXPECT_TRUE(angle_gives("{end: 6, set: 0}, {start: 2, end: 4, set: 100, weight: 3}", {{2, 75}, {4, 0}}));
  EXPECT_TRUE(angle_gives("{duration: forever, set: 0}, {start: 2, duration: forever, set: 100}", {{2, 50}, {19, 50}}));
}

TEST(MixerRest, TakesTheLastValuesAtTheLastWeights) {
  EXPECT_TRUE(angle_gives("{duration: 1, to: 110, weight: 0.5}", {{0.5, 35}, {9, 60}}));
  EXPECT_TRUE(angle_gives("{duration: 1, to: 110, blend_in: 4}", {{9, 25.625}}));
  EXPECT_TRUE(angle_gives("{duration: 1, to: 110, blend_out: 0.5}", {{9, 10}}));
  EXPECT_TRUE(angle_gives("{duration: 1, to: 110, blend_out: 0}", {{9, 110}}));
  EXPECT_TRUE(angle_gives("{duration: 1, to: 110, after: release}", {{1, 10}}));
  EXPECT_TRUE(angle_gives("{end: 1, to: 0}, {start: 0, end: 1, to: 100, weight: 3}", {{9, 75}}));
  EXPECT_TRUE(angle_gives("{end: 1, to: 50, weight: 0.5}, {end: 2, to: 100, weight: 0.5}", {{9, 65}}));
}

TEST(MixerRest, ChangesUnderAClipThatIsStillActive) {
  EXPECT_TRUE(angle_gives("{end: 6, set: 100, weight: 0.5}, {start: 1, end: 2, from: 0, to: 50, weight: 0.5}",
                          {{0.5, 55}, {3, 65}, {6, 30}}));
}

TEST(MixerRest, TakesClipsOfLengthZeroAfterThoseThatEndOneAtATime) {
  EXPECT_TRUE(angle_gives(
      "{start: 1, set: 0, weight: 0.5}, {start: 1, set: 80, weight: 0.5}, {start: 0, end: 1, to: 40}", {{1, 50}}));
}

TEST(MixerRest, KeepsWhatIsBeneathAliveUnderAPartialWeight) {
  const std::string yaml = scene_of("a: {}",
                                    "{type: rotation, actor: a, clips: [{duration: 10, to: 100}]},"
                                    "{type: rotation, actor: a, clips: [{start: 1, end: 2, to: 200, weight: 0.25},"
                                    "                                   {start: 6, end: 7, set: 0, weight: 0.5}]}");
  EXPECT_TRUE(gives(yaml, "a.rotation", {{0.5, 5}, {1.5, 37.5}, {4, 80}, {6, 47.5}, {8, 110}}));
}

TEST(MixerTracks, MeetWhatIsBeneathByTheirMixAndWeight) {
  const std::string clips = "{start: 1, duration: 2, to: 5}";
  EXPECT_TRUE(angle_gives(clips, {{0, 10}, {2, 8.75}, {9, 7.5}}, ", weight: 0.5"));
  EXPECT_TRUE(angle_gives(clips, {{0, 10}, {2, 11.25}, {9, 12.5}}, ", weight: 0.5, mix: add"));
  EXPECT_TRUE(angle_gives(clips, {{0, 10}, {2, 20}, {9, 30}}, ", weight: 0.5, mix: multiply"));
  EXPECT_TRUE(angle_gives(clips, {{9, 10}}, ", mute: true"));
}

TEST(MixerTracks, ClampOpacityAfterEach) {
  EXPECT_TRUE(gives(scene_of("a: {}",
                             "{type: opacity, actor: a, mix: add, clips: [{set: 0.5}]},"
                             "{type: opacity, actor: a, mix: multiply, clips: [{set: 0.5}]}"),
                    "a.opacity", {{1, 0.5}}));
}

TEST(MixerTracks, SnapTheResultWithHalvesAwayFromZero) {
  EXPECT_TRUE(angle_gives("{duration: 4, from: -10, to: 10}", {{0.4, -10}, {1, -10}, {1.1, 0}, {3, 10}}, ", snap: 10"));
  EXPECT_TRUE(angle_gives("{start: 1, set: 3}", {{0, 10}, {1, 12}}, ", snap: 4, mix: add"));
}

TEST(MixerTracks, GiveAFinishedMoveItsEndToTheBit) {
  Player player(
      timeline_of(one_track("position", "{duration: 1, to: [0.1, 1e-7], ease: elastic_out}", "position: [1e7, 3.3]")));
  player.seek(at(1));
  EXPECT_EQ(*player.value<Vec3>("a.position"), (Vec3{0.1F, 1e-7F, 0}));
}

TEST(MixerPicks, TakeTheHeaviestInputAndATieGoesToTheLaterClip) {
  const auto lit = [](const std::string& clips) {
    return one_track("parameter, parameter: Lit", clips, "parameters: {Lit: false}");
  };
  const std::string path = "a.parameters.Lit";
  EXPECT_TRUE(gives(lit("{set: true, duration: 4, blend_in: 2}"), path, {{0.99, 0}, {1, 1}, {4, 0}}));
  EXPECT_TRUE(gives(lit("{set: true, end: 4}, {start: 2, end: 6, set: false}"), path, {{2.99, 1}, {3, 0}}));
  EXPECT_TRUE(
      gives(lit("{set: true, end: 4, weight: 0.3}, {start: 0, set: true, end: 4, weight: 0.3}"), path, {{1, 0}}));
  EXPECT_TRUE(gives(lit("{set: true, weight: 0.4}, {start: 1, set: true, weight: 0.6}"), path, {{0, 0}, {1, 1}}));
}

}  // namespace
}  // namespace cueline::test
