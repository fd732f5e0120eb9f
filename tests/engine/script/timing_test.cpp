#include <cmath>
#include <random>

#include "engine/script/fixture.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using ScriptTiming = test::ScriptFixture;
using Seconds = std::chrono::duration<double>;

/// What happened, and at which game time.
using Story = std::vector<std::pair<std::uint32_t, Time>>;

Script random_script(const Scheduler& scheduler, Story& story, std::uint32_t seed, int depth) {
  std::minstd_rand random(seed);
  const auto part = [&] {
    return random_script(scheduler, story, static_cast<std::uint32_t>(random() ^ seed), depth - 1);
  };
  for (int step = 0; step < 3; ++step) {
    const Time length = 10ms * static_cast<int>(random() % 12);
    const auto kind = random() % (depth > 0 ? 6 : 3);
    if (kind == 0) co_await delay(length);
    if (kind == 1) co_await real_delay(length);
    if (kind == 2) co_await lerp(length, [](double) {});
    if (kind == 3) co_await part();
    if (kind == 4) co_await when_all(part, part);
    if (kind == 5) co_await when_any(part, part, delay(2 * length));
    story.emplace_back(seed, scheduler.time());
  }
}

Story story_of(std::uint32_t seed, const std::function<Seconds()>& next_step) {
  Story story;
  Scheduler scheduler;
  scheduler.start(random_script(scheduler, story, seed, 3));
  scheduler.start(random_script(scheduler, story, seed + 1000, 2));
  while (scheduler.size() > 0) scheduler.update(next_step());
  return story;
}

TEST_F(ScriptTiming, AnyStepsTellTheSameStory) {
  std::mt19937 random(4);
  for (std::uint32_t seed = 1; seed <= 60; ++seed) {
    const Story in_one_step = story_of(seed, [] { return 1h; });
    ASSERT_GE(in_one_step.size(), 6);
    for (const double rate : {24, 60, 240}) {
      ASSERT_EQ(story_of(seed, [rate] { return Seconds(1 / rate); }), in_one_step) << seed << " at " << rate;
    }
    ASSERT_EQ(story_of(seed, [&] { return Seconds(static_cast<double>(random() % 9973) / 99991); }), in_one_step)
        << seed;
  }
}

TEST_F(ScriptTiming, ManyShortWaitsTakeTheirSumAtAnyFrameRate) {
  for (const int rate : {24, 60, 240}) {
    const ScriptHandle handle = scheduler.start([]() -> Script {
      for (int i = 0; i < 300; ++i) co_await delay(10ms);
    });
    int frames = 0;
    for (; handle.running(); ++frames) scheduler.update(Seconds(1.0 / rate));
    EXPECT_EQ(frames, 3 * rate);
  }
}

TEST_F(ScriptTiming, LeftOverTimeCarriesBetweenTheClocks) {
  std::vector<Time> times;
  scheduler.set_time_scale(4);
  scheduler.start([&]() -> Script {
    co_await delay(1s);
    times.push_back(scheduler.real_time());
    co_await real_delay(500ms);
    times.push_back(scheduler.time());
  });
  scheduler.update(2s);
  EXPECT_THAT(times, ElementsAre(250ms, 3s));
  EXPECT_EQ(scheduler.time(), 8s);
}

TEST_F(ScriptTiming, PauseStopsGameTimeAlone) {
  scheduler.start(note_after(1s, "game"));
  scheduler.start([&]() -> Script {
    co_await real_delay(2s);
    note("real");
  });
  scheduler.set_time_scale(2);
  scheduler.pause();
  scheduler.update(5s);
  EXPECT_TRUE(scheduler.paused());
  EXPECT_THAT(notes, ElementsAre("real"));
  scheduler.resume();
  scheduler.update(500ms);
  EXPECT_THAT(notes, ElementsAre("real", "game"));
}

TEST_F(ScriptTiming, EachPhaseResumesItsOwnWaitsOnce) {
  scheduler.start([&]() -> Script {
    note(format_time(co_await next_frame()));
    co_await end_of_frame();
    note("end");
    for (;;) {
      co_await next_fixed_step();
      note("fixed");
    }
  });
  scheduler.fixed_update();
  scheduler.end_frame();
  EXPECT_THAT(notes, IsEmpty());
  scheduler.update(20ms);
  scheduler.fixed_update();
  EXPECT_THAT(notes, ElementsAre("0.02"));
  scheduler.end_frame();
  scheduler.update(20ms);
  scheduler.fixed_update();
  scheduler.fixed_update();
  EXPECT_THAT(notes, ElementsAre("0.02", "end", "fixed", "fixed"));
}

TEST_F(ScriptTiming, NextFrameAfterADelayIsALaterUpdateAndLosesNoTime) {
  scheduler.start([&]() -> Script {
    co_await delay(250ms);
    note(format_time(co_await next_frame()));
  });
  scheduler.update(1s);
  EXPECT_THAT(notes, IsEmpty());
  scheduler.update(1s);
  EXPECT_THAT(notes, ElementsAre("1.75"));
}

TEST_F(ScriptTiming, ConditionsAreTestedAtOnceAndThenEachFrame) {
  bool open = true;
  scheduler.start([&]() -> Script {
    co_await wait_until([&] { return open; });
    note("open");
    co_await wait_while([&] { return open; });
    note("shut");
  });
  EXPECT_THAT(notes, ElementsAre("open"));
  scheduler.update(1s);
  open = false;
  EXPECT_THAT(notes, ElementsAre("open"));
  scheduler.update(0s);
  EXPECT_THAT(notes, ElementsAre("open", "shut"));
}

TEST_F(ScriptTiming, ScriptsRunByTimeAndThenByAge) {
  scheduler.start(note_after(3s, "c"));
  scheduler.start(note_after(1s, "a"));
  scheduler.start(note_after(3s, "d"));
  scheduler.start(note_after(2s, "b"));
  scheduler.update(9s);
  EXPECT_THAT(notes, ElementsAre("a", "b", "c", "d"));
}

TEST_F(ScriptTiming, BadStepsAndScalesChangeNoClock) {
  for (const double bad : {-1.0, double{NAN}, double{INFINITY}}) {
    scheduler.set_time_scale(bad);
    scheduler.update(Seconds(bad));
  }
  EXPECT_EQ(scheduler.time_scale(), 1);
  EXPECT_EQ(scheduler.real_time(), 0s);
}

TEST_F(ScriptTiming, PartsOfATickAddUp) {
  for (int i = 0; i < 1000; ++i) scheduler.update(std::chrono::duration<double, Time::period>(0.3));
  EXPECT_EQ(scheduler.time(), Time{300});
}

TEST_F(ScriptTiming, ForeverNeverComes) {
  const ScriptHandle handle = scheduler.start(delay(forever));
  scheduler.set_time_scale(1e300);
  for (int i = 0; i < 4000; ++i) scheduler.update(1e200s);
  EXPECT_TRUE(handle.running());
}

TEST_F(ScriptTiming, AHugeStepOverALoopIsSpreadOverFrames) {
  int laps = 0;
  scheduler.start([&]() -> Script {
    for (;; ++laps) co_await delay(1ms);
  });
  scheduler.update(120s);
  EXPECT_EQ(laps, 100'000);
  EXPECT_EQ(scheduler.time(), 100s);
  scheduler.update(1s);
  EXPECT_EQ(laps, 121'000);
}

}  // namespace
}  // namespace cueline
