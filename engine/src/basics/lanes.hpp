#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "basics/packs.hpp"

// Many doubles that go through the same arithmetic together. They have a double's operators, so a formula that is
// written once, as a template, serves one number and many with the same bits.
namespace cueline::detail {

/// For each set of four lanes: 1 for those that are in it, and else 0.
inline constexpr auto ones_by_bits = [] {
  std::array<std::array<double, 4>, 16> table{};
  for (std::size_t i = 0; i < 64; ++i) table[i / 4][i % 4] = static_cast<double>(((i / 4) >> (i % 4)) & 1U);
  return table;
}();

/// The masks of the first one, two, three and four lanes.
alignas(32) inline constexpr std::array<std::array<std::int64_t, 4>, 4> first_lanes{
    {{-1}, {-1, -1}, {-1, -1, -1}, {-1, -1, -1, -1}}};

template <class Pack, class Indices>
struct Packs;

/// `Count` doubles. Each step of a formula is taken for all the packs before the next, so that a processor has several
/// chains of arithmetic to work on at once.
template <class Pack, std::size_t Count>
using Lanes = Packs<Pack, std::make_index_sequence<Count * sizeof(double) / sizeof(Pack)>>;

template <class Pack, std::size_t... I>
struct Packs<Pack, std::index_sequence<I...>> {
  static constexpr std::size_t pack_size = sizeof(Pack) / sizeof(double);

  /// What a comparison gives for each lane.
  struct Truths {
    decltype((Pack{} < Pack{}) | (Pack{} < Pack{})) packs[sizeof...(I)];  // NOLINT(modernize-avoid-c-arrays): as below.

    CUELINE_ALWAYS_INLINE Truths operator&&(const Truths& other) const { return {{(packs[I] & other.packs[I])...}}; }
    CUELINE_ALWAYS_INLINE Truths operator||(const Truths& other) const { return {{(packs[I] | other.packs[I])...}}; }
  };

  Pack packs[sizeof...(I)];  // NOLINT(modernize-avoid-c-arrays): a std::array's members are not always inlined.

  Packs() = default;
  CUELINE_ALWAYS_INLINE Packs(double number) : packs{(static_cast<void>(I), filled_pack<Pack>(number))...} {}
  CUELINE_ALWAYS_INLINE Packs(std::in_place_t, decltype(static_cast<void>(I), Pack{})... each) : packs{each...} {}

  /// Of `number(0)`, `number(1)` and so on.
  template <class Number>
  [[nodiscard]] CUELINE_ALWAYS_INLINE static Packs of(Number number) {
    return {std::in_place, pack_of(number, I * pack_size, std::make_index_sequence<pack_size>())...};
  }
  template <class Number, std::size_t... J>
  [[nodiscard]] CUELINE_ALWAYS_INLINE static Pack pack_of(Number number, std::size_t first,
                                                          std::index_sequence<J...> /*unused*/) {
    return Pack{number(first + J)...};
  }
  /// 1 for the lanes whose bits are set, and else 0.
  [[nodiscard]] CUELINE_ALWAYS_INLINE static Packs ones_in(unsigned bits) {
    return {std::in_place, load_pack<Pack>(ones_by_bits[(bits >> (I * pack_size)) & 15U].data())...};
  }
  /// With zeros after the first `count` lanes, from one to four.
  [[nodiscard]] CUELINE_ALWAYS_INLINE Packs first(std::size_t count) const {
    return {std::in_place, masked_pack(packs[I], &first_lanes[count - 1][I * pack_size])...};
  }
  template <class T>
  [[nodiscard]] CUELINE_ALWAYS_INLINE static Packs load(const T* first) {
    return {std::in_place, load_pack<Pack>(first + (I * pack_size))...};
  }
  /// From numbers that have just been stored in narrower parts, for which one wide load would have to wait.
  [[nodiscard]] CUELINE_ALWAYS_INLINE static Packs load_apart(const volatile double* first) {
    return of([first](std::size_t i) CUELINE_ALWAYS_INLINE_LAMBDA { return first[i]; });
  }
  /// From rows of four numbers, of which `row(0)` is the first.
  template <class Row>
  [[nodiscard]] CUELINE_ALWAYS_INLINE static Packs load_fours(Row row) {
    return {std::in_place, load_pack<Pack>(row(I * pack_size / 4) + (I * pack_size % 4))...};
  }
  template <class T>
  CUELINE_ALWAYS_INLINE void store(T* first) const {
    (store_pack(packs[I], first + (I * pack_size)), ...);
  }
  template <class Row>
  CUELINE_ALWAYS_INLINE void store_fours(Row row) const {
    (store_pack(packs[I], row(I * pack_size / 4) + (I * pack_size % 4)), ...);
  }

