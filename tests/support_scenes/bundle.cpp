#include "support_scenes/bundle.hpp"

#include <algorithm>
#include <map>
#include <string>

namespace cueline::test {

FileReader bundle_reader(std::string_view text) {
  constexpr std::string_view divider = "\n--- ";
  std::map<std::string, std::string_view> files;
  std::string name = "scene.yaml";
  for (std::size_t at = 0; (at = text.find(divider)) != std::string_view::npos;) {
    files.emplace(name, text.substr(0, at + 1));
    text.remove_prefix(at + divider.size());
    name = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(name.size() + 1, text.size()));
  }
  files.emplace(name, text);
  return [files](const std::string& path, std::size_t /*max_size*/) -> Result<std::string> {
    const auto found = files.find(path);
    if (found == files.end()) return failure("there is no such file");
    return std::string(found->second);
  };
}

Result<Timeline> load_bundle(std::string_view text, LoadOptions options) {
  options.read = bundle_reader(text);
  return load_string(options.read("scene.yaml", text.size()).value(), options, "scene.yaml");
}

}  // namespace cueline::test
