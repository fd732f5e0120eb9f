#include "edit/disk/open_files.hpp"

#include <algorithm>
#include <utility>

#include "cueline/yaml.hpp"
#include "edit/disk/disk.hpp"

namespace cueline::edit {
namespace {

using SharedBytes = std::shared_ptr<const std::string>;

bool same_bytes(const SharedBytes& left, const SharedBytes& right) {
  return left == right || (left && right && *left == *right);
}

SharedBytes on_disk(const std::string& path) {
  Result<std::string> bytes = read_file(path, Limits().file_size);
  return bytes ? std::make_shared<const std::string>(std::move(*bytes)) : nullptr;
}

}  // namespace

bool OpenFiles::File::is_edited() const { return !same_bytes(mine, seen); }
bool OpenFiles::File::is_deleted() const { return mine && needed && is_missing(path); }

Result<std::string> OpenFiles::read(const std::string& path) {
  File& file = files_.try_emplace(identity_of(path), File{path}).first->second;
  file.needed = true;
  if (file.mine) return *file.mine;
  Result<std::string> bytes = read_file(path, Limits().file_size);
  if (bytes) file.seen = file.mine = std::make_shared<const std::string>(*bytes);
  return bytes;
}

const std::string* OpenFiles::bytes(const std::string& path) const {
  // Finding an identity takes several system calls, and an edit asks this for each of its clips.
  const auto is_named_so = [&](const auto& open) { return open.second.path == path; };
  const auto found = std::ranges::count_if(files_, is_named_so) == 1 ? std::ranges::find_if(files_, is_named_so)
                                                                     : files_.find(identity_of(path));
  return found == files_.end() ? nullptr : found->second.mine.get();
}

void OpenFiles::edit(const std::string& path, std::string bytes) {
  files_.try_emplace(identity_of(path), File{path}).first->second.mine =
      std::make_shared<const std::string>(std::move(bytes));
}

void OpenFiles::take_edits(const OpenFiles& edited) {
  for (const auto& [identity, file] : edited.files_) files_.try_emplace(identity, file).first->second.mine = file.mine;
}

std::vector<std::string> OpenFiles::paths() const {
  std::vector<std::string> all;
  all.reserve(files_.size());
  for (const auto& [identity, file] : files_) all.push_back(file.path);
  return all;
}

bool OpenFiles::dirty() const {
  return std::ranges::any_of(files_, [](const auto& open) { return open.second.is_unsaved(); });
}

bool OpenFiles::changed_on_disk() const {
  return std::ranges::any_of(files_, [](const auto& open) {
    return !same_bytes(on_disk(open.second.path), open.second.missing ? nullptr : open.second.seen);
  });
}

std::vector<std::string> OpenFiles::conflicts() const {
  std::vector<std::string> found;
  const OpenFiles kept = edited();
  for (const auto& [identity, file] : kept.files_) {
    if (!file.missing && !same_bytes(on_disk(file.path), file.seen)) found.push_back(file.path);
  }
  return found;
}

std::vector<std::string> OpenFiles::deleted() const {
  std::vector<std::string> found;
  for (const auto& [identity, file] : files_) {
    if (file.is_deleted()) found.push_back(file.path);
  }
  return found;
}

std::vector<UnsavedFile> OpenFiles::unsaved() const {
  std::vector<UnsavedFile> found;
  for (const auto& [identity, file] : files_) {
    if (file.is_unsaved()) found.push_back({identity, file.seen, file.mine});
  }
  return found;
}

OpenFiles OpenFiles::edited() const {
  OpenFiles kept;
  for (const auto& [identity, file] : files_) {
    const bool missing = file.mine && is_missing(file.path);
    if (missing || (file.is_edited() && !same_bytes(file.mine, on_disk(file.path))))
      kept.files_[identity] = {file.path, file.seen, file.mine, missing};
  }
  return kept;
}

OpenFiles OpenFiles::only_deleted() const {
  OpenFiles kept = edited();
  std::erase_if(kept.files_, [](const auto& open) { return !open.second.missing; });
  return kept;
}

OpenFiles OpenFiles::with(std::span<const UnsavedFile> versions) const {
  OpenFiles changed = *this;
  for (const UnsavedFile& version : versions) {
    File& file = changed.files_.try_emplace(identity_of(version.path), File{version.path}).first->second;
    file.seen = version.original;
    file.mine = version.edited;
  }
  return changed.edited();
}

void OpenFiles::close(const std::string& path) { files_.erase(identity_of(path)); }

void OpenFiles::accept_disk() {
  for (auto& [identity, file] : files_) {
    if (file.is_edited()) file.seen = on_disk(file.path);
  }
}

Result<void> OpenFiles::save() {
  Diagnostics errors;
  for (std::string& path : conflicts()) {
    errors.push_back({Severity::error, "the file has changed on disk since it was opened", std::move(path)});
  }
  if (!errors.empty()) return errors;
  for (auto& [identity, file] : files_) {
    if (!file.is_edited() && !file.is_deleted()) continue;
    const Result<void> saved = save_atomically(file.path, *file.mine);
    if (saved) file = {file.path, file.mine, file.mine, false, file.needed};
    errors.insert(errors.end(), saved.error().begin(), saved.error().end());
  }
  return errors;
}

}  // namespace cueline::edit
