#include <gmock/gmock.h>

#include <algorithm>

#include "support/driver.hpp"

namespace cueline::window {
namespace {

using cueline::testing::replaced;
using cueline::testing::walk_scene;
using cueline::testing::WindowDriver;
using ::testing::HasSubstr;
using ::testing::Not;

std::string crowd_scene(int tracks, int clips) {
  std::string text = "actors: {ball: {count: " + std::to_string(tracks) + "}}\n";
  text += "tracks:\n  - type: position\n    actor: ball\n    clips:\n";
  for (int clip = 0; clip < clips; ++clip) text += "      - {duration: 1, by: [1, 0]}\n";
  return text;
}

TEST(WindowViewing, TheWheelZoomsAtThePointerAndFitUndoesIt) {
  WindowDriver user;
  const ScreenPoint at = user.on_lane(0, 2);
  const float width = user.rect_of("clip 1 0").w;
  user.send(Wheel{{at}, {0, 2}});
  EXPECT_NEAR(user.on_lane(0, 2).x, at.x, 0.01);
  EXPECT_NEAR(user.rect_of("clip 1 0").w, width * 1.25 * 1.25, 2);
  user.key("A");
  EXPECT_EQ(user.rect_of("clip 1 0").w, width);
}

TEST(WindowViewing, ShiftWheelAndAMiddleDragPan) {
  WindowDriver user;
  const ScreenPoint at = user.on_lane(0, 3);
  user.send(Wheel{{at, {.shift = true}}, {0, -1}});
  EXPECT_NEAR(user.on_lane(0, 3).x, at.x - 60, 0.01);
  user.send(Pressed{{at}, Button::middle});
  user.move(at + ScreenPoint{25, 0});
  user.send(Released{{at}, Button::middle});
  EXPECT_NEAR(user.on_lane(0, 3).x, at.x - 35, 0.01);
}

TEST(WindowViewing, AClipWithNoNameSaysWhatItDoes) {
  const WindowDriver user(replaced(walk_scene, "name: climb,", "loops: 2, ease: quad_in,"));
  EXPECT_THAT(user.text(), HasSubstr("\nwalk\n"));
  EXPECT_THAT(user.text(), HasSubstr("\nby 0, -100\n×2  quad_in\n"));
  EXPECT_THAT(user.text(), HasSubstr("\nto #00ff00\n"));
}

TEST(WindowViewing, GroupsFoldAndTabUnfoldsThem) {
  WindowDriver user;
  user.click("fold hero");
  EXPECT_FALSE(user.has("clip 0 0"));
  EXPECT_TRUE(user.has("clip 1 0"));
  user.key("Tab");
  EXPECT_TRUE(user.has("clip 0 0"));
}

TEST(WindowViewing, TabVisitsEachClipInOrderAndGoesRound) {
  WindowDriver user;
  for (const ClipRef clip : {ClipRef{0, 0}, {0, 1}, {1, 0}, {2, 0}, {2, 1}, {0, 0}}) {
    user.key("Tab");
    EXPECT_TRUE(user.work().selection.is(clip));
  }
  user.key("Shift+Tab");
  EXPECT_TRUE(user.work().selection.is({2, 1}));
}

TEST(WindowViewing, MuteAndSoloChangeTheValuesButNotTheFile) {
  WindowDriver user;
  user.scrub_to(3.5);
  user.click("mute 0");
  EXPECT_EQ(user.hero(), (Vec2{100, 200}));
  user.click("mute 0");
  EXPECT_EQ(user.hero(), (Vec2{500, 200}));
  user.click("solo group lamp");
  EXPECT_EQ(user.hero(), (Vec2{100, 200}));
  EXPECT_EQ(user.saved(), walk_scene);
}

TEST(WindowViewing, TheInspectorExplainsACrossfade) {
  WindowDriver user(replaced(walk_scene, "start: arrive + 1", "start: 1.5"));
  user.scrub_to(2);
  user.click(user.on_lane(0, 1));
  EXPECT_THAT(user.text(), HasSubstr("scene.yaml:12\n"));
  EXPECT_THAT(user.text(), HasSubstr("walk  ·  line 12\nprogress\n0.75\nweight\n0.50\n"));
  EXPECT_THAT(user.text(), HasSubstr("climb  ·  line 13\nprogress\n0.33\nweight\n0.50\n"));
  EXPECT_TRUE(user.has("graph"));
}

TEST(WindowViewing, AClickOnTheStageSelectsAnActorAndShowsItsValues) {
  WindowDriver user;
  user.scrub_to(1.5);
  user.click(user.on_stage(300, 200));
  EXPECT_EQ(user.work().selection.actor(), 0U);
  EXPECT_THAT(user.text(), HasSubstr("position\n300, 200\n"));
  EXPECT_THAT(user.text(), HasSubstr("stage  300, 200\n"));
  user.click(user.on_stage(20, 380));
  EXPECT_EQ(user.work().selection.actor(), std::nullopt);
}

TEST(WindowViewing, TheMotionPathHasADotForEachFrameOfMotion) {
  WindowDriver user;
  user.click("group hero");
  const auto dots = [&] {
    std::size_t count = 0;
    for (const Primitive& primitive : user.model.screen().primitives()) {
      if (const auto* figure = std::get_if<Figure>(&primitive); figure && figure->dotted)
        count = std::max(count, figure->points.size());
    }
    return count;
  };
  EXPECT_EQ(dots(), 1U + 120 + 90);
  user.key("P");
  EXPECT_EQ(dots(), 0U);
}

TEST(WindowViewing, OnionSkinsLieBehindTheActorAndInsideTheTimeline) {
  WindowDriver user;
  user.click("group hero");
  const auto places = [&] {
    std::vector<float> xs;
    for (const stage::Item& item : user.picture().frame.items) xs.push_back(std::round(item.world.origin().x));
    return xs;
  };
  EXPECT_EQ(places(), (std::vector<float>{100, 700}));
  user.key("N");
  EXPECT_EQ(places(), (std::vector<float>{120, 100, 100, 100, 700}));
  user.scrub_to(1.5);
  EXPECT_EQ(places(), (std::vector<float>{180, 420, 220, 380, 260, 340, 300, 700}));
}

TEST(WindowViewing, DraggingAStartTriesAnotherBase) {
  WindowDriver user;
  user.scrub_to(1.5);
  user.click("group hero");
  const ScreenPoint handle = user.center_of("base");
  user.drag(handle, handle + user.on_stage(200, 100) - user.on_stage(100, 200));
  EXPECT_EQ(user.hero(), (Vec2{350, 150}));
  EXPECT_EQ(user.saved(), walk_scene);
  user.click("reset start");
  EXPECT_EQ(user.hero(), (Vec2{300, 200}));

  user.drag(user.on_stage(300, 200), user.on_stage(320, 200));
  user.click("keep start");
  EXPECT_EQ(user.saved(), replaced(walk_scene, "[100, 200]", "[120, 200]"));
}

TEST(WindowViewing, TheSplitterMovesAndAnySizeLaysOut) {
  WindowDriver user;
  const ScreenPoint splitter = user.center_of("timeline splitter");
  user.drag(splitter, splitter - ScreenPoint{0, 100});
  EXPECT_NEAR(user.center_of("timeline splitter").y, splitter.y - 100, 1);
  user.key("Tab");
  user.send(Typed{"?"});
  EXPECT_THAT(user.text(), HasSubstr("Ctrl+S\nSave\n"));
  for (const ScreenPoint size : {ScreenPoint{0, 0}, {1, 1}, {300, 90}, {90, 700}, {8000, 4000}})
    user.send(Resized{size});
  EXPECT_GT(user.rect_of("ruler").w, 7000);
}

TEST(WindowViewing, ATipAppearsOnceThePointerRests) {
  WindowDriver user;
  user.move(user.center_of("button A"));
  EXPECT_THAT(user.text(), Not(HasSubstr("Fit all")));
  user.wait(0.6);
  EXPECT_THAT(user.text(), HasSubstr("Fit all  ·  A"));
  EXPECT_EQ(user.model.screen().cursor(), Cursor::hand);
}

TEST(WindowViewing, ASoundShowsItsWaveform) {
  WindowDriver user(std::string(walk_scene) + "  - {type: audio, clips: [{start: 2, duration: 2, file: bell.wav}]}\n");
  const Rect box = user.rect_of("clip 3 0");
  float loud_until = 0;
  for (const Primitive& primitive : user.model.screen().primitives()) {
    const auto* figure = std::get_if<Figure>(&primitive);
    if (figure == nullptr || !box.contains(figure->points[0])) continue;
    for (const ScreenPoint point : figure->points) {
      if (point.y < box.y + 4) loud_until = std::max(loud_until, point.x);
    }
  }
  EXPECT_NEAR(loud_until, user.on_ruler(3).x, 2);
}

TEST(WindowViewing, WhatIsOutOfViewIsNotDrawn) {
  const WindowDriver few(crowd_scene(20, 100));
  WindowDriver many(crowd_scene(300, 100));
  EXPECT_LT(many.model.screen().primitives().size(), few.model.screen().primitives().size() + 20);
  many.send(Wheel{{many.on_lane(0, 1), {.ctrl = true}}, {0, -1e4F}});
  EXPECT_TRUE(many.has("clip 299 99"));
  EXPECT_FALSE(many.has("clip 0 0"));

  const WindowDriver dense(crowd_scene(1, 5000));
  EXPECT_LT(dense.model.screen().primitives().size(), 500U);
}

TEST(WindowViewing, AMarkerAndASignalAtOneTimeCanEachBeDragged) {
  const std::string scene =
      cueline::testing::replaced(cueline::testing::walk_scene, "start: 6, emit", "start: 3, emit");
  WindowDriver user(scene);
  EXPECT_LE(user.rect_of("marker arrive").bottom(), user.rect_of("cue 2 0").y);
  const ScreenPoint flag{user.on_ruler(3).x + 1, user.center_of("marker arrive").y};
  user.drag(flag, {user.on_ruler(3.25).x + 1, flag.y});
  EXPECT_EQ(user.saved(), cueline::testing::replaced(scene, "arrive: 3", "arrive: 3.25"));
}

TEST(WindowViewing, AnActorThatCannotBeSeenIsOutlinedWhenSelected) {
  for (const std::string unseen : {"opacity: 0", "active: false"}) {
    WindowDriver user(replaced(walk_scene, "lamp: {", "lamp: {" + unseen + ", "));
    user.click("clip 1 0");
    EXPECT_TRUE(std::ranges::any_of(user.model.screen().primitives(), [&](const Primitive& primitive) {
      const auto* line = std::get_if<Figure>(&primitive);
      return line != nullptr && line->points.size() == 2 && (line->points[0] - user.on_stage(685, 45)).length() < 1 &&
             (line->points[1] - user.on_stage(715, 45)).length() < 1;
    })) << unseen;
  }
}

TEST(WindowViewing, AKeyWithNothingToActOnSaysWhatItIsFor) {
  WindowDriver user;
  user.key("F2");
  EXPECT_THAT(user.text(), HasSubstr("it will rename the actor, rename the track or type over the words."));
}

}  // namespace
}  // namespace cueline::window
