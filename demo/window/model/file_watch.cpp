#include "window/model/file_watch.hpp"

#include <algorithm>
#include <filesystem>

#include "stage/paths.hpp"

namespace cueline::window {

FileWatch::Stamp FileWatch::stamp_of(const std::string& path) {
  const std::filesystem::path file = stage::path_of(path);
  std::error_code missing;  // Then both calls give fixed values, which is a stamp like any other.
  return {static_cast<std::int64_t>(std::filesystem::last_write_time(file, missing).time_since_epoch().count()),
          std::filesystem::file_size(file, missing)};
}

void FileWatch::watch(const std::vector<std::string>& paths) {
  std::map<std::string, Watched> files;
  for (const std::string& path : paths) {
    const auto known = files_.find(path);
    files[path] = known != files_.end() ? known->second : Watched{stamp_of(path)};
  }
  files_ = std::move(files);
}

std::vector<std::string> FileWatch::poll() {
  std::vector<std::string> changed;
  for (auto& [path, file] : files_) {
    const Stamp stamp = stamp_of(path);
    if (file.settling && stamp == file.stamp) changed.push_back(path);
    file = {stamp, stamp != file.stamp};
  }
  return changed;
}

bool FileWatch::is_settling() const {
  return std::ranges::any_of(files_, [](const auto& entry) { return entry.second.settling; });
}

}  // namespace cueline::window
