# These need the real program. Most drive it on an X server of their own, with Xvfb and xdotool.
if(TARGET cueline_program AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  cueline_tests(window_desktop cueline_window_driver cueline_run_program cueline_window cueline_stage SDL2::SDL2
                nlohmann_json::nlohmann_json)
endif()
