#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "support/driver.hpp"

namespace cueline::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Inspector, KeysThatAreSeldomUsedAreFoldedAway) {
  WindowDriver user;
  user.click("clip 2 0");
  EXPECT_FALSE(user.has("field duration"));
  EXPECT_FALSE(user.has("field once"));
  user.type_into("field data", "{loud: true}");
  user.click("more keys");
  user.click("field once");
  user.type_into("field data", "times: 3");
  EXPECT_EQ(user.saved(), replaced(walk_scene, "emit: bell", "emit: bell, data: {loud: true, times: 3}, once: true"));
}

TEST(Inspector, MoreKeysComeIntoView) {
  WindowDriver user(replaced(walk_scene, "to: [500, 200]", "path: [[1, 2], [3, 4], [5, 6]]"));
  user.click("clip 0 0");
  user.send(window::Wheel{{user.center_of("fields")}, {0, -100}});
  user.click("more keys");
  EXPECT_TRUE(user.has("field delay"));
}

TEST(Inspector, TheSourceIsPickedAndALossIsSaid) {
  WindowDriver user;
  user.click("clip 0 0");
  user.click("field source");
  user.click("item by");
  EXPECT_EQ(user.saved(), replaced(walk_scene, "to: [500, 200]", "by: [400, 0]"));
  EXPECT_THAT(user.text(), Not(HasSubstr("cannot say")));
  user.click("field source");
  user.click("item set");
  EXPECT_THAT(user.text(), HasSubstr("“set” cannot say all of that motion"));
  user.key("Ctrl+Z");
  user.key("Ctrl+Z");
  EXPECT_EQ(user.saved(), walk_scene);
}

TEST(Inspector, ListsAreWorkedWithTheKeys) {
  WindowDriver user(replaced(walk_scene, "to: [500, 200]", "to: [500, 200], ease: linear"));
  user.click("clip 0 0");
  user.click("field source");
  for (const char* key : {"Down", "Down", "Up", "Enter"}) user.key(key);
  EXPECT_THAT(user.saved(), HasSubstr("by: [400, 0]"));
  user.click("field ease");
  for (const char* key : {"Down", "Right", "Enter"}) user.key(key);
  EXPECT_THAT(user.saved(), HasSubstr("ease: sine_out"));
  EXPECT_FALSE(user.has("popup"));
}

TEST(Inspector, KeysAreATableAndACurveHasItsName) {
  const std::string scene = R"(curves: {swoop: [[0, 0], [1, 1]]}
actors: {hero: {}}
tracks:
  - {type: opacity, actor: hero, clips: [{keys: [[0, 0], {value: 1, time: 2}], ease: swoop}]}
)";
  WindowDriver user(scene);
  EXPECT_THAT(user.text(), HasSubstr("\nswoop\n"));
  user.click("clip 0 0");
  EXPECT_THAT(user.text(), HasSubstr("time\nvalue\nkeys[0]\n0\n0\nkeys[1]\n2\n1\n"));
  user.type_into("field keys[0].value", "0.5");
  EXPECT_EQ(user.saved(), replaced(scene, "keys: [[0, 0]", "keys: [[0, 0.5]"));
}

TEST(Inspector, LongTextGetsLinesAndAnInputMethod) {
  const std::string words = "The tide turns at dusk, and the ferry will not wait for anyone at all.";
  const std::string scene =
      "actors: {sign: {}}\ntracks:\n  - type: text\n    actor: sign\n    clips:\n      - duration: 2\n        set: "
      "|-\n          " +
      words + "\n";
  WindowDriver user(scene);
  user.click("clip 0 0");
  const float height = user.rect_of("field set").h;
  EXPECT_GT(height, 2 * user.rect_of("field duration").h);
  user.click("field set");
  user.key("Ctrl+End");
  user.key("Shift+Enter");
  user.send(window::Composed{"ふね", 2});
  EXPECT_GT(user.rect_of("field set").h, height);
  EXPECT_TRUE(user.rect_of("field set").contains(user.model.screen().caret_shown().value().center()));
  user.key("Enter");
  user.reply("船");
  EXPECT_EQ(user.saved(), scene + "          船\n");
}

