#include <stdexcept>

#include "engine/script/fixture.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

using testing::ElementsAre;

class ScriptExceptions : public test::ScriptFixture {
 public:
  static Script throw_after(Time duration) {
    co_await delay(duration);
    throw std::runtime_error("script");
  }

  Script catching(Script script) {
    try {
      co_await std::move(script);
      note("nothing thrown");
    } catch (const std::runtime_error& error) {
      note(error.what());
    }
  }
};

TEST_F(ScriptExceptions, ReachTheScriptThatAwaits) {
  scheduler.start(catching(throw_after(1s)));
  scheduler.start(catching(when_all(idle("sibling"), throw_after(2s))));
  scheduler.start(catching(lerp(3s, [](double share) {
    if (share == 1) throw std::runtime_error("lerp");
  })));
  scheduler.start(catching(wait_until([]() -> bool { throw std::runtime_error("condition"); })));
  scheduler.update(5s);
  EXPECT_THAT(notes, ElementsAre("condition", "script", "sibling", "script", "lerp"));
  EXPECT_EQ(scheduler.size(), 0);
}

TEST_F(ScriptExceptions, LeaveTheSchedulerOneForEachCallOnceTheFrameIsDone) {
  const ScriptHandle first = scheduler.start(throw_after(1s));
  scheduler.start(throw_after(1s));
  scheduler.start(note_after(2s, "unharmed"));
  EXPECT_THROW(scheduler.update(5s), std::runtime_error);
  EXPECT_EQ(first.state(), ScriptState::failed);
  EXPECT_THAT(notes, ElementsAre("unharmed"));
  EXPECT_THROW(scheduler.update(1s), std::runtime_error);
  EXPECT_NO_THROW(scheduler.update(1s));
  EXPECT_THROW(scheduler.start(throw_after(0s)), std::runtime_error);
}

TEST_F(ScriptExceptions, AreNotLostWhenTheScriptHasCancelledItself) {
  ScriptHandle handle;
  handle = scheduler.start([&]() -> Script {
    co_await next_frame();
    handle.cancel();
    throw std::runtime_error("late");
  });
  EXPECT_THROW(scheduler.update(1s), std::runtime_error);
  EXPECT_EQ(handle.state(), ScriptState::cancelled);
}

}  // namespace
}  // namespace cueline
