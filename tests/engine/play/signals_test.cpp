#include "signals.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

TEST(Signals, FireByTimeThenAsWrittenAndBackwardTheOtherWay) {
  Listener scene(
      signals_of("{start: 2, emit: b, backward: true}, {start: 1, emit: a}, {start: 2, emit: c, backward: true},"
                 "{start: 4, emit: z, backward: true}, {start: 0, emit: o, backward: true}"));
  EXPECT_EQ(scene.heard(), "");
  EXPECT_EQ(scene.step(9), "o@0 a@1 b@2 c@2 z@4");
  scene.player.set_speed(-1);
  scene.player.play();
  EXPECT_EQ(scene.step(9), "z@4 c@2 b@2 o@0");
  EXPECT_EQ(scene.player.state(), State::finished);
}

TEST(Signals, CarryTheirActorAndData) {
  Listener scene(one_track("signal", "{emit: give, data: {gold: 3, id: 007, rare: true, tags: [x, '1']}}"));
  std::string actor;
  Node data;
  scene.player.on_signal([&](const Signal& signal) {
    actor = signal.actor;
    data = signal.data;
  });
  scene.step(0);
  EXPECT_EQ(actor, "a");
  EXPECT_EQ(data["gold"].number(), 3);
  EXPECT_EQ(data["id"].text(), "007");
  EXPECT_TRUE(data["rare"].boolean());
  EXPECT_EQ(data["tags"].items()[1].text(), "1");
}

TEST(Signals, LandingOnASeamCrossesIt) {
  Listener scene(signals_of("{start: 0, emit: top}, {start: 4, emit: end}", "loops: forever"));
  EXPECT_EQ(scene.step(4), "top@0 end@4 top@0");
  EXPECT_EQ(std::pair(scene.player.pass(), scene.player.time()), std::pair(std::int64_t{1}, Time{}));
  EXPECT_EQ(scene.step(1), "");
}

TEST(Signals, FireOnceAtEachTurnOfAPingPong) {
  Listener scene(
      signals_of("{start: 0, emit: a}, {start: 0, emit: b, backward: true}, {start: 4, emit: y},"
                 "{start: 4, emit: z, backward: true}",
                 "loops: 3\nloop_mode: ping_pong"));
  EXPECT_EQ(scene.step(99), "a@0 b@0 y@4 z@4 b@0 a@0 y@4 z@4");
}

TEST(Signals, AreOwedOnlyAfterASeekThatMoves) {
  Listener scene(signals_of("{start: 1, emit: a}, {start: 2, emit: first, once: true}", "loops: 2"));
  EXPECT_EQ(scene.step(1), "a@1");
  scene.player.seek(at(1));
  EXPECT_EQ(scene.step(3.5), "first@2");
  scene.player.seek(at(1));
  EXPECT_EQ(scene.heard(), "");
  EXPECT_EQ(scene.player.pass(), 1);
  EXPECT_EQ(scene.step(9), "a@1");
}

