#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "cueline/track_kind.hpp"
#include "cueline/yaml.hpp"
#include "engine/cache/random_crowd.hpp"
#include "engine/promise/seeds.hpp"
#include "play/playback.hpp"
#include "support/allocations.hpp"
#include "support_scenes/examples.hpp"
#include "support_scenes/readings.hpp"

namespace cueline::test {
namespace {

using namespace std::chrono_literals;
using detail::InstructionSet;

std::vector<InstructionSet> instruction_sets_here() {
  std::vector<InstructionSet> sets;
  for (const InstructionSet set : {InstructionSet::portable, InstructionSet::avx2}) {
    if (set <= detail::widest_instruction_set()) sets.push_back(set);
  }
  return sets;
}

struct BoundPlayer {
  BoundPlayer(const Timeline& timeline, std::optional<InstructionSet> instructions) : player(timeline), pose(player) {
    bind();
    detail::Access::playback(player).connections().use_cache(instructions);
    player.play();
  }

  void bind() {
    pose.bind(player);
    // Some objects have no z, whatever their tracks drive.
    std::size_t count = 0;
    for (const Outline::Property& property : outline_of(player.timeline()).properties) {
      if (property.driven && property.type == ValueType::vector && ++count % 4 == 0)
        player.bind(property.path, &flat[property.path]).value();
    }
  }

  [[nodiscard]] std::string difference(const BoundPlayer& other) const {
    for (const auto& [path, point] : flat) {
      if (std::bit_cast<std::uint64_t>(point) != std::bit_cast<std::uint64_t>(other.flat.at(path))) return path;
    }
    return pose.difference(other.pose);
  }

