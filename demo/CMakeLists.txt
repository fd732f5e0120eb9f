set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

foreach(part edit stage window cli examples)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

# The parts of the program include each other's headers as "stage/x.hpp", and so do their tests.
foreach(library cueline_edit cueline_stage cueline_window_model cueline_window cueline_cli)
  if(TARGET ${library})
    target_include_directories(${library} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  endif()
endforeach()
