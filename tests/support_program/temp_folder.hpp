#pragma once

#include <string>
#include <string_view>

namespace cueline::testing {

/// A new, empty folder that is removed, with all that it holds, when this object is destroyed.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  /// The full path of `name` inside the folder.
  [[nodiscard]] std::string path(std::string_view name) const;
  /// Writes a file, making the folders above it, and returns its full path.
  std::string write(std::string_view name, std::string_view bytes);

 private:
  std::string path_;
};

/// The bytes of a file. Throws if it cannot be read.
[[nodiscard]] std::string file_bytes(const std::string& path);

}  // namespace cueline::testing
