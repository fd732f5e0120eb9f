#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

const std::string hop_file =
    "--- hop.yaml\nactors: {w: {rotation: 5}}\n"
    "tracks: [{type: rotation, actor: w, clips: [{end: 1, by: 10}, {end: 2, by: 100}]},\n"
    "  {type: signal, clips: [{start: 0, emit: up}, {start: 1, emit: top, once: true}, {start: 2, emit: land}]}]\n";

std::string nest(const std::string& keys, const std::string& files = hop_file) {
  return scene_of("a: {rotation: 1000}", "{type: timeline, clips: [{start: 1, file: hop.yaml, " + keys + "}]}") + files;
}

TEST(Nesting, RunsAtItsSpeedFromItsClipIn) {
  EXPECT_TRUE(gives(nest("cast: {w: a}, speed: 0.5"), "a.rotation", {{0.5, 1000}, {2, 1005}, {4, 1060}, {9, 1110}}));
  EXPECT_TRUE(gives(nest("cast: {w: a}, clip_in: 1.5"), "a.rotation", {{0.5, 1000}, {1, 1060}, {9, 1110}}));
  EXPECT_EQ(Listener(nest("clip_in: 1, speed: 4")).step(9), "top@1 land@1.25");
}

TEST(Nesting, StaysAtItsLastInstant) {
  EXPECT_TRUE(gives(nest("cast: {w: a}, duration: 1.5"), "a.rotation", {{9, 1060}}));
  EXPECT_EQ(Listener(nest("duration: 1.5")).step(9), "up@1 top@2");
  EXPECT_TRUE(gives(nest("cast: {w: a}, duration: 3, loops: 2"), "a.rotation", {{3.5, 1110}, {4.5, 1005}}));
}

TEST(Nesting, TakesItsStartingValuesOnceAndNeverFromBeforeItsStart) {
  const auto over_a_ramp = [](const std::string& keys) {
    return scene_of("w: {}",
                    "{type: rotation, actor: w, clips: [{end: 10, to: 10000}]},"
                    "{type: timeline, clips: [{start: 1, file: hop.yaml, " +
                        keys + "}]}") +
           hop_file;
  };
  EXPECT_TRUE(gives(over_a_ramp("loops: 3"), "w.rotation", {{1.5, 1005}, {3.5, 1005}, {9, 1110}}));
  EXPECT_TRUE(gives(over_a_ramp("clip_in: 0.5"), "w.rotation", {{0.5, 500}, {1, 1005}}));
}

TEST(Nesting, ActsAtItsTracksPlaceInTheOrder) {
  const std::string yaml = scene_of("w: {}",
                                    "{type: signal, clips: [{start: 0, emit: before}]},"
                                    "{type: timeline, weight: 0.5, clips: [{file: hop.yaml}]},"
                                    "{type: signal, clips: [{start: 0, emit: after}]},"
                                    "{type: rotation, actor: w, mix: multiply, clips: [{set: 3}]}") +
                           hop_file;
  EXPECT_EQ(Listener(yaml).step(0), "before@0 up@0 after@0");
  EXPECT_TRUE(gives(yaml, "w.rotation", {{1, 15}}));
}

TEST(Nesting, FiresInEachPassWithTheEndBeforeTheNextStart) {
  EXPECT_EQ(Listener(nest("loops: 2")).step(9), "up@1 top@2 land@3 up@3 land@5");
  EXPECT_EQ(Listener(nest("loops: forever, duration: 2, end: 6")).step(9), "up@1 top@2 land@3 up@3 land@5 up@5");
  EXPECT_EQ(Listener(nest("speed: 1", hop_file + "loops: 2\nloop_mode: ping_pong")).step(9), "up@1 top@2 land@3");
}

TEST(Nesting, AddsTheActorsThatAreNotCast) {
  EXPECT_TRUE(gives(nest("speed: 1"), "hop/w.rotation", {{0, 5}, {2, 15}}));
  EXPECT_TRUE(gives(nest("name: first"), "first/w.rotation", {{2, 15}}));
  const std::string twice =
      scene_of("", "{type: timeline, clips: [{start: 1, file: fx/mid.yaml, speed: 2}]}") +
      "--- fx/mid.yaml\ntracks: [{type: timeline, clips: [{start: 2, file: ../hop.yaml, speed: 0.5}]}]\n" + hop_file;
  EXPECT_TRUE(gives(twice, "mid/hop/w.rotation", {{2.5, 10}}));
  EXPECT_EQ(Listener(twice).step(9), "up@2 top@3 land@4");
}

const std::string talk_file =
    "--- hop.yaml\nactors: {a: {}}\n"
    "tracks: [{type: text, actor: a, clips: [{end: 1, set: One, wait: one}, {end: 2, set: Two, wait: two}]}]\n";

TEST(Nesting, WaitsStopTheOuterPlayheadInEachPass) {
  Listener scene(nest("speed: 3, loops: 2", talk_file));
  for (const std::string line : {"One", "Two", "One", "Two"}) {
    scene.step(9);
    EXPECT_EQ(scene.player.state(), State::waiting);
    EXPECT_EQ(*scene.player.value<std::string>("a.text"), line);
    scene.player.proceed();
  }
  EXPECT_EQ(scene.step(30), "");
}

TEST(Nesting, ALineThatClipInCutsOffDoesNotWait) {
  EXPECT_TRUE(Listener(nest("clip_in: 1", talk_file)).step(9).starts_with("two@"));
}

TEST(Nesting, AWaitsStretchRunsAtItsSpeed) {
  Listener scene(
      nest("speed: 2", "--- hop.yaml\ntracks: [{type: signal, clips: [{start: 2, duration: 2, wait: key}]}]"));
  EXPECT_EQ(scene.step(5.25), "key@2");
  EXPECT_EQ(scene.player.time(), at(2.25));
}

TEST(Nesting, AMutedTrackKeepsItsTimeAndNothingElse) {
  Listener scene("actors: {w: {}}\ntracks: [{type: timeline, mute: true, clips: [{file: hop.yaml, speed: 0.5}]}]\n" +
                 hop_file);
  EXPECT_EQ(scene.step(9), "");
  EXPECT_EQ(scene.player.time(), at(4));
  EXPECT_EQ(*scene.player.value<float>("w.rotation"), 0);
}

TEST(Nesting, AnErrorNamesItsFileAndTheClipThatBroughtItIn) {
  for (const std::string fault : {"tracks: [{type: signal, clips: [{emitt: a}]}]", "tracks: [\"open"}) {
    const std::string problems = problems_of(nest("speed: 1", "--- hop.yaml\n" + fault));
    EXPECT_TRUE(holds(problems, "hop.yaml:1:"));
    EXPECT_TRUE(holds(problems, "scene.yaml:3:52: note"));
  }
  EXPECT_TRUE(holds(problems_of(nest("speed: 1", "")), "scene.yaml:3:52: error: cannot nest"));
  EXPECT_TRUE(holds(problems_of(nest("speed: 0")), "above 0"));
  EXPECT_TRUE(holds(problems_of(nest("cast: {x: a}")), "no actor \"x\""));
  EXPECT_TRUE(holds(problems_of(nest("cast: {w: x}")), "unknown actor \"x\""));
}

}  // namespace
}  // namespace cueline::test
