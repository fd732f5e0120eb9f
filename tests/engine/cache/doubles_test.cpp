// A float hides most slips in a double's last bit. These compare the cache's arithmetic before it is rounded.
#include <gtest/gtest.h>

#include <bit>

#include "cache/crossfade.hpp"
#include "cache/ramp_block.hpp"
#include "engine/cache/random_crowd.hpp"
#include "motion/sine_wave.hpp"
#include "play/playback.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

using detail::Column;

/// A zero's sign is dropped before anything is written.
std::uint64_t bits_of(double number) { return std::bit_cast<std::uint64_t>(number + 0.0); }

/// In 0..1, and often at an eighth.
Column<double> random_shares(Dice& dice) {
  Column<double> shares{};
  for (double& share : shares) {
    const std::int64_t parts = dice.one_in(3) ? 8 : 999'983;
    share = static_cast<double>(dice.whole(0, parts)) / static_cast<double>(parts);
  }
  return shares;
}

/// A double is the pack of a compiler that has no vector types.
template <class Pack>
class LanesOf : public testing::Test {};
using PackTypes = testing::Types<double, detail::NarrowPack>;
TYPED_TEST_SUITE(LanesOf, PackTypes, );

TYPED_TEST(LanesOf, EaseAsOneNumberDoes) {
  Dice dice(1);
  for (int round = 0; round < 200; ++round) {
    const Column<double> progress = random_shares(dice);
    Column<Ease> eases;
    detail::EaseBlock block;
    for (std::size_t lane = 0; lane < eases.size(); ++lane) {
      eases[lane] = static_cast<Ease::Name>(dice.whole(Ease::linear, Ease::quint_in_out));
      block.set_ease(lane, *detail::polynomial_of(eases[lane]));
    }
    Column<double> eased{};
    block.eased<TypeParam>(detail::load<TypeParam>(progress)).store(eased.data());
    for (std::size_t lane = 0; lane < eases.size(); ++lane)
      ASSERT_EQ(bits_of(eased[lane]), bits_of(eases[lane](progress[lane]))) << eases[lane].name();
  }
}

TYPED_TEST(LanesOf, SwingAsTheEnginesSineDoes) {
  Dice dice(2);
  for (int round = 0; round < 200; ++round) {
    const Column<double> turns = random_shares(dice);
    Column<double> swung{};
    Column<double> raised{};
    detail::sine_wave<detail::Block<TypeParam>>(detail::load<TypeParam>(turns), 1).store(swung.data());
    detail::sine_wave<detail::Block<TypeParam>>(detail::load<TypeParam>(turns), 0).store(raised.data());
    for (std::size_t lane = 0; lane < turns.size(); ++lane) {
      ASSERT_EQ(bits_of(swung[lane]), bits_of(detail::sin_turns(turns[lane]))) << turns[lane];
      ASSERT_EQ(bits_of(raised[lane]), bits_of((1 - detail::cos_turns(turns[lane])) / 2)) << turns[lane];
    }
  }
}

/// The definition, in the terms that serve every colour space.
Value premultiplied_mix(const Value& from, const Value& to, double share) {
  const Blend straight;
  if (share == 0 || share == 1 || from == to || !(detail::ramp(from[3], to[3], share) > 0))
    return straight.between(from, to, share);
  return detail::decode_color(
      straight.between(detail::encode_color(from, ColorSpace::srgb), detail::encode_color(to, ColorSpace::srgb), share),
      ColorSpace::srgb);
}

TYPED_TEST(LanesOf, MixColorsWithPremultipliedAlpha) {
  Dice dice(3);
  for (int round = 0; round < 200; ++round) {
    detail::RampBlock<4> block;
    for (std::size_t k = 0; k < 4; ++k) {
      block.from[k] = random_shares(dice);
      block.to[k] = round % 10 == 0 ? block.from[k] : random_shares(dice);
    }
    const Column<double> shares = random_shares(dice);
    detail::Columns<4> values{};
    block.find_values<TypeParam>(&shares, values);
    for (std::size_t lane = 0; lane < shares.size(); ++lane) {
      const auto color = [lane](const detail::Columns<4>& columns) {
        return Value{columns[0][lane], columns[1][lane], columns[2][lane], columns[3][lane]};
      };
      const Value wanted = premultiplied_mix(color(block.from), color(block.to), shares[lane]);
      ASSERT_EQ(color(values), wanted);
      ASSERT_EQ(detail::between({Blend::color}, color(block.from), color(block.to), shares[lane]), wanted);
    }
  }
}

TEST(Crossfade, GivesTheMixersDoubles) {
  Dice dice(4);
  const Timeline timeline = timeline_of(random_crowd(dice, 200));
  const detail::Program& program = detail::Access::program(timeline);
  detail::Evaluator evaluator(program);
  evaluator.go_to(Time{});
  int gathered = 0;
  for (const detail::LayerData& layer : program.layers) {
    for (std::uint32_t segment = layer.segments.first; segment < layer.segments.first + layer.segments.count;
         ++segment) {
      detail::Crossfade crossfade;
      if (!crossfade.gather(evaluator, layer, segment)) continue;
      ++gathered;
      const Time start = program.segment_starts[segment];
      for (int round = 0; round < 20; ++round) {
        const Time time = start + dice.time(program.segment_starts[segment + 1] - start - Time{1});
        ASSERT_EQ(crossfade.at(detail::ticks_in(time)), evaluator.mix(layer, {segment, {time}}, {1e9, 1e9, 1e9, 1e9}));
      }
    }
  }
  EXPECT_GT(gathered, 50);
}

}  // namespace
}  // namespace cueline::test
