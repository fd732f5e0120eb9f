#include "cli/paths.hpp"

#include <SDL_filesystem.h>

#include <cerrno>
#include <fstream>
#include <memory>

namespace cueline::cli {

std::filesystem::path to_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::optional<std::string> find_data_file(std::string_view name) {
  const std::unique_ptr<char, decltype(&SDL_free)> program_folder(SDL_GetBasePath(), SDL_free);
  if (!program_folder) return std::nullopt;
  for (const char* data : {CUELINE_INSTALLED_DATA, "../share/cueline"}) {
    std::error_code missing;
    const std::u8string found =
        std::filesystem::canonical(to_path(program_folder.get()) / data / name, missing).generic_u8string();
    if (!missing) return std::string(found.begin(), found.end());
  }
  return std::nullopt;
}

std::optional<std::string> why_unreadable(std::string_view path) {
  const std::filesystem::path file = to_path(path);
  std::error_code error;
  const bool regular = std::filesystem::is_regular_file(std::filesystem::status(file, error));
  if (error == std::errc::no_such_file_or_directory) return "it is missing";
  if (error) return error.message();
  if (!regular) return "it is not a regular file";
  if (!std::ifstream(file)) return std::generic_category().message(errno);
  return std::nullopt;
}

}  // namespace cueline::cli
