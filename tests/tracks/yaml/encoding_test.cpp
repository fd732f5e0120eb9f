#include <gmock/gmock.h>

#include "cueline/yaml_document.hpp"
#include "reading.hpp"

namespace cueline::testing {
namespace {

TEST(YamlEncoding, EveryEncodingAndLineEndReadsTheSame) {
  std::vector<std::string> files{"a: é😀\nb: |\n  x\n", "\uFEFFa: é😀\r\nb: |\r\n  x\r\n", "a: é😀\rb: |\r  x\r",
                                 "\uFEFF\uFEFFa: é😀\rb: |\r\n  x\n"};
  for (const bool big_endian : {false, true}) {
    files.push_back(bytes_of<char16_t>(u"\uFEFFa: é😀\r\nb: |\r\n  x\r\n", big_endian));
    files.push_back(bytes_of<char16_t>(u"a: é😀\nb: |\n  x\n", big_endian));
    files.push_back(bytes_of<char32_t>(U"\uFEFFa: é😀\nb: |\n  x\n", big_endian));
    files.push_back(bytes_of<char32_t>(U"a: é😀\rb: |\r  x\r", big_endian));
  }
  for (const std::string& file : files) {
    ASSERT_EQ(reading_of(file), "{a: é😀, b: <x\n>}");
    EXPECT_EQ(describe(file)->text, "a: é😀\nb: |\n  x\n");
  }
}

TEST(YamlEncoding, RefusesBytesThatAreNotText) {
  using ::testing::StartsWith;
  EXPECT_THAT(reading_of("a: 1\nb: caf\xE9\nc: 2"), StartsWith("2:7 these bytes are not UTF-8"));
  for (const char* bad : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80", "\xF8"}) {
    EXPECT_THAT(reading_of(std::string("a: ") + bad), StartsWith("1:4 these bytes are not UTF-8"));
  }
  EXPECT_THAT(reading_of(std::string("a: b\0c", 6)), StartsWith("1:5 this is not text"));
  EXPECT_THAT(reading_of("a: 1\n\x04\nb: 2"), ::testing::HasSubstr("U+0004"));
  EXPECT_THAT(reading_of(bytes_of<char16_t>(u"a: 1", false) + "x"), StartsWith("1:5 these bytes are not UTF-16"));
  EXPECT_THAT(reading_of(bytes_of<char16_t>(u"a: \xD800x", true)), StartsWith("1:4 these bytes are not UTF-16"));
}

TEST(YamlEncoding, SplicingKeepsEveryOtherByte) {
  EXPECT_EQ(splice_text("\uFEFFé: 1\r\nb: 2\rc: 3", 9, 10, "7\nx: ü"), "\uFEFFé: 1\r\nb: 7\rx: ü\rc: 3");
  EXPECT_EQ(splice_text("a: 1\r\nb: 2", 9, 9, "\nc: 3"), "a: 1\r\nb: 2\r\nc: 3");
  EXPECT_EQ(splice_text("a: 1\r\nb: 2\n", 0, 5, ""), "b: 2\n");
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(splice_text(bytes_of<char16_t>(u"\uFEFF😀: 1\r\n", big_endian), 6, 7, "🙂\nb: 2"),
              bytes_of<char16_t>(u"\uFEFF😀: 🙂\r\nb: 2\r\n", big_endian));
  }
}

}  // namespace
}  // namespace cueline::testing
