# `cpack` in the build folder makes a .tar.gz, and a .deb where Debian's tools are installed.

set(CPACK_GENERATOR TGZ)
find_program(CUELINE_DPKG_SHLIBDEPS dpkg-shlibdeps)
mark_as_advanced(CUELINE_DPKG_SHLIBDEPS)
if(CUELINE_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_PACKAGE_VENDOR "The cueline project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
set(CPACK_PACKAGE_DESCRIPTION "Write a cutscene in YAML, scrub it in a window, and play it in a game with a C++20 library.")
set(CPACK_PACKAGE_FILE_NAME cueline-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/build(-[a-z]+)?/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libyaml-cpp-dev")
if(CUELINE_WITH_DEMO)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
endif()

include(CPack)
