#pragma once

// Where speed depends on it, and a compiler's own choice is wrong or changes with the size of the file.
#ifdef __GNUC__
#define CUELINE_ALWAYS_INLINE [[gnu::always_inline]] inline
#define CUELINE_ALWAYS_INLINE_LAMBDA __attribute__((always_inline))
#define CUELINE_NEVER_INLINE [[gnu::noinline]]
#else
#define CUELINE_ALWAYS_INLINE inline
#define CUELINE_ALWAYS_INLINE_LAMBDA
#define CUELINE_NEVER_INLINE
#endif
