add_library(allocation_counter OBJECT allocations.cpp)
cueline_configure(allocation_counter)
target_include_directories(allocation_counter PUBLIC ${PROJECT_SOURCE_DIR}/tests)