TEST(Inspector, TheFilesSettingsAreThereWithNothingSelected) {
  WindowDriver user;
  user.click("settings");
  user.type_into("field stage.camera", "hero");
  user.type_into("field name", "The walk");
  EXPECT_EQ(user.saved(), replaced(walk_scene, "black}", "black, camera: hero}\nname: The walk"));
}

TEST(Inspector, APlaceOpensInTheTextEditor) {
  WindowDriver user;
  user.click("clip 0 1");
  user.click("place");
  EXPECT_EQ(user.opened, user.file + ":13");
  user.click("layer 0");
  EXPECT_EQ(user.opened, user.file + ":9");
  user.save_elsewhere(replaced(walk_scene, "emit: bell", "emot: bell"));
  user.click("error 0");
  EXPECT_EQ(user.opened, user.file + ":20");

  WindowDriver writer(story_scene);
  writer.click("step 3.1 answer");
  writer.key("Ctrl+Shift+E");
  EXPECT_EQ(writer.opened, writer.file + ":19");
}

TEST(Inspector, LettersGoToTheFieldOfAnOpenListAndRunNoCommand) {
  WindowDriver user;
  const auto type = [&user](const std::string& word) {
    for (const char letter : word) {
      if (letter >= 'a') user.key(std::string(1, static_cast<char>(letter - 'a' + 'A')));
      user.send(window::Typed{std::string(1, letter)});
    }
  };
  user.scrub_to(1.5);
  user.click("clip 0 0");
  user.click("field source");
  type("sir");
  user.key("Escape");
  user.click("field ease");
  user.key("Backspace");
  type("sine_in");
  user.key("Enter");
  user.click("clip 1 0");
  user.click("swatch to");
  type("salmon");
  user.key("Enter");
  EXPECT_EQ(user.saved(), replaced(replaced(walk_scene, "200]}   #", "200], ease: sine_in}   #"), "00ff00", "fa8072"));
}

TEST(Inspector, TheOldColourCanBeTypedBackAfterASliderHasChangedIt) {
  WindowDriver user;
  user.click("clip 1 0");
  user.click("swatch to");
  user.click("slider Hue");
  user.reply("#00ff00");
  EXPECT_TRUE(user.work().editor->can_undo());
  EXPECT_EQ(user.saved(), walk_scene);
}

TEST(Inspector, TabGoesToTheNextFieldAndBringsItIntoView) {
  WindowDriver user;
  user.click("clip 0 0");
  user.click("field to.x");
  user.send(window::Typed{"90"});
  user.key("Tab");
  user.send(window::Typed{"150"});
  user.key("Shift+Tab");
  EXPECT_EQ(user.work().typing->region, "field to.x");
  EXPECT_EQ(user.saved(), replaced(walk_scene, "[500, 200]", "[90, 150]"));

  user.click("more keys");
  user.send(window::Wheel{{user.center_of("fields")}, {0, 100}});
  user.click("field start");
  std::string last;
  for (; user.work().typing; user.key("Tab")) {
    last = user.work().typing->region;
    EXPECT_GT(user.rect_of(last).h, 15) << last;
  }
  EXPECT_GT(user.work().arrangement.fields_scroll, 50) << last;
}

TEST(Inspector, CtrlKLeavesAFieldForThePalette) {
  WindowDriver user;
  user.click("clip 0 0");
  user.click("field duration");
  user.send(window::Typed{"1"});
  user.command("Undo");
  EXPECT_TRUE(user.work().editor->can_redo());
}

TEST(Inspector, OnlyWhatIsRecordedIsListedAsRecorded) {
  WindowDriver user;
  user.click("group hero");
  user.key("Shift+R");
  user.send(window::Wheel{{user.center_of("fields")}, {0, -3}});
  EXPECT_THAT(user.text(), ::testing::ContainsRegex("RECORDED AT THE PLAYHEAD.*opacity.*IN THE FILE.*look.shape"));
}

}  // namespace
}  // namespace cueline::testing
