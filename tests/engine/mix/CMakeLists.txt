cueline_tests(mix cueline::yaml cueline_examples_support)
