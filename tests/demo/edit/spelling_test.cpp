#include "edit/cutscene/spelling.hpp"

#include <gtest/gtest.h>

namespace cueline::edit {
namespace {

using namespace std::chrono_literals;

TEST(Spelling, TimesKeepTheirUnit) {
  for (const auto& [old, moved] : {std::pair{"1.5", "1.75"},
                                   {"1.5s", "1.75s"},
                                   {"250ms", "500ms"},
                                   {"36f", "51f"},
                                   {"36 F", "51 F"},
                                   {"-0.5", "-0.25"},
                                   {"1:59.9", "2:00.15"},
                                   {"00:05", "00:05.25"},
                                   {"1:02:03", "1:02:03.25"},
                                   {"", "0.25"}}) {
    EXPECT_EQ(shift_time(old, 250ms, {}), moved);
  }
  EXPECT_EQ(shift_time("1f", 20ms, {25}), "1.5f");
  EXPECT_EQ(shift_time("", FrameRate().time_of(7), {}), "7f");
}

TEST(Spelling, ZeroHasNoUnit) {
  for (const char* old : {"0.5", "0.5s", "500ms", "30f", "0:00.5"}) EXPECT_EQ(shift_time(old, -500ms, {}), "0");
  EXPECT_EQ(shift_time("0", FrameRate().time_of(1), {}), "1f");
  EXPECT_EQ(shift_time("0", 500ms, {}), "0.5");
  EXPECT_EQ(shift_time("0f", 500ms, {}), "30f");
}

TEST(Spelling, AnchorsGetANewOffset) {
  for (const auto& [old, moved] : {std::pair{"arrive", "arrive - 0.5"},
                                   {"arrive + 2", "arrive + 1.5"},
                                   {"arrive + 0.5", "arrive"},
                                   {"arrive+200ms", "arrive-300ms"},
                                   {"walk-in.end - 6f", "walk-in.end - 36f"},
                                   {"act-1 + 1", "act-1 + 0.5"}}) {
    EXPECT_EQ(shift_time(old, -500ms, {}), moved);
  }
  EXPECT_EQ(shift_time("act-1", 2s, {}, true), "act-1 + 2");
  EXPECT_EQ(shift_time("act-1", 2s, {}, false), "act+1");
}

TEST(Spelling, EveryUnitNamesTheExactTick) {
  const FrameRate rate{30000, 1001};
  for (Time time{1}; time < 100h; time = time * 3 + Time{7}) {
    for (const char* model : {"", "1", "1ms", "1f", "0:01"}) {
      EXPECT_EQ(parse_time(spell_time(time, model, rate), rate).value(), time) << model;
    }
  }
}

TEST(Spelling, NumbersHaveNoNoise) {
  EXPECT_EQ(spell_number(0.1 + 0.2), "0.3");
  EXPECT_EQ(spell_number(-0.0), "0");
  EXPECT_EQ(spell_number(1e-5), "0.00001");
  EXPECT_EQ(spell_float(0.1F), "0.1");
  EXPECT_EQ(read_number("+.5e1"), 5);
  EXPECT_EQ(read_number("5f"), std::nullopt);
}

TEST(Spelling, ColoursKeepTheirForm) {
  EXPECT_EQ(spell_color({1, 0, 0.2F}, "#abc"), "#f03");
  EXPECT_EQ(spell_color({1, 0, 0.5F}, "#ABC"), "#FF0080");
  EXPECT_EQ(spell_color({1, 0, 0}, "#00000080"), "#ff0000ff");
  EXPECT_EQ(spell_color({1, 0, 0, 0.5F}, "rgb(0, 0, 0)"), "rgb(255, 0, 0, 0.5)");
}

}  // namespace
}  // namespace cueline::edit
