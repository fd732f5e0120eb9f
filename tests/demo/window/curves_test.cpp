#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <string>
#include <string_view>

#include "support/driver.hpp"

namespace cueline::testing {
namespace {

using ::testing::HasSubstr;
using window::ScreenPoint;

constexpr std::string_view keyed_scene = R"(duration: 8
stage: {size: [800, 400]}
actors: {hero: {position: [100, 200]}}
tracks:
  - {type: rotation, actor: hero, clips: [{start: 1, keys: [[0, 0], [2, 100], [4, 0]]}]}
  - {type: position, actor: hero, clips: [{start: 1, duration: 4, to: [500, 200]}]}
)";

TEST(WindowCurves, KeysOnALaneAreDraggedAddedAndDeleted) {
  WindowDriver user(keyed_scene);
  user.click(user.on_lane(0, 2));
  user.drag_by("lane key 1", 0.5);
  EXPECT_THAT(user.saved(), HasSubstr("[[0, 0], [2.5, 100], [4, 0]]"));
  user.drag_by("lane key 1", 3);
  EXPECT_THAT(user.saved(), HasSubstr("[3.98"));
  user.key("Delete");
  user.double_click(user.on_lane(0, 2));
  EXPECT_THAT(user.saved(), HasSubstr("[[0, 0], [1, 0], [4, 0]]"));
  EXPECT_EQ(user.work().selection.point(), 1U);
}

TEST(WindowCurves, TheLargeGraphEditsValuesAndSlopes) {
  WindowDriver user(keyed_scene);
  user.click(user.on_lane(0, 2));
  user.click("enlarge graph");
  const ScreenPoint top = user.center_of("graph key 1 0");
  const float half = (user.center_of("graph key 0 0").y - top.y) / 2;
  user.drag(user.center_of("graph key 2 0"), user.center_of("graph key 2 0") - ScreenPoint{0, half});
  EXPECT_THAT(user.saved(), HasSubstr("[[0, 0], [2, 100], [4, 50]]"));

  user.click("graph key 1 0");
  const ScreenPoint second_later{user.on_ruler(4).x, top.y + half};
  user.drag(user.center_of("graph key 1 0 out"), second_later);
  EXPECT_THAT(user.saved(), HasSubstr("{time: 2, value: 100, slope: -50}"));
  user.drag(user.center_of("graph key 1 0 in"), user.center_of("graph key 1 0") - ScreenPoint{60, 0}, {.shift = true});
  EXPECT_THAT(user.saved(), HasSubstr("{time: 2, value: 100, in_slope: 0, out_slope: -50}"));
  user.right_click(user.center_of("graph key 1 0"));
  user.click("item Automatic slopes");
  user.double_click({user.on_ruler(7).x, top.y});
  EXPECT_THAT(user.saved(), HasSubstr("[[0, 0], {time: 2, value: 100}, [4, 50], [6, 100]]"));
  user.key("G");
  EXPECT_TRUE(user.has("lane 0"));
}

TEST(WindowCurves, TheGraphZoomsInOnAShortClipOnlyWhileItIsOpen) {
  WindowDriver user;
  user.click("clip 1 0");
  const window::Rect clip = user.rect_of("clip 1 0");
  const Time last = user.work().view.last();
  for (const char* way_out : {"G", "Ctrl+F"}) {
    user.key("G");
    EXPECT_LT(user.work().view.last(), last / 2);
    user.key(way_out);
    EXPECT_EQ(user.rect_of("clip 1 0"), clip);
  }
}

TEST(WindowCurves, DraggingAHandleOfAnEaseWritesABezier) {
  WindowDriver user(keyed_scene);
  user.click("clip 1 0");
  user.key("G");
  const ScreenPoint first = user.center_of("first ease handle");
  const float third = first.y - user.center_of("second ease handle").y;
  user.drag(first, {user.on_ruler(3).x, first.y + third});
  EXPECT_THAT(user.saved(), HasSubstr("ease: \"cubic-bezier(0.5, 0, 0.67, 0.67)\""));
  user.drag_by("second ease handle", 3);
  EXPECT_THAT(user.saved(), HasSubstr("ease: \"cubic-bezier(0.5, 0, 1, 0.67)\""));
}

TEST(WindowCurves, WhateverIsDoneOnTheGraphUndoingItAllGivesTheOriginal) {
  std::mt19937 random(3);
  WindowDriver user(keyed_scene);
  user.key("G");
  for (int step = 0; step < 150; ++step) {
    const std::string key = "graph key " + std::to_string(random() % 4) + " 0";
    const std::array<std::string, 5> grips{key + " in", key + " out", key, "first ease handle", "large graph"};
    const auto is_shown = [&](const std::string& name) {
      return user.has(name) && !user.model.screen().find(name)->rect.empty() && random() % 4 != 0;
    };
    const std::string& grip = *std::find_if(grips.begin(), grips.end() - 1, is_shown);
    const ScreenPoint to{static_cast<float>(230 + random() % 820), static_cast<float>(610 + random() % 250)};
    switch (random() % 8) {
      case 0: user.key("Tab"); break;
      case 1: user.double_click(to); break;
      case 2: user.key(user.work().selection.point() ? "Delete" : "Alt+Right"); break;
      default: user.drag(user.center_of(grip), to, {.shift = random() % 2 == 0});
    }
  }
  int edits = 0;
  for (; user.work().editor->can_undo(); ++edits) user.key("Ctrl+Z");
  EXPECT_GT(edits, 30);
  EXPECT_EQ(user.saved(), keyed_scene);
}

TEST(WindowCurves, PointsAreAddedToAPathAndDeletedOnTheStage) {
  WindowDriver user(keyed_scene);
  user.click("clip 1 0");
  user.drag(user.center_of("new path point 1"), user.on_stage(300, 100));
  EXPECT_THAT(user.saved(), HasSubstr("path: [[300, 100], [500, 200]]"));
  user.click("new path point 2");
  EXPECT_THAT(user.saved(), HasSubstr("path: [[300, 100], [400, 150], [500, 200]]"));
  user.click("path point 1");
  user.key("Delete");
  user.right_click(user.center_of("end point"));
  user.click("item Delete the point");
  EXPECT_THAT(user.saved(), HasSubstr("to: [400, 150]"));

  user.click("new path point 2");
  user.key("Ctrl+Z");
  EXPECT_EQ(user.work().selection.point(), std::nullopt);
}

TEST(WindowCurves, InTheGraphDeleteTakesOnlyAKeyAndCutTakesTheClip) {
  WindowDriver user(keyed_scene);
  user.click(user.on_lane(0, 2));
  user.key("G");
  user.key("Delete");
  EXPECT_THAT(user.text(), HasSubstr("a key that you have clicked"));
  EXPECT_EQ(user.saved(), keyed_scene);
  user.command("Delete the clip");
  EXPECT_THAT(user.saved(), HasSubstr("rotation, actor: hero, clips: []"));
  user.key("Ctrl+Z");
  user.key("Tab");
  user.click("graph key 1 0");
  user.key("Ctrl+X");
  EXPECT_THAT(user.saved(), HasSubstr("rotation, actor: hero, clips: []"));
}

TEST(WindowCurves, ThePointsOfAnAddedMoveLieAtTheActor) {
  WindowDriver user(std::string(keyed_scene) +
                    "  - {type: position, actor: hero, mix: add, clips: [{start: 3, duration: 2, by: [80, 50]}]}\n");
  user.click(user.on_lane(2, 4));
  EXPECT_LT((user.center_of("start point") - user.on_stage(300, 200)).length(), 1);
  user.drag(user.center_of("end point"), user.on_stage(600, 260));
  EXPECT_THAT(user.saved(), HasSubstr("by: [100, 60]"));
}

}  // namespace
}  // namespace cueline::testing
