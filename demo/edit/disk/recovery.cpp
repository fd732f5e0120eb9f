#include "edit/disk/recovery.hpp"

#include <algorithm>
#include <charconv>
#include <functional>
#include <limits>
#include <random>
#include <tuple>
#include <utility>

#include "cueline/yaml.hpp"
#include "stage/paths.hpp"

// After its heading, a recovery file is a list of fields: the cutscene, and then each file's path, original bytes and
// edited bytes. A field is its length on a line, and then its bytes as they are, so that a person can salvage them too.
namespace cueline::edit {
namespace {

constexpr std::string_view recovery_heading = "cueline unsaved edits, version 1\n";
constexpr std::string_view recovery_extension = ".edits";

std::string recovery_text(const std::string& cutscene, const std::vector<UnsavedFile>& files) {
  std::string text(recovery_heading);
  const auto add = [&text](const std::string& field) { text += std::to_string(field.size()) + '\n' + field + '\n'; };
  add(cutscene);
  for (const UnsavedFile& file : files) {
    add(file.path);
    add(file.original ? *file.original : "");
    add(*file.edited);
  }
  return text;
}

/// Empty if the file is damaged or of another version.
std::vector<std::string> fields_in(std::string_view text) {
  std::vector<std::string> fields;
  if (!text.starts_with(recovery_heading)) return {};
  for (text.remove_prefix(recovery_heading.size()); !text.empty();) {
    const std::size_t line_end = text.find('\n');
    std::size_t size = 0;
    const std::string_view digits = text.substr(0, line_end);
    if (line_end == std::string_view::npos ||
        std::from_chars(digits.data(), digits.data() + digits.size(), size).ec != std::errc() ||
        size >= text.size() - line_end - 1) {
      return {};
    }
    fields.emplace_back(text.substr(line_end + 1, size));
    text.remove_prefix(line_end + size + 2);
  }
  return fields;
}

/// Empty unless the recovery file at `path` is whole, and is of that cutscene.
std::vector<UnsavedFile> files_kept_in(const std::filesystem::path& path, const std::string& cutscene) {
  const Result<std::string> text = read_file(stage::text_of(path), std::numeric_limits<int>::max());
  std::vector<std::string> fields = text ? fields_in(*text) : std::vector<std::string>();
  if (fields.size() % 3 != 1 || fields.front() != cutscene) return {};
  std::vector<UnsavedFile> files;
  const auto shared = [&fields](std::size_t at) { return std::make_shared<const std::string>(std::move(fields[at])); };
  for (std::size_t at = 1; at < fields.size(); at += 3) files.push_back({fields[at], shared(at + 1), shared(at + 2)});
  return files;
}

std::filesystem::path lock_beside(std::filesystem::path path) { return path.replace_extension(".lock"); }

}  // namespace

RecoveryFile::RecoveryFile(const std::string& folder, const std::string& cutscene) : cutscene_(identity_of(cutscene)) {
  std::random_device random;
  path_ = stage::path_of(folder) /
          (std::to_string(random()) + '-' + std::to_string(random()) + std::string(recovery_extension));
}

std::shared_ptr<RecoveryFile> RecoveryFile::abandoned(const std::string& folder, const std::string& cutscene) {
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> candidates;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(stage::path_of(folder), error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code gone;
    if (entry->path().extension() == recovery_extension) candidates.emplace_back(entry->last_write_time(gone), *entry);
  }
  std::ranges::sort(candidates, std::greater());
  for (const auto& [written, path] : candidates) {
    auto found = std::make_shared<RecoveryFile>(folder, cutscene);
    found->path_ = path;
    if (files_kept_in(path, found->cutscene_).empty() || !found->lock()) continue;
    // Read again, since its owner may have written once more before it ended.
    found->files_ = files_kept_in(path, found->cutscene_);
    if (!OpenFiles().with(found->files_).paths().empty()) return found;
    found->discard();
  }
  return nullptr;
}

std::chrono::seconds RecoveryFile::age() const {
  std::error_code error;
  const std::filesystem::file_time_type written = std::filesystem::last_write_time(path_, error);
  if (error) return {};
  return std::chrono::duration_cast<std::chrono::seconds>(std::filesystem::file_time_type::clock::now() - written);
}

bool RecoveryFile::lock() {
  if (lock_) return true;
  std::error_code error;
  if (std::filesystem::create_directories(path_.parent_path(), error))
    std::filesystem::permissions(path_.parent_path(), std::filesystem::perms::owner_all, error);
  lock_ = lock_file(lock_beside(path_));
  return lock_ != nullptr;
}

Result<void> RecoveryFile::keep(std::vector<UnsavedFile> files) {
  if (files.empty()) {
    discard();
    return {};
  }
  if (writing_.valid()) {
    if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
    Result<void> written = writing_.get();
    const bool was_failing = std::exchange(failing_, !written);
    if (failing_ && !was_failing) return written;
  }
  if (files == files_ && !failing_) return {};
  files_ = std::move(files);
  // A file system that has no locks still gets the copy.
  std::ignore = lock();
  writing_ = std::async(std::launch::async, [path = path_, cutscene = cutscene_, all = files_] {
    return save_atomically(stage::text_of(path), recovery_text(cutscene, all));
  });
  return {};
}

Result<void> RecoveryFile::keep_now(std::vector<UnsavedFile> files) {
  if (writing_.valid()) failing_ = !writing_.get();
  std::ignore = keep(std::move(files));
  return writing_.valid() ? writing_.get() : Result<void>();
}

void RecoveryFile::discard() {
  if (files_.empty() && !lock_) return;
  writing_ = {};  // This waits for it.
  files_.clear();
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
  lock_.reset();
  std::filesystem::remove(lock_beside(path_), ignored);
}

}  // namespace cueline::edit
