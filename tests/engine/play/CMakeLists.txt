cueline_tests(play cueline::yaml cueline_examples_support)
