// Compiled only into programs that are linked to jemalloc, which reads this by name.

/// The window edits on a new thread each time, which should reuse the memory that the one before has freed.
extern "C" const char* const malloc_conf;
const char* const malloc_conf = "narenas:1";
