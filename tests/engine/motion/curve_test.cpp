#include "cueline/curve.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "support/allocations.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

TEST(Curve, SortsItsKeysAndHoldsOutsideThem) {
  const Curve curve({{3s, 30}, {1s, 10}});
  EXPECT_EQ(curve(-forever), 10);
  EXPECT_EQ(curve(2s), 20);
  EXPECT_EQ(curve(forever), 30);
  EXPECT_EQ(Curve({})(1s), 0);
  EXPECT_EQ(Curve({{-forever, 0}, {forever, 2}})(0s), 1);
}

TEST(Curve, SlopesArePerSecond) {
  const Curve square({{.time = 1s, .value = 1, .out_slope = 2}, {.time = 3s, .value = 9, .in_slope = 6}});
  EXPECT_NEAR(square(1500ms), 2.25, 1e-14);
}

TEST(Curve, AnAutomaticSlopeIsTheWeightedHarmonicMean) {
  // Secants of 1 over 1 s and 2 over 2 s: 9 / (5 / 1 + 4 / 2).
  const Curve curve({{0s, 0}, {1s, 1}, {3s, 5}});
  EXPECT_NEAR((curve(1s + 1ms) - curve(1s - 1ms)) / 0.002, 9.0 / 7, 0.002);
  EXPECT_NEAR(curve(500ms), 0.5 - 9.0 / 7 / 8, 1e-14);
}

TEST(Curve, NeverOvershootsByItself) {
  std::mt19937 random(3);
  std::vector<Key> keys{{}};
  while (keys.size() < 300) {
    keys.push_back({keys.back().time + 1ms * static_cast<int>(1 + random() % 900), static_cast<double>(random() % 9)});
  }
  const Curve curve(keys);
  for (std::size_t i = 1; i < keys.size(); ++i) {
    ASSERT_EQ(curve(keys[i].time), keys[i].value);
    const auto [low, high] = std::minmax(keys[i - 1].value, keys[i].value);
    for (int part = 1; part < 16; ++part) {
      const double value = curve(keys[i - 1].time + (keys[i].time - keys[i - 1].time) * part / 16);
      ASSERT_TRUE(value >= low && value <= high) << value;
    }
  }
}

TEST(Curve, WeightsPlaceTheHandles) {
  const Curve curve({{.time = 0s, .value = 0, .out_slope = 0.2, .out_weight = 0.25},
                     {.time = 2s, .value = 1, .in_slope = 0, .in_weight = 0.75}});
  EXPECT_NEAR(curve(600ms), Ease(Ease::ease)(0.3), 1e-14);
}

TEST(Curve, AKeysEaseRunsUpToIt) {
  const Curve curve({{0s, 2}, {1s, 6, Ease::quad_in}, {2s, 9, Ease::step}});
  EXPECT_EQ(curve(500ms), 3);
  EXPECT_EQ(curve(2s - Time{1}), 6);
  EXPECT_EQ(curve(2s), 9);
}

TEST(Curve, KeysAtOneTimeJump) {
  const Curve curve({{0s, 0}, {1s, 1}, {1s, 5}, {2s, 6}});
  EXPECT_EQ(curve(500ms), 0.5);
  EXPECT_EQ(curve(1s), 5);
}

TEST(Curve, AsAnEaseRunsFromItsFirstKeyToItsLast) {
  const Ease ease = Curve({{2s, 0}, {5s, 0.5, Ease::step}, {12s, 2, Ease::linear}});
  const std::size_t before = test::allocations();
  const std::array values{ease(std::nextafter(0.3, 0)), ease(0.3), ease(1)};
  EXPECT_EQ(test::allocations(), before);
  EXPECT_EQ(values, (std::array{0.0, 0.5, 2.0}));
  EXPECT_NEAR(ease(0.65), 1.25, 1e-14);
  EXPECT_EQ(ease.name(), "curve");
  EXPECT_GT(Ease(*ease.curve()).curve()->keys().size(), 2);
  EXPECT_GT(test::allocations(), before);
}

TEST(Curve, AsAnEaseTakesAnyKeys) {
  EXPECT_EQ(Ease(Curve({}))(0.5), 0);
  EXPECT_EQ(Ease(Curve({{1s, 4}}))(0.5), 4);
  EXPECT_EQ(Ease(Curve({{0s, NAN}, {1s, INFINITY}}))(0.5), 0.5);
}

}  // namespace
}  // namespace cueline
