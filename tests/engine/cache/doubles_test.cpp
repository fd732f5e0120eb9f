// A float hides most slips in a double's last bit. These compare the cache's arithmetic before it is rounded.
#include <gtest/gtest.h>

#include <bit>
#include <functional>

#include "cache/crossfade.hpp"
#include "cache/instruction_set.hpp"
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

/// Calls `work<Pack>(arguments...)` and then `check()`, for each kind of pack. A double is the pack of a compiler that
/// has no vector types.
template <class Work, class... Arguments>
void with_each_pack(const std::function<void()>& check, Work work, Arguments... arguments) {
  work.template operator()<double>(arguments...);
  check();
  for (const auto instructions : {detail::InstructionSet::portable, detail::widest_instruction_set()}) {
    detail::run_with(instructions, work, arguments...);
    check();
  }
}

TEST(Lanes, EaseAsOneNumberDoes) {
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
    const auto work = []<class Pack>(const detail::EaseBlock* from, const Column<double>* in, double* out)
                          CUELINE_ALWAYS_INLINE_LAMBDA { from->eased<Pack>(detail::load<Pack>(*in)).store(out); };
    const auto check = [&] {
      for (std::size_t lane = 0; lane < eases.size(); ++lane)
        ASSERT_EQ(bits_of(eased[lane]), bits_of(eases[lane](progress[lane]))) << eases[lane].name();
    };
    with_each_pack(check, work, &block, &progress, eased.data());
  }
}

TEST(Lanes, SwingAsTheEnginesSineDoes) {
  Dice dice(2);
  for (int round = 0; round < 200; ++round) {
    const Column<double> turns = random_shares(dice);
    Column<double> swung{};
    Column<double> raised{};
    const auto work = []<class Pack>(const Column<double>* in, double* swings, double* stays)
                          CUELINE_ALWAYS_INLINE_LAMBDA {
                            detail::sine_wave<detail::Block<Pack>>(detail::load<Pack>(*in), 1).store(swings);
                            detail::sine_wave<detail::Block<Pack>>(detail::load<Pack>(*in), 0).store(stays);
                          };
    const auto check = [&] {
      for (std::size_t lane = 0; lane < turns.size(); ++lane) {
        ASSERT_EQ(bits_of(swung[lane]), bits_of(detail::sin_turns(turns[lane]))) << turns[lane];
        ASSERT_EQ(bits_of(raised[lane]), bits_of((1 - detail::cos_turns(turns[lane])) / 2)) << turns[lane];
      }
    };
    with_each_pack(check, work, &turns, swung.data(), raised.data());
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

TEST(Lanes, MixColorsWithPremultipliedAlpha) {
  Dice dice(3);
  for (int round = 0; round < 200; ++round) {
    detail::RampBlock<4> block;
    for (std::size_t k = 0; k < 4; ++k) {
      block.from[k] = random_shares(dice);
      block.to[k] = round % 10 == 0 ? block.from[k] : random_shares(dice);
    }
    const Column<double> shares = random_shares(dice);
    detail::Columns<4> values{};
    const auto work =
        []<class Pack>(const detail::RampBlock<4>* from, const Column<double>* in, detail::Columns<4>* out)
            CUELINE_ALWAYS_INLINE_LAMBDA { from->find_values<Pack>(in, *out); };
    const auto check = [&] {
      for (std::size_t lane = 0; lane < shares.size(); ++lane) {
        const auto color = [lane](const detail::Columns<4>& columns) {
          return Value{columns[0][lane], columns[1][lane], columns[2][lane], columns[3][lane]};
        };
        const Value wanted = premultiplied_mix(color(block.from), color(block.to), shares[lane]);
        ASSERT_EQ(color(values), wanted);
        ASSERT_EQ(detail::between({Blend::color}, color(block.from), color(block.to), shares[lane]), wanted);
      }
    };
    with_each_pack(check, work, &block, &shares, &values);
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
