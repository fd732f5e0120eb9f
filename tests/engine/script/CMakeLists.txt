cueline_tests(script cueline::engine allocation_counter)
