if(TARGET cueline_window_model)
  add_library(cueline_window_driver STATIC support/driver.cpp)
  cueline_configure(cueline_window_driver)
  target_link_libraries(cueline_window_driver PUBLIC cueline_window_model cueline_temp_folder)

  cueline_tests(window cueline_window_driver)
endif()
