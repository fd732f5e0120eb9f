// Compiled only into programs that are linked to jemalloc, which reads this by name.

/// The window edits on a new thread each time, which should reuse the memory that the one before has freed. With no
/// time limit on muzzy pages, which the system may still take back, a large block is not given up as soon as it is
/// free. And a large free block may be cut up for small ones, rather than new memory be taken.
extern "C" const char* const malloc_conf;
const char* const malloc_conf = "narenas:1,muzzy_decay_ms:-1,lg_extent_max_active_fit:64,oversize_threshold:0";
