cueline_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(cueline_edit STATIC ${sources})
cueline_configure(cueline_edit)
target_link_libraries(cueline_edit PUBLIC cueline::yaml)
