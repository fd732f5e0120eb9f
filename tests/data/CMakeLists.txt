cueline_tests(data cueline::yaml cueline_temp_folder)
