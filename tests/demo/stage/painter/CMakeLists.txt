cueline_tests(stage_painter cueline_stage cueline_temp_folder)
# OpenGL drivers keep memory until the process ends.
set_tests_properties(stage_painter PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
