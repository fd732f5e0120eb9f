cueline_tests(cli cueline_run_program nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE CUELINE_VERSION="${PROJECT_VERSION}")
