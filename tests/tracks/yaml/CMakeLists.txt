cueline_tests(yaml cueline::yaml)
