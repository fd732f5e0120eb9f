# All of the program but its `main`, so that a game can build it with track kinds of its own.
cueline_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(cueline_cli STATIC ${sources})
add_library(cueline::program ALIAS cueline_cli)
cueline_configure(cueline_cli)
target_include_directories(cueline_cli PUBLIC ../include)
target_link_libraries(
  cueline_cli
  PUBLIC cueline::cueline
  PRIVATE cueline_import cueline_stage cueline_window SDL2::SDL2 CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

add_executable(cueline_program ../main.cpp)
cueline_configure(cueline_program)
set_target_properties(cueline_program PROPERTIES OUTPUT_NAME cueline)
target_link_libraries(cueline_program PRIVATE cueline::program cueline_allocator)

# The program finds its data relative to itself, so an installed tree can be moved. The build tree gets a link.
file(RELATIVE_PATH data_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/cueline)
target_compile_definitions(cueline_cli PRIVATE CUELINE_VERSION="${PROJECT_VERSION}"
                                               CUELINE_INSTALLED_DATA="${data_from_program}")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/data ${PROJECT_BINARY_DIR}/share/cueline RESULT link_error SYMBOLIC)
if(link_error)
  file(COPY ${PROJECT_SOURCE_DIR}/data/ DESTINATION ${PROJECT_BINARY_DIR}/share/cueline)
endif()
