#include <gmock/gmock.h>

#include "reading.hpp"

namespace cueline::testing {
namespace {

using ::testing::HasSubstr;

/// Each of `levels` anchors holds the one before it `width` times.
std::string alias_tower(std::string_view seed, int levels, std::size_t width) {
  std::string text = "a0: &a0 " + std::string(seed) + "\n";
  for (int i = 1; i <= levels; ++i) {
    const std::string name = "a" + std::to_string(i);
    text.append(name).append(": &").append(name).append(" [");
    text.append(repeated("*a" + std::to_string(i - 1) + ", ", width)).append("]\n");
  }
  return text;
}

TEST(YamlSize, FileSize) {
  EXPECT_EQ(reading_of("a: 12", {.file_size = 5}), "{a: 12}");
  EXPECT_THAT(reading_of("a: 123", {.file_size = 5}), HasSubstr("the limit is 5 bytes"));
  EXPECT_THAT(reading_of(std::string((16U << 20U) + 1, ' ')), HasSubstr("the limit is 16 MiB"));
}

TEST(YamlSize, Nesting) {
  EXPECT_TRUE(describe(repeated("[", 64) + repeated("]", 64)));
  EXPECT_TRUE(describe(repeated("- ", 64) + "a"));
  EXPECT_TRUE(describe(alias_tower("x", 63, 1)));
  for (const std::string& deep : {repeated("[", 65) + repeated("]", 65), repeated("- ", 65) + "a",
                                  alias_tower("x", 64, 1), std::string(8'000'000, '['), repeated("- ", 100'000)}) {
    EXPECT_THAT(reading_of(deep), HasSubstr("the limit is 64 levels"));
  }
}

TEST(YamlSize, Nodes) {
  EXPECT_TRUE(describe("a: &a [1, 2]\nb: *a", {.nodes = 9}));
  EXPECT_THAT(reading_of("a: &a [1, 2]\nb: *a", {.nodes = 8}), HasSubstr("2:4 too many values"));
  EXPECT_THAT(reading_of("[1, 2, 3]", {.nodes = 3}), HasSubstr("1:8 too many values"));
}

TEST(YamlSize, AliasBombs) {
  EXPECT_THAT(reading_of(alias_tower("x", 30, 10)), HasSubstr("the limit is 5000000 nodes"));
  EXPECT_THAT(reading_of(alias_tower(std::string(100'000, 'x'), 4, 10)), HasSubstr("the limit is 5000000 nodes"));
}

}  // namespace
}  // namespace cueline::testing
