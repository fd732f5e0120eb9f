#include <gmock/gmock.h>

#include <sstream>

#include "cueline/detail/text.hpp"
#include "cueline/result.hpp"

namespace cueline {
namespace {

std::string printed_at(std::string_view source, std::uint32_t line, std::uint32_t column) {
  Diagnostics diagnostics{{Severity::error, "bad", "a.yaml", line, column}};
  detail::add_excerpts(diagnostics, source);
  return to_string(diagnostics);
}

TEST(Diagnostics, ShowThePlaceTheLineAndACaret) {
  EXPECT_EQ(printed_at("a: 1\nb: two\n", 2, 4), "a.yaml:2:4: error: bad\n  b: two\n     ^\n");
  EXPECT_EQ(printed_at("ab", 1, 90), "a.yaml:1:90: error: bad\n  ab\n    ^\n");
  EXPECT_EQ(printed_at("ab", 7, 1), "a.yaml:7:1: error: bad\n");
  EXPECT_EQ(printed_at("ab", 0, 0), "a.yaml: error: bad\n");
  std::ostringstream out;
  out << failure("one") << Diagnostic{Severity::warning, "two"} << Diagnostic{Severity::note, "three"};
  EXPECT_EQ(out.str(), "error: one\nwarning: two\nnote: three\n");
}

TEST(Diagnostics, TheCaretAllowsForTabsWideCharactersAndEscapes) {
  EXPECT_EQ(printed_at("\të世\x01x", 1, 5), "a.yaml:1:5: error: bad\n  \të世\\x01x\n  \t       ^\n");
}

TEST(Diagnostics, TheAuthorsTextCannotDriveTheTerminal) {
  // NOLINTNEXTLINE(misc-misleading-bidirectional): it is the input under test.
  const Diagnostic hostile{Severity::error, "\x1b[2J\r\n\xc2\x9b\xe2\x80\xae\xff\xc0\x80\xed\xa0\x80\xe4", "a\x07"};
  EXPECT_EQ(to_string(hostile), R"(a\x07: error: \x1b[2J\r\n\u009b\u202e\xff\xc0\x80\xed\xa0\x80\xe4)"
                                "\n");
}

TEST(Diagnostics, ManyOnOneHugeLineEachGetTheirOwnPart) {
  std::string line;
  Diagnostics diagnostics;
  for (std::uint32_t i = 0; i < 5000; ++i) {
    line += "é!" + std::string(98, '.');
    diagnostics.push_back({Severity::error, "bad", "a.yaml", 2, (4999 - i) * 100 + 2});
  }
  detail::add_excerpts(diagnostics, "first\n" + line);
  EXPECT_EQ(diagnostics.back().caret, 1);
  EXPECT_THAT(diagnostics.back().excerpt, testing::StartsWith("é!"));
  diagnostics.pop_back();
  for (const Diagnostic& diagnostic : diagnostics) {
    ASSERT_LT(diagnostic.excerpt.size(), 120);
    ASSERT_EQ(detail::count_characters(diagnostic.excerpt.substr(0, diagnostic.excerpt.find('!'))), diagnostic.caret);
  }
}

TEST(ResultDeathTest, TakingTheValueOfAFailureSaysWhy) {
  const Result<int> result = failure("no such actor");
  EXPECT_EQ(result.value_or(3), 3);
  EXPECT_DEATH(static_cast<void>(*result), "error: no such actor");
}

}  // namespace
}  // namespace cueline
