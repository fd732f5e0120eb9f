cueline_tests(stage_sound cueline_stage cueline::yaml cueline_temp_folder)
