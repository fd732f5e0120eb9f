#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "cache/eased_share.hpp"
#include "mix/evaluator.hpp"

namespace cueline::detail {

/// The later clip's weight, if all through the segment two ramps that run once do nothing but crossfade. The earlier
/// one's weight is then what is left of 1, exactly; so the weights are their shares too, and `rest` has none.
[[nodiscard]] std::optional<EasedShare> fade_through(const Program& program, const LayerData& layer,
                                                     std::uint32_t segment);

/// The inputs of such a segment, gathered in one place.
class Crossfade {
 public:
  /// False if the segment is not one, or its ramps have other eases than polynomials.
  [[nodiscard]] bool gather(const Evaluator& evaluator, const LayerData& layer, std::uint32_t segment);
  /// What the clips mix to.
  [[nodiscard]] Value at(Ticks time) const;

 private:
  struct Side {
    EasedShare share;
    Value from{}, to{};
  };

  EasedShare fade_;
  Blend blend_;
  std::array<Side, 2> sides_;
};

}  // namespace cueline::detail
