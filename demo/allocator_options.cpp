// Compiled only into programs that are linked to jemalloc, which reads this by name.

/// The window edits on a new thread each time, which should reuse the memory that the one before has freed. That
/// goes for large blocks too, which jemalloc would else give back at once, to be faulted in again at the next step.
extern "C" const char* const malloc_conf;
const char* const malloc_conf = "narenas:1,oversize_threshold:0";
