#include "cueline/time.hpp"

#include <gmock/gmock.h>

#include <random>

#include "support/refusal.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

constexpr FrameRate ntsc{30000, 1001};

TEST(ParseTime, ReadsEverySpelling) {
  for (const char* text : {"1.5", "1.5s", "1.5 S", "+1.5", "1500ms", "1.5E3MS", "90f", "90F", "0:01.5", "0:00:01.50",
                           "15e-1", ".15e1", "0001.5", " 1.5 "}) {
    EXPECT_EQ(*parse_time(text), 1500ms) << text;
  }
  EXPECT_EQ(*parse_time("2."), 2s);
  EXPECT_EQ(*parse_time("1e3"), 1000s);
  EXPECT_EQ(*parse_time("-250ms"), -250ms);
  EXPECT_EQ(*parse_time("-1:30.5"), -90500ms);
  EXPECT_EQ(*parse_time("1:02:03"), 1h + 2min + 3s);
  EXPECT_EQ(*parse_time("90:00"), 90min);
  EXPECT_EQ(*parse_time("12f", ntsc), 400400us);
  EXPECT_EQ(*parse_time("0.5f", {25, 1}), 20ms);
}

TEST(ParseTime, RoundsExactlyHoweverLongTheText) {
  // At this rate a frame is one tick.
  constexpr FrameRate ticks{ticks_per_second, 1};
  EXPECT_EQ(*parse_time("1000000000000002.4999999999999999999999999f", ticks), Time{1000000000000002});
  EXPECT_EQ(*parse_time("1000000000000002.5f", ticks), Time{1000000000000003});
  EXPECT_EQ(*parse_time("3599999.999999999"), 1000h - Time{1});
  EXPECT_EQ(*parse_time("0.0000000007086167800453514739"), Time{0});
  EXPECT_EQ(*parse_time("0.0000000007086167800453514740"), Time{1});
  EXPECT_EQ(*parse_time("1" + std::string(5000, '0') + "e-5000"), 1s);
  EXPECT_EQ(*parse_time("1e-99999999999999999999999"), 0s);
  EXPECT_EQ(*parse_time("0e99999999999999999999999"), 0s);
  EXPECT_EQ(*parse_time("0.9f", {1, INT32_MAX}), Time{ticks_per_second / 10 * 9 * INT32_MAX});
}

TEST(ParseTime, NamesTheCause) {
  for (const auto& [text, cause] : {std::pair{"1,5", "decimal comma; write \"1.5\""},
                                    {"0:01,5", "decimal comma"},
                                    {".nan", "finite number"},
                                    {"-.Inf", "finite number"},
                                    {"1e30", "past the limit"},
                                    {"1e99999999999999999999f", "past the limit"},
                                    {"99999999999999999999999:00:00", "past the limit"},
                                    {"1:60", "below 60"}}) {
    EXPECT_THAT(test::refusal(parse_time(text)), testing::HasSubstr(cause)) << text;
  }
  for (const char* text : {"", ".", "s", "1e", "1m", "--1", "+-1", "1.2.3", "0x10", ":1", "1:", "1.5:00", "1:2:3:4"}) {
    EXPECT_THAT(test::refusal(parse_time(text)), testing::HasSubstr("not a time")) << text;
  }
  EXPECT_THAT(test::refusal(parse_time("9f", {1, INT32_MAX})), testing::HasSubstr("past the limit"));
}

TEST(FormatTime, IsShortAndReadsBack) {
  EXPECT_EQ(format_time(0s), "0");
  EXPECT_EQ(format_time(-50ms), "-0.05");
  EXPECT_EQ(format_time(100h), "360000");
  EXPECT_EQ(format_time(Time{1}), "0.000000001");
  EXPECT_EQ(format_time(forever), "forever");
  std::mt19937_64 random(1);
  for (unsigned i = 0; i < 5000; ++i) {
    const Time time{static_cast<std::int64_t>(random() >> (3 + i % 60))};
    ASSERT_EQ(*parse_time(format_time(time)), time);
  }
}

TEST(FrameRate, FramesAndTimesAgree) {
  std::mt19937_64 random(2);
  for (const FrameRate rate : {FrameRate{}, ntsc, FrameRate{2997, 100}, FrameRate{INT32_MAX, INT32_MAX - 1}}) {
    for (unsigned i = 0; i < 1000; ++i) {
      const std::int64_t frame = static_cast<std::int64_t>(random() >> (33 + i % 30)) - 5;
      const Time start = rate.time_of(frame);
      ASSERT_EQ(start, *parse_time(std::to_string(frame) + "f", rate));
      ASSERT_EQ(rate.frame_at(start), frame);
      ASSERT_EQ(rate.frame_at(start - Time{1}), frame - 1);
    }
  }
}

TEST(FrameRate, Saturates) {
  EXPECT_EQ(ntsc.time_of(INT64_MAX), forever);
  EXPECT_EQ(ntsc.time_of(INT64_MIN), -forever);
  EXPECT_GT(ntsc.frame_at(forever), ntsc.frame_at(1000h));
  EXPECT_EQ((FrameRate{0, 0}.time_of(2)), 2s);
}

TEST(FrameRate, IsReadAsAFraction) {
  EXPECT_EQ(*parse_frame_rate("60"), FrameRate{});
  EXPECT_EQ(*parse_frame_rate("120 / 2"), FrameRate{});
  EXPECT_EQ(*parse_frame_rate("29.97"), (FrameRate{2997, 100}));
  EXPECT_EQ(*parse_frame_rate("30000/1001"), ntsc);
  EXPECT_EQ(*parse_frame_rate("0.5"), (FrameRate{1, 2}));
  for (const auto& [text, cause] : {std::pair{"0", "above 0"},
                                    {"1/0", "above 0"},
                                    {"29,97", "decimal comma"},
                                    {"1e20", "limit"},
                                    {"fast", "not a frame rate"}}) {
    EXPECT_THAT(test::refusal(parse_frame_rate(text)), testing::HasSubstr(cause)) << text;
  }
}

}  // namespace
}  // namespace cueline
