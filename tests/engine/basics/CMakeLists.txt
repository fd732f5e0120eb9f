cueline_tests(basics cueline::engine)
