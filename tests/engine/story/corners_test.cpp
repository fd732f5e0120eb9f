// Places where two features meet, with values worked out by hand.
#include "audience.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

constexpr const char* german = "--- de.po\nmsgid \"Hi\"\nmsgstr \"Guten Tag!\"\n";

TEST(Lines, OnATrackWithWrittenLengthsCanBeRead) {
  const Timeline timeline = timeline_of("tracks: [{type: dialogue, clips: [{say: Hi, duration: 1}]}]");
  Player reloaded(timeline_of("tracks: [{type: signal, clips: [{start: 1, emit: a}]}]"));
  reloaded.reload(timeline).value();
  Player player(timeline);
  for (Player* one : {&player, &reloaded}) {
    one->seek(at(0.5));
    ASSERT_NE(one->line(), nullptr);
    EXPECT_EQ(one->line()->text, "Hi");
  }
}

TEST(Lines, SetSpeakingWhereverTheActorsOtherLinesAreWritten) {
  const Timeline timeline = timeline_of(R"(
actors: {b: {}}
dialogue: {typing: 1, wait: false, linger: 1}
sequence: [{delay: 2}, {actor: b, say: A}, {type: timeline, file: in.yaml}, {actor: b, say: C}]
tracks: [{type: dialogue, actor: b, clips: [{say: T}]}]
--- in.yaml
actors: {b: {}}
sequence: [{actor: b, say: B, typing: 1, wait: false, linger: 1}])");
  EXPECT_TRUE(timeline.warnings().empty()) << timeline.warnings();
  Player player(timeline);
  for (int second = 0; second < 8; ++second) {
    player.seek(at(second + 0.5));
    EXPECT_EQ(player.value<bool>("b.speaking").value(), second % 2 == 0) << second;
  }
}

