// The other tests here prove only as much as the random stories hold.
#include <gtest/gtest.h>

#include <chrono>

#include "cueline/player.hpp"
#include "support_scenes/random_story.hpp"

namespace cueline::test {
namespace {

TEST(RandomStories, MostLoadAndEveryFeatureOccurs) {
  constexpr std::uint64_t seeds = 80;
  std::string loaded;
  std::string refusals;
  std::uint64_t count = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const std::string text = story_text(random_story(seed));
    const Result<Timeline> timeline = load_story(text);
    count += timeline ? 1U : 0U;
    if (timeline) loaded += text;
    for (const Diagnostic& problem : timeline ? Diagnostics() : timeline.error())
      if (problem.severity == Severity::error) refusals += std::to_string(seed) + ": " + problem.message + "\n";
  }
  EXPECT_GE(count, seeds * 3 / 4) << refusals;

  for (const std::string_view feature :
       {"together:",  "background:", "delay: -",       "stagger: -", "speed: $pace", "path:",     "stop_short",
        "by: [0, 0]", "loop_delay",  "duration: file", "latest:",    "when: [",      "answer: ",  "with:",
        "cast:",      "wait: at_",   "wait: false",    "voice:",     "again:",       "once:",     "choose: reply",
        "part2.yaml", "$beat",       "blend_out: 1",   "mix: add",   "animator:",    "$language", "orientation"}) {
    EXPECT_NE(loaded.find(feature), std::string::npos) << feature;
  }
}

TEST(RandomStories, WhoeverHasALineBeingTypedIsSpeaking) {
  int typed = 0;
  for_random_stories(80, [&](const Timeline& timeline, std::uint64_t seed) {
    Player player(timeline);
    for (int step = 0; step < 200; ++step) {
      player.seek(std::chrono::milliseconds(101 * step));
      const Line* line = player.line();
      if (line == nullptr || line->actor.empty() || line->shown == line->text) continue;
      ++typed;
      ASSERT_TRUE(player.value<bool>(std::string(line->actor) + ".speaking").value()) << seed << ": " << line->text;
    }
  });
  EXPECT_GT(typed, 100);
}

}  // namespace
}  // namespace cueline::test
