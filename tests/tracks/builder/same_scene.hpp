#pragma once

#include <gtest/gtest.h>

#include <cueline/cueline.hpp>

namespace cueline::test {

/// Every property that either drives has the same bits in both, at 400 uneven times.
[[nodiscard]] testing::AssertionResult same_values(const Timeline& built, const Timeline& loaded);

/// A node as text, for comparing and for failure messages.
[[nodiscard]] std::string spelled(const Node& node);

}  // namespace cueline::test
