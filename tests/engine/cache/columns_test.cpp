// A float hides most slips in a double's last bit. These compare the columns with the Evaluator before any rounding.
#include "cache/columns.hpp"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>

#include "cueline/yaml.hpp"
#include "engine/cache/random_crowd.hpp"
#include "engine/promise/seeds.hpp"
#include "program/access.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

/// Unlike the numbers, they tell −0 from 0.
auto bits_of(const Value& value) { return std::bit_cast<std::array<std::uint64_t, 4>>(value); }

/// The columns of every channel that has a name, over an evaluator of their own.
struct AllColumns {
  AllColumns(const Timeline& timeline, detail::InstructionSet instructions)
      : program(&detail::Access::program(timeline)), evaluator(*program), columns(&evaluator) {
    columns.set_instructions(instructions);
    for (std::uint32_t channel = 0; channel < program->channels.size(); ++channel) {
      if (program->channels[channel].access == Property::Access::hidden) continue;
      channels.push_back(channel);
      columns.add(channel);
    }
  }

  void expect_values_of(detail::Evaluator& one_at_a_time, Time time) {
    if (!columns.write(time)) return;  // A value has overflowed.
    one_at_a_time.go_to(time);
    for (const std::uint32_t channel : channels) {
      ASSERT_EQ(bits_of(*columns.present_value(channel)), bits_of(one_at_a_time.value(channel)))
          << program->path_of(channel) << " at " << format_time(time);
    }
  }

  const detail::Program* program;
  detail::Evaluator evaluator;
  detail::Columns columns;
  std::vector<std::uint32_t> channels;
};

/// A step either way or a jump, often to the edge of a segment.
Time next_time(Time time, const Timeline& timeline, Dice& dice) {
  const std::vector<Time>& edges = detail::Access::program(timeline).segment_starts;
  const Time span = span_of(timeline);
  if (dice.one_in(3) && !edges.empty())
    return std::clamp(std::clamp(edges[dice.below(edges.size())], Time{}, span) + Time{dice.whole(-1, 1)}, Time{},
                      span);
  if (dice.one_in(4)) return dice.time(span);
  const Time step = dice.time(std::chrono::milliseconds(100));
  return std::clamp(dice.one_in(3) ? time - step : time + step, Time{}, span);
}

void expect_the_doubles_of_width_one(const Timeline& timeline, Dice& dice) {
  for (const auto instructions : std::set{detail::InstructionSet::portable, detail::widest_instruction_set()}) {
    AllColumns wide(timeline, instructions);
    detail::Evaluator one_at_a_time(*wide.program);
    Time time{};
    for (int frame = 0; frame < 40 && !testing::Test::HasFailure(); ++frame)
      wide.expect_values_of(one_at_a_time, time = next_time(time, timeline, dice));
  }
}

TEST(Columns, GiveTheDoublesOfWidthOneOnRandomScenes) {
  for_all_scenes(
      [](const Timeline& timeline, Dice& dice, std::uint64_t) { expect_the_doubles_of_width_one(timeline, dice); });
}

TEST(Columns, GiveTheDoublesOfWidthOneOnACrowd) {
  Dice dice(4);
  expect_the_doubles_of_width_one(timeline_of(random_crowd(dice, 200)), dice);
}

/// Copies of a crowd on clocks of their own, so that batches of cells begin and end in the middle of a clock.
TEST(Columns, GiveTheDoublesOfWidthOneWhereBatchesMixClocks) {
  Dice dice(5);
  const std::string crowd = random_crowd(dice, 24);
  const std::string nested = R"(
- {type: timeline, clips: [{file: crowd.yaml, start: 0.5, duration: 2, loops: 2}]}
- {type: timeline, clips: [{file: few.yaml, start: 1, duration: 3, speed: 1.5}]}
--- crowd.yaml
)";
  const std::string text = crowd + nested + random_crowd(dice, 24) + "--- few.yaml\n" + random_crowd(dice, 7);
  expect_the_doubles_of_width_one(timeline_of(text), dice);
}

