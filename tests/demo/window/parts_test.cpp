#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "window/model/format.hpp"
#include "window/model/time_view.hpp"
#include "window/model/track_index.hpp"
#include "window/ui/coverage_mask.hpp"
#include "window/ui/text_input.hpp"

namespace cueline::window {
namespace {

using ::testing::ElementsAre;

double area_of(const CoverageMask& mask) {
  return std::accumulate(mask.coverage().begin(), mask.coverage().end(), 0.0) / 255;
}

Outline outline_with(const std::vector<std::pair<int, int>>& spans) {
  Outline outline;
  outline.tracks.resize(1);
  for (const auto& [start, end] : spans) outline.tracks[0].clips.push_back({.start = Time(start), .end = Time(end)});
  return outline;
}

TEST(WindowMask, CoverageAddsUpToTheArea) {
  CoverageMask triangle(20, 20);
  triangle.fill(std::vector<ScreenPoint>{{1.5F, 1.25F}, {17.5F, 1.25F}, {4, 13.25F}});
  EXPECT_NEAR(area_of(triangle), 96, 0.5);
  CoverageMask line(40, 40);
  line.stroke(std::vector<ScreenPoint>{{5, 5}, {29, 12}}, 3);
  EXPECT_NEAR(area_of(line), 75 + std::numbers::pi * 1.5 * 1.5, 1);
  CoverageMask ring(20, 20);
  ring.ring(2);
  EXPECT_NEAR(area_of(ring), std::numbers::pi * (100 - 64), 1);
}

TEST(WindowMask, ACurveOfManyPointsCoversWhatItsSegmentsDoAndNothingUntouched) {
  std::vector<ScreenPoint> points;
  for (int step = 0; step < 400; ++step) {
    // It goes along an arc, and then part of the way back.
    const float angle = static_cast<float>(std::min(step, 600 - step)) / 100;
    points.push_back({30 + 25 * std::cos(angle), 5 + 25 * std::sin(angle)});
  }
  CoverageMask whole(60, 40);
  whole.stroke(points, 2);
  CoverageMask in_parts(60, 40);
  for (std::size_t i = 1; i < points.size(); ++i) in_parts.stroke(std::span(points).subspan(i - 1, 2), 2);
  for (int pixel = 0; pixel < 60 * 40; ++pixel) {
    EXPECT_NEAR(whole.coverage()[pixel], in_parts.coverage()[pixel], 26);
    const auto [begin, end] = whole.touched(pixel / 60, 1);
    EXPECT_TRUE(whole.coverage()[pixel] == 0 || (begin <= pixel % 60 && pixel % 60 < end));
  }
}

TEST(WindowMask, FiguresMayReachFarOutside) {
  CoverageMask mask(10, 10);
  mask.stroke(std::vector<ScreenPoint>{{-1e5F, 5}, {1e5F, 5}}, 2);
  EXPECT_NEAR(area_of(mask), 20, 0.1);
  mask.fill(std::vector<ScreenPoint>{{-1e5F, -1e5F}, {1e5F, -1e5F}, {0, 1e5F}});
  EXPECT_NEAR(area_of(mask), 100, 0.1);
}

TEST(WindowText, IsWrappedAndCutBetweenCharacters) {
  Canvas canvas([](std::string_view text, Font) { return static_cast<float>(text.size()); });
  EXPECT_THAT(canvas.wrap("one two three\n\nééééé", 7), ElementsAre("one two", "three", "", "ééé", "éé"));
  EXPECT_THAT(canvas.wrap("éa", 0), ElementsAre("é", "a"));
  canvas.clear({0, 0, 100, 100});
  canvas.text({0, 0, 8, 10}, "ééééé", {});
  EXPECT_EQ(std::get<Label>(canvas.primitives().back()).text, "éé…");
}

TEST(WindowText, InputEditsWholeCharacters) {
  TextInput input("old");
  input.insert("añb");
  for (const char* chord : {"Left", "Backspace", "Home", "Shift+Right"}) input.press(chord);
  EXPECT_EQ(input.text(), "ab");
  EXPECT_EQ(input.selected(), "a");
  input.press("Delete");
  EXPECT_EQ(input.text(), "b");
}

TEST(WindowText, NumbersAndTimesAreShort) {
  EXPECT_EQ(number_text(100), "100");
  EXPECT_EQ(number_text(-0.001), "0");
  EXPECT_EQ(clock_text(from_seconds(59.9996)), "1:00.000");
  EXPECT_EQ(clock_text(from_seconds(3723.5)), "1:02:03.500");
  EXPECT_EQ(value_text(Color{1, 0, 0, 0.5F}), "#ff000080");
}

TEST(WindowLanes, CrossfadesShareARowAndHiddenClipsGetTheirOwn) {
  const Outline outline = outline_with({{0, 10}, {8, 20}, {12, 15}, {20, 20}, {20, 20}});
  const TrackIndex index = index_of(outline, Time(30));
  const auto clip = [](std::size_t place) { return ::testing::Field(&ClipSpan::place, edit::ClipRef{0, place}); };
  EXPECT_THAT(index.tracks[0].rows, ElementsAre(ElementsAre(clip(0), clip(1), clip(3)), ElementsAre(clip(2), clip(4))));
  EXPECT_THAT(index.edges, ElementsAre(Time(0), Time(8), Time(10), Time(12), Time(15), Time(20), Time(30)));
}

TEST(WindowLanes, ShortClipsMergeButALongOneAmongThemStays) {
  const Outline outline = outline_with({{0, 1}, {1, 2}, {2, 3}, {3, 500}, {500, 501}, {900, 950}});
  const ClipRow row = index_of(outline, forever).tracks[0].rows[0];
  const std::vector<ClipRun> runs = runs_between(row, Time(0), Time(600), Time(10));
  ASSERT_EQ(runs.size(), 3U);
  EXPECT_TRUE(runs[0].merged);
  EXPECT_EQ(runs[1].place.clip, 3U);
  EXPECT_EQ(runs_between(row, Time(100), Time(200), Time(1)).size(), 1U);
}

TEST(WindowRuler, TicksNeitherCrowdNorVanishAtAnyZoom) {
  TimeView view;
  view.place({0, 0, 1000, 100});
  view.fit(std::chrono::hours(1000));
  for (int step = 0; step < 50; ++step) {
    std::vector<TimeView::Tick> ticks = view.ticks({});
    std::erase_if(ticks, [](const TimeView::Tick& tick) { return tick.label.empty(); });
    ASSERT_GE(ticks.size(), 2U) << step;
    EXPECT_GE(ticks[1].x - ticks[0].x, 63) << step;
    view.zoom(500, 1.5, std::chrono::hours(1000));
  }
}

}  // namespace
}  // namespace cueline::window
