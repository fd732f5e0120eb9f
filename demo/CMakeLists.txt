if(CUELINE_WITH_DEMO)
  # Each edit makes and frees a whole cutscene in small pieces. glibc scatters those, and a drag in a large file then takes
  # half as long again. mimalloc would not do: it aborts when memory runs out, and the program reports that.
  add_library(cueline_allocator INTERFACE)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    pkg_check_modules(cueline_jemalloc QUIET IMPORTED_TARGET jemalloc)
  endif()
  if(TARGET PkgConfig::cueline_jemalloc)
    target_link_libraries(cueline_allocator INTERFACE PkgConfig::cueline_jemalloc)
    target_sources(cueline_allocator INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/allocator_options.cpp)
  endif()

  add_subdirectory(edit)
  add_subdirectory(stage)
  add_subdirectory(window)
  add_subdirectory(import)
  add_subdirectory(cli)

  # The parts of the program include each other's headers as "stage/x.hpp", and so do their tests.
  foreach(library cueline_edit cueline_stage cueline_window_model cueline_window)
    target_include_directories(${library} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  endforeach()
endif()

add_subdirectory(examples)

if(CUELINE_WITH_DEMO AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,]*(address|leak)")
  set(suppressions ${CMAKE_CURRENT_SOURCE_DIR}/leak_suppressions.cpp)
  foreach(library cueline_stage cueline_cli)
    target_sources(${library} INTERFACE $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${suppressions}>)
  endforeach()
  target_sources(example_game PRIVATE ${suppressions})
endif()
