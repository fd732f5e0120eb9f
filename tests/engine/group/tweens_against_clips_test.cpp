// A group's tweens, and the players of `tween`, against the same moves as compiled clips.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "cueline/compile.hpp"
#include "cueline/outline.hpp"
#include "cueline/player_group.hpp"
#include "cueline/tween.hpp"
#include "engine/group/random_moves.hpp"
#include "group/eased_rows.hpp"
#include "support/allocations.hpp"

using namespace std::chrono_literals;

namespace cueline {
namespace {

using test::bits_of;
using test::Dice;

/// Objects that a group's tweens move, each beside a twin that a clip moves.
template <class T>
class Twins {
 public:
  void act(PlayerGroup& group, Dice& dice) {
    Pair& pair = pairs_[dice.below(pairs_.size())];
    if (dice.one_in(8)) {
      dice.one_in(2) ? group.stop(pair.id) : group.stop(&pair.tweened);
      pair.clip.reset();
      return;
    }
    // A Light's red may have swung below 1, from where only a declared type could tell it from a Color.
    if (dice.one_in(3) || std::is_same_v<T, test::Light>) pair.tweened = pair.clipped = test::random_value<T>(dice);
    const T to = dice.one_in(10) ? pair.tweened : test::random_value<T>(dice);
    const Time length = test::random_length(dice);
    const Ease ease = test::random_ease(dice);
    pair.id = *group.tween(&pair.tweened, to, length, ease);
    pair.clip = test::play_as_clip(&pair.clipped, to, length, ease);
  }

  /// The group has taken this step.
  void follow(const PlayerGroup& group, std::chrono::duration<float> step) {
    for (Pair& pair : pairs_) {
      if (pair.clip) pair.clip->advance(step);
      ASSERT_EQ(bits_of(pair.tweened), bits_of(pair.clipped));
      ASSERT_EQ(group.is_running(pair.id), pair.clip && pair.clip->state() == State::playing);
    }
  }

 private:
  struct Pair {
    T tweened{}, clipped{};
    TweenId id{};
    std::optional<Player> clip;
  };

  std::array<Pair, 20> pairs_;
};

TEST(GroupTweens, GiveTheBitsOfClipsThroughStartsReplacementsAndStops) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Dice dice(seed);
    std::tuple<Twins<float>, Twins<Vec2>, Twins<Vec3>, Twins<Vec4>, Twins<Color>, Twins<test::Light>, Twins<Quat>> all;
    PlayerGroup group;
    for (int frame = 0; frame < 150 && !HasFailure(); ++frame) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", frame " + std::to_string(frame));
      std::apply([&](auto&... twins) { (twins.act(group, dice), ...); }, all);
      // Few such steps are a whole number of ticks.
      const std::chrono::duration<float> step(dice.one_in(10) ? 0 : static_cast<float>(dice.below(3000)) / 100'003);
      group.advance(step);
      std::apply([&](auto&... twins) { (twins.follow(group, step), ...); }, all);
    }
  }
}

TEST(GroupTweens, ThatOverlapMoveEachNumberAsATweenOfItsOwnWould) {
  constexpr std::array members{&Vec3::x, &Vec3::y, &Vec3::z};
  Dice dice(1);
  std::array<Vec3, 40> together{};
  std::array<Vec3, 40> apart{};
  std::size_t ended = 0;  // It outlives the group, which stops its tweens as it goes.
  PlayerGroup group;
  PlayerGroup singles;
  std::size_t started = 0;
  const auto count = [&](const Result<TweenId>& id) {
    ++started;
    group.on_end(*id, [&ended](Ending) { ++ended; });
  };
  for (int call = 0; call < 4000; ++call) {
    const std::size_t index = dice.below(together.size());
    const auto to = test::random_value<Vec3>(dice);
    const Time length = test::random_length(dice);
    const Ease ease = test::random_ease(dice);
    const bool stops = dice.one_in(5);
    const auto move_single = [&](float Vec3::* member) {
      singles.tween(&(apart[index].*member), to.*member, length, ease).value();
      if (stops) singles.stop(&(apart[index].*member));
    };
    if (dice.one_in(2)) {
      stops ? group.stop(&together[index]) : count(group.tween(&together[index], to, length, ease));
      std::ranges::for_each(members, move_single);
    } else {
      float Vec3::* member = members[dice.below(members.size())];
      float* number = &(together[index].*member);
      stops ? group.stop(number) : count(group.tween(number, to.*member, length, ease));
      move_single(member);
    }
    const Time step = dice.time(10ms);
    group.advance(step);
    singles.advance(step);
    ASSERT_EQ(bits_of(together), bits_of(apart)) << call;
    ASSERT_EQ(group.size(), started - ended) << call;
  }
}

