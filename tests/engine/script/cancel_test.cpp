#include <optional>

#include "engine/script/fixture.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

using testing::ElementsAre;
using ScriptCancel = test::ScriptFixture;

TEST_F(ScriptCancel, DestroysLocalsAtOnceInnermostFirst) {
  const ScriptHandle handle = scheduler.start([&]() -> Script {
    const test::OnExit local = note_on_exit("outer");
    co_await when_all(idle("first"), idle("second"));
  });
  handle.cancel();
  handle.cancel();
  EXPECT_THAT(notes, ElementsAre("second", "first", "outer"));
  EXPECT_EQ(handle.state(), ScriptState::cancelled);
  EXPECT_EQ(scheduler.size(), 0);
}

TEST_F(ScriptCancel, FromInsideTakesEffectAtTheNextAwait) {
  ScriptHandle handle;
  const auto inner = [&]() -> Script {
    co_await next_frame();
    handle.cancel();
    note("still here");
    co_await note_after(0s, "too far");
  };
  handle = scheduler.start(when_all(inner, idle("sibling")));
  scheduler.update(1s);
  EXPECT_THAT(notes, ElementsAre("still here", "sibling"));
  EXPECT_EQ(handle.state(), ScriptState::cancelled);
}

TEST_F(ScriptCancel, FromALerpsFunctionEndsTheCalls) {
  for (const Time step : {Time(500ms), Time(5s)}) {
    ScriptHandle handle;
    int calls = 0;
    handle = scheduler.start([&]() -> Script {
      co_await lerp(1s, [&](double) { ++calls, handle.cancel(); });
      note("too far");
    });
    scheduler.update(step);
    scheduler.update(step);
    EXPECT_EQ(calls, 2);
  }
  EXPECT_THAT(notes, ElementsAre());
}

TEST_F(ScriptCancel, AnotherScriptDueInTheSameFrameIsGoneAtOnce) {
  ScriptHandle victim;
  scheduler.start([&]() -> Script {
    co_await next_frame();
    victim.cancel();
    note("cancelled it");
  });
  victim = scheduler.start([&]() -> Script {
    const test::OnExit local = note_on_exit("destroyed");
    co_await next_frame();
    note("too far");
  });
  scheduler.update(1s);
  EXPECT_THAT(notes, ElementsAre("destroyed", "cancelled it"));
}

TEST_F(ScriptCancel, DestructorsMayStartAndCancel) {
  const ScriptHandle other = scheduler.start(idle("other"));
  ScriptHandle handle;
  const auto loser = [&]() -> Script {
    const test::OnExit local([&] {
      handle.cancel();
      other.cancel();
      scheduler.start(note_after(0s, "started"));
    });
    co_await delay(forever);
  };
  handle = scheduler.start([&]() -> Script {
    co_await when_any(loser, delay(1s));
    note("too far");
  });
  scheduler.update(1s);
  EXPECT_THAT(notes, ElementsAre("other", "started"));
  EXPECT_EQ(scheduler.size(), 0);
}

TEST_F(ScriptCancel, AWaiterIsTold) {
  const ScriptHandle handle = scheduler.start(idle("destroyed"));
  scheduler.start([&]() -> Script { note(co_await end_of(handle) == ScriptState::cancelled ? "cancelled" : "other"); });
  handle.cancel();
  EXPECT_THAT(notes, ElementsAre("destroyed", "cancelled"));
}

TEST_F(ScriptCancel, AllIncludesTheCallerAndWakesNoWaiter) {
  ScriptHandle last;
  scheduler.start([&]() -> Script {
    co_await next_frame();
    co_await end_of(last);
    note("woken");
  });
  scheduler.start([&]() -> Script {
    co_await delay(2s);
    scheduler.cancel_all();
    co_await note_after(0s, "too far");
  });
  last = scheduler.start(idle("last"));
  scheduler.update(1s);
  scheduler.update(1s);
  EXPECT_THAT(notes, ElementsAre("last"));
  EXPECT_EQ(scheduler.size(), 0);
}

TEST_F(ScriptCancel, AScopedScriptEndsWithItsOwner) {
  {
    ScopedScript owned = scheduler.start(idle("replaced"));
    owned = scheduler.start(idle("dropped"));
    const ScopedScript moved = std::move(owned);
    EXPECT_TRUE(moved.running());
    EXPECT_THAT(notes, ElementsAre("replaced"));
  }
  EXPECT_THAT(notes, ElementsAre("replaced", "dropped"));
}

TEST_F(ScriptCancel, HandlesFollowAMovedSchedulerAndOutliveIt) {
  const ScriptHandle handle = scheduler.start(idle("destroyed"));
  Scheduler moved = std::move(scheduler);
  EXPECT_TRUE(handle.running());
  moved = Scheduler();
  handle.cancel();
  EXPECT_THAT(notes, ElementsAre("destroyed"));
  EXPECT_EQ(handle.state(), ScriptState::cancelled);
}

TEST_F(ScriptCancel, AScriptMayDestroyItsScheduler) {
  auto doomed = std::make_unique<Scheduler>();
  doomed->start([&]() -> Script {
    const test::OnExit local = note_on_exit("itself");
    co_await delay(1s);
    doomed.reset();
    co_await note_after(0s, "too far");
  });
  doomed->start(idle("other"));
  doomed->update(2s);
  EXPECT_THAT(notes, ElementsAre("other", "itself"));
}

}  // namespace
}  // namespace cueline
