cueline_library(engine src)
cueline_without_exceptions(cueline_engine)
if(NOT MSVC)
  # Neither changes a value. The first lets a choice between two results be vectorised.
  target_compile_options(cueline_engine PRIVATE -fno-trapping-math -fno-math-errno)
endif()
target_include_directories(cueline_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
