cueline_tests(kinds cueline::yaml cueline_examples_support)
