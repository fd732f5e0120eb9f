#include "window/model/recovery.hpp"

#include <chrono>
#include <utility>

#include "edit/disk/recovery.hpp"
#include "window/model/files.hpp"
#include "window/model/format.hpp"

namespace cueline::window {
namespace {

std::string age_text(std::chrono::seconds age) {
  using namespace std::chrono_literals;
  if (age < 1min) return "moments";
  if (age < 1h) return count_text(static_cast<std::size_t>(age / 1min), "minute");
  if (age < 24h) return count_text(static_cast<std::size_t>(age / 1h), "hour");
  return count_text(static_cast<std::size_t>(age / 24h), "day");
}

edit::RecoveryFile& recovery_file_of(Workspace& work) {
  if (!work.recovery)
    work.recovery = std::make_shared<edit::RecoveryFile>(work.host.recovery_folder, work.editor->path());
  return *work.recovery;
}

/// With the words that are still being typed.
std::vector<edit::UnsavedFile> unsaved_files(Workspace& work) {
  if (!work.typing || !work.typing->draft) return work.editor->unsaved();
  Typing& typing = *work.typing;
  if (!typing.input.is_changed()) {
    typing.drafted_text.reset();
    typing.drafted_files.reset();
  } else if (const std::string& text = typing.input.text(); std::exchange(typing.drafted_text, text) != text) {
    const auto files =
        work.editor->unsaved_after([&](const edit::Cutscene& scene) { return typing.draft(scene, text); });
    if (files) typing.drafted_files = files;
  }
  return typing.drafted_files.value_or(work.editor->unsaved());
}

}  // namespace

void offer_recovery(Workspace& work) {
  if (work.host.recovery_folder.empty()) return;
  const auto found = edit::RecoveryFile::abandoned(work.host.recovery_folder, work.editor->path());
  if (!found) return;
  std::string message = "A window ended without saving the edits that were made " + age_text(found->age()) + " ago.";
  if (const auto changed = edit::OpenFiles().with(found->files()).conflicts(); !changed.empty()) {
    message += "\n" + file_name(changed.front()) +
               " has changed on disk since then. The recovered version lacks those changes, and saving it asks first.";
  }
  const auto discard = [&work, found] {
    found->discard();
    offer_recovery(work);
  };
  const auto recover = [&work, found] {
    work.recovery = found;
    const Time extent = work.preview->extent();
    show_loaded(work, work.editor->restore(found->files()).has_value());
    work.keep_all_in_view(extent);
    work.tell("Recovered your edits. Ctrl+S saves them.", theme::good);
  };
  work.dialog = {"Recover unsaved edits to " + file_name(work.editor->path()) + "?",
                 message,
                 {{"Not now", {}}, {"Discard", discard}, {"Recover", recover}}};
}

bool keep_edits(Workspace& work) {
  if (work.host.recovery_folder.empty()) return false;
  const Result<void> kept = recovery_file_of(work).keep(unsaved_files(work));
  if (kept) return false;
  work.tell("A crash would lose your unsaved edits. In " + work.host.recovery_folder + ", cueline " +
                kept.error().front().message,
            theme::error);
  return true;
}

bool secure_edits(Workspace& work) {
  if (work.host.recovery_folder.empty()) return unsaved_files(work).empty();
  return recovery_file_of(work).keep_now(unsaved_files(work)).has_value();
}

void forget_edits(Workspace& work) {
  if (work.recovery) work.recovery->discard();
  work.recovery.reset();
}

}  // namespace cueline::window
