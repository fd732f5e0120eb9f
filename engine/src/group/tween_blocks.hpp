#pragma once

#include <array>
#include <cstddef>
#include <limits>

#include "basics/lanes.hpp"
#include "basics/srgb_ramp.hpp"
#include "cueline/detail/polynomial.hpp"
#include "group/eased_rows.hpp"
#include "group/tweened_object.hpp"

// The numbers of eight tweens side by side, a column for each. Lanes that are not in use go through the same
// arithmetic as the others, to no effect, so that a step has no branch for each tween.
namespace cueline::detail {

inline constexpr std::size_t tween_lanes = 8;

template <class T>
using TweenColumn = std::array<T, tween_lanes>;
template <class Pack>
using TweenLanes = Lanes<Pack, tween_lanes>;

template <class Pack, class T>
[[nodiscard]] CUELINE_ALWAYS_INLINE TweenLanes<Pack> lanes_of(const TweenColumn<T>& column) {
  return TweenLanes<Pack>::load(column.data());
}

/// How far each tween has come, in ticks, and the polynomial that eases it.
class TweenClocks {
 public:
  /// `polynomial` is null for an ease of another form.
  void set(std::size_t lane, Time length, const Polynomial* polynomial) {
    // A tween of no length stands at the end of one tick.
    elapsed_[lane] = length == Time{} ? 1 : 0;
    length_[lane] = length == Time{} ? 1 : static_cast<double>(length.count());
    carry_[lane] = 0;
    mark(lane, polynomial == nullptr);
    if (polynomial == nullptr) return;
    for (std::size_t k = 0; k < terms_.size(); ++k) terms_[k][lane] = polynomial->as_floats[k];
  }

  void copy(std::size_t lane, const TweenClocks& source, std::size_t source_lane) {
    elapsed_[lane] = source.elapsed_[source_lane];
    length_[lane] = source.length_[source_lane];
    carry_[lane] = source.carry_[source_lane];
    for (std::size_t k = 0; k < terms_.size(); ++k) terms_[k][lane] = source.terms_[k][source_lane];
    mark(lane, source.has_other_ease(source_lane));
  }

  void clear(std::size_t lane) {
    length_[lane] = std::numeric_limits<double>::infinity();
    mark(lane, false);
  }

  [[nodiscard]] bool has_other_eases() const { return other_eases_ != 0; }
  [[nodiscard]] bool has_other_ease(std::size_t lane) const { return ((other_eases_ >> lane) & 1U) != 0; }

  /// Gives each lane's progress. Each rounds the step to whole ticks and carries the rest, as a player does, so a tween
  /// and a clip that start together keep the same time.
  template <class Pack>
  [[nodiscard]] CUELINE_ALWAYS_INLINE TweenLanes<Pack> advance(double ticks) {
    using All = TweenLanes<Pack>;
    constexpr double no_fractions = 0x1p52;  // Doubles from here on are whole, so adding it rounds.
    const All exact = ticks + lanes_of<Pack>(carry_);
    const All raised = exact + 0.5;
    const All nearest = (raised + no_fractions) - no_fractions;
    const All step = nearest - choose(raised < nearest, All(1), 0);
    (exact - step).store(carry_.data());
    const All elapsed = lanes_of<Pack>(elapsed_) + step;
    elapsed.store(elapsed_.data());
    const All progress = elapsed / lanes_of<Pack>(length_);
    return choose(progress < 1, progress, 1);
  }

  /// It means nothing in a lane with another ease.
  template <class Pack>
  [[nodiscard]] CUELINE_ALWAYS_INLINE TweenLanes<Pack> eased(const TweenLanes<Pack>& progress) const {
    return Polynomial::value([this](std::size_t k) CUELINE_ALWAYS_INLINE_LAMBDA { return lanes_of<Pack>(terms_[k]); },
                             lanes_of<Pack>(terms_.back()) <= progress, progress);
  }

 private:
  void mark(std::size_t lane, bool is_other) {
    other_eases_ = (other_eases_ & ~(1U << lane)) | (static_cast<unsigned>(is_other) << lane);
  }

