#pragma once

#include <cstddef>
#include <cstdint>

namespace cueline::detail {

/// Where an operand's numbers are. The rest of the Value is 0.
class Ref {
 public:
  enum Store : std::uint8_t {
    floats,   ///< The Program's constants that a float holds exactly, as it does all that an author writes.
    doubles,  ///< Its other constants.
    slots,    ///< Each player's.
  };

  /// A store that is not empty has so many numbers after its last operand, since a read takes four whatever the width.
  static constexpr std::size_t spare = 3;

  /// The first of the floats, which is 0.
  Ref() = default;
  [[nodiscard]] static constexpr Ref at(Store store, std::size_t offset, std::size_t width = 1) {
    return Ref(static_cast<std::uint32_t>((offset << 4U) | ((width - 1) << 2U) | store));
  }

  [[nodiscard]] constexpr std::uint32_t offset() const { return bits_ >> 4U; }
  /// How many numbers are stored, from 1 to 4.
  [[nodiscard]] constexpr std::uint32_t width() const { return ((bits_ >> 2U) & 3U) + 1; }
  [[nodiscard]] constexpr Store store() const { return static_cast<Store>(bits_ & 3U); }
  [[nodiscard]] constexpr bool is_slot() const { return store() == slots; }
  /// The operand that is so many places on, in a row of operands like this one.
  [[nodiscard]] constexpr Ref later(std::size_t places) const {
    return at(store(), offset() + (places * width()), width());
  }
  friend bool operator==(Ref, Ref) = default;

 private:
  constexpr explicit Ref(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

}  // namespace cueline::detail
