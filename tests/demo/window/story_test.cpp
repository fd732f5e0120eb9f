#include <gmock/gmock.h>

#include <stdexcept>
#include <tuple>

#include "support/driver.hpp"

namespace cueline::window {
namespace {

using cueline::testing::story_scene;
using cueline::testing::WindowDriver;
using ::testing::HasSubstr;

/// The first clip with that name or label.
ClipRef clip_called(const WindowDriver& user, std::string_view name) {
  const std::vector<Outline::Track>& tracks = user.work().outline().tracks;
  for (std::size_t track = 0; track < tracks.size(); ++track) {
    for (std::size_t clip = 0; clip < tracks[track].clips.size(); ++clip) {
      if (tracks[track].clips[clip].name == name || tracks[track].clips[clip].label == name) return {track, clip};
    }
  }
  throw std::out_of_range("no clip is called " + std::string(name));
}

std::string region_of(const WindowDriver& user, std::string_view name) {
  const ClipRef place = clip_called(user, name);
  return "clip " + std::to_string(place.track) + " " + std::to_string(place.clip);
}

const Outline::Clip& step_called(const WindowDriver& user, std::string_view name) {
  return user.work().clip_at(clip_called(user, name));
}

double end_of_walk(const WindowDriver& user) { return to_seconds(step_called(user, "walk").end); }

std::string line_shown(const WindowDriver& user) {
  const Line* line = user.work().preview->player().line();
  return line != nullptr ? std::string(line->shown) : "(none)";
}

void play_to_the_choice(WindowDriver& user) {
  user.key("Space");
  user.wait(4);
  user.key("Enter");
  user.wait(2);
}

TEST(WindowStory, StepsAreDraggedAndStretchedEachInOneStepOfUndo) {
  WindowDriver user(story_scene);
  user.drag_by(region_of(user, "walk") + " end", 2);
  EXPECT_THAT(user.text(), HasSubstr("Lasts 4 s, from 200 units at 50 a second."));
  user.drag_by(region_of(user, "climb"), 0.5);
  EXPECT_TRUE(user.work().selection.is(clip_called(user, "climb")));
  EXPECT_THAT(user.saved(), AllOf(HasSubstr("to: [300, 200], speed: 50}"), HasSubstr("duration: 2, delay: 0.5}")));
  user.key("Ctrl+Z");
  user.key("Ctrl+Z");
  EXPECT_EQ(user.saved(), story_scene);
}

TEST(WindowStory, DraggingAStartRetimesThePastToo) {
  WindowDriver user(story_scene);
  user.scrub_to(3);
  user.click("group hero");
  user.drag(user.center_of("base"), user.center_of("base") + (user.on_stage(200, 200) - user.on_stage(100, 200)));
  EXPECT_EQ(end_of_walk(user), 1);
  EXPECT_NEAR(user.seconds(), 3, 0.05);
  user.click("reset start");
  EXPECT_EQ(end_of_walk(user), 2);
}

TEST(WindowStory, AVariableIsTriedRefusedAndReset) {
  WindowDriver user(story_scene);
  EXPECT_TRUE(step_called(user, "tip").left_out);
  user.type_into("variable gold", "60");
  EXPECT_FALSE(step_called(user, "tip").left_out);
  user.type_into("variable player", "Ada");
  EXPECT_THAT(user.text(), HasSubstr("Hello, Ada."));
  user.type_into("variable gold", "much");
  ASSERT_TRUE(user.work().refused_variable);
  EXPECT_THAT(user.work().refused_variable->reason, HasSubstr("number"));
  user.key("Escape");
  user.click("reset gold");
  EXPECT_TRUE(step_called(user, "tip").left_out);
  EXPECT_FALSE(user.work().editor->dirty());
}

TEST(WindowStory, AVariableIsKeptThatFitsOnlyBesideAnotherThatIsTried) {
  WindowDriver user(R"(variables: {a: 1, b: 2}
actors: {hero: {}}
tracks:
  - {type: rotation, actor: hero, clips: [{start: $a, duration: 1, to: 90}]}
  - {type: opacity, actor: hero, clips: [{keys: [[0, 1], [$a, 0], [$b, 1]]}]}
)");
  user.type_into("variable b", "6");
  user.type_into("variable a", "5");
  EXPECT_EQ(user.work().clip_at({0, 0}).start, std::chrono::seconds(5));
  EXPECT_EQ(user.work().preview->player().variable("a")->number(), 5);
}

TEST(WindowStory, AnEditIsLaidOutForTheInputsOnlyOnce) {
  int layouts = 0;
  WindowDriver user(story_scene, [&layouts](Player& player) {
    const Timeline before = player.timeline();
    Result<void> set = player.set_variable("gold", 70);
    if (&player.timeline().warnings() != &before.warnings()) ++layouts;
    return set;
  });
  user.type_into("variable gold", "60");
  user.click(region_of(user, "climb"));
  layouts = 0;
  user.key("Alt+Right");
  ASSERT_TRUE(user.work().editor->dirty());
  EXPECT_EQ(layouts, 1);
  // Copies of one layout share their warnings.
  EXPECT_EQ(&user.work().preview->player().timeline().warnings(), &user.work().editor->timeline().warnings());
  EXPECT_EQ(user.work().preview->player().variable("gold")->number(), 60);
}

TEST(WindowStory, TheStepsOfADragSetNoVariableAndNoAnswer) {
  int layouts = 0;
  WindowDriver user(story_scene, [&layouts](Player& player) {
    const Timeline before = player.timeline();
    Result<void> answered = player.set_answers(std::vector<std::string>{"stay"});
    if (&player.timeline().warnings() != &before.warnings()) ++layouts;
    return answered;
  });
  user.type_into("variable gold", "99");
  const window::ScreenPoint grip = user.center_of(region_of(user, "rest"));
  const auto revision = user.work().editor->revision();
  layouts = 0;
  user.press(grip);
  for (const float points : {30.0F, 60.0F}) user.move({grip.x + points, grip.y});
  EXPECT_EQ(user.work().editor->revision(), revision + 2);
  EXPECT_EQ(user.work().preview->player().variable("gold")->number(), 99);
  EXPECT_EQ(layouts, 0);
}

TEST(WindowStory, TheCommandLinesInputsAreLaidOutAndEditedAndCanBeReset) {
  WindowDriver user(story_scene, [](Player& player) {
    player.set_variable("gold", 99).value();
    return player.set_answers(std::vector<std::string>{"stay"});
  });
  user.drag_by(region_of(user, "rest"), 1);
  EXPECT_THAT(user.saved(), HasSubstr("to: 0.5, duration: 1, delay: 1}"));
  user.key("Escape");
  user.click("reset gold");
  EXPECT_TRUE(step_called(user, "tip").left_out);
}

TEST(WindowStory, WhatIsTriedGoesOnThroughARenameAndItsUndo) {
  WindowDriver user(story_scene, [](Player& player) { return player.set_variable("gold", 99); });
  user.command("Rename a variable…");
  user.reply("gold");
  user.reply("coins");
  EXPECT_EQ(user.work().preview->player().variable("coins").value().number(), 99);
  EXPECT_THAT(user.work().warnings, ::testing::IsEmpty());
  user.type_into("variable coins", "70");
  user.key("Ctrl+Z");
  EXPECT_EQ(user.work().preview->player().variable("gold").value().number(), 70);

  user.click("step 3.2");
  user.type_into("field name", "linger");
  ASSERT_THAT(user.saved(), HasSubstr("name: linger"));
  EXPECT_FALSE(step_called(user, "rest").left_out);
  user.key("Ctrl+Z");
  EXPECT_FALSE(step_called(user, "rest").left_out);

  user.key("Home");
  user.drag(user.on_stage(100, 200), user.on_stage(150, 250));
  const Vec2 tried = user.hero();
  user.key("F2");
  user.reply("wren");
  ASSERT_THAT(user.saved(), HasSubstr("wren: {position: [100, 200]"));
  user.key("Ctrl+Z");
  EXPECT_EQ(user.hero(), tried);
  EXPECT_GT(tried.x, 140);
}

TEST(WindowStory, TheCommandLinesInputsFollowARenameButNotAReplacement) {
  WindowDriver user(story_scene, [](Player& player) {
    std::ignore = player.set_base("hero.position", Vec2{30, 40});
    return player.set_variable("gold", 99);
  });
  user.save_elsewhere(R"(variables: {player: Wren, pace: 2}
actors: {wren: {position: [100, 200]}, bram: {}}
sequence: [{type: position, actor: wren, by: [9, 0], speed: $pace}]
)");
  EXPECT_EQ(user.work().preview->player().variable("pace").value().number(), 2);
  EXPECT_EQ(user.work().preview->base_position(0).x, 30);
}

TEST(WindowStory, WhatIsLeftOutIsSelectedAndStaysSoOnAnotherRoute) {
  WindowDriver user(story_scene);
  user.click(region_of(user, "rest"));
  EXPECT_THAT(user.text(), HasSubstr("Left out"));
  user.click("route 0");
  user.click("item stay  ·  Not now.");
  EXPECT_FALSE(step_called(user, "rest").left_out);
  EXPECT_TRUE(step_called(user, "climb").left_out);
  EXPECT_TRUE(user.work().selection.is(clip_called(user, "rest")));
  user.save_elsewhere(cueline::testing::replaced(story_scene, "speed: 100", "speed: 200"));
  EXPECT_EQ(end_of_walk(user), 1);
  EXPECT_FALSE(step_called(user, "rest").left_out);
}

TEST(WindowStory, EnterFinishesALineAndThenEndsItsWait) {
  WindowDriver user(story_scene);
  user.key("Space");
  user.wait(2.1);
  EXPECT_NE(line_shown(user), "Hello, Wren.");
  user.key("Enter");
  user.wait(1);
  EXPECT_EQ(line_shown(user), "Hello, Wren.");
  user.key("Enter");
  user.wait(2);
  EXPECT_EQ(line_shown(user), "Will you go?");
}

TEST(WindowStory, OptionsAreChosenByNumberOrArrowsAndTheLanesFollow) {
  WindowDriver user(story_scene);
  play_to_the_choice(user);
  user.send(Typed{"9"});
  user.send(Typed{"2"});
  user.wait(2);
  EXPECT_EQ(line_shown(user), "Because.");
  EXPECT_EQ(user.work().outline().choices.size(), 2U);
  user.key("Enter");
  user.wait(2);
  user.key("Up");
  user.key("Enter");
  user.wait(2);
  EXPECT_EQ(user.work().outline().choices.at(1).taken, 2U);
  EXPECT_EQ(user.work().preview->player().value<float>("hero.opacity").value(), 0.5F);
}

TEST(WindowStory, TheBoxAndItsOptionsAreClicked) {
  WindowDriver user(story_scene);
  user.key("Space");
  user.wait(4);
  EXPECT_GT(user.picture().frame.dialogue.value().waited, Time{});
  user.click("dialogue box");
  user.wait(2);
  user.click("dialogue box");
  EXPECT_EQ(user.picture().frame.dialogue.value().highlighted, 0U);
  user.move(user.center_of("option 2"));
  EXPECT_EQ(user.picture().frame.dialogue.value().highlighted, 2U);
  user.click("option 2");
  user.wait(0.5);
  EXPECT_FALSE(step_called(user, "rest").left_out);
  EXPECT_EQ(user.work().preview->player().state(), State::playing);
}

TEST(WindowStory, WithTheBoxTurnedOffAWaitStillPrompts) {
  WindowDriver user("stage: {dialogue: none}\nsequence: [{say: Hi}]\n");
  user.key("Space");
  user.wait(1);
  EXPECT_THAT(user.text(), HasSubstr("Waiting for “line”"));
}

TEST(WindowStory, AChoiceAsksBeforeItIsDeletedWithItsOptions) {
  WindowDriver user(story_scene);
  user.click(region_of(user, "Will you go?"));
  user.key("Delete");
  user.click("choice Delete it");
  EXPECT_TRUE(user.work().outline().choices.empty());
  user.key("Ctrl+Z");
  EXPECT_EQ(user.saved(), story_scene);
}

TEST(WindowStory, AnotherLanguageKeepsTheWaitAndItsFilesAreWatched) {
  WindowDriver user("sequence: [{delay: 1}]\n");
  user.folder.write("de.po", "msgid \"Hi\"\nmsgstr \"Guten Tag\"\n");
  user.folder.write("cast.yaml", "actors: {hero: {}}\ntranslations: {de: de.po}\n");
  user.save_elsewhere("include: cast.yaml\nsequence: [{say: Hi}, {actor: hero, say: Bye, voice: bye.wav}]\n");
  user.folder.write("bye.wav", "2");
  user.wait(1);
  EXPECT_EQ(to_seconds(step_called(user, "Bye").pass), 2);
  user.key("Space");
  user.wait(1);
  user.click("variable language");
  user.click("item de");
  user.wait(0.02);
  EXPECT_EQ(line_shown(user), "Guten Tag");
  user.folder.write("de.po", "msgid \"Hi\"\nmsgstr \"Hallo\"\n");
  user.folder.write("bye.wav", "3.5");
  user.wait(1);
  EXPECT_EQ(line_shown(user), "Hallo");
  EXPECT_EQ(to_seconds(step_called(user, "Bye").pass), 3.5);
}

TEST(WindowStory, StepsOnOnePropertyShareALaneAcrossANestedTimeline) {
  WindowDriver user("sequence: [{delay: 1}]\n");
  user.folder.write("hop.yaml",
                    "actors: {hero: {}}\nsequence: [{type: position, actor: hero, by: [0, 9], duration: 1}]\n");
  user.save_elsewhere(R"(actors: {hero: {}}
sequence:
  - {name: first, type: position, actor: hero, by: [9, 0], duration: 1}
  - {type: timeline, file: hop.yaml}
  - {name: last, type: position, actor: hero, by: [9, 0], duration: 1}
)");
  user.key("A");
  ASSERT_NE(clip_called(user, "first").track, clip_called(user, "last").track);
  EXPECT_EQ(user.center_of(region_of(user, "first")).y, user.center_of(region_of(user, "last")).y);
  user.click("mute " + std::to_string(clip_called(user, "first").track));
  EXPECT_TRUE(user.work().preview->is_silent(clip_called(user, "last").track));
}

TEST(WindowStory, SoundsWithNoDurationShareARow) {
  WindowDriver user("sequence: [{delay: 1}]\n");
  user.folder.write("step.wav", "0.25");
  std::string text = "duration: 30\ntracks:\n  - type: audio\n    clips:\n";
  for (int second = 0; second < 20; ++second)
    text += "      - {file: step.wav, start: " + std::to_string(second) + "}\n";
  user.save_elsewhere(text);
  const std::vector<ClipRow>& rows = user.work().preview->index().tracks.at(0).rows;
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_EQ(to_seconds(rows[0].at(3).end), 3.25);
}

TEST(WindowStory, AllStepsCanBeDeletedAndOthersWritten) {
  const std::string actors = "actors:\n  a: {}\n";
  WindowDriver user(actors + "sequence:\n  - {actor: a, say: Hi}\n  - together:\n      - {emit: x}\n");
  user.key("Ctrl+A");
  user.key("Delete");
  EXPECT_EQ(user.saved(), actors);
  EXPECT_THAT(user.text(), HasSubstr("SCREENPLAY"));
  user.command("Add a pause");
  EXPECT_THAT(user.saved(), HasSubstr("sequence:\n  - {delay: 1}\n"));
}

TEST(WindowStory, TagsAndNamesAtTheVeryEndStayOnTheRuler) {
  WindowDriver user(
      "markers: {the_curtain_falls: ask.end}\n"
      "sequence: [{delay: 9}, {name: ask, say: So?, choose: c, options: [{name: a_long_answer, text: A}]}]\n");
  EXPECT_THAT(user.text(), HasSubstr("\na_long_answer\n"));
  EXPECT_THAT(user.text(), HasSubstr("\nthe_curtain_falls\n"));
  for (const char* name : {"route 0", "marker the_curtain_falls"}) {
    EXPECT_GT(user.rect_of(name).w, 80) << name;
    EXPECT_LT(user.rect_of(name).right(), user.rect_of("ruler").right()) << name;
  }
}

}  // namespace
}  // namespace cueline::window
