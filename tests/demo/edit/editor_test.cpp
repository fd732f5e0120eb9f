#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "edit/cutscene/cutscene.hpp"
#include "edited_file.hpp"

#ifndef _WIN32
#include <sys/resource.h>
#endif

namespace cueline::edit {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

std::string fade_at(std::string_view start) {
  return "actors: {a: {}}\ntracks: [{type: opacity, actor: a, clips: [{start: " + std::string(start) +
         ", duration: 1, to: 0}]}]\n";
}

class EditSession : public EditedFile {
 protected:
  void SetUp() override { open(fade_at("1.0")); }
  Time start() { return editor.outline().tracks.at(0).clips.at(0).start; }
  std::string on_disk() { return testing::file_bytes(editor.path()); }
};

TEST_F(EditSession, AGestureIsOneStep) {
  editor.begin_gesture();
  ASSERT_TRUE(editor.move_clip({}, 2s));
  ASSERT_TRUE(editor.move_clip({}, 3s));
  EXPECT_FALSE(editor.move_clip({}, -1s));
  editor.end_gesture();
  EXPECT_EQ(start(), 3s);
  EXPECT_TRUE(editor.dirty());
  EXPECT_EQ(on_disk(), fade_at("1.0"));

  ASSERT_TRUE(editor.undo());
  EXPECT_FALSE(editor.dirty());
  EXPECT_FALSE(editor.undo());
  ASSERT_TRUE(editor.redo());
  EXPECT_EQ(saved(), fade_at("3"));
  ASSERT_TRUE(editor.undo());
  EXPECT_TRUE(editor.dirty());
  ASSERT_TRUE(editor.move_clip({}, 4s));
  EXPECT_FALSE(editor.can_redo());
}

TEST_F(EditSession, AGestureThatIsCancelledOrGoesNowhereLeavesNothing) {
  const std::uint64_t revision = editor.revision();
  editor.begin_gesture();
  ASSERT_TRUE(editor.move_clip({}, 2s));
  EXPECT_NE(editor.revision(), revision);
  editor.cancel_gesture();
  EXPECT_EQ(start(), 1s);
  editor.begin_gesture();
  ASSERT_TRUE(editor.move_clip({}, 2s));
  ASSERT_TRUE(editor.move_clip({}, 1s));
  editor.end_gesture();
  EXPECT_FALSE(editor.dirty());
  EXPECT_FALSE(editor.can_undo());
}

TEST_F(EditSession, AStepOfAGestureHasTheLengthsThatALoadFinds) {
  // With the hare's jump 3 seconds before the end, a run of 10 seconds is right. So is one of 2, which a load finds.
  open(R"(actors: {hound: {}, hare: {position: [1000, 0]}}
tracks:
  - {type: position, actor: hound, clips: [{name: run, start: 5, to: {actor: hare}, speed: 100}]}
  - {type: position, actor: hare, clips: [{start: run.end - 0.5, set: [200, 0]}]}
)");
  editor.begin_gesture();
  ASSERT_TRUE(editor.set_field(ClipRef{1, 0}, "start", "run.end - 3"));
  EXPECT_EQ(editor.scene().clip({0, 0}).end, 7s);
}

TEST_F(EditSession, AGestureEndsWithTheInputsThatFitItsResult) {
  const std::string path = folder.write("tried.yaml", R"(variables: {mid: 1}
actors: {a: {}}
tracks: [{type: opacity, actor: a, clips: [{keys: [[0, 1], [$mid, 0], [2, 1]]}]}]
)");
  editor = Editor(path, {}, [](Player& player) { return player.set_variable("mid", 3); });
  ASSERT_TRUE(editor.reload());
  editor.begin_gesture();
  ASSERT_TRUE(editor.apply([&](const Cutscene& scene) {
    std::string text = *scene.files().bytes(path);
    return scene.with(path, text.replace(text.find("[2, 1]"), 2, "[4"));
  }));
  EXPECT_FALSE(editor.scene().prepared_player().problems.empty());
  editor.end_gesture();
  EXPECT_TRUE(editor.scene().prepared_player().problems.empty());
  EXPECT_EQ(editor.scene().player().variable("mid")->number(), 3);
}

TEST_F(EditSession, ABrokenFileKeepsTheLastGoodTimeline) {
  folder.write("scene.yaml", "tracks: [{type: timeline, clips: [{file: later.yaml}]}]");
  EXPECT_TRUE(editor.changed_on_disk());
  EXPECT_FALSE(editor.refresh());
  EXPECT_FALSE(editor.changed_on_disk());
  EXPECT_EQ(start(), 1s);
  EXPECT_THAT(editor.files(), ::testing::Contains(folder.path("later.yaml")));
  EXPECT_THAT(editor.move_clip({}, 2s).error().at(0).message, HasSubstr("has errors"));

  folder.write("later.yaml", fade_at("5"));
  EXPECT_TRUE(editor.refresh());
  EXPECT_TRUE(editor.errors().empty());
  EXPECT_EQ(editor.timeline().duration(), 6s);
}

TEST_F(EditSession, NeitherSideOfAConflictIsOverwrittenUnasked) {
  ASSERT_TRUE(editor.move_clip({}, 2s));
  folder.write("scene.yaml", fade_at("9"));
  ASSERT_TRUE(editor.refresh());
  EXPECT_THAT(editor.conflicts(), ::testing::ElementsAre(editor.path()));
  EXPECT_THAT(editor.save().error().at(0).message, HasSubstr("changed on disk"));
  EXPECT_EQ(on_disk(), fade_at("9"));
  EXPECT_EQ(start(), 2s);

  editor.keep_mine();
  EXPECT_EQ(saved(), fade_at("2"));
  EXPECT_FALSE(editor.changed_on_disk());

  ASSERT_TRUE(editor.move_clip({}, 3s));
  folder.write("scene.yaml", fade_at("8"));
  ASSERT_TRUE(editor.reload());
  EXPECT_EQ(start(), 8s);
  EXPECT_FALSE(editor.dirty());
  EXPECT_FALSE(editor.can_undo());
}

TEST_F(EditSession, EditsOutlastAChangeToAnotherFile) {
  folder.write("inner.yaml", fade_at("1"));
  open("tracks: [{type: timeline, clips: [{start: 1, file: inner.yaml}, {start: 20, file: ./inner.yaml}]}]");
  EXPECT_EQ(editor.files().size(), 2U);
  ASSERT_TRUE(editor.move_clip({}, 2s));
  folder.write("inner.yaml", fade_at("3"));
  ASSERT_TRUE(editor.refresh());
  EXPECT_EQ(editor.timeline().duration(), 24s);
  EXPECT_EQ(start(), 2s);
  EXPECT_TRUE(editor.conflicts().empty());
  EXPECT_TRUE(editor.undo());
}

#ifndef _WIN32
TEST_F(EditSession, SavingKeepsPermissionsAndLinks) {
  namespace fs = std::filesystem;
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  fs::permissions(folder.path("scene.yaml"), mode);
  fs::create_symlink("scene.yaml", folder.path("link.yaml"));
  editor = Editor(folder.path("link.yaml"));
  ASSERT_TRUE(editor.reload());
  ASSERT_TRUE(editor.move_clip({}, 2s));
  EXPECT_EQ(saved("scene.yaml"), fade_at("2"));
  EXPECT_TRUE(fs::is_symlink(folder.path("link.yaml")));
  EXPECT_EQ(fs::status(folder.path("scene.yaml")).permissions(), mode);
}

TEST_F(EditSession, AFailedSaveKeepsTheFileAndTheEdits) {
  ASSERT_TRUE(editor.move_clip({}, 2s));
  // A limit on file size stops a write halfway, as a full disk does.
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit tiny{10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const Result<void> result = editor.save();
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);

  EXPECT_THAT(to_string(result.error()), HasSubstr("cannot save the file: File too large"));
  EXPECT_EQ(on_disk(), fade_at("1.0"));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path())), 1);
  EXPECT_TRUE(editor.dirty());
  EXPECT_EQ(saved(), fade_at("2"));
}
#endif

}  // namespace
}  // namespace cueline::edit
