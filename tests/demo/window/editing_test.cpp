#include <gmock/gmock.h>

#include <chrono>

#include "support/driver.hpp"

namespace cueline::window {
namespace {

using cueline::testing::replaced;
using cueline::testing::walk_scene;
using cueline::testing::WindowDriver;
using ::testing::HasSubstr;

TEST(WindowEditing, DraggingAClipChangesOnlyItsStart) {
  WindowDriver user;
  user.drag_by("clip 0 0", 0.26);
  EXPECT_EQ(user.model.title(), "*scene.yaml - cueline");
  EXPECT_EQ(user.on_disk(), walk_scene);
  EXPECT_EQ(user.saved(), replaced(walk_scene, "start: 0.5", "start: 0.75"));
  EXPECT_EQ(user.model.title(), "scene.yaml - cueline");
}

TEST(WindowEditing, ValuesKeepTheirSpelling) {
  WindowDriver user;
  user.drag_by("clip 0 1", -0.5);
  user.drag_by("clip 0 1 end", 0.25);
  EXPECT_EQ(user.saved(), replaced(walk_scene, "arrive + 1, duration: 90f", "arrive + 0.5, duration: 105f"));
}

TEST(WindowEditing, AClipSnapsByEitherEdgeUnlessAltIsHeld) {
  const std::string scene = replaced(walk_scene, "arrive: 3", "arrive: 3.123");
  WindowDriver user(scene);
  user.drag_by("clip 0 0", 0.61);
  EXPECT_EQ(user.saved(), replaced(scene, "start: 0.5", "start: 1.123"));
  user.key("Ctrl+Z");
  user.drag_by("clip 0 0", 0.61, {.alt = true});
  EXPECT_EQ(user.saved(), replaced(scene, "start: 0.5", "start: 1.11"));
}

TEST(WindowEditing, AViewOfTheWholeSceneGrowsWithItButNotDuringADrag) {
  WindowDriver user("actors: {hero: {}}\nsequence: [{type: position, actor: hero, by: [100, 0], duration: 2}]\n");
  const auto last_shown = [&] { return to_seconds(user.work().view.last()); };
  const double before = last_shown();
  user.press(user.center_of("clip 0 0"));
  user.move(user.on_lane(0, 1.5));
  EXPECT_EQ(last_shown(), before);
  user.release(user.on_lane(0, 1.5));
  EXPECT_GE(last_shown(), 2.5);
  user.type_into("field duration", "10");
  EXPECT_GE(last_shown(), 10.5);

  user.key("+");
  const double zoomed = last_shown();
  user.type_into("field duration", "20");
  EXPECT_EQ(last_shown(), zoomed);
}

TEST(WindowEditing, AnEdgeCannotPassTheOther) {
  WindowDriver user;
  user.drag_by("clip 1 0 start", 3);
  EXPECT_EQ(user.work().clip_at({1, 0}).end, from_seconds(2));
  EXPECT_EQ(user.work().clip_at({1, 0}).pass, FrameRate{}.time_of(1));
}

TEST(WindowEditing, MarkersAndSignalsAreDraggedOnTheRuler) {
  WindowDriver user;
  user.drag_by("marker arrive", 0.5);
  user.drag_by("cue 2 0", 0.5);
  EXPECT_EQ(user.work().clip_at({0, 1}).start, from_seconds(4.5));
  EXPECT_EQ(user.saved(), replaced(replaced(walk_scene, "arrive: 3", "arrive: 3.5"), "start: 6,", "start: 6.5,"));
}

TEST(WindowEditing, AGestureIsOneStepOfUndoAndEscapeCancelsIt) {
  WindowDriver user;
  user.drag_by("clip 0 0", 0.25);
  user.key("Ctrl+Z");
  EXPECT_FALSE(user.work().editor->can_undo());
  user.key("Ctrl+Shift+Z");
  user.press(user.center_of("clip 0 0"));
  user.move(user.on_lane(0, 3));
  EXPECT_GT(user.work().clip_at({0, 0}).start, from_seconds(1));
  user.key("Escape");
  user.release(user.on_lane(0, 3));
  EXPECT_EQ(user.saved(), replaced(walk_scene, "start: 0.5", "start: 0.75"));
}

TEST(WindowEditing, AltArrowsMoveByAFrame) {
  WindowDriver user;
  user.key("Tab");
  for (const char* chord : {"Alt+Right", "Alt+Right", "Alt+Left", "Alt+Right", "Alt+Right"}) user.key(chord);
  EXPECT_EQ(user.saved(), replaced(walk_scene, "start: 0.5", "start: 0.55"));
}

TEST(WindowEditing, ClipsAreAddedDuplicatedAndDeleted) {
  WindowDriver user;
  user.double_click(user.on_lane(1, 4.51));
  ASSERT_TRUE(user.work().selection.is({1, 1}));
  EXPECT_EQ(user.work().clip_at({1, 1}).start, from_seconds(4.5));
  user.key("Ctrl+D");
  ASSERT_TRUE(user.work().selection.is({1, 2}));
  user.key("Delete");
  EXPECT_FALSE(user.work().selection.clip());
  user.click("clip 1 1");
  user.click("button Delete");
  EXPECT_EQ(user.saved(), walk_scene);
}

TEST(WindowEditing, PointsAreDraggedOnTheStageThroughTheCamera) {
  const std::string scene = replaced(replaced(walk_scene, "background: black", "camera: eye"), "actors:\n",
                                     "actors:\n  eye: {position: [300, 200], scale: 0.5}\n");
  WindowDriver user(scene);
  user.click("clip 0 0");
  EXPECT_LT((user.center_of("end point") - user.on_stage(500, 200)).length(), 0.01);
  user.drag(user.on_stage(500, 200), user.on_stage(520, 150));
  EXPECT_EQ(user.saved(), replaced(scene, "to: [500, 200]", "to: [540, 100]"));
}

TEST(WindowEditing, StartAndPathPointsHaveHandles) {
  const std::string scene = replaced(walk_scene, "to: [500, 200]", "from: [50, 50], path: [[200, 300], [500, 200]]");
  WindowDriver user(scene);
  user.click("clip 0 0");
  user.drag(user.center_of("start point"), user.on_stage(60, 70));
  user.drag(user.center_of("path point 1"), user.on_stage(250, 350));
  EXPECT_EQ(user.saved(), replaced(scene, "[50, 50], path: [[200, 300]", "[60, 70], path: [[250, 350]"));
}

TEST(WindowEditing, FieldsAreTypedAndDragged) {
  WindowDriver user;
  user.click("clip 0 0");
  user.type_into("field duration", "1500ms");
  user.drag(user.center_of("field to.y"), user.center_of("field to.y") + ScreenPoint{25, 0});
  EXPECT_EQ(user.saved(), replaced(walk_scene, "duration: 2, to: [500, 200]", "duration: 1500ms, to: [500, 225]"));
}

TEST(WindowEditing, KeysGoToTheFieldBeingTyped) {
  WindowDriver user;
  user.click("clip 0 0");
  user.click("field to.x");
  for (const char* chord : {"Ctrl+X", "Space", "Delete", "Ctrl+V", "Backspace"}) user.key(chord);
  EXPECT_FALSE(user.work().transport.is_running());
  user.click("clip 1 0");
  EXPECT_EQ(user.saved(), replaced(walk_scene, "[500, 200]", "[50, 200]"));
}

TEST(WindowEditing, AnInvalidEditIsRefusedWithItsReason) {
  WindowDriver user;
  user.click("clip 0 0");
  user.type_into("field start", "nowhere");
  ASSERT_TRUE(user.work().notice && user.work().typing);
  EXPECT_THAT(user.work().notice->text, HasSubstr("nowhere"));
  EXPECT_THAT(user.text(), HasSubstr(user.work().notice->text));
  user.key("Escape");
  EXPECT_EQ(user.saved(), walk_scene);
}

TEST(WindowEditing, AnEaseAndAColourArePicked) {
  WindowDriver user;
  user.click("clip 1 0");
  user.click("field ease");
  user.click("item bounce_out");
  user.click("swatch to");
  user.drag(user.center_of("slider Hue"), user.center_of("slider Hue") - ScreenPoint{500, 0});
  user.key("Escape");
  EXPECT_EQ(user.saved(), replaced(walk_scene, R"(to: "#00ff00")", R"(to: "#ff0000", ease: bounce_out)"));
}

TEST(WindowEditing, ASharedValueIsChangedOnlyWithConsent) {
  const std::string scene = replaced(walk_scene, "actor: lamp", "actor: [lamp, hero]");
  WindowDriver user(scene);
  user.drag_by("clip 1 0", 0.25);
  user.click("choice Cancel");
  EXPECT_EQ(user.saved(), scene);
  user.drag_by("clip 1 0", 0.25);
  user.click("choice Change it");
  user.drag_by("clip 1 0", 0.5);
  EXPECT_EQ(user.saved(), replaced(scene, "start: 1,", "start: 1.75,"));
}

TEST(WindowEditing, ARefusalSaysSoWithTheLineAsItIsInTheFile) {
  WindowDriver user(replaced(walk_scene, "start: 6,", "start: walk.end,"));
  user.click("clip 0 0");
  user.type_into("field name", "");
  EXPECT_THAT(user.saved(), HasSubstr("{start: 2.5, emit: bell}"));
  user.click("clip 2 0");
  user.type_into("field start", "walk.end");
  EXPECT_THAT(user.text(), HasSubstr("Edit refused (scene.yaml:20): unknown anchor"));
}

TEST(WindowEditing, NudgesWriteShortDecimalsAndDoNotDrift) {
  WindowDriver user;
  user.key("Tab");
  user.key("Alt+Right");
  EXPECT_EQ(user.saved(), replaced(walk_scene, "start: 0.5", "start: 0.5166"));
  for (int i = 1; i < 30; ++i) user.key("Alt+Right");
  EXPECT_EQ(user.saved(), replaced(walk_scene, "start: 0.5", "start: 1"));

  WindowDriver in_frames(replaced(walk_scene, "start: 0.5", "start: 30f"));
  in_frames.key("Tab");
  in_frames.key("Alt+Right");
  EXPECT_EQ(in_frames.saved(), replaced(walk_scene, "start: 0.5", "start: 31f"));
}

TEST(WindowEditing, ANudgedClipBeginsInExactlyTheNextFrameAtAnyRate) {
  for (const char* fps : {"24", "29.97", "60"}) {
    const std::string scene = std::string("fps: ") + fps + '\n' + replaced(walk_scene, "start: 0.5", "start: 0.0");
    WindowDriver user(scene);
    user.key("Tab");
    const FrameRate rate = user.work().preview->rate();
    const auto expect_at = [&](int frame) {
      const Time early = rate.time_of(frame) - user.work().clip_at({0, 0}).start;
      EXPECT_TRUE(early >= Time{} && early < std::chrono::microseconds(100)) << fps << ' ' << frame;
    };
    for (int frame = 1; frame <= 40; ++frame) {
      user.key("Alt+Right");
      expect_at(frame);
    }
    for (int frame = 39; frame >= 0; --frame) {
      user.key("Alt+Left");
      expect_at(frame);
    }
  }
}

TEST(WindowEditing, NudgesKeepFramesWholeThroughZeroAndBesideSeconds) {
  const std::string scene = replaced(walk_scene, "start: 0.5", "start: 1f");
  WindowDriver user(scene);
  user.click("clip 0 0");
  user.key("Alt+Left");
  EXPECT_EQ(user.saved(), replaced(scene, "start: 1f", "start: 0"));
  user.key("Alt+Right");
  EXPECT_EQ(user.saved(), scene);
  user.press(user.center_of("clip 1 0"), {.shift = true});
  user.release(user.center_of("clip 1 0"));
  user.key("Alt+Right");
  EXPECT_THAT(user.saved(), HasSubstr("start: 2f,"));
}

TEST(WindowEditing, NudgesStayShortAfterAnAnchorThatIsNoRoundTime) {
  const std::string scene =
      "markers: {cue: 1f}\nactors: {a: {}}\ntracks:\n"
      "  - {type: position, actor: a, clips: [{start: cue + 0.5, duration: 1, by: [9, 0]}]}\n";
  WindowDriver user(scene);
  user.key("Tab");
  user.key("Alt+Right");
  EXPECT_EQ(user.saved(), replaced(scene, "+ 0.5", "+ 0.5166"));
  user.key("Alt+Left");
  EXPECT_EQ(user.saved(), scene);
  for (int i = 0; i < 30; ++i) user.key("Alt+Right");
  EXPECT_EQ(user.saved(), replaced(scene, "+ 0.5", "+ 1"));
}

TEST(WindowEditing, LongKeysKeepTheirEnds) {
  WindowDriver user(replaced(walk_scene, "shape: rect,",
                             "sprite: a.svg, frame_size: [8, 8], animations: {run: {frames: [0], fps: 2}},"));
  user.click(user.on_stage(100, 200));
  for (int i = 0; i < 40 && user.text().find("\nfps\n") == std::string::npos; ++i) {
    user.send(Wheel{{user.center_of("fields")}, {0, -1}});
  }
  EXPECT_THAT(user.text(), HasSubstr("\nlook.animations.run\n"));
  EXPECT_THAT(user.text(), HasSubstr("\nfps\n"));
}

TEST(WindowEditing, AnUnnamedHeldClipIsCalledByItsLine) {
  WindowDriver user;
  user.click("clip 1 0");
  user.scrub_to(5);
  EXPECT_THAT(user.text(), HasSubstr("held from line 17"));
}

}  // namespace
}  // namespace cueline::window
