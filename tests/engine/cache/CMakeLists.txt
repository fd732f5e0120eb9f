cueline_tests(cache cueline::yaml cueline_examples_support allocation_counter)
target_include_directories(cache_tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
