cueline_tests(builder cueline::tracks cueline::yaml)
