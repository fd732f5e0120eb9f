#include "support_program/temp_folder.hpp"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace cueline::testing {

TempFolder::TempFolder() {
  std::random_device random;
  do {
    path_ = (std::filesystem::temp_directory_path() / ("cueline-test-" + std::to_string(random()))).string();
  } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::path(std::string_view name) const { return path_ + "/" + std::string(name); }

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the folder
std::string TempFolder::write(std::string_view name, std::string_view bytes) {
  std::string full = path(name);
  std::filesystem::create_directories(std::filesystem::path(full).parent_path());
  std::ofstream file(full, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + full);
  return full;
}

std::string file_bytes(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

}  // namespace cueline::testing
