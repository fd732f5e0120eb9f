#pragma once

#include "basics/lanes.hpp"
#include "cueline/source.hpp"
#include "program/ref.hpp"

namespace cueline::detail {

/// The three arrays that a Ref may point into, for one player. Each ends in `Ref::spare` numbers.
struct OperandStores {
  const float* floats;
  const double* doubles;
  const double* slots;

  [[nodiscard]] CUELINE_ALWAYS_INLINE const void* address_of(Ref operand) const {
    if (operand.store() == Ref::floats) return floats + operand.offset();
    return (operand.is_slot() ? slots : doubles) + operand.offset();
  }

  /// With zeros after its own numbers.
  template <class Pack = NarrowPack>
  CUELINE_ALWAYS_INLINE void read(Ref operand, Value& value) const {
    using All = FourIn<Pack>;
    const All numbers = operand.store() == Ref::floats
                            ? All::load(floats + operand.offset())
                            : All::load((operand.is_slot() ? slots : doubles) + operand.offset());
    numbers.first(operand.width()).store(value.data());
  }
};

}  // namespace cueline::detail
