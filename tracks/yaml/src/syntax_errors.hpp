#pragma once

#include <cstddef>
#include <string_view>

#include "problems.hpp"

namespace cueline::detail {

/// Reports one of yaml-cpp's errors in an author's words.
void report_syntax_error(std::string_view text, std::size_t offset, std::string_view error, YamlProblems& problems);

/// Reports whatever follows the document, which ends at `end`.
void check_nothing_follows(std::string_view text, std::size_t end, YamlProblems& problems);

}  // namespace cueline::detail
