#pragma once

#include <string>
#include <string_view>

// Paths as text, with no look at a disk, since a game may read them from an archive.
namespace cueline::detail {

/// `path` as seen from the folder of `file`, with `/` between its parts and no needless `.` or `..`.
[[nodiscard]] std::string path_beside(std::string_view file, std::string_view path);

/// `art/hero.png` gives `hero`.
[[nodiscard]] std::string_view file_stem(std::string_view path);

}  // namespace cueline::detail
