#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "cueline/detail/inlining.hpp"

// A pack is the doubles that one instruction works on. A double is a pack of one.
namespace cueline::detail {

#ifdef __GNUC__
// It warns of how a wide pack is passed to a function, but every such function is inlined.
#pragma GCC diagnostic ignored "-Wpsabi"
using NarrowPack [[gnu::vector_size(16)]] = double;
using WidePack [[gnu::vector_size(32)]] = double;
using NarrowFloats [[gnu::vector_size(8)]] = float;
using WideFloats [[gnu::vector_size(16)]] = float;
#else
using NarrowPack = double;
#endif

template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE Pack load_pack(const double* first) {
  Pack pack;
  std::memcpy(&pack, first, sizeof pack);
  return pack;
}

template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE Pack load_pack(const float* first) {
  return *first;
}

template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE Pack filled_pack(double number) {
#if defined(__GNUC__) && !defined(__clang__)
  // With doubles, g++ fills a wide pack by two shuffles rather than by one broadcast.
  if constexpr (sizeof(Pack) == sizeof(WidePack))
    return reinterpret_cast<Pack>(decltype(Pack{} < Pack{}){} + std::bit_cast<std::int64_t>(number));
#endif
  return number - Pack{};
}

template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE Pack masked_pack(Pack pack, const std::int64_t* masks) {
  if constexpr (std::is_same_v<Pack, double>) {
    return *masks != 0 ? pack : 0;
  } else {
    decltype(Pack{} < Pack{}) bits;
    std::memcpy(&bits, masks, sizeof bits);
    return reinterpret_cast<Pack>(bits & reinterpret_cast<decltype(bits)>(pack));
  }
}

template <class Pack>
CUELINE_ALWAYS_INLINE void store_pack(Pack pack, double* first) {
  std::memcpy(first, &pack, sizeof pack);
}

CUELINE_ALWAYS_INLINE void store_pack(double pack, float* first) { *first = static_cast<float>(pack); }

#ifdef __GNUC__
template <>
[[nodiscard]] CUELINE_ALWAYS_INLINE NarrowPack load_pack(const float* first) {
  NarrowFloats floats;
  std::memcpy(&floats, first, sizeof floats);
  return NarrowPack{floats[0], floats[1]};
}

template <>
[[nodiscard]] CUELINE_ALWAYS_INLINE WidePack load_pack(const float* first) {
  WideFloats floats;
  std::memcpy(&floats, first, sizeof floats);
  return WidePack{floats[0], floats[1], floats[2], floats[3]};
}

CUELINE_ALWAYS_INLINE void store_pack(NarrowPack pack, float* first) {
  const auto floats = __builtin_convertvector(pack, NarrowFloats);
  std::memcpy(first, &floats, sizeof floats);
}

CUELINE_ALWAYS_INLINE void store_pack(WidePack pack, float* first) {
  const auto floats = __builtin_convertvector(pack, WideFloats);
  std::memcpy(first, &floats, sizeof floats);
}
#endif

/// Those of the pack's numbers that are among the first `Count` of a row, in which it begins at `Place`.
template <std::size_t Count, std::size_t Place, class Pack>
CUELINE_ALWAYS_INLINE void store_first_of(Pack pack, float* row) {
  constexpr std::size_t size = sizeof(Pack) / sizeof(double);
  if constexpr (Place + size <= Count) {
    store_pack(pack, row + Place);
#ifdef __GNUC__
  } else if constexpr (Place < Count) {
    const auto floats = __builtin_convertvector(pack, std::conditional_t < size == 2, NarrowFloats, WideFloats >);
    for (std::size_t i = 0; Place + i < Count; ++i) row[Place + i] = floats[i];
#endif
  }
}

/// These two are spelt as a processor's own maximum and minimum are.
template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE Pack greater_of(Pack left, Pack right) {
  return left > right ? left : right;
}

template <class Pack>
[[nodiscard]] CUELINE_ALWAYS_INLINE Pack lesser_of(Pack left, Pack right) {
  return left < right ? left : right;
}

}  // namespace cueline::detail