  Player player;
  Pose pose;
  std::map<std::string, Vec2> flat;
};

/// Something that a game might do between two frames.
void disturb(Player& player, const Outline& outline, Dice dice) {
  const std::string actor = outline.actors.empty() ? "" : outline.actors[dice.below(outline.actors.size())].name;
  const std::size_t track = dice.below(outline.tracks.size());
  switch (dice.below(24)) {
    case 0: std::ignore = player.set_base(actor + ".position", Vec2{static_cast<float>(dice.whole(-50, 50)), 7}); break;
    case 1: player.set_mute(track, dice.one_in(2)).value(); break;
    case 2: player.set_track_weight(track, dice.one_in(2) ? 0.3 : 1).value(); break;
    case 3: player.set_weight(dice.one_in(3) ? 0.5 : 1); break;
    case 4: player.set_speed(dice.one_in(3) ? -1 : 1); break;
    case 5: player.unbind(actor + ".position"); break;
    case 6: std::ignore = player.reload(player.timeline()); break;
    case 7: std::ignore = player.set_base(actor + ".opacity", dice.one_in(2) ? 1.5F : 0.25F); break;
    case 8:
    case 9:
    case 10:
    case 11: player.seek(dice.time(span_of(player.timeline()))); break;
    default: player.proceed();
  }
  // A crowd has so many tracks that one would seldom be a telling one.
  for (std::size_t more = dice.one_in(12) ? outline.tracks.size() / 20 : 0; more > 0; --more) {
    player.set_track_weight(dice.below(outline.tracks.size()), static_cast<double>(dice.below(3)) / 2).value();
    std::ignore = player.set_base(outline.actors[dice.below(outline.actors.size())].name + ".opacity", -0.5F);
  }
  if (player.state() != State::playing) player.play();
  player.advance(dice.time(300ms));
}

void expect_the_mixers_bits(const Timeline& timeline, Dice& dice) {
  const Outline outline = outline_of(timeline);
  for (const InstructionSet instructions : instruction_sets_here()) {
    BoundPlayer mixer(timeline, std::nullopt);
    BoundPlayer cached(timeline, instructions);
    for (int frame = 0; frame < 60; ++frame) {
      const Dice same(static_cast<std::uint64_t>(dice.whole(0, INT32_MAX)));
      if (frame % 20 == 10) {
        mixer.bind();
        cached.bind();
      }
      disturb(mixer.player, outline, same);
      disturb(cached.player, outline, same);
      ASSERT_EQ(cached.difference(mixer), "")
          << "at " << format_time(mixer.player.time()) << ", instruction set " << static_cast<int>(instructions);
    }
  }
}

TEST(Cache, GivesTheMixersBitsOnRandomScenes) {
  for_all_scenes([](const Timeline& timeline, Dice& dice, std::uint64_t) { expect_the_mixers_bits(timeline, dice); });
}

TEST(Cache, GivesTheMixersBitsOnCrowds) {
  for (std::uint64_t seed = 0; seed < seed_count() / 20 && !HasFailure(); ++seed) {
    Dice dice(seed);
    SCOPED_TRACE(seed);
    expect_the_mixers_bits(timeline_of(random_crowd(dice, 250)), dice);
  }
}

/// Each wait lasts many frames, so that the plans of the clips that run free are moved on again and again.
void expect_the_mixers_bits_through_waits(const Timeline& timeline, Dice& dice) {
  BoundPlayer mixer(timeline, std::nullopt);
  BoundPlayer cached(timeline, detail::widest_instruction_set());
  for (int frame = 0; frame < 150; ++frame) {
    const Time step = dice.time(dice.one_in(4) ? 900ms : 90ms);
    const bool proceeds = dice.one_in(10);
    const double speed = frame % 50 < 42 ? 1 : -1;
    for (Player* player : {&mixer.player, &cached.player}) {
      if (proceeds) player->proceed();
      player->set_speed(speed);
      player->advance(step);
    }
    ASSERT_EQ(cached.difference(mixer), "") << "in frame " << frame << " at " << format_time(mixer.player.time());
  }
}

TEST(Cache, GivesTheMixersBitsThroughLongWaits) {
  Dice dice(8);
  for (const std::string_view clip :
       {"duration: 2.5, wave: sine, by: [3, 4]",
        "duration: 2.5, wave: {shape: saw, period: 0.3}, by: [3, 4], reverse: true",
        "duration: 2.5, wave: flicker, by: [3, 4]",
        "duration: 2.5, wave: noise, by: [3, 4], blend_in: 1, blend_out: 0.5",
        "duration: 0.7, by: [3, 4], loops: forever, loop_mode: accumulate",
        "duration: 0.7, path: [[4, 0], [4, 4]], loops: forever, loop_mode: ping_pong, loop_delay: 0.2",
        "keys: [[0, [0, 0]], [0.3, [4, 1]], [0.7, [1, 7]]], loops: forever"}) {
    const std::string life =
        join({"actors: {a: {}}\nduration: 4\ntracks:\n- {type: position, actor: a, animator: true, clips: [",
              "{to: [1, 1], duration: 0.5}, {free_run: true, ", clip, "}]}\n"});
    const std::string waits =
        "- {type: signal, clips: [{start: 0.5, wait: w}, {start: 2, wait: w}, {start: 2.9, wait: w}]}\n";
    SCOPED_TRACE(life);
    expect_the_mixers_bits_through_waits(timeline_of(life + waits), dice);
    expect_the_mixers_bits_through_waits(
        timeline_of(
            join({"actors: {a: {}}\ntracks:\n- {type: timeline, clips: [{file: life.yaml, speed: 1.5, loops: 3}]}\n",
                  waits, "--- life.yaml\n", life})),
        dice);
  }
}

TEST(Cache, GivesTheMixersBitsWhereADoubleSkipsTicks) {
  const Timeline timeline = timeline_of(R"(
actors: {a: {count: 8}}
tracks:
- {type: rotation, actor: a, clips: [{duration: 1ms, by: 1000, loops: forever}]}
- {type: position, actor: a, clips: [{duration: forever, by: [1e6, 0], wave: {shape: sine, period: 1ms}}]}
)");
  BoundPlayer mixer(timeline, std::nullopt);
  BoundPlayer cached(timeline, detail::widest_instruction_set());
  for (const Time offset : {-Time{2ms}, Time{-3}, Time{1}, Time{3}, Time{4800h} + Time{1}, Time{-1}}) {
    mixer.player.seek(detail::exact_as_ticks + offset);
    cached.player.seek(detail::exact_as_ticks + offset);
    ASSERT_EQ(cached.difference(mixer), "") << offset.count();
  }
}

/// Each track scales by 3e38, and the last starts from what they make, which is past even a double.
TEST(Cache, GivesTheMixersBitsWhereValuesOverflow) {
  std::string text =
      "actors: {a: {count: 8, rotation: 1}}\ntracks:\n"
      "- {type: position, actor: a, clips: [{duration: 4, to: [8, 4]}]}\n";
  for (int i = 0; i < 10; ++i)
    text += "- {type: rotation, actor: a, mix: multiply, clips: [{duration: 1, to: 3e38}, {duration: 1, to: 0}]}\n";
  text += "- {type: rotation, actor: a, clips: [{start: 1, duration: 2, by: 3e38}, {duration: 1, to: 0}]}\n";
  Dice dice(5);
  expect_the_mixers_bits(timeline_of(text), dice);
}

/// Gives each number of a list for one second, and nothing after them.
class ListedNumbers final : public Observer {
 public:
  [[nodiscard]] Observation observe(const Observed& layer) const override {
    constexpr std::array numbers{2.0, std::numeric_limits<double>::quiet_NaN(), 1e300, -0.0, -1e300, 3.0};
    const auto second = static_cast<std::size_t>(layer.now() / 1s);
    if (second >= numbers.size()) return {.steady_until = forever};
    return {Value{numbers.at(second)}, std::chrono::seconds(second + 1)};
  }
  [[nodiscard]] std::string describe() const override { return "listed"; }
};

TEST(Cache, GivesTheMixersBitsWhateverAGamesObserverGives) {
  Registry kinds = builtin_kinds();
  const auto lower = [](TrackLowering& track) {
    Layer layer = track.layer({.channel = track.channel("level")});
    for (const ClipView& clip : track.clips()) layer.ramp(clip, track.constant({}), track.constant({1}));
    layer.observe(std::array{track.channel("rotation")}, std::make_shared<const ListedNumbers>());
  };
  kinds
      .add({.name = "listed",
            .properties = {{"level", ValueType::number, {}, "", Shape::number()}},
            .clip_fields = with_timing({}),
            .measure = [](const Node&) { return ClipTraits{}; },
            .lower = lower})
      .value();
  const std::string text = R"(
actors: {alone: {}, between: {}}
tracks:
- {type: listed, actor: alone, clips: [{duration: 7}]}
- {type: rotation, actor: between, clips: [{duration: 7, to: 70}]}
- {type: listed, actor: between, clips: [{duration: 7}]}
)";
  const Timeline timeline = load_string(text, {.kinds = &kinds}).value();
  Dice dice(6);
  expect_the_mixers_bits(timeline, dice);