TEST(Columns, SteerAnAnimatorFromEverySourceAndEachPairThatCrossfades) {
  const std::vector<std::string> sources{
      "by: [8, 4], ease: back_out",
      "to: [0, 0]",
      "path: [[4, 0], [4, 0], [4, 4]]",
      "follow: b, lag: 0.25",
      "path: [[4, 0], [4, 4]], smooth: true, ease: bounce_out",
      "keys: [[0, [0, 0]], {time: 0.5, value: [4, 1], ease: linear}, [1, [4, 1]], [2, [1, 7]]]"};
  Dice dice(6);
  for (const std::string& first : sources) {
    for (const std::string& second : sources) {
      const std::string manner =
          first.starts_with("follow") ? "" : dice.pick({"", ", reverse: true", ", loops: 2, loop_mode: ping_pong"});
      const std::string text = scene_of(
          "a: {}, b: {}", join({"{type: position, actor: b, clips: [{duration: 4, by: [9, -9]}]},",
                                "{type: parameter, actor: a, parameter: Speed, clips: [{duration: 4, to: 3}]},",
                                "{type: position, actor: a, animator: true, clips: [{start: 0.5, duration: 2, ", first,
                                manner, "}, {delay: -1, duration: 2, ", second, "}]}"}));
      SCOPED_TRACE(text);
      expect_the_doubles_of_width_one(timeline_of(text), dice);
    }
  }
}

TEST(Columns, FollowANewBaseAsAWholeNewEvaluatorWould) {
  for_all_track_scenes([](const Timeline& timeline, Dice& dice, std::uint64_t) {
    AllColumns wide(timeline, detail::widest_instruction_set());
    wide.evaluator.expect_new_bases();
    detail::Evaluator whole(*wide.program);
    Time time{};
    for (int frame = 0; frame < 12 && !wide.channels.empty() && !testing::Test::HasFailure(); ++frame) {
      const std::uint32_t channel = wide.channels[dice.below(wide.channels.size())];
      const ValueType type = wide.program->channels[channel].type;
      if (type == ValueType::number || type == ValueType::vector || type == ValueType::color ||
          type == ValueType::quaternion) {
        Value base = whole.base(channel);
        base[0] = static_cast<double>(dice.whole(1, 8)) / 8;
        if (type == ValueType::quaternion) base = detail::normalized(base);
        std::ignore = whole.set_base(channel, base);
        const auto changed = wide.evaluator.set_base(channel, base);
        if (!changed) wide.columns.forget_plans();
        for (const std::uint32_t each : changed.value_or(std::span<const std::uint32_t>()))
          wide.columns.forget_plans(each);
      }
      wide.expect_values_of(whole, time = next_time(time, timeline, dice));
    }
  });
}

