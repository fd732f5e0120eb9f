#include <gmock/gmock.h>

#include <chrono>
#include <string>

#include "support/driver.hpp"

namespace cueline::testing {
namespace {

using ::testing::HasSubstr;

void shift_click(WindowDriver& user, const std::string& region) {
  user.press(user.center_of(region), {.shift = true});
  user.release(user.center_of(region));
}

std::size_t selected_count(const WindowDriver& user) { return user.work().selection.clips().size(); }

TEST(WindowManyClips, TheLanesMakeRoomForADuplicate) {
  WindowDriver user("actors: {a: {}}\ntracks: [{type: rotation, actor: a, clips: [{duration: 4, by: 90}]}]\n");
  user.click("clip 0 0");
  user.key("Ctrl+D");
  EXPECT_GE(to_seconds(user.work().view.last()), 8);
}

TEST(WindowManyClips, ShiftClickABandAndCtrlASelect) {
  WindowDriver user;
  user.click("clip 0 0");
  shift_click(user, "clip 0 1");
  shift_click(user, "clip 1 0");
  EXPECT_THAT(user.text(), HasSubstr("3 clips are selected"));
  shift_click(user, "clip 0 1");
  EXPECT_EQ(selected_count(user), 2U);
  user.click("clip 0 0");
  EXPECT_EQ(selected_count(user), 1U);

  user.drag(user.on_lane(1, 4.5), user.on_lane(0, 2.2));
  EXPECT_EQ(selected_count(user), 2U);
  EXPECT_FALSE(user.work().selection.is({1, 0}));
  user.drag(user.on_lane(2, 5), user.on_lane(2, 6.5), {.shift = true});
  EXPECT_EQ(selected_count(user), 3U);
  user.press(user.on_lane(1, 7.5));
  user.move(user.on_lane(1, 7));
  user.key("Escape");
  EXPECT_EQ(selected_count(user), 3U);
  user.key("Ctrl+A");
  EXPECT_EQ(selected_count(user), 5U);
}

TEST(WindowManyClips, DraggingNudgingAndDeletingActOnAllAsOneStep) {
  WindowDriver user;
  user.drag(user.on_lane(1, 3), user.on_lane(0, 0.2));
  user.drag_by("clip 1 0", -0.8);
  EXPECT_EQ(user.saved(), replaced(replaced(walk_scene, "start: 0.5", "start: 0"), "start: 1,", "start: 0.5,"));
  for (int frame = 0; frame < 3; ++frame) user.key("Alt+Right");
  EXPECT_EQ(user.saved(), replaced(replaced(walk_scene, "start: 0.5", "start: 0.05"), "start: 1,", "start: 0.55,"));
  user.key("Delete");
  EXPECT_EQ(user.work().preview->index().clip_count, 3U);
  for (int step = 0; step < 5; ++step) user.key("Ctrl+Z");
  EXPECT_EQ(user.saved(), walk_scene);
}

TEST(WindowManyClips, AMissTooSmallToSeeIsMendedAtTheRelease) {
  const std::string scene = R"(actors: {a: {}}
sequence:
  - together:
      - {type: scale, actor: a, to: 2, duration: 2}
      - {type: opacity, actor: a, to: 0, duration: 2.002}
  - {type: rotation, actor: a, by: 1, duration: 2}
)";
  WindowDriver user(scene);
  shift_click(user, "clip 2 0");
  shift_click(user, "clip 0 0");
  const auto turn_start = [&user] { return user.work().clip_at({2, 0}).start; };
  const Time wanted = turn_start() + std::chrono::milliseconds(500);
  user.press(user.on_lane(0, 1));
  user.move(user.on_lane(0, 1.5));
  EXPECT_NE(turn_start(), wanted);
  user.release(user.on_lane(0, 1.5));
  EXPECT_EQ(turn_start(), wanted);
  EXPECT_THAT(user.saved(), HasSubstr("by: 1, duration: 2, delay: 0.002}"));
  user.key("Ctrl+Z");
  EXPECT_EQ(user.saved(), scene);
}

TEST(WindowManyClips, ADragThatEndsJustPastAWaitStaysAtItsLastPlaceBeforeIt) {
  WindowDriver user(R"(actors: {a: {}}
sequence:
  - {wait: go, delay: 1}
  - {type: scale, actor: a, to: 2, duration: 2, delay: 0.998}
  - {type: rotation, actor: a, by: 1, duration: 2}
)");
  shift_click(user, "clip 2 0");
  shift_click(user, "clip 1 0");
  user.press(user.on_lane(1, 3));
  for (const double seconds : {2.5, 2.1, 2.0, 1.5}) user.move(user.on_lane(1, seconds));
  EXPECT_LT(user.work().clip_at({1, 0}).start, std::chrono::milliseconds(1001));
  user.release(user.on_lane(1, 1.5));
  EXPECT_THAT(user.saved(), HasSubstr("delay: 0.098}\n  - {type: rotation, actor: a, by: 1, duration: 2}"));
}

TEST(WindowManyClips, StepsThatAreDraggedToTheBeginningStayAfterAWaitThere) {
  const std::string scene = R"(actors: {a: {}}
sequence:
  - {wait: go}
  - {type: scale, actor: a, to: 2, duration: 2, delay: 1}
  - {type: rotation, actor: a, by: 1, duration: 2}
)";
  for (const bool takes_both : {false, true}) {
    WindowDriver user(scene);
    if (takes_both) shift_click(user, "clip 2 0");
    shift_click(user, "clip 1 0");
    user.drag_by("clip 1 0", -1.5);
    EXPECT_EQ(user.saved(), replaced(scene, ", delay: 1", ""));
  }
}

