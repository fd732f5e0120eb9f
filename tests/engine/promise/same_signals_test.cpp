// Each signal fires exactly once for each pass, whatever the step size.
#include <gtest/gtest.h>

#include <algorithm>

#include "cueline/outline.hpp"
#include "cueline/player.hpp"
#include "seeds.hpp"

namespace cueline::test {
namespace {

using Diary = std::vector<std::string>;

std::string entry_for(const Signal& signal) {
  return join({signal.name, " of track ", std::to_string(signal.track), " at ", format_time(signal.time),
               signal.backward ? " backward" : ""});
}

/// Plays for `span` in steps of up to `longest`, up to the first wait that stops the playhead for good.
Diary diary_of_play(const Timeline& timeline, double speed, Time span, Time longest, Dice& dice) {
  Diary diary;
  Player player(timeline);
  player.on_signal([&](const Signal& signal) { diary.push_back(entry_for(signal)); });
  player.set_speed(speed);
  player.play();
  while (span > Time{}) {
    const Time step = longest == forever ? span : std::min(dice.time(longest), span);
    player.advance(step);
    span -= step;
  }
  diary.push_back(join({"ends in pass ", std::to_string(player.pass()), " at ", format_time(player.time())}));
  return diary;
}

TEST(SameSignals, HoweverASpanIsCutIntoSteps) {
  for_all_scenes([](const Timeline& timeline, Dice& dice, std::uint64_t /*seed*/) {
    for (const double speed : {1.0, -1.0, 2.0}) {
      const Time span = dice.time(std::chrono::seconds(20)) + std::chrono::seconds(1);
      const Diary at_once = diary_of_play(timeline, speed, span, forever, dice);
      for (const int longest : {100, 600, 7000}) {
        ASSERT_EQ(diary_of_play(timeline, speed, span, std::chrono::milliseconds(longest), dice), at_once)
            << "at speed " << speed;
      }
    }
  });
}

/// The first signals of a play that answers each wait at once, and may be paused at any of them.
Diary diary_through_waits(const Timeline& timeline, Time longest, bool pauses, Dice& dice) {
  constexpr std::size_t most = 60;
  Diary diary;
  Player player(timeline);
  player.on_signal([&](const Signal& signal) {
    if (diary.size() < most && signal.time <= span_of(timeline) && player.pass() < 4)
      diary.push_back(entry_for(signal));
    player.proceed();
    if (pauses && dice.one_in(2)) player.pause();
  });
  do {
    player.play();
    player.advance(dice.time(longest));
  } while (diary.size() < most && player.state() != State::finished && player.pass() < 4 &&
           player.time() <= span_of(timeline));
  return diary;
}

TEST(SameSignals, ThroughWaitsAndPauses) {
  for_all_scenes([](const Timeline& timeline, Dice& dice, std::uint64_t /*seed*/) {
    const Diary steady = diary_through_waits(timeline, std::chrono::milliseconds(300), false, dice);
    ASSERT_EQ(diary_through_waits(timeline, std::chrono::seconds(30), true, dice), steady);
  });
}

TEST(SameSignals, ASkipLeavesOutOnlyWaitsAndCosmeticOnes) {
  for_all_scenes([](const Timeline& timeline, Dice& dice, std::uint64_t /*seed*/) {
    const Outline outline = outline_of(timeline);
    if (timeline.duration() == forever || outline.loops != 1) return;
    const auto consequences = [&](int steps_before_skip) {
      Diary diary;
      Player player(timeline);
      player.on_signal([&](const Signal& signal) {
        const auto cue = std::ranges::find(outline.cues, std::pair(signal.track, signal.clip),
                                           [](const Outline::Cue& one) { return std::pair(one.track, one.clip); });
        if (!cue->waits && !cue->cosmetic) diary.push_back(entry_for(signal));
        player.proceed();
      });
      for (player.play(); player.state() != State::finished;) {
        steps_before_skip-- == 0 ? player.skip() : player.advance(dice.time(std::chrono::seconds(1)));
      }
      return diary;
    };
    ASSERT_EQ(consequences(static_cast<int>(dice.below(6))), consequences(-1));
  });
}

}  // namespace
}  // namespace cueline::test
