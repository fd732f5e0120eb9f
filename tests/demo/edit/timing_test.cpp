#include <gmock/gmock.h>

#include "edited_file.hpp"

namespace cueline::edit {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using EditTiming = EditedFile;

TEST_F(EditTiming, AMoveChangesTheKeyThatPlacesTheClip) {
  for (const auto& [before, after] : {
           std::pair{"{start: 60f, duration: 1", "{start: 180f, duration: 1"},
           {"{delay: 500ms, duration: 1", "{delay: 3000ms, duration: 1"},
           {"{start: arrive + 0.5, duration: 1", "{start: arrive + 1, duration: 1"},
           {"{start: 1, end: arrive", "{start: 3, end: arrive + 2"},
           {"{name: n, start: 1, end: n.start + 1", "{name: n, start: 3, end: n.start + 1"},
       }) {
    open_clips(before + std::string(", by: [1, 0]}"));
    EXPECT_EQ(clips_after(editor.move_clip({0, 0}, 3s)), after + std::string(", by: [1, 0]}"));
  }
}

TEST_F(EditTiming, AClipWithNoPlaceGetsOne) {
  open_clips("{duration: 1, by: [1, 0]}, {duration: 1, by: [2, 0]}");
  ASSERT_TRUE(editor.move_clip({0, 0}, 1s));
  EXPECT_EQ(clips_after(editor.move_clip({0, 1}, 1750ms)),
            "{duration: 1, by: [1, 0], start: 1}, {duration: 1, by: [2, 0], delay: -0.25}");
}

TEST_F(EditTiming, AResizeChangesDurationOrEnd) {
  struct Case {
    std::string before;
    Time start, end;
    std::string after;
  };
  for (const Case& one : std::vector<Case>{
           {"{start: 1, duration: 1s, by: [1, 0]}", 1s, 4s, "{start: 1, duration: 3s, by: [1, 0]}"},
           {"{start: 1, duration: 1, by: [1, 0]}", 500ms, 2s, "{start: 0.5, duration: 1.5, by: [1, 0]}"},
           {"{start: 1, end: arrive, by: [1, 0]}", 500ms, 2s, "{start: 0.5, end: arrive, by: [1, 0]}"},
           {"{duration: 1, loops: 4, by: [1, 0]}", 0s, 2s, "{duration: 0.5, loops: 4, by: [1, 0]}"},
           {"{keys: [[0, [0, 0]], [2, [1, 1]]]}", 0s, 3s, "{keys: [[0, [0, 0]], [2, [1, 1]]], duration: 3}"},
           {"{duration: forever, follow: door}", 0s, 3s, "{duration: 3, follow: door}"},
           {"{duration: forever, follow: door}", 1s, forever, "{duration: forever, follow: door, start: 1}"},
           {"{duration: 1, loops: forever, by: [1, 0]}", 0s, 5s, "{duration: 1, loops: forever, by: [1, 0], end: 5}"},
       }) {
    open_clips(one.before);
    EXPECT_EQ(clips_after(editor.resize_clip({0, 0}, one.start, one.end)), one.after);
  }
}

TEST_F(EditTiming, AMarkerTakesItsClipsAlong) {
  open_clips("{start: arrive, emit: go}", "type: signal");
  ASSERT_TRUE(editor.move_marker("arrive", 2500ms));
  EXPECT_THAT(saved(), ::testing::StartsWith("markers: {arrive: 2.5}\n"));
  EXPECT_EQ(editor.outline().cues.at(0).time, 2500ms);
  EXPECT_EQ(clips_after(editor.move_clip({0, 0}, 2s)), "{start: arrive - 0.5, emit: go}");
}

TEST_F(EditTiming, CopiesAndNestedFilesHaveTheirOwnTime) {
  const std::string inner = "fps: 10\nactors: {b: {}}\ntracks: [{type: opacity, actor: b, clips: [{start: ";
  folder.write("inner.yaml", inner + "10f, duration: 1, to: 0}]}]");
  open(R"(actors: {a: {count: 3}}
tracks:
  - {type: opacity, actor: a, stagger: 1, clips: [{start: 1, duration: 1, to: 0}]}
  - {type: timeline, clips: [{start: 10, speed: 0.25, file: inner.yaml}]})");
  ASSERT_TRUE(editor.move_clip({2, 0}, 3500ms));
  EXPECT_THAT(saved(), HasSubstr("{start: 1.5, duration"));
  ASSERT_TRUE(editor.move_clip({4, 0}, 12s));
  EXPECT_EQ(saved("inner.yaml"), inner + "5f, duration: 1, to: 0}]}]");
  EXPECT_THAT(editor.sharing(ClipRef{2, 0}).value(), HasSubstr("3 actors"));
  EXPECT_THAT(editor.sharing(ActorRef{1}).value(), HasSubstr("3 copies"));
  EXPECT_THAT(editor.sharing(ClipRef{4, 0}).value(), HasSubstr("lives in inner.yaml"));
  EXPECT_EQ(editor.sharing(ClipRef{3, 0}), std::nullopt);
}

TEST_F(EditTiming, ADuplicateFollowsItsOriginal) {
  open_clips("{name: n, start: 1, end: arrive, by: [1, 0]}");
  EXPECT_EQ(clips_after(editor.duplicate_clip({0, 0})),
            "{name: n, start: 1, end: arrive, by: [1, 0]}, {name: n_2, start: 2, end: arrive + 1, by: [1, 0]}");
  open_clips("&s {delay: 6f, duration: 1, by: [1, 0]}, *s");
  EXPECT_EQ(clips_after(editor.duplicate_clip({0, 1})),
            "&s {delay: 6f, duration: 1, by: [1, 0]}, *s, {<<: *s, delay: 0}");
}

TEST_F(EditTiming, ClipsAreAddedAndDeleted) {
  for (const std::string kind :
       {"position", "scale", "rotation", "orientation", "color", "opacity", "active", "text", "signal"}) {
    open_clips("", "type: " + kind);
    const Result<ClipRef> added = editor.add_clip(0, 1500ms);
    ASSERT_TRUE(added) << added.error();
    EXPECT_EQ(editor.outline().tracks[0].clips.at(added->clip).start, 1500ms);
    EXPECT_EQ(clips_after(editor.delete_clip({0, 0})), "");
  }
}

TEST_F(EditTiming, AnInvalidEditIsRefusedWithItsReason) {
  open_clips("{name: first, start: 1, duration: 1, by: [1, 0]}, {start: first.start - 1, set: [0, 0]}");
  EXPECT_FALSE(editor.move_clip({0, 0}, 0s));
  EXPECT_THAT(clips_after(editor.move_clip({0, 0}, -1s)), HasSubstr("before time 0"));
  EXPECT_THAT(clips_after(editor.resize_clip({0, 0}, 2s, 1s)), HasSubstr("end before"));
  EXPECT_THAT(clips_after(editor.move_clip({0, 0}, forever)), HasSubstr("limit"));
  EXPECT_THAT(clips_after(editor.move_clip({0, 7}, 1s)), HasSubstr("no such clip"));
  EXPECT_THAT(clips_after(editor.move_marker("Arrive", 1s)), HasSubstr("no marker"));
  EXPECT_FALSE(editor.can_undo());
}

TEST_F(EditTiming, ARefusalWithNoPlaceOfItsOwnGivesTheSubjectsLine) {
  open_clips("{start: 1, duration: 1, by: [1, 0]}");
  EXPECT_EQ(editor.move_clip({0, 0}, -1s).error().at(0).line, 4U);
}

TEST_F(EditTiming, AnAddedTimelineClipKeepsTheCast) {
  const std::string inner = folder.write(
      "inner.yaml",
      "duration: 1\nactors: {source: {}}\ntracks: [{type: rotation, actor: source, clips: [{duration: 1, by: 9}]}]\n");
  open("actors: {a: {}}\ntracks:\n  - {type: timeline, clips: [{file: inner.yaml, cast: {source: a}}]}\n");
  EXPECT_THAT(clips_after(editor.add_clip(0, 3s)), HasSubstr("{start: 3, file: inner.yaml, cast: {source: a}}"))
      << inner;
}

TEST_F(EditTiming, OnlyTheSharedFieldsOfASubjectAreCalledShared) {
  open(
      "actors:\n  a: {look: &box {shape: rect, size: [4, 4]}}\n  b: {position: [1, 2], look: {<<: *box, layer: "
      "2}}\ntracks: [{type: signal, clips: [{start: 1, emit: go}]}]\n");
  EXPECT_THAT(editor.sharing(ActorRef{1}).value(), HasSubstr("shares look.shape, look.size through the alias *box"));
}

}  // namespace
}  // namespace cueline::edit
