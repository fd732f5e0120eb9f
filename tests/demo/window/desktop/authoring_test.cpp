#include <gmock/gmock.h>

#include <initializer_list>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "demo/window/support/driver.hpp"
#include "support_program/program.hpp"

namespace cueline::testing {
namespace {

std::string starter_file_text() {
  const TempFolder folder;
  EXPECT_EQ(run_cueline({"new", "new.yaml"}, {folder.path()}).status, 0);
  return file_bytes(folder.path("new.yaml"));
}

/// As data, since the order in which actors are declared is that of the keys.
std::vector<nlohmann::json> json_lines(const std::string& text) {
  std::vector<nlohmann::json> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

/// An author who begins with `cueline new`, and has no text editor.
class Authoring : public ::testing::Test {
 protected:
  void expect_strict_check_to_pass() const {
    const Outcome checked = run_cueline({"check", "--strict", user.file});
    EXPECT_EQ(checked.status, 0) << checked.err;
  }

  /// Gives fields of the inspector these values, by typing or from their lists.
  void fill_in(std::initializer_list<std::pair<std::string, std::string>> values) {
    for (const auto& [key, text] : values) {
      if (!user.has("field " + key)) user.click("more keys");
      user.click("field " + key);
      if (user.work().popup) {
        user.click("item " + text);
      } else {
        user.key("Ctrl+A");
        user.reply(text);
      }
      ASSERT_FALSE(user.work().typing) << key << ": " << user.work().notice.value().text;
    }
  }

  void add_step(const std::string& kind) {
    user.command("Add a step…");
    user.click("item " + kind);
  }

  void pick_actor_of(const std::string& step, const std::string& actor) {
    user.click("step " + step + " actor");
    user.click("item " + actor);
  }

  const std::string starter = starter_file_text();
  WindowDriver user{starter};
};

TEST_F(Authoring, MakesAWalkALineAChoiceAndAKeyedFadeThatReadAsIfWrittenByHand) {
  user.right_click(user.on_stage(860, 400));
  user.click("item Add an actor…");
  user.click("item Rectangle");
  user.reply("guard");

  user.click("add Walk");
  user.drag(user.center_of("end point"), user.on_stage(700, 300));
  user.click("add Line");
  user.reply("Halt!");
  user.key("Escape");
  pick_actor_of("4", "guard");
  user.click("add Choice");
  for (const char* words : {"Who shall I be?", "A friend.", "Nobody."}) user.reply(words);
  user.key("Enter");

  user.command("guard");
  user.key("Shift+R");
  user.key("-");
  user.scrub_to(5);
  user.command("Key a property as it is…");
  user.click("item opacity");
  user.scrub_to(5.5);
  user.type_into("field opacity", "0");

  const std::string guard = "  guard:\n    position: [860, 400]\n    look: {shape: rect, size: [64, 64]}\n";
  EXPECT_EQ(user.saved(), replaced(starter, "\nsequence:", guard + "\nsequence:") +
                              R"(  - {type: position, actor: guard, to: [700, 300], speed: 240}
  - {actor: guard, say: Halt!}
  - actor: hero
    say: "Who shall I be?"
    choose: answer
    options:
      - name: a_friend
        text: A friend.
      - name: nobody
        text: Nobody.

tracks:
  - type: opacity
    actor: guard
    clips:
      - {start: 5, keys: [[0, 1], [0.5, 0]]}
)");
  expect_strict_check_to_pass();
  EXPECT_THAT(run_cueline({"sample", user.file, "--at", "5.25"}).out, ::testing::HasSubstr(R"("guard.opacity":0.5)"));

  int edits = 0;
  for (; user.work().editor->can_undo() && edits < 99; ++edits) user.key("Ctrl+Z");
  EXPECT_EQ(edits, 10);
  EXPECT_EQ(user.saved(), starter);
}

TEST_F(Authoring, MakesTheTutorialsScene) {
  user.send(window::Resized{{1400, 2600}});
  for (const char* step : {"step 2", "step 1"}) {
    user.right_click(user.center_of(step));
    user.click("item Delete");
  }
  user.command("Add a variable…");
  user.reply("gold");
  user.reply("0");
  user.command("Add an actor…");
  user.click("item Invisible");
  user.reply("camera");
  user.right_click(user.on_stage(760, 240));
  user.click("item Add an actor…");
  user.click("item Rectangle");
  user.reply("door");
  fill_in({{"display_name", "A voice"}, {"color", "#544a94"}, {"look.size[0]", "90"}, {"look.size[1]", "150"}});
  user.command("hero");
  fill_in({{"display_name", "Wren"}, {"position.y", "285"}, {"color", "#f58b4c"}, {"look.layer", "1"}});
  fill_in({{"look.size[0]", "60"}, {"look.size[1]", "60"}});
  user.key("Escape");
  user.click("settings");
  fill_in({{"name", "The door"}, {"stage.background", "#1c1a3d"}, {"stage.camera", "camera"}});

  user.click("step 0");
  fill_in({{"to.actor", "door"}, {"to.offset", "-130, 45"}, {"speed", "235"}, {"ease", "smoothstep"}});
  user.click("add Walk");
  fill_in({{"source", "by"}, {"by.x", "55"}, {"duration", "0.15"}, {"name", "knock"}, {"delay", "0.3"}});
  fill_in({{"loops", "4"}, {"loop_mode", "ping_pong"}});
  user.click("add Line");
  user.reply("Hello?[pause=0.4] Anyone [b]home[/b]?");
  user.key("Escape");

  user.click("add Choice");
  // Back from the hero: the narrator, the camera, which is last in the cast, and the door.
  for (int turn = 0; turn < 3; ++turn) user.key("Shift+Tab");
  for (const char* words : {"What do you want?", "Let me in, please.", "I have $gold gold.", "Open up!"})
    user.reply(words);
  user.key("Enter");
  user.click("field again");
  fill_in({{"name", "shout"}});
  user.click("add Line");
  user.reply("Manners.");
  user.key("Escape");
  pick_actor_of("3.2.0", "door");
  user.click("step 3.1 answer");
  fill_in({{"name", "pay"}, {"when", "gold: >= 10"}});
  add_step("Signal…");
  user.reply("spend");
  fill_in({{"data", "{gold: 10}"}});
  user.click("step 3.0 answer");
  fill_in({{"name", "ask"}});
  user.click("step 3");
  fill_in({{"choose", "reply"}});

  user.command("door");
  add_step("Tint");
  user.key("Ctrl+G");
  user.click("add Walk");
  pick_actor_of("4.1", "hero");
  fill_in({{"source", "by"}, {"by.x", "130"}, {"by.y", "0"}, {"speed", "130"}});
  user.key("Escape");
  add_step("Signal…");
  user.reply("unlock");
  fill_in({{"data", "{door: cellar}"}});

  user.command("camera");
  user.command("Add a track…");
  user.click("item position");
  fill_in({{"start", "knock.start + 0.15"}, {"duration", "0.7"}, {"by.x", "8"}, {"by.y", "5"}, {"wave", "noise"}});
  fill_in({{"wave.period", "0.05"}, {"blend_out", "0.5"}});
  user.click("track " + std::to_string(user.work().selection.track().value()));
  fill_in({{"mix", "add"}});

  SCOPED_TRACE(user.saved());
  expect_strict_check_to_pass();
  const auto expect_as_tutorial = [this](std::vector<std::string> call) {
    call.insert(call.begin() + 1, user.file);
    const Outcome made = run_cueline(call);
    call[1] = CUELINE_SOURCE_DIR "/data/tutorial.yaml";
    EXPECT_EQ(made.status, 0) << made.err;
    EXPECT_EQ(json_lines(made.out), json_lines(run_cueline(call).out));
  };
  expect_as_tutorial({"sample", "--fps", "10", "--answer", "shout"});
  expect_as_tutorial({"trace", "--set", "gold=25", "skip", "choose=pay", "skip"});
}

}  // namespace
}  // namespace cueline::testing
