cueline_tests(docs cueline_run_program)

# The samples are compiled against the public headers and SDL2, as a reader's own would be.
set(sample_includes ${PROJECT_SOURCE_DIR}/engine/include ${PROJECT_SOURCE_DIR}/tracks/include ${SDL2_INCLUDE_DIRS})
list(JOIN sample_includes ":" sample_includes)
target_compile_definitions(docs_tests PRIVATE CUELINE_COMPILER="${CMAKE_CXX_COMPILER}"
                                              CUELINE_SAMPLE_INCLUDES="${sample_includes}")
