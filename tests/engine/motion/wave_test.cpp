#include "cueline/wave.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

using namespace std::chrono_literals;

namespace cueline {
namespace {

constexpr Time one_tick{1};

TEST(Wave, ShapesAreTheSameInEveryPeriod) {
  using Quarters = std::array<double, 4>;
  for (const auto& [shape, expected] : {std::pair{WaveShape::saw, Quarters{0, 0.25, 0.5, 0.75}},
                                        {WaveShape::sine, {0, 1, 0, -1}},
                                        {WaveShape::triangle, {0, 0.5, 1, 0.5}},
                                        {WaveShape::bounce, {0, 0.75, 1, 0.75}},
                                        {WaveShape::abs_sine, {0, std::sqrt(0.5), 1, std::sqrt(0.5)}},
                                        {WaveShape::square, {1, 1, 0, 0}}}) {
    const Wave wave{shape, 400ms};
    EXPECT_THAT((Quarters{wave(0ms), wave(100ms), wave(200ms), wave(300ms)}),
                testing::Pointwise(testing::DoubleEq(), expected));
    EXPECT_EQ(wave(100h + 37ms), wave(37ms));
    EXPECT_EQ(wave(-363ms), wave(37ms));
  }
}

TEST(Wave, SeamsFallOnTheTick) {
  for (const double phase : {0.1, -0.9, 5.1}) {
    const Wave saw{.shape = WaveShape::saw, .phase = phase};
    EXPECT_EQ(saw(100h + 900ms), 0);
    EXPECT_EQ(saw.before(100h + 900ms), 1);
    const Wave square{.shape = WaveShape::square, .phase = phase};
    EXPECT_EQ(square(400ms - one_tick), 1);
    EXPECT_EQ(square.before(400ms), 1);
    EXPECT_EQ(square(400ms), 0);
    EXPECT_EQ(square.before(900ms), 0);
  }
}

TEST(Wave, RestsClampsAndStaysOnOneSide) {
  const Wave resting{.shape = WaveShape::saw, .rest = 0.5};
  EXPECT_EQ(resting(200ms), 0);
  EXPECT_EQ(resting(375ms), 0.25);
  EXPECT_EQ(resting(800ms), 1);
  const Wave clamped{.low = -0.5, .high = 0.25};
  EXPECT_EQ(clamped(250ms), 0.25);
  EXPECT_EQ(clamped(750ms), -0.5);
  const Wave one_sided{.swings = false};
  EXPECT_EQ(one_sided(0ms), 0);
  EXPECT_EQ(one_sided(250ms), 0.5);
  EXPECT_EQ(one_sided(500ms), 1);
}

// These values come from the description in docs/waves.md. They must never change.
TEST(Wave, TheHashIsPinned) {
  const auto noise = [](std::int64_t seed) { return Wave{.shape = WaveShape::noise, .seed = seed}; };
  EXPECT_EQ(noise(0)(0s), -0.7225811797088915);
  EXPECT_EQ(noise(0)(1s), -0.48346910616254135);
  EXPECT_EQ(noise(7)(100h, 2), -0.37254976772995807);
  EXPECT_EQ(noise(-1)(-1s), 0.24167382697919737);
  EXPECT_DOUBLE_EQ(noise(0)(250ms), std::lerp(-0.7225811797088915, -0.48346910616254135, 0.15625));

  const Wave flicker{.shape = WaveShape::flicker, .seed = 5};
  for (const auto& [start, blinks] :
       {std::pair{Time{282484518}, 2}, {Time{1454418320}, 1}, {Time{254016188983479}, 2}}) {
    EXPECT_EQ(flicker.before(start), 0);
    for (int i = 0; i < 8; ++i) EXPECT_EQ(flicker(start + i * 50ms), i % 2 == 0 && i < 2 * blinks ? 1 : 0) << i;
  }
}

TEST(Wave, NoiseIsSmoothAndFillsItsRange) {
  const Wave noise{.shape = WaveShape::noise, .period = 100ms, .phase = 0.3};
  Wave one_sided = noise;
  one_sided.swings = false;
  std::set<double> values;
  for (Time time{}; time < 30s; time += 1ms) {
    ASSERT_NEAR(noise(time), noise(time + 1ms), 0.03);
    ASSERT_EQ(one_sided(time), (noise(time) + 1) / 2);
    values.insert(noise(time));
  }
  EXPECT_NEAR(*values.begin(), -0.975, 0.025);
  EXPECT_NEAR(*values.rbegin(), 0.975, 0.025);
  EXPECT_NE(noise(1s, 0), noise(1s, 1));
}

TEST(Wave, BurstsUseTheWholeRangeOfGapsAndBlinks) {
  const Wave flicker{.shape = WaveShape::flicker, .min_gap = Time{20}, .max_gap = Time{30}, .blink = Time{2}};
  std::set<std::int64_t> gaps;
  std::set<int> counts;
  std::vector<std::int64_t> burst;
  for (std::int64_t tick = 0; tick < 20'000; ++tick) {
    if (flicker(Time{tick}) <= flicker.before(Time{tick})) continue;
    if (!burst.empty() && tick - burst.back() > 4) {
      gaps.insert(tick - burst.front());
      counts.insert(static_cast<int>(burst.size()));
      burst.clear();
    }
    burst.push_back(tick);
  }
  EXPECT_THAT(gaps, testing::ElementsAre(20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30));
  EXPECT_THAT(counts, testing::ElementsAre(1, 2, 3));
}

TEST(Wave, PhaseShiftsAFlickerByPeriods) {
  const Wave plain{.shape = WaveShape::flicker};
  const Wave shifted{.shape = WaveShape::flicker, .period = 2s, .phase = -1.75};
  for (Time time{}; time < 20s; time += 10ms) ASSERT_EQ(shifted(time), plain(time - 3500ms));
}

TEST(Wave, TakesAnyFields) {
  const std::array times{Time::min(), -one_tick, Time{}, one_tick, forever};
  for (int shape = 0; shape <= static_cast<int>(WaveShape::flicker); ++shape) {
    for (const Time length : times) {
      for (const double odd : {double{NAN}, double{INFINITY}, -1e300, -1e-300, 1.0}) {
        const Wave wave{static_cast<WaveShape>(shape),
                        length,
                        odd,
                        odd,
                        true,
                        NAN,
                        NAN,
                        INT64_MIN,
                        length,
                        1s,
                        INT32_MAX,
                        INT32_MIN,
                        length};
        for (const Time time : times) ASSERT_TRUE(std::abs(wave(time)) <= 1 && std::abs(wave.before(time)) <= 1);
      }
    }
  }
}

}  // namespace
}  // namespace cueline
