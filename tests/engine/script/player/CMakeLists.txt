cueline_tests(script_player cueline::yaml allocation_counter)