TEST(GroupTweens, RoundEachStepAsAPlayerDoes) {
  PlayerGroup group;
  float earlier = 0;
  float tweened = 0;
  float clipped = 0;
  const std::chrono::duration<double, Time::period> step(0.3);
  group.tween(&earlier, 1, 1s).value();
  group.advance(step);
  group.tween(&tweened, 9, Time{9}).value();
  Player clip = test::play_as_clip(&clipped, 9.0F, Time{9}, Ease::linear);
  for (int frame = 0; frame < 31; ++frame) {
    group.advance(step);
    clip.advance(step);
    ASSERT_EQ(tweened, clipped) << frame;
  }
  EXPECT_EQ(tweened, 9);
}

TEST(GroupTweens, HaveTheSameBitsOnEachInstructionSet) {
  const auto run = [](detail::InstructionSet instructions, detail::EasedRows::Form form) {
    Dice dice(1);
    std::array<Color, 20> colors;
    const std::unique_ptr<detail::EasedRows> rows = detail::EasedRows::make(form);
    for (Color& color : colors) {
      const Ease ease = test::random_ease(dice);
      rows->add(0,
                {detail::tween_target<TweenAs::color>(&color), detail::tween_numbers(test::random_value<Color>(dice)),
                 detail::tween_numbers(test::random_value<Color>(dice)), test::random_length(dice), &ease});
    }
    std::vector<detail::TweenSeat> finished;
    std::vector<decltype(bits_of(colors))> seen;
    for (int frame = 0; frame < 30; ++frame) {
      rows->advance(23'456'789.3, instructions, finished);
      seen.push_back(bits_of(colors));
    }
    return std::pair(seen, finished.size());
  };
  for (std::size_t index = 0; index < detail::EasedRows::form_count; ++index) {
    const auto form = static_cast<detail::EasedRows::Form>(index);
    EXPECT_EQ(run(detail::InstructionSet::portable, form), run(detail::widest_instruction_set(), form)) << index;
  }
}

auto outline_facts(const Timeline& timeline) {
  const Outline outline = outline_of(timeline);
  const Outline::Track& track = outline.tracks.at(0);
  const Outline::Clip& clip = track.clips.at(0);
  return std::tuple(std::string(timeline.name()), timeline.duration(), outline.last_edge, outline.actors.at(0).file,
                    outline.actors.at(0).line, track.file, track.line, track.paths, clip.line, clip.end, clip.pass,
                    clip.label, clip.ease.name());
}

struct Doubles {
  double x = 0, y = 0;
};

/// Also what no clip ends at: doubles that no float holds, a colour beyond 0..1, a quaternion of zeros, NaN.
template <class T>
T random_object(Dice& dice) {
  if constexpr (std::is_same_v<T, Doubles>) {
    const Vec2 floats = test::random_value<Vec2>(dice);
    return {floats.x / 3.0, floats.y / 3.0};
  } else {
    auto numbers = std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(test::random_value<T>(dice));
    if (dice.one_in(12)) numbers = {};
    if (dice.one_in(4)) numbers[dice.below(numbers.size())] = std::array{-0.0F, -2.5F, 3.0F, NAN}[dice.below(4)];
    return std::bit_cast<T>(numbers);
  }
}

