#pragma once

#include <string>
#include <string_view>

#include "cueline/result.hpp"

namespace cueline::stage {

/// Adds a warning about `file`, unless it is there already or there are too many to read.
void warn_once(Diagnostics& problems, std::string_view file, std::string message);

/// The cause of a failure, without its place.
[[nodiscard]] inline const std::string& cause_of(const Diagnostics& error) { return error.front().message; }

}  // namespace cueline::stage
