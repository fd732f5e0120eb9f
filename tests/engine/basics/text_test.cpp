#include "cueline/detail/text.hpp"

#include <gmock/gmock.h>

#include <array>

#include "support/refusal.hpp"

namespace cueline::detail {
namespace {

TEST(Text, CanonicalWords) {
  EXPECT_EQ(canonical_word("Relative-To_CURRENT"), "relative_to_current");
  EXPECT_EQ(canonical_word("Text-Colour"), "text_color");
  EXPECT_EQ(canonical_word("Zoë"), "zoë");
}

TEST(Text, AWordIsSpeltByWhatHasItAsItsCanonicalForm) {
  const std::array texts{"",       "to",      "To",          "t",          "too",    "color",
                         "COLOUR", "colours", "Text-Colour", "text_color", "colouur"};
  for (const char* written : texts) {
    for (const char* other : texts) {
      const std::string word = canonical_word(other);
      EXPECT_EQ(spells_word(written, word), canonical_word(written) == word) << written << ' ' << word;
    }
  }
}

TEST(Text, ReadsDecimalNumbers) {
  for (const char* text : {"10", "+10", "010", "10.", "1e1", "+.1E+2", "100e-1"}) EXPECT_EQ(*parse_number(text), 10);
  EXPECT_EQ(*parse_number("-.125"), -0.125);
  EXPECT_EQ(*parse_number("1e-999"), 0);
  for (const auto& [text, cause] : {std::pair{"0,5", "decimal comma"},
                                    {".NaN", "finite"},
                                    {"inf", "finite"},
                                    {"1e39", "too large"},
                                    {"-0.001e999", "too large"},
                                    {"0x1f", "not a number"},
                                    {"1_000", "not a number"},
                                    {"", "not a number"}}) {
    EXPECT_THAT(test::refusal(parse_number(text)), testing::HasSubstr(cause)) << text;
  }
}

TEST(Text, ReadsBooleans) {
  for (const char* text : {"true", "Yes", "ON"}) EXPECT_EQ(parse_boolean(text), true);
  for (const char* text : {"FALSE", "no", "Off"}) EXPECT_EQ(parse_boolean(text), false);
  for (const char* text : {"", "y", "1", "nope"}) EXPECT_EQ(parse_boolean(text), std::nullopt);
}

TEST(Text, FormatsNumbers) {
  EXPECT_EQ(format_number(0.1), "0.1");
  EXPECT_EQ(format_number(-0.0), "0");
  EXPECT_EQ(format_number(2'000'000), "2000000");
  EXPECT_EQ(format_number(1e30), "1e+30");
  EXPECT_EQ(*parse_number(format_number(-1e-5 / 7)), -1e-5 / 7);
}

TEST(Text, QuotesAreCutBetweenCharacters) {
  EXPECT_EQ(quote("hero"), "\"hero\"");
  const std::string start = std::string(59, 'a') + "世";
  EXPECT_EQ(quote(start + "界"), '"' + start + "...\"");
  EXPECT_EQ(count_characters("Zoë 世界\xff"), 7);
}

TEST(Text, SuggestsTheNearestCandidate) {
  constexpr auto words = std::to_array<std::string_view>({"duration", "hera", "Hero", "ease", "to", "x", "loop_mode"});
  for (const auto& [word, meant] : {std::pair{"duraton", "duration"},
                                    {"hero", "Hero"},
                                    {"eaes", "ease"},
                                    {"ot", "to"},
                                    {"X", "x"},
                                    {"loopMode", "loop_mode"}}) {
    EXPECT_EQ(suggestion(word, words), "; did you mean " + quote(meant) + "?");
  }
  for (const char* word : {"", "q", "banana"}) EXPECT_EQ(suggestion(word, words), "") << word;
}

TEST(Text, AHugeWordIsOnlyComparedForCase) {
  const std::string candidate(1'000'000, 'a');
  const std::array<std::string_view, 1> words{candidate};
  EXPECT_EQ(suggestion(candidate + "b", words), "");
  EXPECT_NE(suggestion(std::string(candidate.size(), 'A'), words), "");
}

TEST(Text, ListsAlternatives) {
  constexpr auto words = std::to_array<std::string_view>({"a", "b", "c"});
  EXPECT_EQ(alternatives(words), "a, b or c");
  EXPECT_EQ(alternatives(std::span(words).first(1)), "a");
}

}  // namespace
}  // namespace cueline::detail
