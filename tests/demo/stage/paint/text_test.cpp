#include <gmock/gmock.h>

#include "demo/stage/pictures.hpp"
#include "stage/paint/text_layout.hpp"

namespace cueline::stage {
namespace {

using ::testing::ElementsAre;

/// The lines of a text in a font whose characters are all 1 wide, with spaces for whatever is left of a letter.
std::vector<std::u32string> lines_of(std::string_view text, std::optional<float> width,
                                     Look::Align align = Look::Align::left) {
  const FontMetrics even{1, 1, [](char32_t) { return 1.0F; }, [](char32_t, char32_t) { return 0.0F; }};
  const TextBlock block = lay_out(text, even, width, align);
  std::vector<std::u32string> lines(static_cast<std::size_t>(block.size.y / 2));
  for (const TextBlock::Letter& letter : block.letters) {
    std::u32string& line = lines.at(static_cast<std::size_t>(letter.pen.y / 2));
    line.resize(static_cast<std::size_t>(letter.pen.x), ' ');
    line += letter.code;
  }
  return lines;
}

TEST(TextLayout, BreaksAtSpacesHyphensAndLineFeeds) {
  EXPECT_THAT(lines_of("the well-lit quay", 9), ElementsAre(U"the well-", U"lit quay"));
  EXPECT_THAT(lines_of("one   two", 3), ElementsAre(U"one", U"two"));
  EXPECT_THAT(lines_of("a\n\n  é\n", {}), ElementsAre(U"a", U"", U"  é"));
}

TEST(TextLayout, SplitsOnlyAWordThatFitsOnNoLine) {
  EXPECT_THAT(lines_of("a abcdef", 4), ElementsAre(U"a", U"abcd", U"ef"));
  EXPECT_THAT(lines_of("ab", 0.1F), ElementsAre(U"a", U"b"));
}

TEST(TextLayout, BreaksBetweenIdeographsButNotBeforeAStop) {
  EXPECT_THAT(lines_of("港の灯。船", 3), ElementsAre(U"港の", U"灯。船"));
}

TEST(TextLayout, AlignsWithoutTrailingSpaces) {
  EXPECT_THAT(lines_of("ab cdef", 6, Look::Align::center), ElementsAre(U"  ab", U" cdef"));
  EXPECT_THAT(lines_of("ab \ncdef", {}, Look::Align::right), ElementsAre(U"  ab", U"cdef"));
}

struct Captions : ::testing::Test, HandSetStage {
  Item& say(std::string_view text, const Look& look = {}, Color tint = {}) {
    Item& item = add(look, Transform::translation(100, 50), tint);
    item.text = text;
    return item;
  }
};

TEST_F(Captions, AreCentredAndInProportionAtEveryScale) {
  say("HOH");
  const Blot small = blot_of(draw());
  const Blot large = blot_of(draw(4));
  EXPECT_NEAR(small.x, 100, 0.5);
  EXPECT_NEAR(small.y, 50, 1.5);
  EXPECT_NEAR(large.x / 4, small.x, 0.15);
  EXPECT_NEAR(large.y / 4, small.y, 0.15);
  EXPECT_NEAR(large.area / 16 / small.area, 1, 0.03);
  EXPECT_THAT(assets.problems(), ::testing::IsEmpty());
}

TEST_F(Captions, MoveByPartsOfAPixel) {
  Item& item = say("Wren");
  const double before = blot_of(draw()).x;
  item.world.dx += 0.3;
  EXPECT_NEAR(blot_of(draw()).x - before, 0.3, 0.06);
}

TEST_F(Captions, TypingNeverMovesALetter) {
  Item& item = say("Çà et là, où ça", {.text_width = 120});
  Bitmap before(200, 100, black);
  int marks = 0;
  for (int typed = 0; typed <= 15; ++typed) {
    item.text_reveal = static_cast<float>(typed) / 15;
    const Bitmap now = draw();
    EXPECT_TRUE(std::ranges::equal(before.pixels(), now.pixels(), std::less_equal())) << typed;
    marks += now != before ? 1 : 0;
    before = now;
  }
  EXPECT_EQ(marks, 11);
}

TEST_F(Captions, Fade) {
  Item& item = say("H");
  const double full = blot_of(draw()).area;
  item.text_opacity = 0.5F;
  EXPECT_NEAR(blot_of(draw()).area / full, 0.5, 0.02);
}

TEST_F(Captions, LabelAShapeThatHasRoomAndElseStandAboveIt) {
  Item& item = say("OK", {.form = Look::Form::rect, .size = Vec2{70, 36}}, {0, 0, 1, 1});
  EXPECT_NEAR(blot_of(draw(), 2).y, 50, 2);
  EXPECT_EQ(assets.bounds(frame, item), (Box{-35, -18, 70, 36}));
  item.text = "Unbreakable";
  const Bitmap picture = draw();
  EXPECT_EQ(blot_of(picture, 2).area, 0);
  EXPECT_LT(blot_of(picture, 0).top, 12);
}

TEST_F(Captions, AMissingFontGivesWayToTheProgramsOwn) {
  say("Hello");
  const Bitmap usual = draw();
  const std::string path = folder.write("broken.ttf", "not a font");
  frame.font = path;
  EXPECT_EQ(draw(), usual);
  ASSERT_EQ(assets.problems().size(), 1U);
  EXPECT_EQ(assets.problems().front().file, path);
}

TEST_F(Captions, ACharacterThatNoFontHasIsAProblem) {
  say("\U0010FFF0");
  EXPECT_GT(blot_of(draw()).area, 0);
  EXPECT_EQ(assets.problems().size(), 1U);
}

}  // namespace
}  // namespace cueline::stage
