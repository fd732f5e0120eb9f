#pragma once

// Where speed depends on it, and a compiler's own choice is wrong or changes with the size of the file. Not in
// unoptimised WebAssembly, where each inlined call adds locals, and a function may have only 50,000.
#if defined(__GNUC__) && (defined(__OPTIMIZE__) || !defined(__wasm__))
#define CUELINE_ALWAYS_INLINE [[gnu::always_inline]] inline
#define CUELINE_ALWAYS_INLINE_LAMBDA __attribute__((always_inline))
#define CUELINE_NEVER_INLINE [[gnu::noinline]]
#else
#define CUELINE_ALWAYS_INLINE inline
#define CUELINE_ALWAYS_INLINE_LAMBDA
#define CUELINE_NEVER_INLINE
#endif
