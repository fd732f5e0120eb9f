#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cueline::window {

/// Notices changes to files by their paths, so it also sees one that is replaced by a rename, removed or created.
class FileWatch {
 public:
  /// Sets which files to watch. For one that is watched already, a change not yet reported still will be.
  void watch(const std::vector<std::string>& paths);
  /// The files that changed and have then stayed the same from one poll to the next, so are not still being written.
  [[nodiscard]] std::vector<std::string> poll();
  /// Whether a change has been seen that the next poll may report.
  [[nodiscard]] bool is_settling() const;

 private:
  struct Stamp {
    std::int64_t written = 0;
    std::uintmax_t size = 0;
    friend bool operator==(const Stamp&, const Stamp&) = default;
  };
  struct Watched {
    Stamp stamp;
    bool settling = false;
  };

  [[nodiscard]] static Stamp stamp_of(const std::string& path);

  std::map<std::string, Watched> files_;
};

}  // namespace cueline::window
