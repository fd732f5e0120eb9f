// The shortcuts that the window takes in a drag must end where the long way does.
#include <gmock/gmock.h>

#include <chrono>
#include <functional>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "cueline/detail/editing.hpp"
#include "cueline/outline.hpp"
#include "support/seed_count.hpp"
#include "support_scenes/random_story.hpp"

namespace cueline::test {
namespace {

std::string account_of(const Timeline& timeline) {
  std::ostringstream out;
  out << timeline.warnings() << timeline.duration().count() << '\n';
  const Outline outline = outline_of(timeline);
  for (const Outline::Track& track : outline.tracks) {
    for (const Outline::Clip& clip : track.clips)
      out << clip.start.count() << ' ' << clip.end.count() << clip.left_out << clip.label << clip.length_from << '\n';
  }
  for (const Outline::Choice& choice : outline.choices) out << choice.taken << ' ';
  return out.str();
}

bool are_copies(const Timeline& one, const Timeline& other) { return &one.warnings() == &other.warnings(); }

Result<detail::Layouts> step_after(const Timeline& before, const std::string& text) {
  const auto in_turn = [](const std::function<void()>& first, const std::function<void()>& second) {
    first();
    second();
  };
  return load_story_side_by_side(text, in_turn, &before);
}

/// Puts `prefix` before each number that follows `key`.
std::string with_numbers_changed(std::string text, std::string_view key, std::string_view prefix) {
  for (std::size_t at = 0; (at = text.find(key, at)) != std::string::npos;) {
    at += key.size();
    if (text[at] >= '1' && text[at] <= '9') text.insert(at, prefix);
  }
  return text;
}

/// Inputs that can be given again and again.
class RandomInputs {
 public:
  RandomInputs(const Timeline& timeline, std::uint64_t seed) : seed_(seed) {
    Player player(timeline);
    give(player);
    Dice dice(seed);
    if (dice.one_in(2)) answers_ = set_random_answers(player, dice);
  }

  void give(Player& player) const {
    Dice dice(seed_);
    if (!dice.one_in(3)) set_random_base(player, dice);
    while (!dice.one_in(3)) {
      const StorySetting setting = random_setting(dice);
      EXPECT_TRUE(player.set_variable(setting.name, setting.value));
    }
    if (!answers_.empty()) player.set_answers(answers_).value();
  }

  [[nodiscard]] Timeline one_by_one(const Timeline& timeline) const {
    Player player(timeline);
    give(player);
    return player.timeline();
  }

 private:
  std::uint64_t seed_;
  std::vector<std::string> answers_;
};

TEST(LayoutsAtOnce, AreThoseOfALoadAndAPlayer) {
  int compared = 0;
  for_random_stories(seed_count() / 4, [&](const Timeline& timeline, std::uint64_t seed) {
    SCOPED_TRACE(seed);
    const RandomInputs inputs(timeline, seed);
    std::string text = with_numbers_changed(story_text(random_story(seed)), "speed: ", "1");
    // This often makes errors.
    if (seed % 3 == 0) text = with_numbers_changed(text, "delay: ", "-1");
    const Result<detail::Layouts> layouts = step_after(inputs.one_by_one(timeline), text);
    const Result<Timeline> fresh = load_story(text);
    ASSERT_EQ(to_string(layouts.error()), to_string(fresh.error()));
    if (!fresh) return;
    ++compared;
    EXPECT_EQ(account_of(layouts->declared), account_of(*fresh));
    EXPECT_EQ(account_of(layouts->for_inputs.value()), account_of(inputs.one_by_one(*fresh)));

    Player player(*layouts->for_inputs);
    detail::keep_variables_and_answers(player, true);
    inputs.give(player);
    detail::keep_variables_and_answers(player, false);
    EXPECT_TRUE(are_copies(player.timeline(), *layouts->for_inputs));
  });
  EXPECT_GT(compared, 0);
}

TEST(LayoutsAtOnce, MayBeUnlikeTheSceneBeforeTheDragInAnyWay) {
  const std::string head = "actors: {a: {}}\nsequence:\n  - {emit: null}\n";
  const std::string walk = "  - {type: position, actor: a, by: [100, 0], speed: 50}\n";
  const std::string gold = "variables: {silver: 1, gold: 0}\n";
  const std::string nests = "  - {type: timeline, file: inner.yaml}\n--- inner.yaml\n" + head;
  // Only once the walk has been measured.
  const std::string lines_that_meet = "tracks: [{type: dialogue, clips: [{start: 2.5, say: One}]}]\n";
  const std::vector<std::string> texts{head,
                                       head + walk,
                                       head + nests,
                                       head + nests + walk,
                                       gold + head + "  - {delay: $gold}\n",
                                       gold + head + walk + "  - {delay: 1, when: {gold: 2}}\n",
                                       "variables: {silver: 1}\n" + head + walk,
                                       "variables: {silver: 1, gold: some}\n" + head + walk + "  - {say: $gold}\n",
                                       head + walk + "  - {delay: -5}\n",
                                       head + walk + "  - {delay: -5}\n" + nests,
                                       lines_that_meet + head + walk + "  - {say: Two, duration: 1}\n" + nests,
                                       head + walk + "  - {unknown: 1}\n"};
  for (const std::string& before : texts) {
    const Result<Timeline> declared = load_story(before);
    if (!declared) continue;
    Player earlier(*declared);
    std::ignore = earlier.set_variable("gold", 2);
    for (const std::string& text : texts) {
      SCOPED_TRACE(before + "becomes\n" + text);
      const Result<detail::Layouts> layouts = step_after(earlier.timeline(), text);
      const Result<Timeline> fresh = load_story(text);
      ASSERT_EQ(to_string(layouts.error()), to_string(fresh.error()));
      if (!fresh) continue;
      EXPECT_EQ(account_of(layouts->declared), account_of(*fresh));
      EXPECT_EQ(detail::has_inputs(layouts->declared), detail::has_inputs(*fresh));
    }
  }
}

TEST(LayoutsAtOnce, LeaveAValueThatNoLongerSuitsToAPlayer) {
  const std::string head = "variables: {pace: 50}\nactors: {a: {}}\nsequence:\n";
  Player player(load_story(head + "  - {delay: $pace}").value());
  ASSERT_TRUE(player.set_variable("pace", 0));
  const auto layouts = step_after(player.timeline(), head + "  - {say: Hello, typing: $pace}");
  ASSERT_TRUE(layouts) << layouts.error();
  EXPECT_FALSE(layouts->for_inputs);
}

}  // namespace
}  // namespace cueline::test