  /// The first `Count`, straight from the registers.
  template <std::size_t Count>
  CUELINE_ALWAYS_INLINE void store_first(float* first) const {
    (store_first_of<Count, I * pack_size>(packs[I], first), ...);
  }

  /// In no set order.
  [[nodiscard]] CUELINE_ALWAYS_INLINE friend double sum_of(const Packs& a) {
    const Pack pack = (a.packs[I] + ...);
    std::array<double, pack_size> numbers;
    std::memcpy(numbers.data(), &pack, sizeof pack);
    for (std::size_t half = pack_size / 2; half > 0; half /= 2) {
      for (std::size_t i = 0; i < half; ++i) numbers[i] += numbers[i + half];
    }
    return numbers[0];
  }

  // clang-format off
  CUELINE_ALWAYS_INLINE friend Packs operator+(const Packs& a, const Packs& b) { return {std::in_place, (a.packs[I] + b.packs[I])...}; }
  CUELINE_ALWAYS_INLINE friend Packs operator-(const Packs& a, const Packs& b) { return {std::in_place, (a.packs[I] - b.packs[I])...}; }
  CUELINE_ALWAYS_INLINE friend Packs operator*(const Packs& a, const Packs& b) { return {std::in_place, (a.packs[I] * b.packs[I])...}; }
  CUELINE_ALWAYS_INLINE friend Packs operator/(const Packs& a, const Packs& b) { return {std::in_place, (a.packs[I] / b.packs[I])...}; }
  CUELINE_ALWAYS_INLINE friend Packs operator-(const Packs& a) { return {std::in_place, -a.packs[I]...}; }
  CUELINE_ALWAYS_INLINE friend Truths operator==(const Packs& a, const Packs& b) { return {{(a.packs[I] == b.packs[I])...}}; }
  CUELINE_ALWAYS_INLINE friend Truths operator!=(const Packs& a, const Packs& b) { return {{(a.packs[I] != b.packs[I])...}}; }
  CUELINE_ALWAYS_INLINE friend Truths operator<(const Packs& a, const Packs& b) { return {{(a.packs[I] < b.packs[I])...}}; }
  CUELINE_ALWAYS_INLINE friend Truths operator<=(const Packs& a, const Packs& b) { return {{(a.packs[I] <= b.packs[I])...}}; }
  // clang-format on

  CUELINE_ALWAYS_INLINE friend Packs choose(const Truths& truths, const Packs& yes, const Packs& no) {
    return {std::in_place, (truths.packs[I] ? yes.packs[I] : no.packs[I])...};
  }
  CUELINE_ALWAYS_INLINE friend Packs clamp_to(const Packs& a, const Packs& low, const Packs& high) {
    return {std::in_place, lesser_of(greater_of(a.packs[I], low.packs[I]), high.packs[I])...};
  }
};

/// The four numbers of one value, as they are held for arithmetic.
template <class Pack>
using FourIn = Lanes<Pack, 4>;
using Four = FourIn<NarrowPack>;

template <class Numbers>
[[nodiscard]] CUELINE_ALWAYS_INLINE std::array<double, 4> value_of(const Numbers& numbers) {
  std::array<double, 4> value;
  numbers.store(value.data());
  return value;
}

}  // namespace cueline::detail
