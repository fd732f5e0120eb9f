#include <gmock/gmock.h>

#include <cueline/yaml.hpp>
#include <string>

#include "same_scene.hpp"

using namespace std::chrono_literals;

namespace cueline {

std::uint32_t add_negative_clip(Builder& scene) {
  scene.rotation("a").to(90, -1s);
  return __LINE__ - 1;
}

namespace {

Builder step_by(float distance) {
  Builder step;
  step.position("walker").by({distance, 0}, 1s);
  return step;
}

float final_x(const Result<Timeline>& timeline, const std::string& actor) {
  Player player(*timeline);
  player.seek(timeline->duration());
  return player.value<Vec2>(actor + ".position")->x;
}

TEST(BuilderNesting, AnEmbeddedBuilderPlaysAsAFileWould) {
  Builder scene;
  scene.actor("hero").position({5, 0});
  scene.embed("step", step_by(10));
  scene.timeline().play("step").cast("walker", "hero").speed(2).play("step");
  const Result<Timeline> timeline = scene.build();
  ASSERT_TRUE(timeline) << timeline.error();
  EXPECT_EQ(timeline->duration(), 1500ms);
  EXPECT_EQ(final_x(timeline, "hero"), 15);
  EXPECT_EQ(final_x(timeline, "step/walker"), 10);
}

TEST(BuilderNesting, EachBuilderHasItsOwnNames) {
  Builder inner;
  inner.actor("walker");
  inner.embed("step", step_by(1)).timeline().play("step");
  Builder scene;
  scene.actor("walker");
  scene.embed("inner", inner).embed("step", step_by(100)).timeline().play("inner").play("step");
  EXPECT_EQ(final_x(scene.build(), "walker"), 101);
}

TEST(BuilderNesting, WhatIsEmbeddedNoLongerChanges) {
  Builder step;
  const auto clip = step.position("walker").by({1, 0}, 1s);
  Builder scene;
  scene.embed("step", std::move(step)).timeline().play("step");
  clip.duration(5s);
  EXPECT_EQ(scene.build()->duration(), 1s);
}

TEST(BuilderNesting, AFileComesThroughTheDescriber) {
  Builder scene;
  scene.timeline().play(CUELINE_SOURCE_DIR "/data/showcase/sparkle.yaml");
  EXPECT_THAT(to_string(scene.build().error()), testing::HasSubstr("file_describer()"));

  const Result<Timeline> built = scene.build({.describe = file_describer()});
  const Result<Timeline> loaded = load_string("tracks: [{type: timeline, clips: [{file: sparkle.yaml}]}]", {},
                                              CUELINE_SOURCE_DIR "/data/showcase/x");
  ASSERT_TRUE(built) << built.error();
  EXPECT_TRUE(test::same_values(*built, *loaded));
}

TEST(BuilderNesting, AFaultInsideNamesItsOwnCall) {
  Builder inner;
  const std::uint32_t line = add_negative_clip(inner);
  Builder scene;
  scene.embed("inner", inner).timeline().play("inner");
  EXPECT_THAT(to_string(scene.build().error()), testing::HasSubstr("/nesting_test.cpp:" + std::to_string(line) + ":"));
}

TEST(BuilderNesting, PathsStayAsTheyAreWritten) {
  Builder inner;
  inner.audio().play("sound/step.ogg", 1s);
  Builder scene;
  scene.embed("inner", inner).timeline().play("inner");
  scene.audio().play("sound/wind.ogg", 1s);
  const Outline outline = outline_of(*scene.build());
  EXPECT_THAT(outline.audio, testing::UnorderedElementsAre(testing::Field(&Outline::Audio::file, "sound/step.ogg"),
                                                           testing::Field(&Outline::Audio::file, "sound/wind.ogg")));
}

}  // namespace
}  // namespace cueline
