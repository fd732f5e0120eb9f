#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <random>
#include <set>
#include <string>

#include "support/driver.hpp"

namespace cueline::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using window::ClipRef;

const std::string lines_scene = R"(actors: {a: {}}
sequence:
  - {actor: a, say: One}
  - {actor: a, say: Two}
  - {delay: 1}
  - {actor: a, say: Three}
  - {delay: 2}
  - {actor: a, say: Four}
  - {actor: a, say: Five}
)";

void shift_click_clip(WindowDriver& user, ClipRef clip) {
  const window::ScreenPoint at = user.center_of("clip " + std::to_string(clip.track) + ' ' + std::to_string(clip.clip));
  user.press(at, {.shift = true});
  user.release(at);
}

std::set<std::string> selected_labels(const WindowDriver& user) {
  std::set<std::string> labels;
  for (const ClipRef clip : user.work().selection.clips()) labels.insert(user.work().clip_at(clip).label);
  return labels;
}

TEST(WindowSelection, StaysOnItsClipsWhenOneIsSplitThoughOthersAreTheSame) {
  const std::string hop = "      - {delay: 1, duration: 2, by: [100, 0]}\n";
  WindowDriver user("actors: {a: {}}\ntracks:\n  - type: position\n    actor: a\n    clips:\n" + hop + hop + hop + hop);
  user.scrub_to(2);
  shift_click_clip(user, {0, 2});
  shift_click_clip(user, {0, 0});
  user.key("S");
  EXPECT_THAT(user.work().selection.clips(), ElementsAre(ClipRef{0, 0}, ClipRef{0, 3}));
  user.key("Ctrl+Z");
  EXPECT_THAT(user.work().selection.clips(), ElementsAre(ClipRef{0, 0}, ClipRef{0, 2}));
  user.key("Alt+Right");
  EXPECT_THAT(user.work().selection.clips(), ElementsAre(ClipRef{0, 0}, ClipRef{0, 2}));
}

TEST(WindowSelection, FollowsAPauseAndATrackThroughUndo) {
  WindowDriver user(lines_scene + R"(tracks:
  - {type: opacity, actor: a, clips: [{to: 0, duration: 1}]}
  - {type: opacity, actor: a, clips: [{start: 2, to: 1, duration: 1}]}
)");
  user.click("step 4");
  for (const char* chord : {"Alt+Up", "Alt+Up", "Ctrl+Z"}) user.key(chord);
  EXPECT_EQ(user.work().selection.step(), window::StepRef{{3}});

  const auto start_of_track = [&user] { return user.work().clip_at({user.work().selection.track().value(), 0}).start; };
  user.click("track 2");
  const Time start = start_of_track();
  user.key("Alt+Up");
  ASSERT_LT(user.saved().find("to: 1,"), user.saved().find("to: 0,"));
  user.key("Ctrl+Z");
  EXPECT_EQ(start_of_track(), start);
}

TEST(WindowSelection, KeepsItsLinesThroughAnyUndoAndRedo) {
  int changes = 0;
  for (unsigned seed = 1; seed <= 12; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    WindowDriver user(lines_scene);
    const auto lines = [&user] { return user.work().outline().tracks.at(0).clips; };
    for (int round = 0; round < 20; ++round) {
      user.key("Escape");
      for (std::size_t left = 1 + random() % 2; left > 0; --left)
        shift_click_clip(user, {0, random() % lines().size()});
      constexpr std::array edits{"Alt+Up", "Alt+Down", "Alt+Down", "Alt+Right", "Delete"};
      if (random() % 2 == 0) {
        user.key(edits.at(random() % (edits.size() - (lines().size() > 2 ? 0 : 1))));
        continue;
      }
      std::set<std::string> expected = selected_labels(user);
      const std::string before = user.saved();
      user.key(random() % 3 == 0 ? "Ctrl+Y" : "Ctrl+Z");
      changes += user.saved() != before ? 1 : 0;
      std::erase_if(expected, [&](const std::string& label) { return user.saved().find(label) == std::string::npos; });
      ASSERT_EQ(selected_labels(user), expected) << before << user.saved();
    }
  }
  EXPECT_GT(changes, 30);
}

TEST(WindowSelection, StaysOnMovedStepsThatAreLikeTheirNeighbour) {
  const auto lines = [](const std::string& words) {
    std::string text = "sequence:\n";
    for (const char word : words) text += std::string("  - say: ") + word + " is a long line\n";
    return text;
  };
  WindowDriver user(lines("AKKB"));
  shift_click_clip(user, {0, 2});
  shift_click_clip(user, {0, 3});
  user.key("Alt+Up");
  user.key("Alt+Up");
  EXPECT_EQ(user.saved(), lines("KBAK"));
}

TEST(WindowSelection, TheScreenplayMarksEverySelectedStep) {
  WindowDriver user(lines_scene);
  const auto layers_under = [&](std::string_view row) {
    return std::ranges::count_if(user.model.screen().primitives(), [&](const window::Primitive& primitive) {
      const auto* box = std::get_if<window::RoundedRect>(&primitive);
      return box != nullptr && box->rect.contains(user.center_of(row));
    });
  };
  shift_click_clip(user, {0, 1});
  shift_click_clip(user, {0, 2});
  EXPECT_GT(layers_under("step 1"), layers_under("step 5"));
  EXPECT_GT(layers_under("step 3"), layers_under("step 5"));
}

TEST(WindowSelection, NeighbouringStepsAreMovedAndGroupedAsOne) {
  WindowDriver user(lines_scene);
  shift_click_clip(user, {0, 1});
  shift_click_clip(user, {0, 2});
  user.key("Alt+Up");
  const std::string one = "  - {actor: a, say: One}\n";
  EXPECT_EQ(user.saved(), replaced(replaced(lines_scene, one, ""), "  - {delay: 2}", one + "  - {delay: 2}"));
  EXPECT_THAT(selected_labels(user), ElementsAre("Three", "Two"));
  user.key("Alt+Up");
  EXPECT_THAT(user.text(), HasSubstr("at the end of their list"));
  user.key("Alt+Down");
  EXPECT_EQ(user.saved(), lines_scene);

  shift_click_clip(user, {0, 4});
  user.key("Ctrl+G");
  EXPECT_THAT(user.text(), HasSubstr("steps that follow each other"));
  shift_click_clip(user, {0, 4});
  user.command("Put the step in a “sequence”");
  EXPECT_THAT(user.saved(), HasSubstr(R"(One}
  - sequence:
      - {actor: a, say: Two}
      - {delay: 1}
      - {actor: a, say: Three}
  - {delay: 2}
)"));
}

}  // namespace
}  // namespace cueline::testing
