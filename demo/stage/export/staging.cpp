#include "stage/export/staging.hpp"

#include <cerrno>
#include <system_error>

#include "stage/paths.hpp"

namespace cueline::stage {
namespace {

namespace fs = std::filesystem;

bool replaceable(const fs::path& path) {
  std::error_code ignored;
  return !fs::exists(path, ignored) || fs::is_regular_file(path, ignored);
}

}  // namespace

Staging::~Staging() {
  std::error_code ignored;
  if (!folder_.empty()) fs::remove_all(folder_, ignored);
  for (const fs::path& folder : made_) fs::remove(folder, ignored);
}

Diagnostics Staging::cannot_write(const std::string& cause) const {
  return failure("cannot write \"" + shown_ + "\": " + cause);
}

Result<void> Staging::open(const std::string& output) {
  shown_ = output;
  std::error_code error;
  output_ = fs::absolute(path_of(output), error);
  // A symbolic link stays one, and its file is replaced.
  if (!error) output_ = fs::weakly_canonical(output_, error);
  if (error) return cannot_write(error.message());
  if (!replaceable(output_)) return cannot_write("it is not a regular file");

  for (fs::path folder = output_.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (fs::symlink_status(folder, error).type() != fs::file_type::not_found) break;
    made_.push_back(folder);
  }
  fs::create_directories(output_.parent_path(), error);
  for (int attempt = 0; !error; ++attempt) {
    const fs::path folder = output_.parent_path() / (".cueline-render-" + std::to_string(attempt));
    if (fs::create_directory(folder, error)) {
      folder_ = folder;
      return {};
    }
  }
  return cannot_write(error.message());
}

fs::path Staging::file(std::string_view name) const { return folder_ / path_of(name); }

Result<void> Staging::write(std::string_view name, std::string_view bytes) const {
  std::ofstream stream(file(name), std::ios::binary);
  stream << bytes;
  return close(stream);
}

Result<void> Staging::close(std::ofstream& stream) const {
  if (stream) stream.close();
  if (!stream) return cannot_write(std::generic_category().message(errno));
  return {};
}

Result<void> Staging::publish(std::string_view name) const {
  std::error_code error;
  fs::rename(file(name), output_, error);
  if (error) return cannot_write(error.message());
  return {};
}

Result<void> Staging::publish_all(const std::vector<std::string>& names) const {
  const fs::path target = output_.parent_path();
  for (const std::string& name : names) {
    if (!replaceable(target / path_of(name))) return cannot_write("\"" + name + "\" is not a regular file");
  }
  for (const std::string& name : names) {
    std::error_code error;
    fs::rename(file(name), target / path_of(name), error);
    if (error) return cannot_write(error.message());
  }
  return {};
}

}  // namespace cueline::stage
