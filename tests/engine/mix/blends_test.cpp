#include <cmath>
#include <numbers>
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

TEST(ColorMix, HappensInTheTracksSpace) {
  const auto grey = [](const std::string& space) {
    return one_track("color, space: " + space, "{duration: 2, to: white}", "color: black");
  };
  EXPECT_TRUE(gives(grey("srgb"), "a.color", {{1, {0.5, 0.5, 0.5, 1}}}));
  EXPECT_TRUE(gives(grey("linear"), "a.color", {{1, {0.735357, 0.735357, 0.735357, 1}}}));
  // A lightness of 0.5 is 0.125 of the light.
  EXPECT_TRUE(gives(grey("oklab"), "a.color", {{1, {0.388573, 0.388573, 0.388573, 1}}}));
  EXPECT_TRUE(gives(grey("linear, weight: 0.5"), "a.color", {{2, {0.735357, 0.735357, 0.735357, 1}}}));
}

TEST(ColorMix, IsPremultiplied) {
  EXPECT_TRUE(gives(one_track("color", "{duration: 2, to: [0, 0, 1, 0.25]}", "color: red"), "a.color",
                    {{1, {0.8, 0, 0.2, 0.625}}}));
  EXPECT_TRUE(
      gives(one_track("color", "{set: [0, 0, 1, 0.25], weight: 0.5}, {start: 1, set: [0, 1, 0, 0], weight: 0.5}",
                      "color: red"),
            "a.color", {{0, {0.8, 0, 0.2, 0.625}}, {1, {0.8, 0, 0.2, 0.3125}}}));
}

TEST(ColorMix, KeepsTheColourOfAFadeToNothingInEverySpace) {
  for (const std::string space : {"srgb", "linear", "oklab"}) {
    Player player(timeline_of(one_track("color, space: " + space, "{duration: 1, to: [0.2, 0.4, 0.6, 0]}")));
    player.seek(at(1));
    EXPECT_EQ(*player.value<Color>("a.color"), (Color{0.2F, 0.4F, 0.6F, 0})) << space;
  }
}

TEST(ColorMix, IsClamped) {
  EXPECT_TRUE(gives(one_track("color", "{duration: 1, to: lime, ease: back_out}", "color: red"), "a.color",
                    {{0.7, {0, 1, 0, 1}}}));
}

Expected about_z(double time, double degrees) {
  const double half = degrees * std::numbers::pi / 360;
  return {time, {0, 0, std::sin(half), std::cos(half)}};
}

TEST(OrientationMix, TakesTheShortWayAtAConstantRate) {
  EXPECT_TRUE(gives(one_track("orientation", "{duration: 3, to: {euler: [0, 0, 270]}}"), "a.orientation",
                    {about_z(1, -30), about_z(2, -60)}));
}

TEST(OrientationMix, IsANormalisedSumOnOneHemisphere) {
  // 3/4 of (0, 1) and 1/4 of (0.8, 0.6) is (0.2, 0.9).
  EXPECT_TRUE(gives(one_track("orientation", "{duration: 1, set: [0, 0, -0.8, -0.6], weight: 0.25}"), "a.orientation",
                    {{0, {0, 0, 0.2169305, 0.9761871}}}));
}

TEST(OrientationMix, AddsByComposing) {
  const std::string base = "orientation: {axis: [0, 0, 1], angle: 30}";
  EXPECT_TRUE(gives(one_track("orientation, mix: add", "{duration: 2, to: {euler: [0, 0, 80]}}", base), "a.orientation",
                    {about_z(1, 70)}));
  EXPECT_TRUE(
      gives(one_track("orientation", "{duration: 1, by: {euler: [0, 0, 40]}, loops: 3, loop_mode: accumulate}", base),
            "a.orientation", {about_z(1.5, 90), about_z(3, 150)}));
  EXPECT_TRUE(
      gives(one_track("orientation", "{duration: 1, by: {euler: [90, 0, 0]}}", "orientation: {euler: [0, 90, 0]}"),
            "a.orientation", {{1, {0.5, 0.5, -0.5, 0.5}}}));
}

TEST(OrientationMix, EulerAnglesApplyZThenXThenY) {
  // (1, 2, 3) becomes (-2, 1, 3), then (-2, -3, 1), then (1, -3, 2).
  EXPECT_TRUE(gives(scene_of("a: {orientation: {euler: [90, 90, 90]}}, b: {parent: a, position: [1, 2, 3]}",
                             "{type: signal, clips: [{emit: go}]}"),
                    "b.world_position", {{0, {1, -3, 2}}}));
}

}  // namespace
}  // namespace cueline::test
