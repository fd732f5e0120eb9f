#include <memory>

#include "cueline/player.hpp"
#include "cueline/yaml.hpp"
#include "engine/script/fixture.hpp"
#include "support/allocations.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view scene_with_signals = R"(
duration: 10
actors: {hero: {}}
tracks:
  - type: signal
    actor: hero
    clips:
      - {start: 1, emit: step}
      - {start: 2, emit: door, data: {key: gold}}
      - {start: 3, emit: step}
      - {start: 4, emit: bell}
)";

class ScriptAndPlayer : public test::ScriptFixture {
 public:
  ScriptAndPlayer() { player->play(); }

  static std::string word_for(Ending ending) {
    return ending == Ending::finished ? "finished" : ending == Ending::stopped ? "stopped" : "destroyed";
  }
  Script note_end() { note(word_for(co_await end_of(*player))); }
  Script note_signal(const char* name) {
    const SignalResult result = co_await next_signal(*player, name);
    note(result ? name + format_time(result.time) : word_for(*result.ending));
  }
  void frame(Time step) {
    player->advance(step);
    scheduler.update(step);
  }

  std::unique_ptr<Player> player = std::make_unique<Player>(*load_string(scene_with_signals));
};

TEST_F(ScriptAndPlayer, ResumesFromTheSchedulerAndNotFromThePlayer) {
  scheduler.start(note_signal("door"));
  scheduler.start(note_end());
  player->advance(20s);
  EXPECT_THAT(notes, IsEmpty());
  scheduler.update(20s);
  EXPECT_THAT(notes, ElementsAre("door2", "finished"));
}

TEST_F(ScriptAndPlayer, AStopEndsEachWaitOnce) {
  scheduler.start(note_end());
  scheduler.start(note_signal("door"));
  player->stop();
  player->play();
  frame(20s);
  player.reset();
  scheduler.update(1s);
  EXPECT_THAT(notes, ElementsAre("stopped", "stopped"));
}

TEST_F(ScriptAndPlayer, WaitsFollowAMovedPlayerToItsDeath) {
  scheduler.start(note_signal("step"));
  scheduler.start(note_signal("bell"));
  scheduler.start(note_end());
  player = std::make_unique<Player>(std::move(*player));
  frame(1s);
  player.reset();
  scheduler.update(1s);
  EXPECT_THAT(notes, ElementsAre("step1", "destroyed", "destroyed"));
}

TEST_F(ScriptAndPlayer, APlayThatIsOverDoesNotWait) {
  player->skip();
  scheduler.start(note_end());
  player->play();
  player->stop();
  scheduler.start(note_signal("door"));
  EXPECT_THAT(notes, ElementsAre("finished", "stopped"));
}

TEST_F(ScriptAndPlayer, TheSignalOutlivesThePlayerButWarnsOfIt) {
  SignalResult result;
  scheduler.start([&]() -> Script { result = co_await next_signal(*player, "door"); });
  player->skip();
  player.reset();
  scheduler.update(0s);
  EXPECT_FALSE(result);
  EXPECT_TRUE(result.fired && result.skipped);
  EXPECT_EQ(result.ending, Ending::destroyed);
  EXPECT_EQ(result.actor, "hero");
  EXPECT_EQ(result.data["key"].text(), "gold");
}

TEST_F(ScriptAndPlayer, NoSignalIsMissedAtAnyStepSize) {
  for (const Time step : {Time(100ms), Time(2500ms), Time(1h)}) {
    notes.clear();
    player->play();
    scheduler.start([&]() -> Script {
      co_await note_signal("step");
      co_await when_any(note_signal("bell"), note_signal("door"));
      co_await note_signal("step");
      co_await note_signal("step");
    });
    while (scheduler.size() > 0) frame(step);
    EXPECT_THAT(notes, ElementsAre("step1", "door2", "step3", "finished")) << format_time(step);
  }
}

TEST_F(ScriptAndPlayer, SignalsThatFiredDuringAnotherWaitAreGone) {
  scheduler.start([&]() -> Script {
    co_await note_signal("step");
    co_await next_frame();
    co_await note_signal("door");
  });
  frame(5s);
  frame(1s);
  frame(5s);
  EXPECT_THAT(notes, ElementsAre("step1", "finished"));
}

TEST_F(ScriptAndPlayer, AScriptMayOwnThePlayerAndBeCancelledByItsHandler) {
  Player* owned = nullptr;
  const ScriptHandle owner = scheduler.start([&]() -> Script {
    Player local(player->timeline());
    owned = &local;
    local.play();
    co_await end_of(local);
  });
  const ScriptHandle waiter = scheduler.start(next_signal(*owned, "door"));
  owned->on_signal([&](const Signal&) { waiter.cancel(); });
  owned->advance(5s);
  owner.cancel();
  scheduler.update(5s);
  EXPECT_EQ(waiter.state(), ScriptState::cancelled);
  EXPECT_EQ(scheduler.size(), 0);
}

TEST_F(ScriptAndPlayer, WaitingAllocatesNothing) {
  scheduler.start(when_all(note_signal("bell"), note_end()));
  const std::size_t before = test::allocations();
  for (int i = 0; i < 35; ++i) frame(100ms);
  EXPECT_EQ(test::allocations(), before);
}

}  // namespace
}  // namespace cueline
