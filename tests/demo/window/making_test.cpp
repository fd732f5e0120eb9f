#include <gmock/gmock.h>

#include "support/driver.hpp"

namespace cueline::window {
namespace {

using cueline::testing::replaced;
using cueline::testing::story_scene;
using cueline::testing::walk_scene;
using cueline::testing::WindowDriver;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(WindowMaking, AnActorIsAddedWhereTheMenuWasOpenedAndGetsATrack) {
  WindowDriver user;
  user.right_click(user.on_stage(300, 100));
  user.click("item Add an actor…");
  user.click("item Circle");
  user.reply("hero");
  EXPECT_THAT(user.text(), HasSubstr("there is an actor \"hero\" already"));
  user.key("Ctrl+A");
  user.reply("moon");
  EXPECT_EQ(user.work().selection.actor(), 2U);
  user.scrub_to(2);
  user.right_click(user.on_stage(300, 100));
  user.click("item Add a track…");
  user.click("item opacity");
  EXPECT_EQ(user.work().selection.clip(), (ClipRef{3, 0}));
  EXPECT_THAT(user.saved(), HasSubstr("\n  moon: {position: [300, 100], look: {shape: circle, size: [64, 64]}}\n"));
  EXPECT_THAT(user.saved(),
              EndsWith("  - type: opacity\n    actor: moon\n    clips:\n      - {start: 2, duration: 1, to: 0}\n"));

  user.click(user.on_stage(300, 100));
  user.key("F2");
  user.reply("sun");
  EXPECT_EQ(user.work().selection.actor(), 2U);
  user.key("Delete");
  EXPECT_THAT(user.text(), HasSubstr("“sun”"));
  user.key("Enter");
  EXPECT_EQ(user.saved(), walk_scene);
}

TEST(WindowMaking, MarkersAreAddedRenamedAndDeletedOnTheRuler) {
  WindowDriver user;
  user.right_click(user.on_ruler(5));
  user.click("item Add a marker…");
  user.reply("leave");
  user.right_click(user.center_of("marker arrive"));
  user.click("item Rename the marker…");
  user.reply("land");
  EXPECT_THAT(user.saved(), HasSubstr("markers: {land: 3, leave: 5}"));
  user.command("Delete the marker");
  user.click("item land");
  EXPECT_EQ(user.saved(), replaced(replaced(walk_scene, "arrive: 3", "leave: 5"), "arrive + 1", "4"));
}

TEST(WindowMaking, AVariableKeepsTheValueThatIsBeingTriedThroughARename) {
  WindowDriver user(story_scene);
  user.command("Add a variable…");
  user.reply("two words");
  EXPECT_THAT(user.text(), HasSubstr("Name of the new variable"));
  user.key("Ctrl+A");
  user.reply("met");
  user.reply("false");
  user.type_into("variable gold", "70");
  user.command("Rename a variable…");
  user.reply("gold");
  user.reply("coins");
  EXPECT_EQ(user.work().preview->player().variable("coins").value().number(), 70);
  user.command("Delete a variable…");
  user.reply("player");
  user.key("Enter");
  EXPECT_THAT(user.saved(), HasSubstr("variables: {coins: 0, met: false}"));
  EXPECT_THAT(user.saved(), HasSubstr("\"Hello, Wren.\""));
}

TEST(WindowMaking, TracksAreReorderedByKeyOrByDragAndRenamedAndDeleted) {
  const auto track = [](const std::string& kind) {
    return "  - {type: " + kind + ", actor: a, clips: [{to: 0, duration: 1}]}\n";
  };
  const std::string head = "actors: {a: {}}\ntracks:\n";
  WindowDriver user(head + track("scale") + track("opacity") + track("rotation"));
  user.drag(user.center_of("track 0"), user.center_of("track 2"));
  EXPECT_EQ(user.saved(), head + track("opacity") + track("rotation") + track("scale"));
  user.key("Alt+Up");
  EXPECT_EQ(user.saved(), head + track("opacity") + track("scale") + track("rotation"));
  user.key("F2");
  user.reply("shrink");
  EXPECT_THAT(user.saved(), HasSubstr("type: scale, actor: a, name: shrink, clips"));
  user.key("Delete");
  EXPECT_EQ(user.saved(), head + track("opacity") + track("rotation"));
  for (int step = 0; step < 4; ++step) user.key("Ctrl+Z");
  EXPECT_FALSE(user.work().editor->can_undo());
}

TEST(WindowMaking, DroppedArtBecomesAnActorAndADroppedSoundAClip) {
  WindowDriver user;
  user.send(Dropped{user.folder.write("art/old boat.v2.PNG", ""), user.on_stage(400, 300)});
  user.send(Dropped{user.folder.write("hero.json", R"({"frames": [], "meta": {}})")});
  EXPECT_THAT(user.saved(), HasSubstr("  old_boat_v2: {position: [400, 300], look: {sprite: art/old boat.v2.PNG}}\n"
                                      "  hero_2: {position: [400, 200], look: {atlas: hero.json}}\n"));
  user.send(Dropped{user.folder.write("bell.ogg", "1.5"), user.on_lane(0, 2)});
  user.send(Dropped{user.folder.write("horn.wav", "1"), user.on_lane(3, 5)});
  EXPECT_THAT(user.saved(), EndsWith("  - type: audio\n    clips:\n      - {start: 2, file: bell.ogg, duration: file}\n"
                                     "      - {start: 5, file: horn.wav, duration: file}\n"));
  user.send(Dropped{user.folder.write("torn.wav", "noise"), user.on_lane(3, 1)});
  EXPECT_THAT(user.text(), HasSubstr("Edit refused"));
  EXPECT_THAT(user.saved(), Not(HasSubstr("torn")));
  user.send(Dropped{user.folder.write("walk.gif", "GIF89a"), user.on_stage(400, 300)});
  EXPECT_THAT(user.text(), HasSubstr("Open walk.gif as a cutscene?"));
  EXPECT_EQ(user.work().editor->path(), user.file);
}

TEST(WindowRecording, HandlesAndFieldsWriteKeysAtThePlayhead) {
  WindowDriver user;
  user.scrub_to(3);
  user.click("button Shift+R");
  user.drag(user.on_stage(700, 60), user.on_stage(600, 100));
  user.drag(user.center_of("turn handle"), user.on_stage(680, 100));
  user.drag(user.center_of("scale handle 0"), user.center_of("scale handle 0") * 2 - user.on_stage(600, 100));
  user.scrub_to(4);
  user.type_into("field rotation", "45");
  EXPECT_THAT(user.saved(), EndsWith(R"(
  - type: position
    actor: lamp
    clips:
      - {start: 0, keys: [[0, [700, 60]], [3, [600, 100]]]}
  - type: rotation
    actor: lamp
    clips:
      - {start: 0, keys: [[0, 0], [3, 90], [4, 45]]}
  - type: scale
    actor: lamp
    clips:
      - {start: 0, keys: [[0, 1], [3, 2]]}
)"));
  for (int step = 0; step < 4; ++step) user.key("Ctrl+Z");
  EXPECT_EQ(user.saved(), walk_scene);
  user.key("Shift+R");
  EXPECT_FALSE(user.has("turn handle"));
  user.drag(user.on_stage(700, 60), user.on_stage(600, 100));
  EXPECT_FALSE(user.work().editor->dirty());
}

TEST(WindowRecording, AMoveAlongOneAxisWritesNoLongNumberForTheOther) {
  WindowDriver user(
      "actors: {a: {look: {shape: rect, size: [40, 40]}}}\n"
      "tracks: [{type: position, actor: a, clips: [{keys: [[0, [100, 100]], [3, [500, 100]]]}]}]\n");
  user.scrub_to(1);
  user.command("a");
  user.key("Shift+R");
  const ScreenPoint from = user.center_of("move handle");
  user.drag(from, {from.x, user.on_stage(0, 300).y});
  EXPECT_THAT(user.saved(), ::testing::HasSubstr("[1, [204, 300]]"));
}

TEST(WindowRecording, APosePastTheEndLengthensTheCutsceneUnlessItsDurationIsWritten) {
  const std::string scene = "actors: {a: {}}\ntracks:\n  - {type: rotation, actor: a, clips: [{to: 9, duration: 2}]}\n";
  for (const bool is_fixed : {false, true}) {
    WindowDriver user(is_fixed ? "duration: 2\n" + scene : scene);
    user.command("a");
    user.key("Shift+R");
    user.scrub_to(3);
    user.type_into("field opacity", "0");
    EXPECT_EQ(user.text().find("lengthen that first") != std::string::npos, is_fixed);
    EXPECT_EQ(to_seconds(user.work().editor->timeline().duration()), is_fixed ? 2 : 3);
    user.key(is_fixed ? "Escape" : "Ctrl+Z");
    EXPECT_EQ(user.seconds(), 3);
    user.key(is_fixed ? "Shift+R" : "Space");
    EXPECT_EQ(user.seconds(), is_fixed ? 2 : 0);
  }
}

}  // namespace
}  // namespace cueline::window
