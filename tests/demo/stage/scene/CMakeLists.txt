cueline_tests(stage_scene cueline_scene cueline::yaml)
