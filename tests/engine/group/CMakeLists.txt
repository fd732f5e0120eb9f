cueline_tests(group cueline::tracks allocation_counter)