TEST(Lines, AreSaidInALayoutThatLeavesOutEveryWalk) {
  Player player(timeline_of(R"(
variables: {far: true}
actors: {a: {}}
sequence: [{type: position, actor: a, by: [100, 0], speed: 50, when: {far: true}}, {say: Hello, typing: 10}])"));
  player.set_variable("far", false).value();
  player.play();
  player.advance(at(0.25));
  ASSERT_NE(player.line(), nullptr);
  EXPECT_EQ(player.line()->shown, "He");
  player.advance(at(1));
  EXPECT_EQ(player.state(), State::waiting);
}

TEST(Choices, ShorterThanATickOfThePlayheadStillShowTheirOptions) {
  for (const char* speed : {"2", "3", "1000"}) {
    Listener game(
        join({"sequence: [{delay: 1}, {type: timeline, file: in.yaml, speed: ", speed, "}]\n--- in.yaml\n",
              "sequence: [{delay: ", exact_time(Time{1}), "}, {choose: pick, options: [{name: a, text: A}]}]"}));
    game.step(5);
    EXPECT_TRUE(is_at_choice(game.player)) << speed;
    EXPECT_TRUE(game.player.choose("a"));
  }
}

TEST(Choices, ThatShareAnInstantKeepTheirAnswers) {
  Listener game(R"(
sequence: [{delay: 1}, {type: timeline, file: in.yaml, speed: 1000}, {delay: 1}]
--- in.yaml
sequence: [{choose: pick, options: [{name: done, text: A}, {name: more, text: B, again: true}]}])");
  for (std::size_t round = 1; round < 5; ++round) {
    game.step(5);
    ASSERT_TRUE(game.player.choose("more"));
    EXPECT_EQ(outline_of(game.player.timeline()).choices.size(), round + 1);
  }
}

TEST(Lines, PushedPastTheLimitOnTimesRefuseNoLayout) {
  Listener game(R"(
variables: {rest: 1}
sequence:
  - {say: Well?, choose: pick, options: [{name: a, text: A}, {name: b, text: B, sequence: [{delay: $rest}, {delay: $rest}]}]}
  - {say: Late.}
  - {say: Later., duration: 1})");
  game.player.set_variable("rest", 3'000'000).value();
  game.step(5);
  ASSERT_TRUE(game.player.choose("b"));
  play_out(game.player);
  EXPECT_EQ(game.player.time(), std::chrono::hours(1000));
}

TEST(Variables, LeaveAFadeThatHasBegun) {
  for (const char* end : {"end: over.end, ", ""}) {
    Listener game(
        join({"variables: {ask: false}\nsequence:\n  - {type: audio, file: m.ogg, ", end, "blend_out: 2}\n", R"(
  - {delay: 3}
  - {when: {ask: true}, say: Well?, duration: 5, choose: pick, options: [{name: a, text: A}]}
  - {name: over, delay: 1})"}));
    game.step(2.5);
    const float gain = game.player.sounds().front().gain;
    EXPECT_LT(gain, 1);
    game.player.set_variable("ask", true).value();
    EXPECT_EQ(game.player.timeline().duration(), at(9));
    EXPECT_EQ(game.player.sounds().front().gain, gain) << end;
  }
}

TEST(Variables, LeaveACrossfadeThatHasBegun) {
  Listener game(R"(
variables: {rest: 6}
actors: {a: {}}
sequence:
  - {background: true, type: rotation, actor: a, set: 10, end: over.end}
  - {background: true, delay: 1, type: rotation, actor: a, set: 20, end: over.end}
  - {delay: 4}
  - {name: over, delay: $rest})");
  game.step(3.5);
  const float before = *game.player.value<float>("a.rotation");
  EXPECT_FLOAT_EQ(before, 11.5625F);
  game.player.set_variable("rest", 1).value();
  EXPECT_EQ(*game.player.value<float>("a.rotation"), before);
}

TEST(Variables, ThatBringInANestedTrackKeepTheIdsOfSounds) {
  Listener game(R"(
variables: {bells: false}
tracks:
  - {type: timeline, when: {bells: true}, clips: [{start: 5, file: in.yaml}]}
  - {type: audio, clips: [{file: music.ogg, duration: 9}]}
--- in.yaml
tracks: [{type: audio, clips: [{file: bell.ogg, duration: 1}]}])");
  game.step(1);
  const std::size_t id = game.player.sounds().front().id;
  game.player.set_variable("bells", true).value();
  EXPECT_EQ(game.player.sounds().front().id, id);
  game.step(4.5);
  EXPECT_EQ(game.player.sounds().size(), 2U);
}

TEST(Mutes, StayWithTheirTrackWhenAnAnswerAddsTracks) {
  Listener game(R"(
actors: {a: {}}
sequence:
  - say: Well?
    duration: 1
    choose: pick
    options: [{name: done, text: A}, {name: more, text: B, again: true, sequence: [{type: timeline, file: in.yaml}]}]
tracks: [{type: rotation, actor: a, mix: add, clips: [{set: 1000}]}]
--- in.yaml
actors: {a: {}}
sequence: [{type: rotation, actor: a, by: 1, duration: 1}])");
  game.player.set_mute(outline_of(game.player.timeline()).tracks.size() - 1, true).value();
  for (int round = 0; round < 3; ++round) {
    game.step(5);
    EXPECT_EQ(*game.player.value<float>("a.rotation"), round);
    game.player.choose("more").value();
  }
}

TEST(Language, InMidLineGivesTheVoiceANewTake) {
  Player player(
      *load_story(join({"translations: {de: de.po}\nsequence: [{say: Hi, voice: $language.ogg}]\n", german})));
  player.play();
  player.advance(at(0.1));
  const std::uint64_t take = player.sounds().front().take;
  player.set_variable("language", "de").value();
  EXPECT_EQ(player.sounds().front().file, "de.ogg");
  EXPECT_NE(player.sounds().front().take, take);
}

TEST(Language, AtAWaitInANestedFileLengthensItsClip) {
  Listener game(join({"translations: {de: de.po}\nsequence: [{type: timeline, file: in.yaml}, {emit: out}]\n", german,
                      "--- in.yaml\nsequence: [{say: Hi, typing: 10}, {delay: 0.1}, {emit: in}, {delay: 0.1}]\n"}));
  game.step(5);
  game.player.set_variable("language", "de").value();
  game.player.proceed();
  EXPECT_EQ(game.step(5), "in@1.1 out@1.2");
}

}  // namespace
}  // namespace cueline::test