/// With `any`, also calls that need the timeline.
void call_at_random(Dice dice, Player& player, Time length, bool any) {
  const Time time = dice.one_in(5) ? length : dice.time(length);
  switch (dice.below(any ? 15 : 12)) {
    case 0: player.pause(); break;
    case 1: player.stop(); break;
    case 2: player.restart(); break;
    case 3:
    case 4: player.play(); break;
    case 5: player.seek(dice.one_in(4) ? (3 * time) - length : time); break;
    case 6: player.advance(dice.one_in(2) ? time : -time); break;
    case 7: player.advance(std::chrono::duration<double, Time::period>(dice.one_in(2) ? 0.4 : 1e30)); break;
    case 12: player.set_weight(0.5); break;
    case 13: player.set_speed(-player.speed()); break;
    case 14: player.skip(); break;
    default: player.advance(std::chrono::duration<double, Time::period>(time) / 3); break;
  }
}

auto transport_facts(const Player& player) {
  return std::tuple(player.state(), player.time(), player.pass(), player.speed(), player.weight(),
                    player.sounds().size(), player.line());
}

/// A save holds the fingerprint of the description, so the same save means the same description.
template <class T>
void expect_player_as_compiled(Dice& dice) {
  T tweened = random_object<T>(dice);
  T clipped = tweened;
  T to{};
  if constexpr (std::is_same_v<T, Doubles>) {
    to = random_object<T>(dice);
  } else {
    to = test::random_value<T>(dice);
  }
  if (dice.one_in(10) && tween(&to, tweened, 1s)) to = tweened;
  const Time length = test::random_length(dice);
  const Ease ease = test::random_ease(dice);
  const draft::Where here = draft::Where::current();
  const draft::Where where = dice.one_in(2) ? here : draft::Where::current();
  Player made = *tween(&tweened, to, length, ease, where);
  Player compiled = test::play_as_clip(&clipped, to, length, ease, where);
  ASSERT_EQ(bits_of(tweened), bits_of(clipped));
  const std::size_t calls_before_timeline = dice.below(12);
  for (std::size_t call = 0; call < calls_before_timeline + 6; ++call) {
    if (dice.one_in(5)) tweened = clipped = random_object<T>(dice);
    const bool needs_timeline = call >= calls_before_timeline;
    if (needs_timeline) {
      ASSERT_EQ(made.save(), compiled.save());
    }
    const Dice choices(dice.below(1'000'000));
    const std::size_t before = test::allocations();
    for (Player* player : {&made, &compiled}) call_at_random(choices, *player, length, needs_timeline);
    ASSERT_EQ(transport_facts(made), transport_facts(compiled));
    ASSERT_EQ(test::allocations(), before);
    ASSERT_EQ(bits_of(tweened), bits_of(clipped));
  }
  ASSERT_EQ(outline_facts(made.timeline()), outline_facts(compiled.timeline()));
}

TEST(TweenPlayer, IsThePlayerOfTheCompiledClip) {
  for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Dice dice(seed);
    expect_player_as_compiled<float>(dice);
    expect_player_as_compiled<Vec2>(dice);
    expect_player_as_compiled<Vec3>(dice);
    expect_player_as_compiled<Doubles>(dice);
    expect_player_as_compiled<Color>(dice);
    expect_player_as_compiled<Quat>(dice);
  }
}

