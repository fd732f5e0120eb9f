// A layout is an ordinary timeline: the one that the rules for steps give.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include "audience.hpp"
#include "model.hpp"
#include "support_scenes/readings.hpp"

namespace cueline::test {
namespace {

StoryValues set_random_variables(Player& player, Dice& dice) {
  StoryValues values = story_defaults();
  for (std::size_t left = dice.below(6); left > 0; --left) {
    const StorySetting setting = random_setting(dice);
    player.set_variable(setting.name, setting.value).value();
    values[setting.name] = setting.value;
  }
  return values;
}

Time pass_in(const Outline& outline, const StoryStep& step, const std::string& actor, Time start) {
  for (const Outline::Track& track : outline.tracks) {
    if (step.actors.size() > 1 && (!track.actor || outline.actors[*track.actor].name != actor)) continue;
    for (const Outline::Clip& clip : track.clips) {
      if (clip.name == step.name && !clip.left_out && clip.start == start) return clip.pass;
    }
  }
  if (!testing::Test::HasNonfatalFailure()) ADD_FAILURE() << step.name << " does not start at " << exact_time(start);
  return {};
}

/// Each line's wait is named as in a plain track, where there are no choices.
std::vector<std::string> signals_in_time(Player& player) {
  std::vector<std::string> heard;
  const Scoped handler = player.scoped(player.on_signal([&](const Signal& signal) {
    heard.push_back(signal.name == "choice" ? "line" + spell(signal).substr(signal.name.size()) : spell(signal));
  }));
  player.seek(Time{});
  play_out(player);
  return heard;
}

void expect_same_signals(Player& player, Player& plain, const std::vector<std::string>& emitted) {
  std::vector<std::string> found = signals_in_time(player);
  std::vector<std::string> of_steps;
  for (const std::string& signal : found) {
    const std::string name = signal.substr(0, signal.find(' '));
    if (std::ranges::count(emitted, name) > 0) of_steps.push_back(name);
  }
  EXPECT_EQ(of_steps, emitted);
  std::vector<std::string> wanted = signals_in_time(plain);
  std::ranges::sort(found);
  std::ranges::sort(wanted);
  EXPECT_EQ(found, wanted);
}

TEST(Layouts, GiveTheBitsAndSignalsOfPlainTracks) {
  for_all_stories([](const Timeline& timeline, Dice& dice, std::uint64_t seed) {
    if (is_wild_story(seed)) return;
    Player player(timeline);
    const StoryValues values = set_random_variables(player, dice);
    const std::vector<std::string> answers = set_random_answers(player, dice);
    Dice same_base = dice;
    set_random_base(player, dice);
    player.play();
    const Outline outline = outline_of(player.timeline());
    const PlainStory written =
        write_out(random_story(seed), values, answers, [&](const auto&... clip) { return pass_in(outline, clip...); });
    SCOPED_TRACE(written.text);
    ASSERT_EQ(exact_time(player.timeline().duration()), exact_time(written.duration));
    const Result<Timeline> loaded = load_story(written.text);
    // Plain tracks cannot say a layout in which two lines meet.
    if (!loaded && to_string(loaded.error()).find("two lines cannot be said at once") != std::string::npos) return;
    ASSERT_TRUE(loaded) << to_string(loaded.error());
    Player plain(*loaded);
    set_random_base(plain, same_base);
    const Outline plain_outline = outline_of(*loaded);
    for (int look = 0; look < 30; ++look) {
      const Time time = dice.time(written.duration);
      player.seek(time);
      plain.seek(time);
      ASSERT_EQ(difference(look_at(player, outline.properties), look_at(plain, plain_outline.properties)), "")
          << "at " << exact_time(time);
    }
    expect_same_signals(player, plain, written.emitted);
  });
}

TEST(Layouts, OfALoadAreThoseThatAPlayerWouldMake) {
  for_all_stories([](const Timeline& timeline, Dice& dice, std::uint64_t) {
    Player loaded(timeline);
    Player anew(timeline);
    for (const auto& [name, value] : story_defaults()) anew.set_variable(name, value).value();
    ASSERT_EQ(exact_time(anew.timeline().duration()), exact_time(timeline.duration()));
    const Outline outline = outline_of(timeline);
    for (int look = 0; look < 30; ++look) {
      const Time time = dice.time(timeline.duration());
      loaded.seek(time);
      anew.seek(time);
      ASSERT_EQ(difference(look_at(loaded, outline.properties), look_at(anew, outline.properties)), "")
          << "at " << exact_time(time);
    }
  });
}

const StoryStep* step_called(const std::vector<StoryStep>& steps, const std::string& name) {
  for (const StoryStep& step : steps) {
    if (step.name == name) return &step;
    if (const StoryStep* inner = step_called(step.steps, name)) return inner;
  }
  return nullptr;
}

double distance_between(const std::vector<float>& from, const std::vector<float>& to) {
  double squares = 0;
  double opposite = 0;
  for (std::size_t i = 0; i < from.size(); ++i) {
    squares += std::pow(double{to[i]} - double{from[i]}, 2);
    opposite += std::pow(double{to[i]} + double{from[i]}, 2);
  }
  if (from.size() < 4) return std::sqrt(squares);
  return 4 * std::asin(std::sqrt(std::min(squares, opposite)) / 2) * 180 / std::numbers::pi;
}

/// A path in a random story has two points.
double distance_of(const StoryStep& step, const ClipEnds& ends) {
  const std::size_t path = step.fields.find("path: [[");
  if (path == std::string::npos) return distance_between(numbers_of(ends.from), numbers_of(ends.to));
  std::vector<float> corner = numbers_of(ends.from);
  char comma = 0;
  std::istringstream(step.fields.substr(path + 8)) >> corner[0] >> comma >> corner[1];
  return distance_between(numbers_of(ends.from), corner) + distance_between(corner, numbers_of(ends.to));
}

TEST(Layouts, GiveEachClipItsDistanceOverItsSpeed) {
  for_all_stories([](const Timeline& timeline, Dice& dice, std::uint64_t seed) {
    const Story story = random_story(seed);
    Player player(timeline);
    const double pace = set_random_variables(player, dice).at("pace").number();
    set_random_answers(player, dice);
    set_random_base(player, dice);
    player.play();
    const Outline outline = outline_of(player.timeline());
    for (std::size_t track = 0; track < outline.tracks.size(); ++track) {
      // A wild story may speed a nested timeline up.
      if (outline.tracks[track].parent && is_wild_story(seed)) continue;
      for (std::size_t index = 0; index < outline.tracks[track].clips.size(); ++index) {
        const Outline::Clip& clip = outline.tracks[track].clips[index];
        const StoryStep* step = step_called(story.files[0].tracks, clip.name);
        for (const StoryFile& file : story.files) step = step != nullptr ? step : step_called(file.sequence, clip.name);
        if (clip.left_out || step == nullptr || step->length != StoryStep::Length::speed) continue;
        if (step->fields.find("smooth: true") != std::string::npos) continue;
        const double speed = step->speed == "$pace" ? pace : std::stod(step->speed);
        EXPECT_NEAR(std::chrono::duration<double>(clip.pass).count(),
                    distance_of(*step, ends_of(player, track, index).value()) / speed, clip.loops > 1 ? 1e-3 : 1e-5)
            << clip.name;
      }
    }
  });
}

}  // namespace
}  // namespace cueline::test
