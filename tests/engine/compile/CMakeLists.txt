cueline_tests(compile cueline::yaml cueline_examples_support)