TEST(WindowManyClips, TheClipboardHoldsYamlAndPastesAtThePlayhead) {
  WindowDriver user;
  user.click("clip 1 0");
  shift_click(user, "clip 0 0");
  user.key("Ctrl+X");
  EXPECT_THAT(user.clipboard, HasSubstr("- {name: walk, start: 0, duration: 2, to: [500, 200]}\n"));
  user.scrub_to(1.5);
  user.key("Ctrl+V");
  EXPECT_EQ(selected_count(user), 2U);
  user.key("Ctrl+D");
  EXPECT_THAT(user.saved(), HasSubstr("{name: walk, start: 1.5, duration: 2, to: [500, 200]}\n"
                                      "      - {name: walk_2, start: 3.5, duration: 2, to: [500, 200]}\n"));
  user.clipboard = "Dear Sir,";
  user.key("Ctrl+V");
  EXPECT_THAT(user.text(), HasSubstr("the clipboard holds no clips"));
}

TEST(WindowManyClips, StepsArePastedAfterTheSelectedStep) {
  WindowDriver user(story_scene);
  user.key("Tab");
  for (int clip = 0; clip < 9 && user.work().clip_at(*user.work().selection.clip()).name != "walk"; ++clip)
    user.key("Tab");
  user.key("Ctrl+C");
  user.key("Ctrl+V");
  EXPECT_THAT(user.saved(), HasSubstr("speed: 100}\n  - {name: walk_2, type: position, actor: hero,"));
  EXPECT_EQ(user.work().clip_at(*user.work().selection.clip()).name, "walk_2");
}

constexpr std::string_view hop_scene = R"(actors: {hero: {}}
sequence:
  - together:       # at once
      - {type: position, actor: hero, by: [0, -120], duration: 0.3}
      - {type: color, actor: hero, to: red, duration: 0.6}
)";

TEST(WindowManyClips, TheCopyOfAWholeGroupComesAfterIt) {
  for (const char* chord : {"Ctrl+D", "Ctrl+V"}) {
    WindowDriver user(hop_scene);
    for (const char* each : {"Ctrl+A", "Ctrl+C", chord}) user.key(each);
    ASSERT_EQ(selected_count(user), 2U);
    for (const auto clip : user.work().selection.clips())
      EXPECT_EQ(user.work().clip_at(clip).start, std::chrono::milliseconds(600));
    user.key("Ctrl+Z");
    EXPECT_EQ(user.saved(), hop_scene);
  }
}

TEST(WindowManyClips, SplitsAndInsertsTimeAtThePlayhead) {
  WindowDriver user;
  user.scrub_to(1.5);
  user.key("Ctrl+A");
  user.key("S");
  EXPECT_EQ(user.work().preview->index().clip_count, 7U);
  EXPECT_EQ(user.hero(), (Vec2{300, 200}));
  user.key("Ctrl+Z");
  user.command("Insert time…");
  user.reply("soon");
  user.key("Ctrl+A");
  user.reply("30f");
  EXPECT_THAT(user.saved(), HasSubstr("duration: 8.5\nmarkers: {arrive: 3.5}"));
  user.command("Remove time…");
  user.reply("0.5");
  EXPECT_EQ(user.saved(), walk_scene);
}

TEST(WindowManyClips, TheFilterNarrowsTheLanesAsItIsTypedAndLimitsCtrlA) {
  WindowDriver user;
  user.click("lane filter");
  user.send(window::Typed{"LAMP col"});
  EXPECT_FALSE(user.has("lane 0"));
  EXPECT_TRUE(user.has("lane 1"));
  user.key("Enter");
  user.key("Ctrl+A");
  EXPECT_EQ(selected_count(user), 1U);
  user.key("Ctrl+F");
  user.reply("climb");
  EXPECT_TRUE(user.has("lane 0"));
  user.key("Ctrl+F");
  user.reply("bell");
  EXPECT_TRUE(user.has("lane 2"));
  EXPECT_FALSE(user.has("lane 0"));
  user.key("Ctrl+F");
  user.key("Escape");
  EXPECT_TRUE(user.has("lane 0"));
}

TEST(WindowManyClips, StepsNudgedThereAndBackAreWrittenAsTheyWere) {
  const std::string text = R"(actors: {a: {}}
sequence:
  - {type: rotation, actor: a, by: 90, duration: 1}
  - type: scale
    actor: a
    to: 2
    duration: 1
)";
  WindowDriver user(text);
  user.click("clip 1 0");
  for (int round = 0; round < 2; ++round) {
    user.key("Alt+Right");
    EXPECT_THAT(user.saved(), HasSubstr("delay: 1f"));
    user.key("Alt+Left");
    EXPECT_EQ(user.saved(), text);
    user.key("Ctrl+A");
  }
}

TEST(WindowManyClips, AMoveThatCrossfadesIsLabelledWithItsWrittenDistance) {
  const WindowDriver user(R"(actors: {a: {}}
sequence:
  - {type: position, actor: a, by: [50, 0], duration: 1}
  - {type: position, actor: a, by: [100, 0], duration: 1, delay: -0.3}
)");
  EXPECT_THAT(user.text(), HasSubstr("\nby 100, 0"));
}

}  // namespace
}  // namespace cueline::testing
