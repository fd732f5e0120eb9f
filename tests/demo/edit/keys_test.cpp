#include <gmock/gmock.h>

#include <chrono>
#include <optional>

#include "edit/cutscene/key_edits.hpp"
#include "edit/cutscene/points.hpp"
#include "edited_file.hpp"

namespace cueline::edit {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using KeyEdits = EditedFile;

constexpr ClipRef keyed{0, 0};
constexpr std::optional<ComponentValue> same_value;

TEST_F(KeyEdits, AnAddedKeyHasOnlyTheDigitsThatShow) {
  open_clips("{keys: [[0, [0, 0.25, 7.125]], [3, [400, 1, 7.125]]]}");
  EXPECT_THAT(clips_with(with_key_added, keyed, Time(1s), same_value), HasSubstr("[1, [104, 0.444, 7.125]]"));
}

TEST_F(KeyEdits, TheCurvesThatAreShownAreThoseThatPlay) {
  open(R"(curves: {hop: [[0, 0], [1, 1.2], [2, 1]]}
actors: {a: {position: [7, 9]}}
tracks:
  - type: position
    actor: a
    clips:
      - start: 1
        duration: 8
        keys:
          - [0, {x: 0}]
          - {time: 30f, value: [10, 40], in_slope: [5, 0], out_slope: -20, out_weight: 0.6}
          - [2, [30, 60]]
          - {time: 3, value: [35, 0], ease: hop}
          - {time: 4, value: [0, 0], ease: cubic_out}
)");
  const ClipKeys keys = keys_of(editor.scene(), keyed).value();
  EXPECT_EQ(keys.on_timeline(keys.keys.at(1).time), 2s);
  Player player(editor.timeline());
  for (Time time = 1s; time < 9s; time += 130ms) {
    player.seek(time);
    const Vec2 played = player.value<Vec2>("a.position").value();
    EXPECT_NEAR(keys.values_at(keys.among_keys(time))[0], played.x, 1e-3);
    EXPECT_NEAR(keys.values_at(keys.among_keys(time))[1], played.y, 1e-3);
  }
}

TEST_F(KeyEdits, ANewKeyIsInFramesOnlyIfTheAuthorChoseThem) {
  open_clips("{keys: [[0, 0], [61f, 0], [3, 0]]}", "type: rotation");
  EXPECT_THAT(clips_with(with_key_added, keyed, Time(2s), same_value), HasSubstr("[61f, 0], [2, 0]"));
  open_clips("{keys: [[0, 0], [120f, 0]]}", "type: rotation");
  EXPECT_THAT(clips_with(with_key_added, keyed, Time(1s), same_value), HasSubstr("[0, 0], [60f, 0]"));
}

TEST_F(KeyEdits, AKeyIsAddedMovedAndDeletedInTheFormOfItsNeighbours) {
  open_clips("{keys: [[0f, {y: 0}], [120f, {y: 8}]]}");
  EXPECT_EQ(clips_with(with_key_added, keyed, Time(1s), same_value),
            "{keys: [[0f, {y: 0}], [60f, {y: 4}], [120f, {y: 8}]]}");
  EXPECT_EQ(clips_with(with_key_moved, KeyRef{keyed, 1}, Time(500ms), ComponentValue{1, -3}),
            "{keys: [[0f, {y: 0}], [30f, {y: -3}], [120f, {y: 8}]]}");
  EXPECT_THAT(clips_with(with_key_moved, KeyRef{keyed, 1}, Time(500ms), ComponentValue{0, 1}), HasSubstr("leaves"));
  EXPECT_THAT(clips_with(with_key_moved, KeyRef{keyed, 1}, Time(3s), same_value), HasSubstr("refused"));
  EXPECT_EQ(clips_with(without_key, KeyRef{keyed, 1}), "{keys: [[0f, {y: 0}], [120f, {y: 8}]]}");

  open_clips(R"({duration: 4, keys: [{time: 0, value: "#000"}, {time: 2, value: "#FFFFFF"}]})", "type: color");
  EXPECT_THAT(clips_with(with_key_added, keyed, Time(1s), ComponentValue{0, 1}),
              HasSubstr(R"({time: 1, value: "#ff8080"})"));
  EXPECT_THAT(clips_with(with_key_added, keyed, Time(3s), same_value), HasSubstr("after its clip ends"));
  EXPECT_THAT(clips_with(with_key_moved, KeyRef{keyed, 2}, Time(3s), same_value), HasSubstr("drag the clip's edge"));

  open_clips("{file: a.ogg, duration: 9, volume: [[0, 1]]}", "type: audio");
  EXPECT_THAT(clips_with(without_key, KeyRef{keyed, 0}), HasSubstr("the only key"));
  EXPECT_THAT(clips_with(with_key_added, keyed, Time(3s), ComponentValue{0, 0.5}), HasSubstr("[[0, 1], [3, 0.5]]"));
}

TEST_F(KeyEdits, ASlopeIsWrittenOnceUnlessItsSidesDiffer) {
  open_clips("{keys: [[0, [0, 0]], [1, [10, 5]], [2, [20, 0]]]}");
  const KeyRef middle{keyed, 1};
  EXPECT_THAT(clips_with(with_slope, middle, KeySide::both, ComponentValue{1, 3}),
              HasSubstr(" {time: 1, value: [10, 5], slope: [10, 3]}, "));
  EXPECT_THAT(clips_with(with_slope, middle, KeySide::out, ComponentValue{0, -1}),
              HasSubstr(" {time: 1, value: [10, 5], in_slope: [10, 3], out_slope: [-1, 3]}, "));
  EXPECT_THAT(clips_with(with_automatic_slopes, middle), HasSubstr(" {time: 1, value: [10, 5]}, "));
  EXPECT_THAT(clips_with(with_slope, KeyRef{keyed, 0}, KeySide::in, ComponentValue{0, 1}), HasSubstr("no slope"));
}

TEST_F(KeyEdits, AMoveToAPointBecomesAPathWithItsSecondPoint) {
  open_clips("{to: [100, 0], duration: 1}, {by: [1, 1], duration: 1}");
  EXPECT_EQ(clips_with(with_path_point, keyed, 0U, Vec3{50, 20}),
            "{path: [[50, 20], [100, 0]], duration: 1}, {by: [1, 1], duration: 1}");
  EXPECT_THAT(clips_with(without_path_point, keyed, 1U), HasSubstr("{to: [50, 20], "));
  open_clips("{path: [[1, 2], [3, 4]], smooth: true, duration: 1}, {by: [1, 1], duration: 1}");
  EXPECT_THAT(clips_with(without_path_point, keyed, 1U), HasSubstr("{path: [[1, 2]], smooth: true"));
  EXPECT_THAT(clips_with(without_path_point, keyed, 0U), HasSubstr("the only point"));
  EXPECT_THAT(clips_with(with_path_point, ClipRef{0, 1}, 0U, Vec3()), HasSubstr("refused"));
}

}  // namespace
}  // namespace cueline::edit
