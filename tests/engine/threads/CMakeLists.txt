find_package(Threads REQUIRED)
cueline_tests(threads cueline::yaml cueline_scenes Threads::Threads)
