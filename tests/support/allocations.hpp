#pragma once

#include <cstddef>

namespace cueline::test {

/// How many times this thread has called `operator new`. Link the test with `allocation_counter`.
[[nodiscard]] std::size_t allocations();

}  // namespace cueline::test
