#include "engine/script/fixture.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using ScriptNesting = test::ScriptFixture;

TEST_F(ScriptNesting, AScriptRunsNothingUntilItIsStarted) {
  Script script = note_after(0s, "ran");
  script = note_after(0s, "replaced");
  EXPECT_THAT(notes, IsEmpty());
  EXPECT_FALSE(scheduler.start(std::move(script)).running());
  EXPECT_THAT(notes, ElementsAre("replaced"));
}

TEST_F(ScriptNesting, ALambdaKeepsItsCaptures) {
  scheduler.start([this, text = std::string(100, 'x')]() -> Script {
    co_await next_frame();
    note(text);
  });
  scheduler.update(1s);
  EXPECT_THAT(notes, ElementsAre(std::string(100, 'x')));
}

TEST_F(ScriptNesting, AllEndsWithTheLast) {
  scheduler.start([&]() -> Script {
    co_await when_all(note_after(2s, "slow"), note_after(1s, "quick"), delay(0s));
    note(format_time(scheduler.time()));
  });
  scheduler.update(5s);
  EXPECT_THAT(notes, ElementsAre("quick", "slow", "2"));
}

TEST_F(ScriptNesting, AnyGivesTheWinnerAfterDestroyingTheOthers) {
  scheduler.start([&]() -> Script {
    note(std::to_string(co_await when_any(idle("lost"), note_after(1s, "won"), note_after(1s, "tied"))));
    note(std::to_string(co_await when_any(delay(0s), note_after(0s, "never begun"))));
  });
  scheduler.update(5s);
  EXPECT_THAT(notes, ElementsAre("won", "lost", "1", "0"));
}

TEST_F(ScriptNesting, NothingIsOverAtOnce) {
  scheduler.start([&]() -> Script {
    co_await Script();
    co_await when_all();
    co_await when_any(std::vector<Script>());
    co_await when_all(Script(), Script());
    note("done");
  });
  EXPECT_THAT(notes, ElementsAre("done"));
  EXPECT_EQ(scheduler.start({}).state(), ScriptState::finished);
}

TEST_F(ScriptNesting, AScriptStartedByAScriptBeginsAtThatInstant) {
  scheduler.start([&]() -> Script {
    co_await delay(1s);
    const ScriptHandle other = scheduler.start(note_after(1s, "other"));
    EXPECT_EQ(co_await end_of(other), ScriptState::finished);
    note(format_time(scheduler.time()));
  });
  scheduler.update(5s);
  EXPECT_THAT(notes, ElementsAre("other", "2"));
}

TEST_F(ScriptNesting, AwaitsAScriptOfAnotherSchedulerInItsOwnUpdate) {
  Scheduler other;
  const ScriptHandle waiter = scheduler.start(end_of(other.start(delay(1s))));
  other.update(1s);
  EXPECT_TRUE(waiter.running());
  scheduler.update(0s);
  EXPECT_FALSE(waiter.running());
}

TEST_F(ScriptNesting, SteppingFromInsideAScriptDoesNothing) {
  scheduler.start([&]() -> Script {
    scheduler.update(1h);
    co_await next_frame();
    scheduler.update(1h);
  });
  scheduler.update(1s);
  EXPECT_EQ(scheduler.time(), 1s);
}

// g++ 12.2 lays out the frame of this one wrongly.
Script await_in_condition(bool& taken) {
  if (co_await when_any(delay(2s), delay(1s)) == 1) taken = true;
}

TEST_F(ScriptNesting, AnAwaitMayBeTheConditionOfAScriptWithNoLocals) {
  bool taken = false;
  scheduler.start(await_in_condition(taken)).cancel();
  scheduler.start(await_in_condition(taken));
  scheduler.update(1s);
  EXPECT_TRUE(taken);
}

// Far more than a stack of 8 MB could take at even one call for each level.
constexpr int great_depth = 100'000;

Script descend(int depth, bool forks, int& unwound) {
  const test::OnExit local([&unwound, depth] { unwound += unwound == depth ? 1 : 0; });
  if (depth == 0) {
    co_await delay(1s);
  } else if (forks) {
    co_await when_any(descend(depth - 1, forks, unwound));
  } else {
    co_await descend(depth - 1, forks, unwound);
  }
}

TEST_F(ScriptNesting, DeepChainsFinishAndCancelInnermostFirst) {
  for (const bool forks : {false, true}) {
    int finished = 0;
    scheduler.start(descend(great_depth, forks, finished));
    scheduler.update(1s);
    EXPECT_EQ(finished, great_depth + 1);
    int cancelled = 0;
    scheduler.start(descend(great_depth, forks, cancelled)).cancel();
    EXPECT_EQ(cancelled, great_depth + 1);
  }
}

Script wrapping(Script inner) { co_await std::move(inner); }

TEST_F(ScriptNesting, ADeepChainThatNeverBeganIsDestroyed) {
  const auto counted = std::make_shared<int>();
  Script script = lerp(1s, [counted](double) {});
  for (int i = 0; i < great_depth; ++i) script = wrapping(std::move(script));
  EXPECT_EQ(counted.use_count(), 2);
  script = {};
  EXPECT_EQ(counted.use_count(), 1);
}

Script relay(Scheduler& scheduler, int& left) {
  if (--left > 0) co_await end_of(scheduler.start(relay(scheduler, left)));
}

TEST_F(ScriptNesting, ALongRelayOfStartsTakesNoStack) {
  int left = great_depth;
  scheduler.start(relay(scheduler, left));
  EXPECT_EQ(left, 0);
  EXPECT_EQ(scheduler.size(), 0);
}

}  // namespace
}  // namespace cueline
