cmake_minimum_required(VERSION 3.22)
project(cueline VERSION 1.0.0 DESCRIPTION "A timeline and track sequencing engine" LANGUAGES CXX)

include(cmake/targets.cmake)

add_subdirectory(engine)
add_subdirectory(tracks)

if(PROJECT_IS_TOP_LEVEL)
  include(CTest)
  if(BUILD_TESTING)
    add_subdirectory(tests)
  endif()
endif()
