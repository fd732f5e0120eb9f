#include <memory>

#include "cueline/curve.hpp"
#include "engine/script/fixture.hpp"
#include "support/allocations.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

using testing::ElementsAre;

class ScriptLerp : public test::ScriptFixture {
 public:
  auto record() {
    return [this](double share) { shares.push_back(share); };
  }

  std::vector<double> shares;
};

TEST_F(ScriptLerp, CallsOnceAFrameFromExactlyZeroToExactlyOne) {
  const ScriptHandle handle = scheduler.start(lerp(1s, record()));
  for (int frame = 0; frame < 5; ++frame) scheduler.update(375ms);
  EXPECT_THAT(shares, ElementsAre(0, 0.375, 0.75, 1));
  EXPECT_EQ(handle.state(), ScriptState::finished);
}

TEST_F(ScriptLerp, WithNoDurationGivesTheFinalValueAtOnce) {
  EXPECT_FALSE(scheduler.start(lerp(0s, record())).running());
  EXPECT_FALSE(scheduler.start(lerp(-1s, record()).reversed()).running());
  EXPECT_THAT(shares, ElementsAre(1, 0));
}

TEST_F(ScriptLerp, OneHugeStepEndsEachInTurn) {
  scheduler.start([&]() -> Script {
    co_await lerp(1s, record()).ease(Ease::elastic_out);
    co_await lerp(1h, record()).ease(Ease::sine_in).reversed();
  });
  scheduler.update(1e300s);
  EXPECT_THAT(shares, ElementsAre(0, 1, 0));
  EXPECT_EQ(scheduler.size(), 0);
}

TEST_F(ScriptLerp, TheRestOfAFrameGoesToTheNext) {
  scheduler.start([&]() -> Script {
    co_await delay(250ms);
    co_await lerp(1s, record());
  });
  scheduler.update(500ms);
  EXPECT_THAT(shares, ElementsAre(0.25));
}

TEST_F(ScriptLerp, ReversesBeforeTheEase) {
  scheduler.start(lerp(1s, record()).ease(Ease::quad_in).reversed());
  scheduler.update(250ms);
  scheduler.update(1s);
  EXPECT_THAT(shares, ElementsAre(1, 0.5625, 0));
}

TEST_F(ScriptLerp, TakesACurve) {
  const Curve hop({{0s, 0}, {1s, 3}, {2s, 0}});
  scheduler.start([&]() -> Script { co_await lerp(4s, record()).ease(hop); });
  scheduler.update(2s);
  scheduler.update(2s);
  EXPECT_THAT(shares, ElementsAre(0, 3, 0));
}

TEST_F(ScriptLerp, ObeysTheTimeScaleUnlessUnscaled) {
  scheduler.start(lerp(1s, record()));
  scheduler.start(lerp(1s, record()).unscaled());
  scheduler.set_time_scale(0.5);
  scheduler.update(250ms);
  scheduler.pause();
  scheduler.update(250ms);
  EXPECT_THAT(shares, ElementsAre(0, 0, 0.125, 0.25, 0.125, 0.5));
}

TEST_F(ScriptLerp, LandsOnAMovingTarget) {
  Vec2 target{100, 0};
  Vec2 position;
  const ScriptHandle chase = scheduler.start(lerp(1s, [&](double share) { position = lerp(Vec2{}, target, share); }));
  while (chase.running()) {
    target.y += 0.7F;
    scheduler.update(17ms);
  }
  EXPECT_EQ(position, target);
}

TEST_F(ScriptLerp, OwnsItsFunction) {
  const auto counted = std::make_shared<double>();
  scheduler.start([&]() -> Script {
    auto write = [counted = counted, only = std::make_unique<int>(2)](double share) { *counted = share * *only; };
    co_await lerp(1s, std::move(write)).ease(Ease::quad_in);
  });
  EXPECT_EQ(counted.use_count(), 2);
  scheduler.update(1s);
  EXPECT_EQ(*counted, 2);
  EXPECT_EQ(counted.use_count(), 1);
}

TEST_F(ScriptLerp, SteadyFramesAllocateNothing) {
  int laps = 0;
  double value = 0;
  const auto busy = [&]() -> Script {
    for (;; ++laps) {
      co_await lerp(70ms, [&](double share) { value = share; }).ease(Ease::bounce_out);
      co_await delay(5ms);
      co_await real_delay(30ms);
      co_await next_frame();
      co_await next_fixed_step();
      co_await end_of_frame();
      const Time later = scheduler.time() + 20ms;
      co_await wait_until([&] { return scheduler.time() > later; });
    }
  };
  scheduler.start(when_all(busy, busy, when_any(busy, delay(1h))));
  const std::size_t before = test::allocations();
  for (int frame = 0; frame < 200; ++frame) {
    scheduler.fixed_update();
    scheduler.update(16ms);
    scheduler.end_frame();
  }
  EXPECT_EQ(test::allocations(), before);
  EXPECT_GT(laps, 30);
}

}  // namespace
}  // namespace cueline
