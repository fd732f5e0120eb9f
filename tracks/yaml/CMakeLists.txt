cueline_library(yaml src)
target_link_libraries(cueline_yaml PUBLIC cueline::tracks PRIVATE ${CUELINE_YAML_CPP})
