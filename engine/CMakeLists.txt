cueline_library(engine src)
cueline_without_exceptions(cueline_engine)
target_include_directories(cueline_engine PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
