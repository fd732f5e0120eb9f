#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "cueline/detail/inlining.hpp"

namespace cueline::detail {

inline constexpr std::size_t cache_line = 64;

/// Asks for memory that will soon be read.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
  asm volatile("");  // Or g++ finds that a function which only prefetches has no effect, and drops the calls to it.
#endif
}

/// The same for every line of `size` bytes that begin on a line, `ahead` bytes past `first`. There need be no object
/// there.
inline void prefetch(const void* first, std::size_t size, std::size_t ahead = 0) {
  const std::uintptr_t start = reinterpret_cast<std::uintptr_t>(first) + ahead;
  for (std::size_t offset = 0; offset < size; offset += cache_line)
    prefetch(reinterpret_cast<const void*>(start + offset));  // NOLINT(performance-no-int-to-ptr): it is never read.
}

/// Calls each stage with every index below `count`, in order. A stage keeps one group of indices behind the stage
/// before it, so that the memory which that one asks for arrives while there is other work to do.
template <class... Stages>
CUELINE_ALWAYS_INLINE void in_stages(std::size_t count, Stages... stages) {
  constexpr std::size_t group = 4;
  const std::size_t lag = count > group ? group : 0;
  const auto run = [count](std::size_t first, auto stage) CUELINE_ALWAYS_INLINE_LAMBDA {
    for (std::size_t index = first; index < std::min(first + group, count); ++index) stage(index);
  };
  for (std::size_t lead = 0; lead < count + ((sizeof...(Stages) - 1) * lag); lead += group) {
    std::size_t behind = 0;
    (((behind <= lead ? run(lead - behind, stages) : void()), behind += lag), ...);
  }
}

template <class T>
struct LineAllocator {
  using value_type = T;

  LineAllocator() = default;
  template <class Other>
  explicit LineAllocator(const LineAllocator<Other>& /*other*/) {}
  [[nodiscard]] T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{cache_line}));
  }
  void deallocate(T* first, std::size_t /*count*/) { ::operator delete(first, std::align_val_t{cache_line}); }
  friend bool operator==(LineAllocator, LineAllocator) = default;
};

/// Begins on a line. A wide load or store that straddles two costs double.
template <class T>
using LineVector = std::vector<T, LineAllocator<T>>;

/// Grows by an eighth rather than by double, since a player keeps what it has taken for as long as it lives. It stops
/// at the `likely` size on the way.
template <class Array>
void make_room_toward(std::size_t likely, std::size_t more, Array& array) {
  const std::size_t needed = array.size() + more;
  if (needed <= array.capacity()) return;
  const std::size_t grown = needed + (array.size() / 8);
  array.reserve(needed <= likely ? std::min(grown, likely) : grown);
}

template <class... Arrays>
void make_room(std::size_t more, Arrays&... arrays) {
  (make_room_toward(0, more, arrays), ...);
}

}  // namespace cueline::detail