  Player player(timeline);
  float rotation = 5;
  player.bind("alone.rotation", &rotation).value();
  constexpr float largest = std::numeric_limits<float>::max();
  Time time = 500ms;
  for (const float expected : {2.0F, 5.0F, largest, 0.0F, -largest, 3.0F, 5.0F}) {
    player.seek(std::exchange(time, time + 1s));
    EXPECT_EQ(rotation, expected) << format_time(player.time());
  }
}

TEST(Cache, EndsAReleasedClipAtItsOwnValue) {
  Player player(timeline_of(R"(
actors: {a: {}}
tracks:
- type: active
  actor: a
  clips: [{duration: 1, set: false}, {duration: 1, set: true}]
)"));
  bool active = true;
  player.bind("a.active", &active).value();
  player.seek(750ms);
  EXPECT_FALSE(active);
}

TEST(Cache, AllocatesNothingAfterAnUnbind) {
  Dice dice(1);
  BoundPlayer bound(timeline_of(random_crowd(dice, 100)), detail::widest_instruction_set());
  for (int actor = 1; actor < 30; ++actor) bound.player.unbind("a_" + std::to_string(actor) + ".position");
  const std::size_t before = allocations();
  bound.player.advance(100ms);
  bound.player.seek(3s);
  EXPECT_EQ(allocations(), before);
}

/// A path that is used before it is bound comes earlier when the bindings are gone through again.
TEST(Cache, AllocatesNothingAfterAnUnbindWhateverTheOrderOfPaths) {
  std::string text = "actors: {a: {}}\ntracks:\n";
  for (const char* type : {"position", "position, mix: add", "position, mix: add", "position, mix: add"})
    text += join({"- {type: ", type, ", actor: a, clips: [{duration: 4, to: [8, 4]}]}\n"});
  for (const char* type : {"rotation", "opacity"})
    text += join({"- {type: ", type, ", actor: a, clips: [{duration: 4, to: 0.5}]}\n"});
  Player player(timeline_of(text));
  Vec2 position;
  float rotation = 0;
  float opacity = 1;
  player.set_base("a.rotation", 0.0F).value();
  player.bind("a.position", &position).value();
  player.bind("a.rotation", &rotation).value();
  player.bind("a.opacity", &opacity).value();
  player.play();
  player.unbind("a.opacity");
  const std::size_t before = allocations();
  player.advance(1s);
  EXPECT_EQ(allocations(), before);
  EXPECT_EQ(position, (Vec2{8, 4}));
}

TEST(Cache, LeavesAnUnboundObjectAlone) {
  Player player(timeline_of(
      "actors: {a: {count: 40}}\ntracks: [{type: position, actor: a, clips: [{duration: 4, to: [8, 4]}]}]"));
  std::vector<Vec3> objects(40, Vec3{0, 0, 9});
  for (std::size_t i = 0; i < objects.size(); ++i)
    player.bind("a_" + std::to_string(i + 1) + ".position", &objects[i]).value();
  player.play();
  player.advance(1s);
  player.unbind("a_2.position");
  player.unbind("a_20.position");
  objects[39].z = 5;
  player.advance(1s);
  EXPECT_EQ(objects[1], (Vec3{2, 1, 9}));
  EXPECT_EQ(objects[19], (Vec3{2, 1, 9}));
  EXPECT_EQ(objects[20], (Vec3{4, 2, 9}));
  EXPECT_EQ(objects[39], (Vec3{4, 2, 5}));
}

/// Far more clips than a layer needs to have a guide, bunched at one end.
TEST(Cache, FindsEachClipOfALongTrack) {
  std::string text = "actors: {a: {}}\ntracks:\n- type: rotation\n  actor: a\n  clips:\n";
  constexpr int clips = 1500;
  const auto start_of = [](int clip) -> Time { return clip < 1000 ? clip * 10ms : clip * 1s; };
  for (int clip = 0; clip < clips; ++clip) {
    text += "  - {start: " + format_time(start_of(clip)) + ", duration: 10ms, from: " + std::to_string(clip) +
            ", by: 0.5}\n";
  }
  Player player(timeline_of(text));
  float rotation = 0;
  player.bind("a.rotation", &rotation).value();
  for (int clip = 0; clip < clips; ++clip) {
    player.seek(start_of(clip));
    ASSERT_EQ(rotation, static_cast<float>(clip));
    player.seek(start_of(clip) + 5ms);
    ASSERT_EQ(rotation, static_cast<float>(clip) + 0.25F);
  }
  player.seek(forever);
  EXPECT_EQ(rotation, clips - 0.5F);
}

/// However many are bound already, and so whether or not the new one makes a batch.
TEST(Bindings, ASetterThatBindsMakesNoOtherMissItsWrite) {
  const Timeline timeline =
      timeline_of("actors: {a: {count: 12}}\ntracks: [{type: rotation, actor: a, clips: [{duration: 4, to: 8}]}]");
  for (std::size_t already = 0; already <= 10; ++already) {
    Player player(timeline);
    std::vector<float> objects(12);
    for (std::size_t i = 0; i < already; ++i)
      player.bind("a_" + std::to_string(i + 1) + ".rotation", &objects[i]).value();
    const auto rebind = [&](float value) {
      for (int again = 0; value > 0 && again < 20; ++again) player.bind("a_11.rotation", &objects[10]).value();
    };
    player.bind("a_11.rotation", [] { return 0.0F; }, rebind).value();
    player.bind("a_12.rotation", [] { return 0.0F; }, [&](float value) { objects[11] = value; }).value();
    player.play();
    player.advance(1s);
    EXPECT_EQ(objects[11], 2) << already;
    player.advance(1s);
    EXPECT_EQ(std::ranges::count(objects, 4.0F), already + 2);
  }
}

TEST(Bindings, SettersAreCalledInTheOrderBoundEvenForAnAnimator) {
  Player player(timeline_of(
      "actors: {a: {}}\ntracks: [{type: position, actor: a, animator: true, clips: [{duration: 4, to: [8, 0]}]}]"));
  std::string calls;
  player.bind("a.parameters.Speed", [] { return 0.0F; }, [&](float) { calls += "speed "; }).value();
  player.bind("a.position", [] { return Vec2{}; }, [&](Vec2) { calls += "position "; }).value();
  player.play();
  calls.clear();
  player.advance(1s);
  EXPECT_EQ(calls, "speed position ");
}

TEST(Bindings, ASetterThatBindsItsOwnPathAgainIsCalledOnceInAFrame) {
  for (const bool binds_base : {false, true}) {
    Player player(timeline_of(one_track("rotation", "{duration: 4, to: 8}")));
    float base = 0;
    int calls = 0;
    const auto get = [] { return 0.0F; };
    const std::function<void(float)> set = [&](float) {
      if (++calls < 100)
        (binds_base ? player.bind_base("a.rotation", &base) : player.bind("a.rotation", get, set)).value();
    };
    player.bind("a.rotation", get, set).value();
    player.play();
    calls = 0;
    player.advance(1s);
    EXPECT_EQ(calls, 1);
  }
}

TEST(Bindings, AWeightThatASetterGivesHoldsForTheSettersAfterIt) {
  Player player(
      timeline_of("actors: {a: {count: 2}}\ntracks: [{type: rotation, actor: a, clips: [{duration: 4, to: 8}]}]"));
  const auto get = [] { return 0.0F; };
  float second = 0;
  player.bind("a_1.rotation", get, [&](float value) { player.set_weight(value > 0 ? 0.25 : 0.5); }).value();
  player.bind("a_2.rotation", get, [&](float value) { second = value; }).value();
  player.play();
  player.advance(2s);
  EXPECT_EQ(second, 1);
}

TEST(Bindings, ASetterMayUnbindItself) {
  Player player(timeline_of("actors: {a: {}}\ntracks: [{type: rotation, actor: a, clips: [{duration: 4, to: 8}]}]"));
  std::vector<float> seen;
  const std::string path = "a.rotation";
  player
      .bind(
          path, [] { return 0.0F; },
          [&player, &seen, path](float value) {
            if (value > 0) player.unbind(path);
            seen.push_back(value + static_cast<float>(path.size()));
          })
      .value();
  player.play();
  player.advance(1s);
  player.advance(1s);
  EXPECT_EQ(seen, (std::vector<float>{10, 12}));
}

}  // namespace
}  // namespace cueline::test
