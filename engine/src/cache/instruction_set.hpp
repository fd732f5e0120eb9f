#pragma once

#include <cstdint>

#include "basics/lanes.hpp"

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
template <class Work>
[[gnu::target("avx2,bmi,bmi2")]] void run_with_avx2(Work work) {
  work.template operator()<WidePack>();
}
#endif

/// Calls `work<Pack>()` with the instruction set's pack. Only what is inlined into it is compiled for that set, so it
/// and all that handles a pack must be marked as always inline.
template <class Work>
void run_with([[maybe_unused]] InstructionSet instructions, Work work) {
#ifdef CUELINE_HAS_AVX2
  if (instructions == InstructionSet::avx2) return run_with_avx2(work);
#endif
  work.template operator()<NarrowPack>();
}

}  // namespace cueline::detail
