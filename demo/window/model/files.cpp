#include "window/model/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "edit/disk/disk.hpp"
#include "stage/paths.hpp"
#include "window/model/format.hpp"
#include "window/model/menus.hpp"
#include "window/model/recovery.hpp"

namespace cueline::window {
namespace {

void unless_edits_are_lost(Workspace& work, const Action& leave) {
  const Action then = [&work, leave] {
    forget_edits(work);
    leave();
  };
  if (!work.editor || !work.editor->dirty()) {
    then();
    return;
  }
  work.dialog = {"Save changes to " + file_name(work.editor->path()) + "?",
                 work.editor->deleted_files().empty() ? "The edits made in this window are lost if they are not saved."
                                                      : file_name(work.editor->deleted_files().front()) +
                                                            " has been deleted, and this is the only copy.",
                 {{"Cancel", {}}, {"Don’t save", then}, {"Save", [&work, then] { save_file(work, then); }}}};
}

void take_from_disk(Workspace& work, const Result<void>& read) {
  work.forget_art = true;
  show_loaded(work, read.has_value());
  work.notice.reset();
  if (read) work.tell("Reloaded " + file_name(work.editor->path()), theme::good);
}

Dialog::Choice load_from_disk(Workspace& work) {
  return {"Load from disk", [&work] { take_from_disk(work, work.editor->reload()); }};
}

/// The question goes away by itself if the other version does.
void ask_about_conflict(Workspace& work, std::string message, std::vector<Dialog::Choice> choices) {
  work.dialog = {file_name(work.editor->conflicts().front()) + " has changed on disk", std::move(message),
                 std::move(choices), false, [&work] { return work.editor->conflicts().empty(); }};
}

void announce_deletion(Workspace& work, const std::vector<std::string>& deleted) {
  const std::string others =
      deleted.size() > 1 ? " and " + count_text(deleted.size() - 1, "other file") + " have" : " has";
  work.dialog = {.title = file_name(deleted.front()) + others + " been deleted",
                 .message = "This window holds the only copy. Writing it back also saves your edits.",
                 .choices = {{"Not now", {}},
                             {"Save as…", [&work] { save_file_as(work); }},
                             {"Write it back", [&work] { save_file(work); }}},
                 // A change of branch, or a slow editor, may take a file away only for a moment.
                 .is_moot = [&work] { return work.editor->deleted_files().empty(); }};
}

/// A typed name is relative to the open file, may begin with `~/`, and gets that file's extension if it has none.
std::string path_for_typed(const std::string& name, const std::string& open_path) {
  const std::filesystem::path open = stage::path_of(open_path);
  const char* home = std::getenv("HOME");
  std::filesystem::path path = open.parent_path() / stage::path_of(name);
  if (name.starts_with("~/") && home != nullptr) path = stage::path_of(home + name.substr(1));
  if (!path.has_extension()) path += open.extension();
  return stage::text_of(path.lexically_normal());
}

Result<void> move_to_file(Workspace& work, const std::string& path) {
  if (const Result<void> saved = work.editor->save_as(path); !saved)
    return failure("Not saved: " + saved.error().front().message);
  forget_edits(work);
  work.forget_art = true;
  show_loaded(work, true);
  work.tell("Saved as " + path, theme::good);
  if (work.editor->dirty()) save_file(work);
  return {};
}

Result<void> save_under_name(Workspace& work, const std::string& name) {
  if (!stage::path_of(name).has_filename()) return failure("Type a name for the file.");
  const std::string path = path_for_typed(name, work.editor->path());
  if (edit::identity_of(path) == edit::identity_of(work.editor->path())) {
    save_file(work);
    return {};
  }
  if (edit::is_missing(path)) return move_to_file(work, path);
  const auto replace = [&work, path] {
    if (const Result<void> saved = move_to_file(work, path); !saved)
      work.tell(saved.error().front().message, theme::error);
  };
  work.dialog = {"Replace " + file_name(path) + "?",
                 "There is a file of that name already. What it holds would be lost.",
                 {{"Cancel", {}}, {"Replace", replace}},
                 false};
  return {};
}

/// A drag holds one more version of the cutscene than opening it does. Memory that is new to the process is slow at its
/// first use, so it is used once now, where that is not felt, and left with the allocator.
void warm_memory_for(std::size_t clips) {
  constexpr std::size_t megabyte = 1 << 20;
  constexpr std::size_t clips_per_megabyte = 100;
  constexpr std::size_t most_megabytes = 128;
  const std::vector<std::string> blocks(std::min(clips / clips_per_megabyte, most_megabytes),
                                        std::string(megabyte, ' '));
}

}  // namespace

void show_loaded(Workspace& work, bool loaded) {
  work.popup = nullptr;
  work.typing.reset();
  work.inputs_have_fitted = false;
  work.refresh();
  work.inputs_have_fitted = work.preview->base_problems().empty();
  if (!loaded || work.has_loaded) return;
  work.has_loaded = true;
  warm_memory_for(work.preview->index().clip_count);
  work.view.fit(work.preview->extent());
  work.transport.toggle_play();
}

void open_file(Workspace& work, const std::string& path) {
  unless_edits_are_lost(work, [&work, path] {
    work.editor = std::make_unique<edit::Editor>(path, work.host.sound_length, [&work](Player& player) {
      return set_inputs(player, work.apply_base, work.overrides);
    });
    work.has_loaded = false;
    work.forget_art = true;
    work.agreed.clear();
    work.overrides = {};
    work.refused_variable.reset();
    work.selection = {};
    work.lanes = {};
    work.arrangement.stage_zoom = 1;
    work.arrangement.stage_shift = {};
    work.arrangement.view_of_lanes.reset();
    work.transport.reset();
    show_loaded(work, work.editor->reload().has_value());
    offer_recovery(work);
  });
}

bool follow_files(Workspace& work) {
  const std::vector<std::string> changed = work.watch.poll();
  const std::vector<std::string> cutscenes = work.editor->files();
  const auto is_art = [&](const std::string& path) { return std::ranges::find(cutscenes, path) == cutscenes.end(); };
  if (changed.empty() || !(std::ranges::any_of(changed, is_art) || work.editor->changed_on_disk())) return false;
  take_from_disk(work, work.editor->refresh());
  const std::vector<std::string> deleted = work.editor->deleted_files();
  if (std::ranges::find_first_of(deleted, changed) != deleted.end()) {
    work.notice.reset();
    announce_deletion(work, deleted);
    return true;
  }
  if (work.editor->conflicts().empty()) return true;
  work.notice.reset();
  ask_about_conflict(
      work,
      "This window has unsaved edits to it. Loading the file drops them. Keeping them leaves the file as it "
      "is until you save.",
      {{"Keep my edits", {}}, load_from_disk(work)});
  return true;
}

void save_file(Workspace& work, const Action& then) {
  if (!work.editor->conflicts().empty()) {
    const auto overwrite = [&work, then] {
      work.editor->keep_mine();
      save_file(work, then);
    };
    ask_about_conflict(work, "Saving replaces those changes with your edits. Loading the file drops your edits.",
                       {{"Cancel", {}}, load_from_disk(work), {"Overwrite", overwrite}});
    return;
  }
  const bool had_edits = work.editor->dirty();
  if (const Result<void> saved = work.editor->save(); !saved) {
    work.dialog = {"Could not save " + file_name(work.editor->path()),
                   saved.error().front().message + "\nYour edits are still here.",
                   {{"OK", {}}}};
    return;
  }
  work.tell(had_edits ? "Saved " + file_name(work.editor->path()) : "There is nothing to save.", theme::good);
  if (then) then();
}

void save_file_as(Workspace& work) {
  ask_for_text(work, "Save as", file_name(work.editor->path()),
               [&work](const std::string& name) { return save_under_name(work, name); });
}

void close_window(Workspace& work) {
  unless_edits_are_lost(work, [&work] { work.closed = true; });
}

}  // namespace cueline::window
