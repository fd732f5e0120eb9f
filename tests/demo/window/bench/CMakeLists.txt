# Speed is never a test, so this is only built.
if(TARGET cueline_window)
  add_executable(cueline_drag_bench drag.cpp)
  cueline_configure(cueline_drag_bench)
  target_include_directories(cueline_drag_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(cueline_drag_bench PRIVATE CUELINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(cueline_drag_bench PRIVATE cueline_window cueline_window_model cueline_stage cueline_temp_folder
                                                   cueline_allocator)
endif()
