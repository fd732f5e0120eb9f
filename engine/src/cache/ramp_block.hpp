#pragma once

#include <array>
#include <cstddef>

#include "basics/srgb_ramp.hpp"
#include "cache/columns.hpp"
#include "cache/ticks.hpp"
#include "cueline/detail/polynomial.hpp"
#include "cueline/property.hpp"

namespace cueline::detail {

/// How far each lane has come, and the polynomial that eases it.
struct alignas(cache_line) EaseBlock {
  Column<Ticks> origin{}, length = filled(ticks_in(forever));
  std::array<Column<float>, 6> coefficients{};
  Column<float> pivot{};

  CUELINE_ALWAYS_INLINE void set_clock(std::size_t lane, Time start, Time duration) {
    origin[lane] = ticks_in(start);
    length[lane] = ticks_in(duration);
  }

  CUELINE_ALWAYS_INLINE void set_ease(std::size_t lane, const Polynomial& ease) {
    for (std::size_t k = 0; k < coefficients.size(); ++k) coefficients[k][lane] = ease.as_floats[k];
    pivot[lane] = ease.as_floats.back();
  }

  template <class Pack>
  [[nodiscard]] CUELINE_ALWAYS_INLINE Block<Pack> progress_at(Ticks time) const {
    return (time - load<Pack>(origin)) / load<Pack>(length);
  }

  template <class Pack>
  [[nodiscard]] CUELINE_ALWAYS_INLINE Block<Pack> eased(const Block<Pack>& progress) const {
    return Polynomial::value([this](std::size_t k) CUELINE_ALWAYS_INLINE_LAMBDA { return load<Pack>(coefficients[k]); },
                             choose(load<Pack>(pivot) <= progress, Block<Pack>(1), 0), progress);
  }
};

/// The ramp that each lane is on now. One that holds still has equal ends. Four numbers are an sRGB colour.
template <std::size_t Width>
struct RampBlock : EaseBlock {
  Columns<Width> from{}, to{};

  CUELINE_ALWAYS_INLINE void set_ends(std::size_t lane, const Numbers& first, const Numbers& last) {
    for (std::size_t k = 0; k < Width; ++k) {
      from[k][lane] = first[k];
      to[k][lane] = last[k];
    }
  }

  /// With no shares, all lanes hold still.
  template <class Pack>
  CUELINE_ALWAYS_INLINE void find_values(const Column<double>* eased, Columns<Width>& values) const {
    if (eased == nullptr) {
      for (std::size_t k = 0; k < Width; ++k) load<Pack>(to[k]).store(values[k].data());
      return;
    }
    const Block<Pack> shares = load<Pack>(*eased);
    if constexpr (Width == 4) {
      const std::array<Block<Pack>, 4> color =
          srgb_ramp<Block<Pack>>({load<Pack>(from[0]), load<Pack>(from[1]), load<Pack>(from[2]), load<Pack>(from[3])},
                                 {load<Pack>(to[0]), load<Pack>(to[1]), load<Pack>(to[2]), load<Pack>(to[3])}, shares);
      for (std::size_t k = 0; k < Width; ++k) color[k].store(values[k].data());
    } else {
      for (std::size_t k = 0; k < Width; ++k)
        ramp_of(load<Pack>(from[k]), load<Pack>(to[k]), shares).store(values[k].data());
    }
  }
};

/// How each lane's value meets what is beneath: it is added, times its track's weight, to what is kept. A layer that
/// replaces keeps nothing of the components that it names.
template <std::size_t Width>
struct alignas(cache_line) MixBlock {
  Column<double> weight{};
  std::array<Column<float>, Width> kept{};  ///< 0 or 1.

  void set(std::size_t lane, Mask keeps, double track_weight) {
    weight[lane] = track_weight;
    for (std::size_t k = 0; k < Width; ++k) kept[k][lane] = has_component(keeps, k) ? 1 : 0;
  }

  template <class Pack>
  CUELINE_ALWAYS_INLINE void lay_over(const Columns<Width>& beneath, Columns<Width>& values) const {
    for (std::size_t k = 0; k < Width; ++k) {
      const Block<Pack> under = load<Pack>(kept[k]) * load<Pack>(beneath[k]);
      (under + (load<Pack>(weight) * load<Pack>(values[k]))).store(values[k].data());
    }
  }
};

}  // namespace cueline::detail
