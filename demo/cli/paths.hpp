#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cueline::cli {

/// The full UTF-8 path of a file that comes with the program, such as `cueline.schema.json`.
[[nodiscard]] std::optional<std::string> find_data_file(std::string_view name);

/// Why there is no file to read at a path, or nothing if there is one.
[[nodiscard]] std::optional<std::string> why_unreadable(std::string_view path);

}  // namespace cueline::cli
