#include "describe/paths.hpp"

#include <algorithm>
#include <vector>

#include "cueline/detail/text.hpp"

namespace cueline::detail {

std::string_view file_stem(std::string_view path) {
  const std::string_view name = file_name(path);
  return name.substr(0, std::max<std::size_t>(name.rfind('.'), 1));
}

std::string path_beside(std::string_view file, std::string_view path) {
  std::string joined(path);
  std::ranges::replace(joined, '\\', '/');
  const bool absolute = joined.starts_with('/') || (joined.size() > 2 && joined[1] == ':' && joined[2] == '/');
  if (!absolute) joined.insert(0, file.substr(0, file.size() - file_name(file).size()));

  const std::size_t root = std::min(joined.find_first_not_of('/'), joined.size());
  std::vector<std::string_view> parts;
  for (std::size_t at = root; at < joined.size();) {
    const std::size_t slash = std::min(joined.find('/', at), joined.size());
    const std::string_view part = std::string_view(joined).substr(at, slash - at);
    // A folder with a backslash in it is several folders of a Windows path.
    if (part == ".." && !parts.empty() && parts.back() != ".." && parts.back().find('\\') == std::string_view::npos) {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
    at = slash + 1;
  }
  std::string result = joined.substr(0, root);
  for (const std::string_view part : parts) result.append(part).push_back('/');
  if (!parts.empty()) result.pop_back();
  return result.empty() ? "." : result;
}

}  // namespace cueline::detail
