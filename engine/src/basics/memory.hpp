#pragma once

#include <cstddef>
#include <cstdint>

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

/// Grows by an eighth rather than by double, since a player keeps what it has taken for as long as it lives.
template <class... Arrays>
void make_room(std::size_t more, Arrays&... arrays) {
  (arrays.reserve(arrays.size() + more <= arrays.capacity() ? 0 : arrays.size() + (arrays.size() / 8) + more), ...);
}

}  // namespace cueline::detail
