#include <gmock/gmock.h>

#include <array>
#include <atomic>
#include <functional>
#include <string>
#include <thread>

#include "cueline/detail/editing.hpp"
#include "support_scenes/dice.hpp"
#include "support_scenes/random_scene.hpp"
#include "support_scenes/random_story.hpp"
#include "support_scenes/readings.hpp"

namespace cueline::test {
namespace {

struct Performance {
  std::vector<Pose> poses;
  std::string heard;
};

Performance perform(const Timeline& timeline, std::uint64_t seed) {
  Dice dice(seed);
  Performance performance;
  Player player(timeline);
  Pose objects(player);
  objects.bind(player);
  player.on_signal([&](const Signal& signal) { performance.heard += signal.name; });
  player.play();
  for (int frame = 0; frame < 40; ++frame) {
    if (dice.one_in(8)) player.seek(dice.time(span_of(timeline)));
    player.proceed();
    player.advance(dice.time(std::chrono::milliseconds(300)));
    for (const Sound& sound : player.sounds()) performance.heard += sound.file;
    performance.heard += std::to_string(explain(player, "hero.position")->layers.size());
    performance.poses.push_back(objects);
  }
  return performance;
}

void expect_alike(const Performance& found, const Performance& alone) {
  EXPECT_EQ(found.heard, alone.heard);
  for (std::size_t i = 0; i < alone.poses.size(); ++i) ASSERT_EQ(found.poses.at(i).difference(alone.poses[i]), "");
}

TEST(Threads, PlayersShareOneTimeline) {
  for_random_scenes(30, [](const Timeline& timeline, std::uint64_t seed) {
    SCOPED_TRACE(seed);
    Performance other;
    std::thread thread([&] { other = perform(timeline, 1); });
    const Performance own = perform(timeline, 2);
    thread.join();
    expect_alike(other, perform(timeline, 1));
    expect_alike(own, perform(timeline, 2));
  });
}

/// Every call here that changes an input lays the shared timeline out anew.
Performance perform_story(const Timeline& timeline, std::uint64_t seed) {
  Dice dice(seed);
  Performance performance;
  Player player(timeline);
  set_random_base(player, dice);
  player.on_signal([&](const Signal& signal) { performance.heard += signal.name; });
  player.play();
  Pose pose(player);
  for (int frame = 0; frame < 16; ++frame) {
    const StorySetting setting = random_setting(dice);
    if (dice.one_in(3)) player.set_variable(setting.name, setting.value).value();
    const Line* line = player.line();
    if (line != nullptr) performance.heard += line->shown;
    line != nullptr && !line->options.empty() ? player.choose(random_answer(*line, dice)).value() : player.proceed();
    player.advance(dice.time(std::chrono::seconds(2)));
    pose.read(player);
    performance.poses.push_back(pose);
  }
  return performance;
}

TEST(Threads, OneTimelineIsLaidOutOnMany) {
  for_random_stories(8, [](const Timeline& timeline, std::uint64_t seed) {
    SCOPED_TRACE(seed);
    std::array<Performance, 4> performances;
    std::vector<std::thread> threads;
    threads.reserve(performances.size());
    for (std::size_t i = 0; i < performances.size(); ++i)
      threads.emplace_back([&, i] { performances.at(i) = perform_story(timeline, i); });
    for (std::thread& thread : threads) thread.join();
    for (std::size_t i = 0; i < performances.size(); ++i) expect_alike(performances.at(i), perform_story(timeline, i));
  });
}

TEST(Threads, FilesLoadSideBySide) {
  const auto load_and_perform = [] {
    Performance all;
    for_random_scenes(
        8, [&](const Timeline& timeline, std::uint64_t seed) { all.heard += perform(timeline, seed).heard; });
    return all;
  };
  Performance other;
  std::thread thread([&] { other = load_and_perform(); });
  const Performance own = load_and_perform();
  thread.join();
  EXPECT_FALSE(own.heard.empty());
  expect_alike(other, own);
}

/// As `load_story`, but as a step of a drag, with a thread to lend. It counts how often that is used.
Result<Timeline> load_with_a_thread(const std::string& text, std::atomic<int>& uses, const Timeline& before_drag) {
  const auto lend = [&uses](const std::function<void()>& first, const std::function<void()>& second) {
    std::thread other(second);
    first();
    other.join();
    ++uses;
  };
  const Result<detail::Layouts> layouts = load_story_side_by_side(text, lend, &before_drag);
  if (!layouts) return layouts.error();
  return layouts->declared;
}

TEST(Threads, ALoadThatIsLentOneGivesTheSame) {
  std::atomic<int> uses = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const std::string text = story_text(random_story(seed));
    const Result<Timeline> alone = load_story(text);
    if (!alone) continue;
    Player player(*alone);
    Dice dice(seed);
    set_random_base(player, dice);
    const Timeline next_step = load_with_a_thread(text, uses, player.timeline()).value();
    EXPECT_EQ(to_string(next_step.warnings()), to_string(alone->warnings()));
    expect_alike(perform_story(next_step, seed), perform_story(*alone, seed));
  }
  EXPECT_GT(uses, 4);
}

TEST(Threads, ALoadThatIsLentOneFindsTheFaultsOnOtherRoutes) {
  const std::string sound = R"(
actors: {a: {}}
sequence:
  - {type: position, actor: a, by: [100, 0], speed: 50}
  - choose: way
    options: [{name: stay, text: Stay}, {name: go, text: Go, sequence: [{name: bow, delay: 1}]}]
)";
  const std::string text =
      sound + "tracks: [{type: scale, actor: a, clips: [{start: bow.start - 0.5, duration: 1, to: 2}]}]";
  std::atomic<int> uses = 0;
  const std::string errors = to_string(load_with_a_thread(text, uses, load_story(sound).value()).error());
  EXPECT_THAT(errors, ::testing::HasSubstr("an answer may not change the past"));
  EXPECT_EQ(errors, to_string(load_story(text).error()));
  EXPECT_EQ(uses, 2);
}

}  // namespace
}  // namespace cueline::test
