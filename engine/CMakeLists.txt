cueline_library(engine src)
cueline_without_exceptions(cueline_engine)
if(NOT MSVC)
  # Neither changes a value. The first lets a choice between two results be vectorised.
  target_compile_options(cueline_engine PRIVATE -fno-trapping-math -fno-math-errno)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Without the first, it takes apart the chains of arithmetic that Lanes interleave, and runs them one after another.
  # Without the second, g++ 12 leaves out the vzeroupper before some calls from AVX code, which then stall.
  target_compile_options(cueline_engine PRIVATE -fno-tree-ter -fno-ipa-ra)
  # The pragma in packs.hpp does not reach the note that g++ prints.
  target_compile_options(cueline_engine PRIVATE -Wno-psabi)
endif()
if(EMSCRIPTEN AND CUELINE_EMSCRIPTEN_STACK)
  # The default of 64 KB overflows before a deeply nested file meets the limits that would refuse it.
  target_link_options(cueline_engine INTERFACE -sSTACK_SIZE=${CUELINE_EMSCRIPTEN_STACK})
endif()
target_include_directories(cueline_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)

# A compiler stops inlining once a file has grown by so much. So in a unity build, what runs in every frame is a file apart.
get_target_property(sources cueline_engine SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP loading)
list(FILTER sources INCLUDE REGEX "/src/(cache|group|mix|play|program)/[^/]*$")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP playing)
set_target_properties(cueline_engine PROPERTIES UNITY_BUILD_MODE GROUP)
