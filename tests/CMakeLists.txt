find_package(GTest REQUIRED)

# Adds the test program <name>_tests from the sources in the calling folder, linked with the given libraries.
function(cueline_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  cueline_configure(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name}_tests PRIVATE CUELINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_tests PRIVATE GTest::gmock GTest::gtest_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_tests)
endfunction()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CMakeLists.txt)
list(FILTER lists EXCLUDE REGEX "^CMakeLists.txt$|^consumer/.+/")
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
