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

Result<std::string> OpenFiles::read(const std::string& path) {
  File& file = files_.try_emplace(identity_of(path), File{path}).first->second;
  if (file.mine) return *file.mine;
  Result<std::string> bytes = read_file(path, Limits().file_size);
  if (bytes) file.seen = file.mine = std::make_shared<const std::string>(*bytes);
  return bytes;
}

const std::string* OpenFiles::bytes(const std::string& path) const {
  const auto found = files_.find(identity_of(path));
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
  return std::ranges::any_of(files_, [](const auto& open) { return !same_bytes(open.second.mine, open.second.seen); });
}

bool OpenFiles::changed_on_disk() const {
  return std::ranges::any_of(files_,
                             [](const auto& open) { return !same_bytes(on_disk(open.second.path), open.second.seen); });
}

std::vector<std::string> OpenFiles::conflicts() const {
  std::vector<std::string> found;
  const OpenFiles unsaved = edited();
  for (const auto& [identity, file] : unsaved.files_) {
    if (!same_bytes(on_disk(file.path), file.seen)) found.push_back(file.path);
  }
  return found;
}

OpenFiles OpenFiles::edited() const {
  OpenFiles kept = *this;
  std::erase_if(kept.files_, [](const auto& open) {
    return same_bytes(open.second.mine, open.second.seen) || same_bytes(open.second.mine, on_disk(open.second.path));
  });
  return kept;
}

void OpenFiles::accept_disk() {
  for (auto& [identity, file] : files_) {
    if (!same_bytes(file.mine, file.seen)) file.seen = on_disk(file.path);
  }
}

Result<void> OpenFiles::save() {
  Diagnostics errors;
  for (std::string& path : conflicts()) {
    errors.push_back({Severity::error, "the file has changed on disk since it was opened", std::move(path)});
  }
  if (!errors.empty()) return errors;
  for (auto& [identity, file] : files_) {
    if (same_bytes(file.mine, file.seen)) continue;
    const Result<void> saved = save_atomically(file.path, *file.mine);
    if (saved) file.seen = file.mine;
    errors.insert(errors.end(), saved.error().begin(), saved.error().end());
  }
  return errors;
}

}  // namespace cueline::edit
