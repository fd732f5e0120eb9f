#include <limits>
#include "signals.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

using Seconds = std::chrono::duration<double>;

TEST(Transport, CarriesThePartOfATickThatItRoundsOff) {
  Listener scene(signals_of("{emit: go}"));
  for (int frame = 0; frame < 3 * 143; ++frame) scene.player.advance(Seconds(1.0 / 143));
  EXPECT_EQ(scene.player.time(), at(3));
}

TEST(Transport, IgnoresStepsAndSpeedsThatMeanNothing) {
  Listener scene(signals_of("{emit: go}"));
  scene.step(1);
  for (const double bad : {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::infinity()}) {
    scene.player.advance(Seconds(bad));
    scene.player.set_speed(bad);
  }
  scene.player.advance(Seconds(-1));
  scene.step(1);
  EXPECT_EQ(scene.player.time(), at(2));
}

TEST(Transport, SeekingClampsAndKeepsTheState) {
  Listener scene(signals_of("{emit: go}"));
  scene.player.seek(Seconds(1e300));
  EXPECT_EQ(std::pair(scene.player.state(), scene.player.time()), std::pair(State::playing, at(4)));
  scene.player.pause();
  scene.player.seek(Seconds(-1));
  EXPECT_EQ(std::pair(scene.player.state(), scene.player.time()), std::pair(State::paused, at(0)));
}

TEST(Transport, RunsBackwardThroughLoops) {
  Listener scene(signals_of("{emit: go}", "loops: 3"));
  scene.step(9);
  scene.player.set_speed(-2);
  scene.step(1);
  EXPECT_EQ(std::pair(scene.player.pass(), scene.player.time()), std::pair(std::int64_t{1}, at(3)));
  scene.step(9);
  EXPECT_EQ(std::pair(scene.player.state(), scene.player.time()), std::pair(State::finished, at(0)));
}

TEST(Reload, NeitherLosesNorRepeatsTheSignalsOfItsInstant) {
  const std::string clips = "{start: 1, emit: before}, {start: 1, wait: key}, {start: 1, emit: after}";
  Listener scene(signals_of(clips));
  EXPECT_EQ(scene.step(2), "before@1 key@1");
  scene.player.reload(timeline_of(signals_of("{start: 0.5, emit: added}, " + clips))).value();
  EXPECT_EQ(scene.step(1), "");
  scene.player.proceed();
  EXPECT_EQ(scene.step(1), "after@1");
}

const std::string controlled_scene =
    scene_of("a: {}",
             "{type: rotation, actor: a, name: base, clips: [{set: 100}]},"
             "{type: signal, name: cues, clips: [{start: 1, emit: outer}]},"
             "{type: timeline, name: extra, clips: [{file: inner.yaml}]}") +
    "--- inner.yaml\nactors: {a: {}}\n"
    "tracks: [{type: rotation, actor: a, mix: add, name: ten, group: adds, clips: [{set: 10}]},"
    "  {type: rotation, actor: a, mix: add, group: adds, clips: [{set: 1}]}, {type: signal, clips: [{start: 1, emit: "
    "inner}]}]";

std::string outcome_of(const std::function<Result<void>(Player&)>& control) {
  Listener scene(controlled_scene);
  control(scene.player).value();
  scene.player.reload(timeline_of(controlled_scene)).value();
  const std::string heard = scene.step(2);
  return testing::PrintToString(*scene.player.value<float>("a.rotation")) + ' ' + heard;
}

TEST(TrackControls, GoByNameOrGroupReachNestedTracksAndOutliveAReload) {
  EXPECT_EQ(outcome_of([](Player& player) { return player.set_mute("adds", true); }), "100 outer@1 inner@1");
  EXPECT_EQ(outcome_of([](Player& player) { return player.set_mute("extra", true); }), "100 outer@1");
  EXPECT_EQ(outcome_of([](Player& player) { return player.set_solo("extra", true); }), "11 inner@1");
  EXPECT_EQ(outcome_of([](Player& player) { return player.set_solo("ten", true); }), "10 ");
  EXPECT_EQ(outcome_of([](Player& player) { return player.set_track_weight("extra", 0.5); }), "105.5 outer@1 inner@1");
}

TEST(TrackControls, RefuseWhatIsNotThere) {
  Player player(timeline_of(controlled_scene));
  EXPECT_TRUE(holds(to_string(player.set_mute("bse", true).error()), R"(did you mean "base")"));
  EXPECT_FALSE(player.set_solo(6, true));
  EXPECT_FALSE(player.set_track_weight("base", 1.5));
}

}  // namespace
}  // namespace cueline::test
