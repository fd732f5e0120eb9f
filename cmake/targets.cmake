# The settings that every target of the project shares. They are all private, so none reaches a parent project.

if(PROJECT_IS_TOP_LEVEL OR CUELINE_DEMO)
  # The empty generator expression keeps multi-configuration generators from adding a folder.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin$<0:>)
endif()

function(cueline_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF C_STANDARD 99 C_EXTENSIONS OFF)
  # As one file, a target builds several times as fast from cold, and is what CI and the benchmarks test.
  if(NOT DEFINED CMAKE_UNITY_BUILD OR CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  # Fused multiply-adds would make values differ from one processor to the next. Under /fp:precise, Microsoft's
  # compiler makes none, but clang-cl does.
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                             -Wno-sign-conversion -Wno-missing-field-initializers)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # The first misfires in a unity build, and the second on std::string in g++ 12 at -O3 (GCC bug 105329).
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage;-Wno-restrict>")
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND NOT MSVC)
    # It misfires inside libstdc++ 12's stable_sort. g++ still reports our own uses.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${CUELINE_WARNINGS_AS_ERRORS})
endfunction()

# Sets `result` to the source files in and below the given folders.
function(cueline_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  set(${result} ${found} PARENT_SCOPE)
endfunction()

# Adds cueline::<name> from the sources in `folder`.
function(cueline_library name folder)
  cueline_sources(sources ${folder})
  add_library(cueline_${name} ${sources})
  add_library(cueline::${name} ALIAS cueline_${name})
  cueline_configure(cueline_${name})
  # Releases keep source compatibility, not binary. Position-independent code lets a game's own plug-in link it.
  set_target_properties(cueline_${name} PROPERTIES
    EXPORT_NAME ${name}
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    POSITION_INDEPENDENT_CODE ON
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(cueline_${name} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

function(cueline_without_exceptions target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
endfunction()

# Has a shared library export the functions that a C header declares, and nothing else. The header then needs no macro
# for that, so an FFI can read it as it is.
function(cueline_export_functions target header)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target})
  if(WIN32)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} declarations)
    string(REGEX MATCHALL "cueline_[a-z_]+\\(" functions "${declarations}")
    string(REPLACE "(" "\n" lines "EXPORTS\n" ${functions})
    file(CONFIGURE OUTPUT ${exports}.def CONTENT "${lines}")
    target_sources(${target} PRIVATE ${exports}.def)
  elseif(APPLE)
    target_link_options(${target} PRIVATE "LINKER:-exported_symbol,_cueline_*")
  else()
    file(CONFIGURE OUTPUT ${exports}.map CONTENT "{ global: cueline_*; local: *; };\n")
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports}.map)
  endif()
endfunction()
