#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "edit/cutscene/clipboard.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/shifts.hpp"
#include "edit/cutscene/split.hpp"
#include "edit/cutscene/timing.hpp"
#include "edited_file.hpp"

namespace cueline::edit {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using Clips = std::vector<ClipRef>;
using ManyClips = EditedFile;

TEST_F(ManyClips, AClipThatFollowsAnotherMovesOnce) {
  open_clips(
      "{name: one, start: 1, end: 2, by: [1, 0]}, {duration: 1, by: [1, 0]}, {delay: 1, duration: 1, by: [1, 0]}, "
      "{start: one.end + 5, end: one.end + 6, by: [1, 0]}, {start: arrive + 7, duration: 1, by: [1, 0]}");
  EXPECT_EQ(clips_with(with_clips_shifted, Clips{{0, 0}, {0, 2}, {0, 3}, {0, 4}}, Time(500ms)),
            "{name: one, start: 1.5, end: 2.5, by: [1, 0]}, {duration: 1, by: [1, 0]}, "
            "{delay: 1, duration: 1, by: [1, 0]}, {start: one.end + 5, end: one.end + 6, by: [1, 0]}, "
            "{start: arrive + 7.5, duration: 1, by: [1, 0]}");
  EXPECT_THAT(clips_with(with_clips_shifted, Clips{{0, 0}, {0, 4}}, Time(-2s)), HasSubstr("before time 0"));
}

/// Counts compiles, since speed is never a test. Each state of a cutscene with a variable is given its inputs once.
class DragCosts : public EditedFile {
 protected:
  void open_counted(const std::string& path) {
    editor = Editor(path, {}, [this](Player&) {
      ++compiles_;
      return Result<void>();
    });
    const Result<void> loaded = editor.reload();
    ASSERT_TRUE(loaded) << loaded.error();
  }

  /// Of the first step of a drag; 0 if it is refused.
  int compiles_to(const Edit& edit) {
    compiles_ = 0;
    return editor.would_take(edit) ? compiles_ : 0;
  }

  [[nodiscard]] Clips clips_that_play(bool in_nested_files) const {
    Clips clips;
    for (std::size_t track = 0; track < editor.outline().tracks.size(); ++track) {
      const Outline::Track& owner = editor.outline().tracks[track];
      for (std::size_t clip = 0; clip < owner.clips.size(); ++clip) {
        if (owner.parent.has_value() == in_nested_files && !owner.clips[clip].left_out) clips.push_back({track, clip});
      }
    }
    return clips;
  }

  void expect_one_compile_for_any_of(const Clips& all, Time shift) {
    ASSERT_GT(all.size(), 5);
    for (unsigned mask = 1; mask < 1U << all.size(); ++mask) {
      Clips some;
      for (std::size_t i = 0; i < all.size(); ++i) {
        if ((mask >> i & 1U) != 0) some.push_back(all[i]);
      }
      ASSERT_EQ(compiles_to([&](const Cutscene& scene) { return with_clips_shifted(scene, some, shift); }), 1) << mask;
    }
  }

 private:
  int compiles_ = 0;
};

constexpr std::string_view steps_and_anchors = R"(variables: {gold: 0}
markers: {met: both.end + 1, again: met}
actors: {a: {}, b: {}}
sequence:
  - {type: scale, actor: a, to: 2, duration: 1, background: true}
  - name: both
    together:
      - {type: opacity, actor: a, to: 0, duration: 1}
      - sequence: [{delay: 1}, {name: fade, type: opacity, actor: b, to: 0, duration: 1}]
  - {emit: done}
tracks:
  - {type: rotation, actor: a, clips: [{name: turn, by: 1, duration: 1}, {delay: 1, by: 1, end: again + 4}]}
  - {type: rotation, actor: b, clips: [{start: turn.end, by: 1, duration: 1}, {start: fade.start + 3, set: 0}]}
)";

