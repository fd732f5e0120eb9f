cueline_tests(motion cueline::engine allocation_counter)
