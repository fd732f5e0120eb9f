cueline_tests(promise cueline::yaml cueline_scenes allocation_counter)
