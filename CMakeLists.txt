cmake_minimum_required(VERSION 3.22)
project(cueline VERSION 1.0.0 DESCRIPTION "A timeline and track sequencing engine" LANGUAGES CXX)

include(GNUInstallDirs)
include(cmake/options.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(engine)
add_subdirectory(tracks)

add_library(cueline_cueline INTERFACE)
add_library(cueline::cueline ALIAS cueline_cueline)
target_link_libraries(cueline_cueline INTERFACE cueline::engine cueline::tracks)

if(CUELINE_WITH_YAML AND EXISTS ${PROJECT_SOURCE_DIR}/tracks/yaml/CMakeLists.txt)
  if(NOT TARGET cueline_yaml)
    add_subdirectory(tracks/yaml)
  endif()
  target_link_libraries(cueline_cueline INTERFACE cueline::yaml)
endif()

if(CUELINE_WITH_DEMO)
  add_subdirectory(demo)
endif()

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