TEST(Signals, PastTheCapAreCarriedToTheNextAdvance) {
  Player player(
      timeline_of("duration: 1ms\nloops: forever\ntracks: [{type: signal, clips: [{start: 0.5ms, emit: tick}]}]"));
  int count = 0;
  player.on_signal([&](const Signal& /*signal*/) { ++count; });
  player.play();
  player.advance(at(150));
  EXPECT_EQ(count, 100'000);
  player.advance(at(1));
  EXPECT_EQ(count, 151'000);
  EXPECT_EQ(player.pass(), 151'000);
}

TEST(Signals, PassesWithNoneAreLeaptOver) {
  Listener scene(
      "duration: 1ms\nloops: forever\nloop_mode: ping_pong\ntracks: [{type: signal, clips: [{emit: hi, once: true}]}]");
  EXPECT_EQ(scene.step(360'000.00125), "hi@0");
  EXPECT_EQ(std::pair(scene.player.pass(), scene.player.time()), std::pair(std::int64_t{360'000'001}, at(0.00075)));
}

TEST(Waits, RepeatTheirStretchWithTheSignalsInIt) {
  Listener scene(
      signals_of("{start: 1, duration: 1, wait: key}, {start: 1, emit: in}, {start: 1.5, emit: hi, once: true}, "
                 "{start: 2, emit: out}"));
  EXPECT_EQ(scene.step(3), "key@1 in@1 hi@1.5 in@1 in@1");
  scene.player.proceed();
  EXPECT_EQ(scene.player.state(), State::playing);
  EXPECT_EQ(scene.step(1), "out@2");
}

TEST(Waits, DropTheRestOfTheStepEvenIfTheirHandlerProceeds) {
  Listener scene(signals_of("{start: 1, wait: key}, {start: 1, emit: next}"));
  scene.player.on_signal([&](const Signal& /*signal*/) { scene.player.proceed(); });
  EXPECT_EQ(scene.step(3), "key@1");
  EXPECT_EQ(scene.player.state(), State::playing);
  EXPECT_EQ(scene.step(0), "next@1");
}

TEST(Waits, EndWithASeek) {
  Listener scene(signals_of("{start: 1, wait: key}"));
  scene.step(3);
  scene.player.seek(at(1));
  EXPECT_EQ(scene.step(1), "");
  EXPECT_EQ(scene.player.time(), at(2));
  scene.player.seek(at(1));
  EXPECT_EQ(scene.step(1), "key@1");
}

TEST(Waits, LetBackwardPlayThroughAndStopItsReturn) {
  Listener scene(signals_of("{start: 1, duration: 1, wait: key}"));
  scene.step(2.5);
  scene.player.set_speed(-1);
  EXPECT_EQ(scene.step(1), "");
  EXPECT_EQ(scene.player.time(), at(0.5));
  scene.player.set_speed(1);
  EXPECT_EQ(scene.step(9), "key@1");
  EXPECT_EQ(scene.player.state(), State::waiting);
}

TEST(Waits, AtEitherEndHoldThePlayer) {
  Listener scene(signals_of("{start: 0, wait: begin}, {start: 4, wait: close}"));
  EXPECT_EQ(scene.step(9), "begin@0");
  scene.player.proceed();
  EXPECT_EQ(scene.step(9), "close@4");
  EXPECT_EQ(scene.player.state(), State::waiting);
  scene.player.proceed();
  scene.step(0);
  EXPECT_EQ(scene.player.state(), State::finished);
}

TEST(Skip, FiresWhatIsStillAheadInThisPassOnly) {
  Listener scene(
      signals_of("{start: 0, emit: a}, {start: 1, wait: key}, {start: 1, emit: b}, {start: 4, emit: c}", "loops: 3"));
  scene.step(2);
  scene.player.skip();
  EXPECT_EQ(scene.heard(), "~b@1 ~c@4");
  EXPECT_EQ(std::pair(scene.player.state(), scene.player.time()), std::pair(State::finished, at(4)));
}

TEST(Skip, FinishesAnEndlessTimelineAtItsLastFiniteEdge) {
  Listener scene(signals_of("{start: 5, emit: a}", "duration: forever"));
  scene.player.skip();
  EXPECT_EQ(scene.heard(), "~a@5");
  EXPECT_EQ(std::pair(scene.player.state(), scene.player.time()), std::pair(State::finished, at(5)));
}

TEST(Skip, ToWaitGoesFromOneWaitToTheNextAndThenFinishes) {
  Listener scene(
      signals_of("{start: 1, duration: 1, wait: one}, {start: 2, emit: a}, {start: 2, emit: b, cosmetic: true}, "
                 "{start: 3, wait: two}"));
  scene.player.skip_to_wait();
  EXPECT_EQ(scene.step(2.5), "one@1");
  scene.player.skip_to_wait();
  EXPECT_EQ(scene.heard(), "~a@2 two@3");
  EXPECT_EQ(scene.player.state(), State::waiting);
  scene.player.skip_to_wait();
  EXPECT_EQ(scene.player.state(), State::finished);
}

}  // namespace
}  // namespace cueline::test
