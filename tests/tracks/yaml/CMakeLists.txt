cueline_tests(yaml cueline::yaml cueline_temp_folder)
