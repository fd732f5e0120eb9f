#include <gmock/gmock.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <thread>

#include "edit/disk/recovery.hpp"
#include "support/driver.hpp"

namespace cueline::window {
namespace {

using cueline::testing::file_bytes;
using cueline::testing::replaced;
using cueline::testing::walk_scene;
using cueline::testing::WindowDriver;
using ::testing::HasSubstr;
using ::testing::Not;

struct KeepingEdits : ::testing::Test {
  void edit() {
    user.drag_by("clip 0 0", 0.25);
    user.wait(0.5);
  }
  void save_as(const std::string& name) {
    user.key("Ctrl+Shift+S");
    user.send(Typed{name});
    user.key("Enter");
  }
  [[nodiscard]] bool has_recovery_file() const {
    return std::filesystem::exists(user.folder.path("state")) && !std::filesystem::is_empty(user.folder.path("state"));
  }

  WindowDriver user;
  std::string edited = replaced(walk_scene, "start: 0.5", "start: 0.75");
  std::string changed = replaced(walk_scene, "[500, 200]", "[700, 200]");
};

TEST_F(KeepingEdits, EnterTakesThemBackAfterACrash) {
  edit();
  user.crash_and_reopen();
  EXPECT_THAT(user.text(), HasSubstr("Recover unsaved edits to scene.yaml?"));
  EXPECT_THAT(user.text(), Not(HasSubstr("changed on disk")));
  user.wait(1);
  user.key("Enter");
  EXPECT_EQ(user.on_disk(), walk_scene);
  EXPECT_EQ(user.saved(), edited);
  user.wait(0.5);
  EXPECT_FALSE(has_recovery_file());
}

TEST_F(KeepingEdits, ASignalEndsTheWindowAtOnceAndKeepsEvenTheNewest) {
  user.drag_by("clip 0 0", 0.25);
  user.send(EndAsked{});
  EXPECT_TRUE(user.work().closed);
  user.crash_and_reopen();
  // One that comes before the answer leaves them for next time.
  user.send(EndAsked{});
  user.crash_and_reopen();
  user.key("Enter");
  EXPECT_EQ(user.saved(), edited);
  user.send(EndAsked{});
  EXPECT_FALSE(has_recovery_file());
}

TEST_F(KeepingEdits, ASignalAsksFirstIfTheyCannotBeKept) {
  user.folder.write("state", "a file where the folder should be");
  user.drag_by("clip 0 0", 0.25);
  user.send(EndAsked{});
  EXPECT_FALSE(user.work().closed);
  EXPECT_THAT(user.text(), HasSubstr("Save changes to scene.yaml?"));
}

TEST_F(KeepingEdits, OnlyDiscardingThrowsThemAway) {
  edit();
  user.crash_and_reopen();
  user.key("Escape");
  user.wait(1);
  user.send(CloseAsked{});
  user.crash_and_reopen();
  user.key("Enter");
  user.wait(1);
  user.crash_and_reopen();
  user.click("choice Discard");
  EXPECT_FALSE(user.work().editor->dirty());
  EXPECT_FALSE(has_recovery_file());
}

TEST_F(KeepingEdits, AFileThatHasChangedSinceIsSaidToAndIsNotOverwrittenUnasked) {
  edit();
  user.folder.write("scene.yaml", changed);
  user.crash_and_reopen();
  EXPECT_THAT(user.text(), HasSubstr("scene.yaml has changed on disk since"));
  user.key("Enter");
  EXPECT_EQ(user.saved(), changed);
  user.click("choice Overwrite");
  EXPECT_EQ(user.on_disk(), edited);
}

TEST_F(KeepingEdits, NothingIsOfferedOnceTheyAreSavedUndoneOrGivenUp) {
  const auto expect_no_offer = [this] {
    user.crash_and_reopen();
    EXPECT_FALSE(user.work().dialog);
    EXPECT_FALSE(has_recovery_file());
  };
  edit();
  user.key("Ctrl+S");
  expect_no_offer();
  edit();
  user.key("Ctrl+Z");
  user.wait(0.5);
  expect_no_offer();
  edit();
  user.send(CloseAsked{});
  user.click("choice Don’t save");
  expect_no_offer();
}

TEST_F(KeepingEdits, ThoseOfALiveWindowOrAnotherFileAreLeftAlone) {
  edit();
  user.crash_and_reopen();
  EXPECT_EQ(edit::RecoveryFile::abandoned(user.folder.path("state"), user.file), nullptr);
  user.key("Escape");
  EXPECT_EQ(edit::RecoveryFile::abandoned(user.folder.path("state"), user.folder.path("other.yaml")), nullptr);
  EXPECT_NE(edit::RecoveryFile::abandoned(user.folder.path("state"), user.folder.path("./scene.yaml")), nullptr);
}

TEST_F(KeepingEdits, ARecoveryFileThatIsCutOffAnywhereIsNotMisread) {
  const std::string folder = user.folder.path("state");
  const auto bytes = [](const std::string& text) { return std::make_shared<const std::string>(text); };
  const std::string odd("\xFF\xFE\r\n\0 7\n", 8);
  ASSERT_TRUE(edit::RecoveryFile(folder, user.file).keep({{user.file, bytes("a"), bytes(odd)}}));
  EXPECT_EQ(*edit::RecoveryFile::abandoned(folder, user.file)->files().at(0).edited, odd);
  std::filesystem::path kept = *std::filesystem::directory_iterator(folder);
  kept.replace_extension(".edits");
  for (std::uintmax_t size = std::filesystem::file_size(kept); size-- > 0;) {
    std::filesystem::resize_file(kept, size);
    ASSERT_EQ(edit::RecoveryFile::abandoned(folder, user.file), nullptr) << size;
  }
}

TEST_F(KeepingEdits, AStateFolderThatCannotBeWrittenIsReported) {
  user.folder.write("state", "a file in the folder's place");
  edit();
  for (int tries = 0; tries < 5000 && !user.work().notice; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    user.wait(0.3);
  }
  EXPECT_THAT(user.text(), HasSubstr("A crash would lose your unsaved edits"));
}

TEST_F(KeepingEdits, ADeletedFileIsAnnouncedAndWrittenBack) {
  for (const std::string& expected : {std::string(walk_scene), edited}) {
    if (expected == edited) edit();
    std::filesystem::remove(user.file);
    user.wait(0.5);
    EXPECT_THAT(user.text(), HasSubstr("scene.yaml has been deleted"));
    EXPECT_FALSE(user.has("choice Load from disk"));
    user.key("Enter");
    user.wait(0.5);
    EXPECT_EQ(user.on_disk(), expected);
    EXPECT_EQ(user.model.title(), "scene.yaml - cueline");
  }
}

TEST_F(KeepingEdits, ADeletedFileIsUnsavedAndOutlivesACrash) {
  std::filesystem::remove(user.file);
  user.wait(0.5);
  user.key("Escape");
  user.wait(1);
  EXPECT_FALSE(user.work().dialog);
  user.send(CloseAsked{});
  EXPECT_THAT(user.text(), HasSubstr("scene.yaml has been deleted"));
  user.crash_and_reopen();
  user.key("Enter");
  EXPECT_EQ(user.saved(), walk_scene);
}

TEST_F(KeepingEdits, ADeletedFileThatComesBackIsSimplyReloaded) {
  std::filesystem::remove(user.file);
  user.wait(0.5);
  user.folder.write("scene.yaml", changed);
  user.wait(1);
  EXPECT_FALSE(user.work().dialog);
  EXPECT_FALSE(user.work().editor->dirty());
  user.scrub_to(3.5);
  EXPECT_EQ(user.hero(), (Vec2{700, 200}));
}

TEST_F(KeepingEdits, ADeletionTakesThePlaceOfAConflict) {
  edit();
  user.save_elsewhere(changed);
  ASSERT_TRUE(user.has("choice Load from disk"));
  std::filesystem::remove(user.folder.path("scene.yaml"));
  user.wait(1);
  EXPECT_THAT(user.text(), HasSubstr("scene.yaml has been deleted"));
  user.key("Enter");
  EXPECT_EQ(user.on_disk(), edited);
}

TEST_F(KeepingEdits, ANestedFileIsKeptOnlyWhileTheCutsceneNeedsIt) {
  const std::string part = "tracks: [{type: signal, clips: [{start: 1, emit: a}]}]\n";
  const std::string nesting = "  - {type: timeline, clips: [{start: 0, file: parts/a.yaml}]}\n";
  user.folder.write("parts/a.yaml", part);
  user.save_elsewhere(std::string(walk_scene) + nesting);
  edit();
  std::filesystem::remove_all(user.folder.path("parts"));
  user.wait(0.5);
  EXPECT_THAT(user.text(), HasSubstr("a.yaml has been deleted"));
  user.key("Escape");
  user.save_elsewhere(changed + nesting);
  user.click("choice Load from disk");
  user.key("Ctrl+S");
  EXPECT_EQ(file_bytes(user.folder.path("parts/a.yaml")), part);

  std::filesystem::remove_all(user.folder.path("parts"));
  user.save_elsewhere(walk_scene);
  EXPECT_FALSE(user.work().dialog);
  EXPECT_FALSE(user.work().editor->dirty());
}

TEST_F(KeepingEdits, SaveAsLeavesTheOldFileAndKeepsThePlayheadAndTheHistory) {
  edit();
  user.scrub_to(2);
  save_as("copy");
  user.wait(1);
  EXPECT_EQ(user.model.title(), "copy.yaml - cueline");
  EXPECT_EQ(file_bytes(user.folder.path("copy.yaml")), edited);
  EXPECT_EQ(user.on_disk(), walk_scene);
  EXPECT_EQ(user.seconds(), 2);
  EXPECT_FALSE(has_recovery_file());
  user.key("Ctrl+Z");
  user.key("Ctrl+S");
  EXPECT_EQ(file_bytes(user.folder.path("copy.yaml")), walk_scene);
}

TEST_F(KeepingEdits, SaveAsAsksBeforeItReplacesAFile) {
  const std::string other = user.folder.write("other.yaml", "precious");
  save_as("other.yaml");
  user.key("Enter");
  EXPECT_EQ(file_bytes(other), "precious");
  user.click("choice Replace");
  EXPECT_EQ(file_bytes(other), walk_scene);
}

TEST_F(KeepingEdits, SaveAsMendsRelativePathsForAnotherFolder) {
  user.folder.write("cast.yaml", "actors: {bram: {}}\n");
  user.folder.write("de.po", "");
  user.folder.write("new/part.yaml", "tracks: [{type: signal, clips: [{start: 1, emit: a}]}]\n");
  const std::string scene = R"(include: [@cast.yaml]
translations: {de: @de.po}
markers: {voice: 1}
x-look: &look {sprite: "@art/hero.png"}   # shared
actors:
  hero: {look: *look, portraits: {calm: @art/calm.png, sad: {sprite: @art/sad.png}}}
  twin: {look: {<<: *look}}
sequence:
  - {actor: hero, say: art/calm.png, voice: @vo/$language/1.ogg, data: {file: de.po}}
  - {type: timeline, file: new/part.yaml}
)";
  const auto with_prefix = [&scene](const std::string& prefix) {
    std::string text;
    for (const char c : scene) text += c == '@' ? prefix : std::string(1, c);
    return text;
  };
  user.save_elsewhere(with_prefix(""));
  save_as("new/moved.yaml");
  EXPECT_EQ(file_bytes(user.folder.path("new/moved.yaml")), replaced(with_prefix("../"), "new/part", "part"))
      << user.text();
  save_as("part.yaml");
  user.click("choice Replace");
  EXPECT_THAT(user.text(), HasSubstr("a part of this cutscene"));
}

TEST_F(KeepingEdits, SaveAsRefusesAFolderFromWhichAFileWouldBeLost) {
  user.save_elsewhere("variables: {tune: a.ogg}\ntracks: [{type: audio, clips: [{file: $tune, duration: 1}]}]\n");
  save_as("new/moved.yaml");
  EXPECT_THAT(user.text(), HasSubstr("would not find \"a.ogg\""));
  EXPECT_FALSE(std::filesystem::exists(user.folder.path("new")));
}

bool is_kept(const WindowDriver& user, const std::string& words) {
  const auto& recovery = user.work().recovery;
  return recovery && !recovery->files().empty() && recovery->files()[0].edited->find(words) != std::string::npos;
}

TEST(KeepingWords, ASignalKeepsThoseThatWouldNeedConsent) {
  WindowDriver user("sequence: [&hi {say: Hello}, *hi]\n");
  user.click("step 0 words");
  user.key("Ctrl+A");
  user.send(Typed{"Good day"});
  user.send(EndAsked{});
  EXPECT_TRUE(user.work().closed);
  user.crash_and_reopen();
  user.key("Enter");
  EXPECT_EQ(user.saved(), "sequence: [&hi {say: Good day}, *hi]\n");
}

TEST(KeepingWords, ThoseThatAreRefusedHoldUpClosingOnce) {
  WindowDriver user(cueline::testing::story_scene);
  user.key("Ctrl+Enter");
  user.send(Typed{"Hello, $nobody"});
  user.send(CloseAsked{});
  EXPECT_FALSE(user.work().closed);
  EXPECT_THAT(user.text(), HasSubstr("Edit refused"));
  user.send(CloseAsked{});
  EXPECT_TRUE(user.work().closed);
}

TEST(KeepingWords, ThoseThatAreStillBeingTypedComeBackAfterACrash) {
  using cueline::testing::story_scene;
  bool is_signalled = false;
  const auto recovered = [&is_signalled](const std::function<void(WindowDriver&)>& begin_typing) {
    WindowDriver user(story_scene);
    begin_typing(user);
    for (const char* words : {"Half a", " speech"}) {
      user.send(Typed{words});
      // A recovery file that is still being written puts the next one off.
      for (int tries = 0; tries < 5000 && !is_kept(user, words); ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        user.wait(0.3);
      }
    }
    user.send(Typed{" $nobody"});
    user.wait(0.5);
    if (is_signalled) user.send(EndAsked{});
    user.crash_and_reopen();
    user.key("Enter");
    return user.saved();
  };
  EXPECT_THAT(recovered([](WindowDriver& user) { user.key("Ctrl+Enter"); }), HasSubstr("say: Half a speech}"));
  is_signalled = true;
  const std::string rewritten = replaced(story_scene, "Hello, $player.", "Half a speech");
  EXPECT_EQ(recovered([](WindowDriver& user) {
              user.click("step 1 words");
              user.key("Ctrl+A");
            }),
            rewritten);
  EXPECT_EQ(recovered([](WindowDriver& user) {
              user.click("step 1 words");
              user.key("Escape");
              user.click("field say");
            }),
            rewritten);
}

}  // namespace
}  // namespace cueline::window