TEST_F(DragCosts, AnyClipsThatFollowEachOtherMoveInOneCompile) {
  open_counted(folder.write("scene.yaml", steps_and_anchors));
  expect_one_compile_for_any_of(clips_that_play(false), 250ms);
}

TEST_F(DragCosts, SoDoThoseOfANestedFile) {
  folder.write("inner.yaml", steps_and_anchors);
  open_counted(folder.write("scene.yaml", R"(variables: {gold: 0}
sequence: [{delay: 1}, {type: timeline, file: inner.yaml, speed: 2}]
)"));
  expect_one_compile_for_any_of(clips_that_play(true), 250ms);
}

TEST_F(DragCosts, SoDoClipsOnBothSidesOfTwoNestings) {
  folder.write("core.yaml", "sequence: [{delay: 1, emit: a}, {delay: 1, emit: b}]");
  folder.write("inner.yaml", "sequence: [{delay: 1, type: timeline, file: core.yaml}, {delay: 1, emit: c}]");
  open_counted(folder.write("scene.yaml", R"(variables: {gold: 0}
sequence: [{delay: 1, emit: d}, {type: timeline, file: inner.yaml, speed: 2}, {delay: 1, emit: e}]
)"));
  Clips all = clips_that_play(true);
  std::ranges::copy(clips_that_play(false), std::back_inserter(all));
  expect_one_compile_for_any_of(all, 250ms);
}

TEST_F(DragCosts, SoDoCopiesAndStepsThatEndTogetherInEitherDirection) {
  open_counted(folder.write("scene.yaml", R"(variables: {gold: 0}
actors: {a: {count: 2}}
sequence:
  - {delay: 2}
  - together: [{type: scale, actor: a_1, to: 2, duration: 1}, {type: scale, actor: a_2, to: 2, duration: 1}]
  - {name: fade, type: opacity, actor: a, to: 0, duration: 1}
tracks:
  - {type: rotation, actor: a, stagger: 1, clips: [{start: fade.end, by: 1, duration: 1}, {by: 1, duration: 1}]}
)"));
  for (const Time shift : {250ms, -250ms}) expect_one_compile_for_any_of(clips_that_play(false), shift);
}

TEST_F(DragCosts, AClipThatFollowsTheLatestOfSeveralMovesWithItInOneCompile) {
  folder.write("inner.yaml", R"(markers: {both: {latest: [long.end, 2, short.end]}}
actors: {a: {}, b: {}}
tracks:
  - {type: rotation, actor: a, clips: [{name: long, by: 1, duration: 3}, {start: both + 1, by: 1, duration: 1}]}
  - {type: rotation, actor: b, clips: [{name: short, by: 1, duration: 1}, {start: {latest: [short.end, long.end]}, set: 0}]}
)");
  open_counted(folder.write("scene.yaml", "variables: {gold: 0}\nsequence: [{type: timeline, file: inner.yaml}]"));
  for (const Clips& clips : {Clips{{1, 0}, {1, 1}, {2, 1}}, Clips{{2, 0}, {1, 1}}, clips_that_play(true)})
    EXPECT_EQ(compiles_to([&](const Cutscene& scene) { return with_clips_shifted(scene, clips, 250ms); }), 1);
  open_counted(folder.write("scene.yaml", "variables: {gold: 0}\n" + saved("inner.yaml")));
  for (const Clips& clips : {Clips{{0, 0}, {0, 1}, {1, 1}}, Clips{{1, 0}, {0, 1}}, clips_that_play(false)})
    EXPECT_EQ(compiles_to([&](const Cutscene& scene) { return with_clips_shifted(scene, clips, 250ms); }), 1);
}

TEST_F(DragCosts, ClipsOfAFasterNestedFileMoveInOneCompileWithOrWithoutWhatNestsThem) {
  folder.write("inner.yaml", R"(actors: {a: {}}
tracks: [{type: rotation, actor: a, clips: [{start: 1, by: 1, duration: 1}, {by: 1, duration: 1}, {start: 5, set: 0}]}]
)");
  open_counted(folder.write("scene.yaml", R"(variables: {gold: 0}
actors: {a: {}}
tracks: [{type: timeline, clips: [{start: 1, file: inner.yaml, speed: 1.5}]}]
)"));
  Clips clips = clips_that_play(true);
  ASSERT_EQ(clips.size(), 3);
  for (const Time shift : {Time(250ms), Time(1001)}) {
    EXPECT_EQ(compiles_to([&](const Cutscene& scene) { return with_clips_shifted(scene, clips, shift); }), 1);
  }
  clips.push_back({0, 0});
  EXPECT_EQ(compiles_to([&](const Cutscene& scene) { return with_clips_shifted(scene, clips, 250ms); }), 1);
}

constexpr std::string_view parallel_steps = R"(variables: {gold: 0}
actors: {a: {}}
sequence:
  - together:
      - {type: scale, actor: a, to: 2, duration: 1}
      - {type: opacity, actor: a, to: 0, duration: 1.1}
  - {type: rotation, actor: a, by: 1, duration: 1}
)";

TEST_F(DragCosts, AFollowerThatMissesIsCorrectedWithNoProbe) {
  open_counted(folder.write("scene.yaml", std::string(parallel_steps)));
  // The first comes to end last, and so pushes the third a part of the way.
  const Edit shift = [](const Cutscene& scene) { return with_clips_shifted(scene, Clips{{0, 0}, {2, 0}}, 250ms); };
  EXPECT_EQ(compiles_to(shift), 2);
  ASSERT_TRUE(editor.apply(shift));
  EXPECT_THAT(saved(),
              AllOf(HasSubstr("to: 2, duration: 1, delay: 0.25}"), HasSubstr("by: 1, duration: 1, delay: 0.1}")));
}

TEST_F(DragCosts, AStepGoesOnAsTheLastTwoHaveGone) {
  open_counted(folder.write("scene.yaml", std::string(parallel_steps)));
  ClipShifter shifter(editor.scene(), Clips{{0, 0}, {2, 0}});
  editor.begin_gesture();
  for (const Time shift : {150ms, 250ms})
    ASSERT_TRUE(editor.apply([&](const Cutscene&) { return shifter.shifted_by(shift); }));
  EXPECT_EQ(compiles_to([&](const Cutscene&) { return shifter.shifted_by(2s); }), 1);
  // Short of where the first ends last, that guess is wrong.
  ASSERT_TRUE(editor.apply([&](const Cutscene&) { return shifter.shifted_by(50ms); }));
  EXPECT_THAT(saved(),
              AllOf(HasSubstr("to: 2, duration: 1, delay: 0.05}"), HasSubstr("by: 1, duration: 1, delay: 0.05}")));
}

TEST_F(DragCosts, WithLeewayALengthThatKeepsChangingTakesOneCompileAStep) {
  open_counted(folder.write("scene.yaml", R"(variables: {gold: 0}
actors: {hound: {}, hare: {position: [400, 0]}}
sequence:
  - {type: position, actor: hound, to: {actor: hare}, speed: 100}
  - {type: scale, actor: hound, to: 2, duration: 1}
tracks: [{type: position, actor: hare, clips: [{by: [600, 300], duration: 30, ease: smoothstep}]}]
)"));
  const CutscenePtr old = editor.scene().shared_from_this();
  const Clips clips{{0, 0}, {1, 0}};
  constexpr Time leeway = 100ms;
  ClipShifter shifter(*old, clips);
  editor.begin_gesture();
  int slow_steps = 0;
  for (Time shift = 500ms; shift <= 20s; shift += 500ms) {
    CutscenePtr moved;
    slow_steps += compiles_to([&](const Cutscene&) { return moved = shifter.shifted_by(shift, leeway); }) != 1 ? 1 : 0;
    ASSERT_TRUE(editor.apply([&](const Cutscene&) { return moved; }));
    for (const ClipRef clip : clips)
      EXPECT_LE(std::chrono::abs(moved->clip(clip).start - old->clip(clip).start - shift), leeway);
  }
  EXPECT_LE(slow_steps, 1);
  EXPECT_TRUE(shifter.is_rough());
  CutscenePtr settled;
  EXPECT_EQ(compiles_to([&](const Cutscene&) { return settled = shifter.shifted_by(20s); }), 1);
  EXPECT_EQ(settled->clip(clips[1]).start, old->clip(clips[1]).start + 20s);
  EXPECT_FALSE(shifter.is_rough());
}

TEST_F(DragCosts, ANestingThatIsLeftOutLendsNoSpeed) {
  folder.write("inner.yaml", "sequence: [{delay: 1, emit: a}, {delay: 1, emit: b}]");
  open_counted(folder.write("scene.yaml", R"(variables: {gold: 0}
tracks:
  - type: timeline
    clips: [{start: 0, file: inner.yaml, speed: 2}, {start: 0, duration: 9, file: inner.yaml, when: {gold: 1}}]
)"));
  for (const ClipRef clip : clips_that_play(true)) EXPECT_EQ(speed_of_file(editor.scene(), clip), 2);
}

TEST_F(DragCosts, TheShowcasesClipsMoveInOneCompileAloneOrTogether) {
  open_counted(CUELINE_SOURCE_DIR "/data/showcase/showcase.yaml");
  const Clips all = clips_that_play(false);
  EXPECT_EQ(compiles_to([&](const Cutscene& scene) { return with_clips_shifted(scene, all, 250ms); }), 1);
  for (const ClipRef clip : {all.front(), all.back(), clips_that_play(true).front()}) {
    const Time start = editor.scene().clip(clip).start + 250ms;
    EXPECT_EQ(compiles_to([&](const Cutscene& scene) { return with_clip_at(scene, clip, start); }), 1) << clip.track;
  }
}

TEST_F(ManyClips, ALatestMayBeCarriedButIsNeverOverwritten) {
  open_clips(
      "{name: one, start: 1, duration: 2, by: [1, 0]}, {start: {latest: [one.end, 1]}, duration: 1, by: [1, 0]}, "
      "{start: 8, duration: 1, by: [1, 0]}");
  EXPECT_THAT(clips_with(with_clips_shifted, Clips{{0, 0}, {0, 1}}, Time(1s)), HasSubstr("one, start: 2,"));
  EXPECT_THAT(clips_with(with_clips_shifted, Clips{{0, 1}, {0, 2}}, Time(1s)), HasSubstr("\"latest\" of several"));
}

TEST_F(ManyClips, ClipsOfANestedFileMoveAtItsSpeedOrWithTheClipThatPlaysIt) {
  const std::string inner = "tracks: [{type: signal, clips: [{start: 2, emit: a}, {delay: 2, emit: b}]}]\n";
  folder.write("inner.yaml", inner);
  open("tracks: [{type: timeline, clips: [{start: 1, file: inner.yaml, speed: 2}]}]\n");
  const auto shift = [this](const Clips& clips) {
    return editor.apply([&](const Cutscene& scene) { return with_clips_shifted(scene, clips, 1s); });
  };
  ASSERT_TRUE(shift({{0, 0}, {1, 0}, {1, 1}}));
  EXPECT_THAT(saved(), HasSubstr("start: 2,"));
  EXPECT_EQ(saved("inner.yaml"), inner);
  ASSERT_TRUE(shift({{1, 0}, {1, 1}}));
  EXPECT_THAT(saved("inner.yaml"), HasSubstr("{start: 4, emit: a}, {delay: 2, emit: b}"));
}

TEST_F(ManyClips, InsertedTimeMovesWhatComesLaterAndRemovingItUndoesThat) {
  const auto scene_with = [](const std::vector<std::string>& times) {
    return "duration: " + times[0] + "\nvariables: {rich: false}\nmarkers: {early: 1, late: " + times[1] +
           "}\nactors: {a: {}}\ntracks:\n  - type: rotation\n    actor: a\n    clips:\n      - {start: late - " +
           times[2] + ", duration: 2, by: 1}\n      - {start: late, duration: 1, by: 1}\n" +
           "      - {duration: 1, by: 1}\n      - {start: " + times[3] +
           ", duration: 1, by: 1, when: {rich: true}}\n  - {type: opacity, actor: a, clips: [{to: 0, end: " + times[3] +
           "}]}\n";
  };
  open(scene_with({"10", "5", "4", "8"}));
  ASSERT_TRUE(editor.apply([](const Cutscene& scene) { return with_time_inserted(scene, 2s, 1s); }));
  EXPECT_EQ(saved(), scene_with({"11", "6", "5", "9"}));
  ASSERT_TRUE(editor.apply([](const Cutscene& scene) { return with_time_inserted(scene, 2s, -1s); }));
  EXPECT_EQ(saved(), scene_with({"10", "5", "4", "8"}));
  EXPECT_THAT(clips_with(with_time_inserted, Time(4s), Time(-2s)), HasSubstr("line 10 starts in the time"));
}

TEST_F(ManyClips, DeletingManyGivesWhatDeletingEachGives) {
  for (const bool in_flow : {true, false}) {
    for (unsigned mask = 1; mask < 32; mask += 2) {
      std::string yaml = in_flow ? "tracks: [{type: signal, clips: [" : "tracks:\n- type: signal\n  clips:\n";
      Clips doomed;
      for (std::size_t i = 0; i < 5; ++i) {
        const std::string clip = "{start: " + std::to_string(i) + ", emit: x}";
        yaml += in_flow ? clip + (i < 4 ? ", " : "]}]\n") : "  - " + clip + "  # Note.\n";
        if ((mask >> i & 1U) != 0) doomed.push_back({0, 4 - i});
      }
      open(yaml);
      for (const ClipRef clip : doomed) ASSERT_TRUE(editor.delete_clip(clip));
      const std::string singly = saved();
      open(yaml);
      ASSERT_TRUE(editor.apply([&](const Cutscene& scene) { return without_clips(scene, doomed); }));
      EXPECT_EQ(saved(), singly);
    }
  }
}

TEST_F(ManyClips, ASplitSaysTheSameMotionInTwoClips) {
  const auto split = [this](const char* clips, const char* track = "type: position") {
    open_clips(clips, track);
    return clips_with(with_clip_split, ClipRef{0, 0}, Time(2s));
  };
  EXPECT_EQ(split("{name: go, start: 1, duration: 4, to: [400, 80]}, {start: go.end + 1, set: [0, 0]}"),
            "{name: go, start: 1, duration: 1, to: [100, 20]}, {name: go_2, duration: 3, to: [400, 80]}, "
            "{start: go_2.end + 1, set: [0, 0]}");
  EXPECT_EQ(split("{by: {x: 300}, speed: 100}"), "{by: {x: 200}, speed: 100}, {by: {x: 100}, speed: 100}");
  EXPECT_EQ(split("{to: {actor: door}, end: 6}"), "{to: [100, 0], duration: 2}, {to: {actor: door}, end: 6}");
  EXPECT_EQ(split("{path: [[0, 100], [200, 100], [200, 0]], duration: 4}"),
            "{path: [[0, 100], [100, 100]], duration: 2}, {path: [[200, 100], [200, 0]], duration: 2}");
  EXPECT_EQ(split("{to: 100, duration: 4, ease: quad_in}", "type: rotation"),
            "{to: 25, duration: 2, ease: quad_in}, "
            "{to: 100, duration: 2, ease: \"cubic-bezier(0.33, 0.22, 0.67, 0.56)\"}");
  EXPECT_EQ(split("{to: 100, duration: 4, ease: sine_in_out}", "type: rotation"),
            "{to: 50, duration: 2, ease: sine_in}, {to: 100, duration: 2, ease: sine_out}");
  for (const char* ease : {"cubic_in_out", "quad_in_out", "'cubic-bezier(0.25, 0.1, 0.25, 1)'", "expo_out"}) {
    for (const char* duration : {"2.5", "3", "7", "20"}) {
      const std::string clip = std::string("{to: 100, duration: ") + duration + ", ease: " + ease + '}';
      EXPECT_THAT(split(clip.c_str(), "type: rotation"), AllOf(HasSubstr("cubic-bezier"), Not(HasSubstr("time"))));
    }
  }
  for (const char* clip : {"{to: 100, duration: 7, ease: sine_in}", "{to: 100, duration: 3, ease: bounce_out}",
                           "{to: 100, duration: 7, ease: back_in_out}"}) {
    EXPECT_THAT(split(clip, "type: rotation"), AllOf(HasSubstr("duration: 2"), Not(ContainsRegex("[.][0-9]{4}"))));
  }
  EXPECT_THAT(split("{keys: [[0, 0], [1.3, 70], [3, 100], [7, 0]]}", "type: rotation"),
              AllOf(HasSubstr("slope: "), Not(ContainsRegex("slope: -?[0-9]+[.][0-9]{3}"))));
  EXPECT_EQ(split("{keys: [[0, 0], [4, 8], [5, 0]]}", "type: rotation"),
            "{keys: [[0, 0], {time: 2, value: 4, slope: 3}]}, {keys: [{time: 0, value: 4, slope: 3}, [2, 8], [3, 0]]}");
  EXPECT_EQ(split("{by: 9, duration: 5, wave: {shape: sine, period: 1.6}}", "type: rotation"),
            "{by: 9, duration: 2, wave: {shape: sine, period: 1.6}}, "
            "{by: 9, duration: 3, wave: {shape: sine, period: 1.6, phase: 1.25}}");
  EXPECT_EQ(split("{file: a.ogg, start: 1, duration: 3, clip_in: 250ms, blend_in: 0.5, blend_out: 1}", "type: audio"),
            "{file: a.ogg, start: 1, duration: 1, clip_in: 250ms, blend_in: 0.5}, "
            "{file: a.ogg, duration: 2, clip_in: 1250ms, blend_out: 1}");
  EXPECT_THAT(split("{to: 100, duration: 3, ease: bounce_out}", "type: rotation"), HasSubstr("ease: [{time: 0,"));
  EXPECT_THAT(split("{to: 100, duration: 3, loops: 2}", "type: rotation"), HasSubstr("refused: a clip that loops"));
  EXPECT_THAT(split("{set: Hello there, duration: 4, typing: 2}", "type: text"), HasSubstr("\"a.text_reveal\" other"));
}

TEST_F(ManyClips, ASplitOnAFrameIsWrittenInFramesWhereSecondsWouldBeLong) {
  open_clips("{to: 120, duration: 2}", "type: rotation");
  EXPECT_EQ(clips_with(with_clip_split, ClipRef{0, 0}, FrameRate().time_of(46)),
            "{to: 46, duration: 46f}, {to: 120, duration: 74f}");
  open_clips("{start: 0.1, duration: 2, keys: [[0, 1], [1, 2], [2, 1]]}", "type: rotation");
  EXPECT_THAT(clips_with(with_clip_split, ClipRef{0, 0}, FrameRate().time_of(41)),
              AllOf(HasSubstr("85f, 1]"), Not(ContainsRegex("[.][0-9]{5}"))));
}

TEST_F(ManyClips, ANestedFileCanBeSplitOnceItsMovesHaveAFrom) {
  for (const std::string from : {"", "from: 0, "}) {
    folder.write("inner.yaml",
                 "actors: {a: {}}\nsequence: [{type: rotation, actor: a, " + from + "by: 90, duration: 2}]");
    open("actors: {a: {}}\ntracks:\n  - {type: timeline, clips: [{file: inner.yaml}]}\n");
    const Result<void> split = editor.apply([](const Cutscene& scene) { return with_clip_split(scene, {0, 0}, 1s); });
    ASSERT_EQ(split.has_value(), !from.empty());
    if (split) continue;
    EXPECT_THAT(split.error().at(0).message, HasSubstr("give its moves a \"from\""));
    EXPECT_EQ(split.error().at(0).line, 3);
  }
}

TEST_F(ManyClips, ADelayThatComesToNothingStaysIfItHasACommentOrOverridesAnother) {
  for (const std::string step :
       {"{<<: *late, emit: a, delay: @}", "emit: a\n    delay: @  # Note.", "delay: @\t# Note.\n    emit: a",
        "{emit: a,\n    delay: @,  # Note.\n    name: b}", "emit: a\n    delay:  # Note.\n      @",
        "emit: a\n    # Note.\n    delay: @\n    name: b"}) {
    const auto with_delay = [&step](char delay) {
      std::string text = "x-late: &late {delay: 2}\nsequence:\n  - " + step + '\n';
      std::ranges::replace(text, '@', delay);
      return text;
    };
    open(with_delay('1'));
    ASSERT_TRUE(editor.move_clip({0, 0}, 0s));
    EXPECT_EQ(saved(), with_delay('0'));
  }
  open("sequence:\n  - {emit: a, delay: 1}  # Note.\n");
  ASSERT_TRUE(editor.move_clip({0, 0}, 0s));
  EXPECT_EQ(saved(), "sequence:\n  - {emit: a}  # Note.\n");
}

TEST_F(ManyClips, TrimmingTheStartOfASoundOrANestedFileLeavesTheRestWhereItWas) {
  open_clips("{file: a.ogg, start: 2, duration: 3, clip_in: 0.5}", "type: audio");
  EXPECT_EQ(clips_after(editor.resize_clip({0, 0}, 3s, 5s)), "{file: a.ogg, start: 3, duration: 2, clip_in: 1.5}");
  EXPECT_EQ(clips_after(editor.resize_clip({0, 0}, 0s, 5s)), "{file: a.ogg, start: 1.5, duration: 3.5, clip_in: 0}");
  open_clips("{file: a.ogg, start: 1}", "type: audio");
  EXPECT_EQ(clips_after(editor.resize_clip({0, 0}, 1500ms, editor.outline().tracks[0].clips[0].end)),
            "{file: a.ogg, start: 1.5, clip_in: 0.5}");

  folder.write("inner.yaml", "tracks: [{type: signal, clips: [{start: 6, emit: a}]}]");
  open("tracks:\n  - {type: timeline, clips: [{start: 1, file: inner.yaml, speed: 2}]}\n");
  EXPECT_EQ(clips_after(editor.resize_clip({0, 0}, 2s, 4s)), "{start: 2, file: inner.yaml, speed: 2, clip_in: 2}");
  EXPECT_EQ(editor.outline().cues.at(0).time, 4s);
}

constexpr std::string_view scene_to_copy = R"(x-slow: &slow {duration: 2}
actors: {a: {}}
sequence:
  - {name: greet, actor: a, say: "Well, hello."}
  - {delay: 1}
  - together: [{emit: one}, {emit: two}]
tracks:
  - type: opacity
    actor: a
    clips:
      - {<<: *slow, name: dim, start: 1, to: 0}
      - {delay: 1, end: dim.end + 2, to: 1}
)";

Clips every_clip(const Outline& outline) {
  Clips clips;
  for (std::size_t track = 0; track < outline.tracks.size(); ++track) {
    for (std::size_t clip = 0; clip < outline.tracks[track].clips.size(); ++clip) clips.push_back({track, clip});
  }
  return clips;
}

TEST_F(ManyClips, CopiedClipsAreACutsceneOfTheirOwnThatPastesIntoAnyFile) {
  open(scene_to_copy);
  const std::string text = copied_text(editor.scene(), every_clip(editor.outline()));
  EXPECT_EQ(text, R"(sequence:
  - {name: greet, actor: a, say: "Well, hello."}
  - {delay: 1}
  - together:
      - {emit: one}
      - {emit: two}
tracks:
  - type: opacity
    actor: a
    clips:
      - {start: 0, duration: 2, name: dim, to: 0}
      - {start: 3, end: 4, to: 1}
)");
  const Edit paste = [&](const Cutscene& scene) { return with_pasted(scene, text, {10s}); };
  ASSERT_TRUE(editor.apply(paste));
  EXPECT_THAT(saved(), HasSubstr("two}]\n  - {name: greet_2, actor: a,"));
  EXPECT_THAT(saved(), ::testing::EndsWith("to: 1}\n      - {start: 10, duration: 2, name: dim_2, to: 0}\n"
                                           "      - {start: 13, end: 14, to: 1}\n"));
  open("actors: {a: {}}\ntracks: [{type: signal, clips: []}]\n");
  ASSERT_TRUE(editor.apply(paste));
  EXPECT_EQ(every_clip(editor.outline()).size(), 5U);
  open("actors: {b: {}}\nsequence: [{emit: go}]\n");
  EXPECT_THAT(clips_after(editor.apply(paste)), HasSubstr("\"a\""));
}

TEST_F(ManyClips, PastingTakesClipsAsTheyAreWrittenAndRefusesOtherText) {
  const auto pasted = [this](std::string_view text) {
    open_clips("{set: [0, 0]}");
    return clips_with(with_pasted, text, PastePlace{3s, 0});
  };
  EXPECT_EQ(pasted("\xEF\xBB\xBF  - by: [1, 0]\r\n    duration: 30f\r\n  - {set: [2, 2]}\r\n"),
            "{set: [0, 0]}, {start: 3, by: [1, 0], duration: 30f}, {set: [2, 2]}");
  EXPECT_EQ(pasted("{delay: 1, set: [2, 2]}"), "{set: [0, 0]}, {start: 4, set: [2, 2]}");
  for (const char* text : {"", "Dear Sir,", "[1, 2]", "{a: [", "tracks: 3", "tracks: [{clips: 3}]", "tracks: []",
                           "{actors: {}, sequence: [{emit: a}]}", "{to: [1, 1], colour: red}"}) {
    EXPECT_THAT(pasted(text), ::testing::StartsWith("refused: ")) << text;
  }
}

TEST_F(ManyClips, PastedGroupsAndChoicesAreInBlockStyleUnlessTheFileIsInBrackets) {
  const std::string steps = R"(  - say: Well
    choose: answer
    options:
      - name: go
        text: Go
        sequence:
          - together:
              - {emit: one}
              - {emit: two}
      - {name: stay, text: Stay}
)";
  const Edit paste = [&](const Cutscene& scene) { return with_pasted(scene, steps, {1s}); };
  open("sequence:\n  - {emit: first}\n");
  ASSERT_TRUE(editor.apply(paste));
  EXPECT_EQ(saved(), "sequence:\n  - {emit: first}\n" + steps);
  open(R"({"sequence": [{"emit": "first"}]})");
  ASSERT_TRUE(editor.apply(paste));
  EXPECT_THAT(saved(), AllOf(HasSubstr(R"([{"together": [{"emit": "one"}, )"), Not(HasSubstr("\n"))));
}

}  // namespace
}  // namespace cueline::edit
