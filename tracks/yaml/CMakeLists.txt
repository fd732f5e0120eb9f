find_package(yaml-cpp REQUIRED)

cueline_library(yaml src)
target_link_libraries(cueline_yaml PUBLIC cueline::tracks)
# yaml-cpp 0.8 put its target in a namespace.
if(TARGET yaml-cpp::yaml-cpp)
  target_link_libraries(cueline_yaml PRIVATE yaml-cpp::yaml-cpp)
else()
  target_link_libraries(cueline_yaml PRIVATE yaml-cpp)
endif()
