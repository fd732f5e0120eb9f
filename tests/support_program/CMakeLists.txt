# Link cueline_temp_folder for a scratch folder, or cueline_run_program to run the program as well.

add_library(cueline_temp_folder STATIC temp_folder.cpp)
cueline_configure(cueline_temp_folder)
target_include_directories(cueline_temp_folder PUBLIC ${PROJECT_SOURCE_DIR}/tests)

add_library(cueline_run_program STATIC program.cpp)
cueline_configure(cueline_run_program)
target_link_libraries(cueline_run_program PUBLIC cueline_temp_folder)
target_compile_definitions(cueline_run_program PUBLIC CUELINE_PROGRAM="${PROJECT_BINARY_DIR}/bin/cueline")
if(TARGET cueline_program)
  add_dependencies(cueline_run_program cueline_program)
endif()
