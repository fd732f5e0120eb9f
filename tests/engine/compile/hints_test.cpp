#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

std::string problems_with(const std::string& actor, const std::string& type, const std::string& clip) {
  return problems_of(
      scene_of("a: {" + actor + "}, boat: {}", "{type: " + type + ", actor: a, clips: [{" + clip + "}]}"));
}

TEST(Hints, NameTheFixForAnAuthorsUsualSlips) {
  EXPECT_TRUE(holds(problems_with("size: 4", "position", "duration: 1, by: [1, 1]"), R"(it belongs inside "look")"));
  EXPECT_TRUE(
      holds(problems_with("", "position", "duration: 1, by: [1, 1], period: 2"), R"(it belongs inside "wave")"));
  EXPECT_TRUE(holds(problems_with("", "position", "duration: 1, to: boat"), "did you mean {actor: boat}?"));
  EXPECT_TRUE(holds(problems_with("", "position", "duration: forever, wave: sine"), R"("to" or "by")"));
  EXPECT_TRUE(
      holds(problems_with("", "text", "duration: 1, set: Hello, wait: true"), R"(warning: "wait" takes a name)"));
}

}  // namespace
}  // namespace cueline::test
