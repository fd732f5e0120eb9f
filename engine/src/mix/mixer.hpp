#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include "mix/blend.hpp"
#include "mix/progress.hpp"
#include "program/program.hpp"

// The rules of the mixer, in the order of docs/format.md. Compiling and playing both call these; neither has its own.
namespace cueline::detail {

/// The terms of every mix: the two parts of `rest`, then the clips by start and in the order written.
inline constexpr std::size_t beneath_input = 0;
inline constexpr std::size_t held_input = 1;
inline constexpr std::size_t first_clip_input = 2;

/// 1. An active clip's weight is `weight · in · out`.
/// Both blends are measured from where they begin, so that the two sides of a crossfade add up to exactly 1.
struct Envelope {
  /// Of `in` and of `out`. A blend that the clip lacks is one tick long, before its start or at no time.
  std::array<Time, 2> starts{};
  std::array<double, 2> lengths{1, 1};
  double weight = 1;
  std::uint32_t ease = 0;
  bool blends = false;

  [[nodiscard]] CUELINE_ALWAYS_INLINE static Envelope of(const Program& program, const Clip& clip) {
    const ClipStyle& style = program.styles[clip.style];
    const bool rises = style.blend_in > Time{};
    const bool falls = style.blend_out > Time{};
    const auto ticks = [](Time length) { return static_cast<double>(std::max(length, Time{1}).count()); };
    return {{rises ? clip.start : clip.start - Time{1}, falls ? clip.end - style.blend_out : forever},
            {ticks(style.blend_in), ticks(style.blend_out)},
            style.weight,
            style.blend_ease,
            rises || falls};
  }

  /// How far `in` and `out` have gone, for each of `Count` envelopes that have this ease.
  template <class Pack, std::size_t Count, class Each>
  [[nodiscard]] CUELINE_ALWAYS_INLINE static std::array<double, 2 * Count> eased_at(
      const Polynomial& curve, Each envelope, const std::array<Time, Count>& times) {
    using Wide = Lanes<Pack, 2 * Count>;
    const Wide elapsed = Wide::of([&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA {
      return static_cast<double>((times[i / 2] - envelope(i / 2).starts[i % 2]).count());
    });
    const Wide lengths =
        Wide::of([&](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { return envelope(i / 2).lengths[i % 2]; });
    const Wide progress = clamp_to(elapsed / lengths, 0, 1);
    const auto term = [&curve](std::size_t k) CUELINE_ALWAYS_INLINE_LAMBDA { return curve.coefficients[k]; };
    std::array<double, 2 * Count> eased;
    Polynomial::value(term, curve.pivot <= progress, progress).store(eased.data());
    return eased;
  }

  /// The same for this one, whatever its ease.
  [[nodiscard]] std::array<double, 2> eased_at(const Program& program, Time time) const;
  [[nodiscard]] double weight_of(double in, double out) const { return weight * in * (1 - out); }

  [[nodiscard]] CUELINE_ALWAYS_INLINE double at(const Program& program, Time time) const {
    if (!blends) return weight;
    const auto [in, out] = eased_at(program, time);
    return weight_of(in, out);
  }
};

[[nodiscard]] CUELINE_ALWAYS_INLINE double weight_at(const Program& program, const Clip& clip, Time time) {
  return Envelope::of(program, clip).at(program, time);
}

/// Whether a clip is blending in or out as the segment starts.
[[nodiscard]] bool is_blending(const Program& program, const LayerData& layer, std::uint32_t segment);

/// 2. Overlap is a crossfade, where one clip starts inside another and outlasts it.
[[nodiscard]] constexpr bool crossfades(const Clip& earlier, const Clip& later) {
  return earlier.start < later.start && later.start < earlier.end && earlier.end <= later.end && earlier.end != forever;
}

/// Gives all the share to the heaviest input from `first` on. A tie goes to the later.
void keep_heaviest(std::span<Input> inputs, std::size_t first);

/// 3. Turns the clips' weights into shares. Up to a sum of 1, what is left goes to `rest`, of which `beneath` is the
/// part that is what lies beneath; above 1, the weights are scaled down.
struct Shares {
  double total = 0;  ///< Of the clips' weights.

  [[nodiscard]] CUELINE_ALWAYS_INLINE double of_clip(double weight) const {
    return total > 1 ? weight / total : weight;
  }
  [[nodiscard]] CUELINE_ALWAYS_INLINE double of_rest(double part) const { return greater_of(1 - total, 0.0) * part; }
};

CUELINE_ALWAYS_INLINE void share_out(Blend blend, double beneath, std::span<Input> inputs) {
  const std::span<Input> clips = inputs.subspan(first_clip_input);
  Shares shares;
  for (const Input& clip : clips) shares.total += clip.weight;
  for (Input& clip : clips) clip.share = shares.of_clip(clip.weight);
  inputs[beneath_input].share = shares.of_rest(beneath);
  inputs[held_input].share = shares.of_rest(1 - beneath);
  if (picks(blend)) keep_heaviest(inputs, blend.rule == Blend::pick_active && !clips.empty() ? first_clip_input : 0);
}

/// 4. `rest` begins as what is beneath, or as what changes nothing...
template <class All>
[[nodiscard]] CUELINE_ALWAYS_INLINE All straight_rest(Mix mix, const All& beneath) {
  return mix == Mix::replace ? beneath : All(mix == Mix::add ? 0 : 1);
}

[[nodiscard]] CUELINE_ALWAYS_INLINE Value first_rest(const LayerData& layer, const Value& beneath) {
  return layer.mix == Mix::add ? zero_of(layer.blend) : value_of(straight_rest(layer.mix, Four::load(beneath.data())));
}

/// ...and when clips that hold end, rule 3 with their last values and these weights gives the new `rest`.
[[nodiscard]] double last_weight(const Program& program, const Clip& clip);

/// 5. The track's value meets what is beneath by its `mix` and its weight, in the components that it names.
template <class All>
[[nodiscard]] CUELINE_ALWAYS_INLINE All straight_over(Mix mix, const All& beneath, const All& mixed, double weight) {
  if (mix == Mix::add) return beneath + (weight * mixed);
  if (mix == Mix::multiply) return beneath * (weight == 1 ? mixed : 1 + (weight * (mixed - 1)));
  return weight < 1 ? beneath + (weight * (mixed - beneath)) : mixed;
}

template <class All>
[[nodiscard]] CUELINE_ALWAYS_INLINE All only_in(Mask mask, const All& result, const All& beneath) {
  return choose(All::ones_in(mask) == 1, result, beneath);
}

/// Whether `straight_over` is right for the layer's blend.
[[nodiscard]] constexpr bool is_straight(const LayerData& layer, double weight) {
  if (layer.mix == Mix::add) return layer.blend.rule != Blend::quaternion;
  return layer.mix == Mix::multiply || layer.blend.rule == Blend::linear || !(weight < 1);
}

[[nodiscard]] Value apply(const LayerData& layer, const Value& beneath, const Value& mixed, double weight);

/// 6. A layer that has a space took `beneath` into it as `inside`, and brings its result back.
[[nodiscard]] inline Value left_space(const Space& space, const Value& result, const Value& inside,
                                      const Value& beneath, std::span<const Value> reads) {
  return result == inside ? beneath : space.leave(result, reads).value_or(beneath);
}

}  // namespace cueline::detail