TEST(Columns, TakeALentHeadingAnewInEachPassOfALoop) {
  Player player(timeline_of(R"(
actors: {boat: {}, hero: {}}
tracks:
- {type: position, actor: boat, clips: [{duration: 2, by: [8, 0]}, {duration: 2, by: [-8, 0]}]}
- {type: timeline, clips: [{file: walk.yaml, duration: 2, loops: 2}]}
--- walk.yaml
duration: 2
actors: {boat: {}, hero: {}}
tracks: [{type: position, animator: true, actor: hero, clips: [{follow: boat, lag: 0.25, duration: 1}]}]
)"));
  float horizontal = 0;
  player.bind("hero.parameters.Horizontal", &horizontal).value();
  player.seek(at(0.5));
  EXPECT_EQ(horizontal, 1);
  player.seek(at(2.5));
  EXPECT_EQ(horizontal, -1);
}

/// The most cells that any frame leaves to the Evaluator, but for those that look into the past.
std::size_t most_left_to_mixer(const Timeline& timeline) {
  AllColumns wide(timeline, detail::widest_instruction_set());
  std::size_t most = 0;
  for (int frame = 0; frame <= 200; ++frame) {
    EXPECT_TRUE(wide.columns.write(span_of(timeline) / 200 * frame));
    most = std::max(most, wide.columns.left_to_mixer());
  }
  return most;
}

TEST(Columns, HoldEveryBuiltInForm) {
  const std::string keys = "keys: [{time: 0, value: [0, 0]}, {time: 1, value: [4, 1]}, {time: 2, value: [1, 7]}]";
  const std::vector<std::string> sources{"to: [8, 4], ease: bounce_out",
                                         "by: [8, 4]",
                                         "set: [1, 2]",
                                         keys,
                                         "path: [[4, 0], [4, 4]], smooth: true",
                                         "by: [1, 1], wave: noise",
                                         "by: [1, 1], wave: square",
                                         "follow: b"};
  for (const std::string& source : sources) {
    for (const char* clip : {"", ", blend_in: 1, blend_out: 0.5", ", weight: 0.5", ", loops: 3, loop_mode: ping_pong",
                             ", loops: 3, loop_mode: accumulate"}) {
      if (source == "follow: b" && std::string_view(clip).ends_with("accumulate")) continue;
      for (const char* track : {"", ", weight: 0.5", ", mix: add", ", snap: 1", ", space: world", ", animator: true"}) {
        if (source == "follow: b" && std::string_view(track) == ", mix: add") continue;
        const std::string text = scene_of(
            "a: {parent: p}, b: {}, p: {}",
            join({"{type: rotation, actor: p, clips: [{duration: 9, by: 90}]},",
                  "{type: position, actor: b, clips: [{duration: 9, by: [9, 9]}]}, {type: position, actor: a", track,
                  ", clips: [{duration: 2, ", source, clip, "}, {start: 1.5, duration: 9, to: [0, 0]}]}"}));
        EXPECT_EQ(most_left_to_mixer(timeline_of(text)), 0U) << text;
      }
    }
  }
}

TEST(Columns, HoldAllOfTheShowcaseAndTheGallery) {
  std::vector<std::filesystem::path> files{CUELINE_SOURCE_DIR "/data/showcase/showcase.yaml"};
  for (const auto& entry : std::filesystem::directory_iterator(CUELINE_SOURCE_DIR "/data/gallery")) {
    if (entry.path().extension() == ".yaml") files.push_back(entry.path());
  }
  ASSERT_GT(files.size(), 5U);
  for (const auto& file : files) EXPECT_EQ(most_left_to_mixer(load_file(file).value()), 0U) << file;
}

/// It needs the other actor's values at the ends of the passes, which no cell has.
TEST(Columns, LeaveAFollowThatAccumulatesToTheMixer) {
  const std::string follow = "{duration: 1, follow: b, loops: 3, loop_mode: accumulate}";
  EXPECT_EQ(
      most_left_to_mixer(timeline_of(scene_of("a: {}, b: {}", "{type: position, actor: a, clips: [" + follow + "]}"))),
      1U);
}

/// No order of cells can serve this.
TEST(Columns, LeaveActorsThatTakeTurnsToFollowEachOtherToTheMixer) {
  EXPECT_EQ(most_left_to_mixer(
                timeline_of(scene_of("a: {}, b: {position: [4, 0]}",
                                     "{type: position, actor: a, clips: [{duration: 2, follow: b}]},"
                                     "{type: position, actor: b, clips: [{start: 3, duration: 2, follow: a}]}"))),
            1U);
}

/// The definition, in the terms that serve every colour space.
Value premultiplied_mix(const Value& from, const Value& to, double share) {
  const Blend plain;
  if (share == 0 || share == 1 || from == to || !(detail::ramp(from[3], to[3], share) > 0))
    return plain.between(from, to, share);
  return detail::decode_color(
      plain.between(detail::encode_color(from, ColorSpace::srgb), detail::encode_color(to, ColorSpace::srgb), share),
      ColorSpace::srgb);
}

TEST(Kernels, MixColorsWithPremultipliedAlpha) {
  Dice dice(3);
  const auto share = [&] {
    const std::int64_t parts = dice.one_in(3) ? 8 : 999'983;
    return static_cast<double>(dice.whole(0, parts)) / static_cast<double>(parts);
  };
  for (int round = 0; round < 2000; ++round) {
    const Value from{share(), share(), share(), share()};
    const Value to = round % 10 == 0 ? from : Value{share(), share(), share(), share()};
    const double way = share();
    ASSERT_EQ(detail::between({Blend::color}, from, to, way), premultiplied_mix(from, to, way));
    // A double is the pack of a compiler that has no vector types.
    ASSERT_EQ(value_of(detail::four_between<double>({Blend::color}, from, to, way)), premultiplied_mix(from, to, way));
  }
}

}  // namespace
}  // namespace cueline::test