  TweenColumn<double> elapsed_{}, length_{}, carry_{};
  std::array<TweenColumn<float>, 7> terms_{};  ///< As in `Polynomial::as_floats`.
  unsigned other_eases_ = 0;                   ///< A bit for each lane whose ease is not a polynomial.
};

/// The ends of tweens of `Width` floats, which are an sRGB colour within 0..1 or plain numbers. A number that is not
/// to be written goes to a `sink`.
template <std::size_t Width, bool IsColor = false>
class FloatEnds {
 public:
  // NOLINTBEGIN(readability-non-const-parameter): the sink is kept, and written to later.
  void set(std::size_t lane, const EasedMove& move, float* sink) {
    for (std::size_t k = 0; k < Width; ++k) {
      from_[k][lane] = static_cast<float>(move.from[k]);
      to_[k][lane] = static_cast<float>(move.to[k]);
      targets_[k][lane] = move.target.numbers[k] != nullptr ? static_cast<float*>(move.target.numbers[k]) : sink;
    }
  }

  void copy(std::size_t lane, const FloatEnds& source, std::size_t source_lane) {
    for (std::size_t k = 0; k < Width; ++k) {
      from_[k][lane] = source.from_[k][source_lane];
      to_[k][lane] = source.to_[k][source_lane];
      targets_[k][lane] = source.targets_[k][source_lane];
    }
  }

  void let_go(std::size_t lane, std::size_t number, float* sink) { targets_[number][lane] = sink; }
  void clear(std::size_t lane, float* sink) {
    for (TweenColumn<float*>& targets : targets_) targets[lane] = sink;
  }
  // NOLINTEND(readability-non-const-parameter)

  template <class Pack>
  CUELINE_ALWAYS_INLINE void write(const TweenLanes<Pack>& shares) const {
    if constexpr (IsColor) {
      const auto all = [](const std::array<TweenColumn<float>, 4>& ends) CUELINE_ALWAYS_INLINE_LAMBDA {
        return std::array{lanes_of<Pack>(ends[0]), lanes_of<Pack>(ends[1]), lanes_of<Pack>(ends[2]),
                          lanes_of<Pack>(ends[3])};
      };
      const std::array<TweenLanes<Pack>, 4> color = srgb_ramp(all(from_), all(to_), shares);
      for (std::size_t k = 0; k < Width; ++k) scatter(clamp_to(color[k], 0, 1), targets_[k]);
    } else {
      for (std::size_t k = 0; k < Width; ++k) {
        const TweenLanes<Pack> value = ramp_of(lanes_of<Pack>(from_[k]), lanes_of<Pack>(to_[k]), shares);
        scatter(clamp_to(value, -largest_tweened, largest_tweened), targets_[k]);
      }
    }
  }

 private:
  template <class All>
  CUELINE_ALWAYS_INLINE static void scatter(const All& values, const TweenColumn<float*>& targets) {
    TweenColumn<float> floats;
    (values + 0.0).store(floats.data());  // A zero loses its sign.
    for (std::size_t lane = 0; lane < tween_lanes; ++lane) *targets[lane] = floats[lane];
  }

  std::array<TweenColumn<float>, Width> from_{}, to_{};
  std::array<TweenColumn<float*>, Width> targets_{};
};

/// The same for all other tweens, which are mixed one at a time: doubles, quaternions and colours outside 0..1.
class OtherEnds {
 public:
  void set(std::size_t lane, const EasedMove& move, float* /*sink*/) {
    lanes_[lane] = {{move.target, move.from, move.to}, move.from, move.to};
  }
  void copy(std::size_t lane, const OtherEnds& source, std::size_t source_lane) {
    lanes_[lane] = source.lanes_[source_lane];
  }
  void let_go(std::size_t lane, std::size_t number, float* /*sink*/) { lanes_[lane].object.let_go(number); }
  void clear(std::size_t lane, float* /*sink*/) { lanes_[lane].object = {}; }

  template <class Pack>
  CUELINE_ALWAYS_INLINE void write(const TweenLanes<Pack>& shares) const {
    TweenColumn<double> each;
    shares.store(each.data());
    write_each(each);
  }

 private:
  struct Lane {
    TweenedObject object;
    Numbers from{}, to{};
  };

  void write_each(const TweenColumn<double>& shares) const;

  TweenColumn<Lane> lanes_;
};

}  // namespace cueline::detail
