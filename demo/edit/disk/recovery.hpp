#pragma once

#include <chrono>
#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "edit/disk/disk.hpp"
#include "edit/disk/open_files.hpp"

namespace cueline::edit {

/// A copy on disk of one editor's unsaved files, which outlives a crash. Each editor has a recovery file of its own,
/// and holds a lock beside it. The system drops the lock with the process, so a file with no lock is abandoned.
class RecoveryFile {
 public:
  /// Nothing is written until there is something to keep. Paths are UTF-8.
  RecoveryFile(const std::string& folder, const std::string& cutscene);

  /// Takes over the newest abandoned recovery file of a cutscene, or gives null. It deletes those that hold nothing
  /// more than the disk does.
  [[nodiscard]] static std::shared_ptr<RecoveryFile> abandoned(const std::string& folder, const std::string& cutscene);

  [[nodiscard]] const std::vector<UnsavedFile>& files() const { return files_; }
  [[nodiscard]] std::chrono::seconds age() const;

  /// Writes `files` on another thread if they are new, or deletes the recovery file if there are none. Call it
  /// regularly: it skips its turn while a write is under way, and reports the first of a run of failed writes.
  Result<void> keep(std::vector<UnsavedFile> files);
  /// The same, but it waits until the files are on disk, and reports any failure.
  Result<void> keep_now(std::vector<UnsavedFile> files);
  void discard();

 private:
  [[nodiscard]] bool lock();

  std::filesystem::path path_;
  std::string cutscene_;  ///< Its identity.
  std::vector<UnsavedFile> files_;
  FileHandle lock_;
  std::future<Result<void>> writing_;  ///< Declared after the lock, which is therefore held until the write ends.
  bool failing_ = false;
};

}  // namespace cueline::edit
