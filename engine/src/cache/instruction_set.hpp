#pragma once

#include <cstdint>

#include "basics/packs.hpp"

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define CUELINE_HAS_AVX2 1
#endif

namespace cueline::detail {

/// The vector instructions that a batch runs on. Each gives the same bits.
enum class InstructionSet : std::uint8_t {
  portable,  ///< Those that every processor of its kind has, such as SSE2 or NEON.
  avx2,
};

/// The widest that this processor has.
[[nodiscard]] inline InstructionSet widest_instruction_set() {
#ifdef CUELINE_HAS_AVX2
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return InstructionSet::avx2;
#endif
  return InstructionSet::portable;
}

#ifdef CUELINE_HAS_AVX2
template <class Work, class... Arguments>
[[gnu::target("avx2,bmi,bmi2,popcnt")]] auto run_with_avx2(Arguments... arguments) {
  return Work{}.template operator()<WidePack>(arguments...);
}
#endif

template <class Work, class... Arguments>
CUELINE_NEVER_INLINE auto run_portably(Arguments... arguments) {
  return Work{}.template operator()<NarrowPack>(arguments...);
}

/// Calls `Work`, a lambda that captures nothing, with the instruction set's pack as its template argument. Only what is
/// inlined into it is compiled for that set, so it and all that handles Lanes must be marked as always inline.
template <class Work, class... Arguments>
CUELINE_ALWAYS_INLINE auto run_with([[maybe_unused]] InstructionSet instructions, Work /*work*/,
                                    Arguments... arguments) {
#ifdef CUELINE_HAS_AVX2
  if (instructions == InstructionSet::avx2) return run_with_avx2<Work>(arguments...);
#endif
  return run_portably<Work>(arguments...);
}

}  // namespace cueline::detail
