// The moving parts of the gallery's scenes, said again in C++.

#include <cueline/yaml.hpp>
#include <string>

#include "same_scene.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

using enum WaveShape;

void expect_same_as_gallery(Builder scene, Time duration, const std::string& name) {
  scene.duration(duration).loops(loop_forever);
  const Result<Timeline> built = scene.build();
  const Result<Timeline> loaded = load_file(CUELINE_SOURCE_DIR "/data/gallery/" + name + ".yaml");
  ASSERT_TRUE(built) << built.error();
  ASSERT_TRUE(loaded) << loaded.error();
  EXPECT_TRUE(test::same_values(*built, *loaded));
}

TEST(BuiltGallery, Action) {
  Builder scene;
  scene.curve("dash", Curve({{0s, 0}, {200ms, -0.04}, {450ms, 0.88}, {1s, 1}}));
  scene.actor("ghost").count(5).position({130, 170});
  scene.actor("dasher").position({130, 170});
  scene.actor("jumper").position({171, 452});
  scene.actor("boat").position({440, 424});
  scene.actor("jetty").position({842, 420});
  scene.actor("hero").parent("boat").position({34, -3});

  const auto dash = scene.position({"dasher", "ghost"}).stagger(25ms).animator();
  dash.by({700, 0}, 1.2s).start(0.5s).ease("dash");
  dash.by({-700, 0}, 1.2s).delay(1.8s).ease("dash");
  const Wave jump{.shape = bounce, .period = 1500ms, .rest = 0.3};
  scene.position("jumper").by(Axes{.y = -140}, forever).wave(jump);
  scene.scale("shadow").to(1.9F, forever).wave(jump);
  scene.opacity("shadow").to(0.45F, forever).wave(jump);
  scene.position("boat").by(Vec2{250, 0}, 3s).ease(Ease::sine_in_out).loops(2, LoopMode::ping_pong);
  scene.position("hero").world_space().animator().to(actor_at("jetty", {10, -6}), 1.3s).start(2.4s);
  expect_same_as_gallery(scene, 6s, "action");
}

TEST(BuiltGallery, Cards) {
  Builder scene;
  scene.actor("hovered").position({480, 170});
  scene.actor("deck").count(5).position({789, 350});

  scene.opacity("fading").to(0, 1s).start(0.5s).ease(Ease::smoothstep).loops(2, LoopMode::ping_pong).loop_delay(0.5s);
  scene.scale("hovered").set(1.15, 2s).name("hover").start(0.5s).blend_in(0.2s).blend_out(0.3s);
  const auto lift = scene.position("hovered").mix(Mix::add).set(Axes{.y = -12});
  lift.start("hover.start").end("hover.end").blend_in(0.2s).blend_out(0.3s);
  scene.color("hurt").to(Color{1, 0, 0}, 1s).start(0.5s).loops(2, LoopMode::ping_pong);
  scene.scale("shrinking").to(0, 1s).start(0.5s).to(1, 0.5s).delay(1.5s).ease(Ease::back_out);
  const auto fan = [](const auto& clip) { clip.start(0.5s).duration(2.8s).blend_in(0.7s).blend_out(0.5s); };
  for (const int card : {1, 2, 4, 5}) fan(scene.rotation("deck_" + std::to_string(card)).set((card - 3) * 22));
  fan(scene.position("deck").mix(Mix::add).stagger(60ms).set(Axes{.y = -16}));
  expect_same_as_gallery(scene, 4s, "cards");
}

TEST(BuiltGallery, Life) {
  Builder scene;
  scene.actor("head").position({364, 160});
  scene.actor("eager").position({552, 196});
  scene.actor("patient").position({640, 196});
  scene.actor("view").position({828, 396});

  scene.scale("sleeper").to(Vec2{0.96F, 1.1F}, forever).wave({.period = 3s});
  scene.position("head").by({8, 5}, forever).wave({}, {.periods = {1200ms, 600ms}});
  scene.position("eager").by(Axes{.y = -70}, forever).wave({.shape = abs_sine, .period = 750ms});
  scene.position("patient").by(Axes{.y = -70}, forever).wave({.period = 1500ms, .low = 0});
  scene.scale("alert").by(1, forever).from(0).wave({.low = 0.7, .high = 1});
  scene.opacity("standby").to(1, forever).from(0.15).wave({.period = 4s});
  scene.opacity("neon").to(0.15, forever).wave({.shape = flicker, .min_gap = 800ms, .max_gap = 2s, .max_blinks = 4});
  scene.opacity("candle").to(0.55, forever).wave({.shape = noise, .period = 120ms, .seed = 7});
  const auto shakes = scene.position("view").mix(Mix::add);
  for (const auto start : {1s, 5s, 9s}) {
    shakes.by({12, 9}, 1s).start(start).wave({.shape = noise, .period = 50ms}).blend_out(1s);
  }
  expect_same_as_gallery(scene, 12s, "life");
}

TEST(BuiltGallery, Waves) {
  Builder scene;
  const auto moving = [&](const char* name, Vec2 position) {
    scene.actor(name).position(position);
    return scene.position(name);
  };
  moving("saw", {62, 160}).by(Axes{.x = 140}, forever).wave({.shape = saw, .period = 2s});
  moving("wavy", {294, 160}).by(Axes{.x = 140}, forever).wave({.shape = triangle, .period = 6s});
  scene.position("wavy").by(Axes{.y = 36}, forever).wave({});
  moving("moon", {596, 160}).by({62, 62}, forever).wave({.period = 3s}, {.phases = {0, 0.25}});
  moving("eight", {828, 118}).stagger(40ms).by({70, 26}, forever).wave({}, {.periods = {3s, 1500ms}});
  moving("pretzel", {828, 200}).stagger(50ms).by({70, 34}, forever).wave({}, {.periods = {3s, 2s}});
  moving("zigzag", {62, 430}).by({140, -70}, forever).wave({.shape = triangle}, {.periods = {6s, 1s}});
  moving("ball", {364, 446}).by(Axes{.y = -105}, forever).wave({.shape = bounce});
  moving("slime", {596, 460}).by(Axes{.y = -76}, forever).wave({.shape = bounce, .period = 1500ms, .rest = 0.5});
  scene.scale("slime")
      .keys({{0s, {1, 1}},
             {0.28s, {1.3, 0.65}},
             {0.45s, {0.85, 1.2}},
             {0.75s, {1, 1}},
             {1.1s, {0.9, 1.12}},
             {1.22s, {1.35, 0.6}},
             {1.5s, {1, 1}}})
      .loops(loop_forever);
  moving("snake", {756, 396}).by(Axes{.y = 30}, forever).wave({.period = 1500ms}, {.phase_step = 0.1});
  scene.actor("eight").count(40);
  scene.actor("pretzel").count(60);
  scene.actor("snake").count(9).spacing({18, 0});
  expect_same_as_gallery(scene, 12s, "waves");
}

}  // namespace
}  // namespace cueline