TEST(TweenPlayer, IsRefusedOrSavedAsTheClipOfAnyEaseIs) {
  const auto expect_as_clip = [](const auto& ease) {
    float tweened = 1;
    float clipped = 1;
    Builder scene;
    scene.actor("object").parameter("value", 0);
    scene.parameter("object", "value").to(5, 1s).ease(ease);
    const Result<Timeline> timeline = scene.build();
    Result<Player> made = tween(&tweened, 5, 1s, ease);
    ASSERT_EQ(static_cast<bool>(made), static_cast<bool>(timeline));
    if (!made) return;
    Player compiled(*timeline);
    compiled.bind("object.parameters.value", &clipped).value();
    compiled.play();
    for (Player* player : {&*made, &compiled}) player->advance(300ms);
    EXPECT_EQ(tweened, clipped);
    EXPECT_EQ(made->save(), compiled.save());
  };
  for (const char* name : {"easeOutCubic", " spring ", "cubic-bezier(0.4, 0, 0.2, 1)", "cubic", ""})
    expect_as_clip(name);
  for (const double number : {-1.0, 0.0, 1e-300, 1.0, 1e6, 1e300, double{NAN}}) {
    SCOPED_TRACE(number);
    for (const Ease& ease : {Ease::spring(number), Ease::power_in(number), Ease::cubic_bezier(number, number, 1, 1)})
      expect_as_clip(ease);
    expect_as_clip(Curve({{0s, number}, {1s, 1, Ease::spring(number)}}));
    expect_as_clip(Curve({{.out_slope = number}, {.time = 1s, .value = 1, .ease = Ease(), .in_slope = 1}}));
    expect_as_clip(Curve({{.out_weight = number}, {.time = 1s, .value = 1, .in_slope = number}}));
  }
  for (const Time time : {Time{-1}, Time{}, Time{1}, Limits().time, Limits().time + Time{1}})
    expect_as_clip(Curve({{0s, 0}, {time, 1}}));
  expect_as_clip(Curve({{0s, 1}}));
  expect_as_clip(Curve({{0s, 0}, {1s, 1, Curve({})}}));
}

TEST(TweenPlayer, LeavesItsObjectAloneAsItMakesItsTimeline) {
  auto number = std::make_unique<float>(2);
  Player move = *tween(number.get(), 10, 2s);
  move.advance(1s);
  *number = -1;
  EXPECT_EQ(*move.value<float>("object.parameters.value"), 6);
  EXPECT_EQ(*number, -1);

  move = *tween(number.get(), 3, 2s);
  number.reset();
  move.unbind("object.parameters.value");
  move.advance(1s);
  EXPECT_EQ(*move.value<float>("object.parameters.value"), 1);
}

TEST(TweenPlayer, RoundsADoubleAsAClipDoes) {
  double tweened = 0.3;
  double clipped = 0.3;
  Player made = *tween(&tweened, 0.1, 1s, Ease::back_out);
  Player compiled = test::play_as_clip(&clipped, 0.1, 1s, Ease::back_out);
  for (Player* player : {&made, &compiled}) player->advance(400ms);
  EXPECT_EQ(tweened, clipped);
  EXPECT_EQ(made.save(), compiled.save());
}

TEST(TweenPlayer, HasATimelineThatLaterTweensLeaveAlone) {
  float number = 0;
  Player kept(tween(&number, 5, 2s)->timeline());
  const Player later = *tween(&number, 9, 1s);
  kept.seek(1s);
  EXPECT_EQ(*kept.value<float>("object.parameters.value"), 2.5);
}

TEST(TweenPlayer, TakesOneSmallAllocationHoweverManyAreAliveAndNoneToEnd) {
  constexpr std::size_t count = 2000;
  Dice dice(1);
  std::vector<Vec2> points(count);
  std::vector<Player> players;
  players.reserve(count);
  for (Vec2& point : points) {
    const Ease ease = test::random_ease(dice);
    const std::size_t allocations = test::allocations();
    const std::size_t bytes = test::allocated_bytes();
    players.push_back(*tween(&point, test::random_value<Vec2>(dice), test::random_length(dice), ease));
    ASSERT_EQ(test::allocations() - allocations, 1U);
    ASSERT_LT(test::allocated_bytes() - bytes, 400U);
  }
  PlayerGroup group;
  for (Player& player : players) group.launch(std::move(player));
  const std::size_t launched = test::allocations();
  group.advance(1s);
  EXPECT_TRUE(group.empty());
  EXPECT_EQ(test::allocations(), launched);
}

}  // namespace
}  // namespace cueline
