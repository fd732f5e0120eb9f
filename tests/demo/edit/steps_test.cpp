#include <gmock/gmock.h>

#include <array>
#include <chrono>
#include <stdexcept>

#include "cueline/player.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/repetition.hpp"
#include "edit/cutscene/screenplay.hpp"
#include "edit/cutscene/step_edits.hpp"
#include "edited_file.hpp"

namespace cueline::edit {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

class EditSteps : public EditedFile {
 protected:
  static constexpr std::string_view head =
      "variables: {gap: 1, pace: 50, spot: [9, 9]}\nactors: {a: {}, b: {}}\nsequence: [";

  void open_steps(std::string_view steps) {
    editor = Editor(folder.write("scene.yaml", std::string(head) + std::string(steps) + "]\n"),
                    [this](const std::string&) -> Result<Time> { return sound; });
    const Result<void> loaded = editor.reload();
    ASSERT_TRUE(loaded) << loaded.error();
  }

  /// The steps after an edit, or why it was refused.
  template <class T>
  std::string steps_after(const Result<T>& edit) {
    if (!edit) return "refused: " + edit.error().at(0).message;
    const std::string text = saved();
    return text.substr(head.size(), text.size() - head.size() - 2);
  }

  [[nodiscard]] ClipRef step(const std::vector<std::size_t>& path) const {
    const std::vector<Outline::Track>& tracks = editor.outline().tracks;
    for (std::size_t track = 0; track < tracks.size(); ++track) {
      for (std::size_t clip = 0; clip < tracks[track].clips.size(); ++clip) {
        if (tracks[track].clips[clip].step == path) return {track, clip};
      }
    }
    throw std::out_of_range("no such step");
  }

  Time sound = 2s;
};

TEST_F(EditSteps, MovingOneWritesItsDelay) {
  open_steps("{emit: x}, {together: [{emit: y, delay: 250ms}]}");
  EXPECT_EQ(steps_after(editor.move_clip(step({0}), 1s)), "{emit: x, delay: 1}, {together: [{emit: y, delay: 250ms}]}");
  EXPECT_EQ(steps_after(editor.move_clip(step({1, 0}), 500ms)),
            "{emit: x, delay: 1}, {together: [{emit: y, delay: -500ms}]}");
}

TEST_F(EditSteps, OneCanPassAnotherOnItsLane) {
  open_steps("{together: [{emit: x, delay: 1}, {emit: y, delay: 2}]}");
  EXPECT_EQ(steps_after(editor.move_clip(step({0, 0}), 3s)), "{together: [{emit: x, delay: 3}, {emit: y, delay: 2}]}");
}

TEST_F(EditSteps, NoneGoesBackPastAWait) {
  open_steps("{delay: 2}, {wait: w}, {emit: x}");
  EXPECT_THAT(steps_after(editor.move_clip(step({2}), 1s)), HasSubstr("cannot reach back past a wait"));
}

TEST_F(EditSteps, StretchingWritesTheSpeedIfThereIsOne) {
  open_steps("{actor: a, path: [[200, 0]], speed: 100}");
  EXPECT_EQ(steps_after(editor.resize_clip(step({0}), 0s, 3s)), "{actor: a, path: [[200, 0]], speed: 66.7}");
  open_steps("{type: rotation, actor: a, by: 90, speed: 90, loops: 2}");
  EXPECT_EQ(steps_after(editor.resize_clip(step({0}), 1s, 2s)),
            "{type: rotation, actor: a, by: 90, speed: 180, loops: 2, delay: 1}");
  open_clips("{to: [100, 0], speed: 100}");
  EXPECT_EQ(clips_after(editor.resize_clip({0, 0}, 0s, 4s)), "{to: [100, 0], speed: 25}");
}

TEST_F(EditSteps, StretchingAnyOtherWritesItsDuration) {
  open_steps("{say: Hello}");
  EXPECT_EQ(steps_after(editor.resize_clip(step({0}), 0s, 3s)), "{say: Hello, duration: 3}");
  open_steps("{type: audio, file: s.wav, duration: file}");
  EXPECT_EQ(steps_after(editor.resize_clip(step({0}), 0s, 1500ms)), "{type: audio, file: s.wav, duration: 1.5}");
  open_steps("{type: audio, file: s.wav}, {delay: 4}");
  EXPECT_EQ(steps_after(editor.resize_clip(step({0}), 0s, 1s)),
            "{type: audio, file: s.wav, background: true, duration: 1}, {delay: 4}");
}

TEST_F(EditSteps, NoDragOverwritesAVariableOrALatest) {
  open_steps("{type: position, actor: a, delay: $gap, to: $spot, speed: $pace}");
  const ClipRef walk = step({0});
  EXPECT_THAT(steps_after(editor.move_clip(walk, 2s)), HasSubstr("\"delay\" comes from the variable $gap"));
  EXPECT_THAT(steps_after(editor.resize_clip(walk, 1s, 5s)), HasSubstr("\"speed\" comes from the variable $pace"));
  const ControlPoint end = editor.points(walk, Player(editor.timeline())).back();
  EXPECT_THAT(steps_after(editor.set_point(walk, end, {1, 2, 0})), HasSubstr("\"to\" comes from the variable $spot"));
  EXPECT_FALSE(editor.nudge_field(walk, "speed", 1));
  EXPECT_THAT(steps_after(editor.set_field(walk, "speed", "7")), HasSubstr("speed: 7}"));

  open_clips("{start: {latest: [arrive, 1]}, duration: 1, by: [1, 0]}");
  EXPECT_THAT(clips_after(editor.move_clip({0, 0}, 3s)), HasSubstr("\"start\" is the \"latest\""));
}

TEST_F(EditSteps, ADuplicateFollowsItsOriginal) {
  open_steps("{name: hi, say: Hi}, {together: [{type: opacity, actor: a, to: 0, duration: 2}]}");
  const Result<ClipRef> copy = editor.duplicate_clip(step({1, 0}));
  EXPECT_THAT(steps_after(copy), HasSubstr("duration: 2}, {type: opacity, actor: a, to: 0, duration: 2, delay: 2}]"));
  EXPECT_EQ(*copy, step({1, 1}));
  EXPECT_THAT(steps_after(editor.duplicate_clip(step({0}))), HasSubstr("{name: hi, say: Hi}, {name: hi_2, say: Hi}, "));
  EXPECT_THAT(steps_after(editor.add_clip(step({0}).track, 0s)), HasSubstr("in the screenplay"));
}

TEST_F(EditSteps, TheDuplicatesOfSeveralStartAfterThemAll) {
  const auto copies = [this](const std::string& steps, const std::vector<std::vector<std::size_t>>& places) {
    open_steps(steps);
    std::vector<ClipRef> clips;
    clips.reserve(places.size());
    for (const std::vector<std::size_t>& place : places) clips.push_back(step(place));
    const Repetition copy = repetition_of(editor.scene(), clips);
    return std::pair(copy.place.step.value().place, copy.text);
  };
  const auto at = [](std::vector<std::size_t> place, const std::string& first, const std::string& second) {
    return std::pair(std::move(place), "sequence:\n  - " + first + "\n  - " + second + '\n');
  };
  const std::string fade = "{type: opacity, actor: a, to: 0, duration: 2";
  EXPECT_EQ(copies("{together: [" + fade + "}, {emit: x, delay: 250ms}, {emit: y}]}", {{0, 0}, {0, 1}}),
            at({0, 2}, fade + ", delay: 2}", "{emit: x, delay: 2250ms}"));
  EXPECT_EQ(copies(fade + ", background: true}, {emit: x, delay: 0.5}, {delay: 9}", {{0}, {1}}),
            at({2}, fade + ", background: true, delay: 1.5}", "{emit: x, delay: 0.5}"));
  EXPECT_EQ(copies("{together: [{emit: w}, " + fade + "}]}, {together: [{emit: x}, {emit: y}]}", {{0, 1}, {1, 0}}),
            at({2}, fade + '}', "{emit: x}"));
  EXPECT_EQ(copies(fade + "}, {when: {gap: 2}, sequence: [{emit: x}, {emit: y}]}", {{0}, {1, 0}}),
            at({2}, fade + '}', "{emit: x}"));
}

TEST_F(EditSteps, TheDuplicateOfAGroupInATogetherStartsAfterIt) {
  const std::string group = "{sequence: [{type: opacity, actor: a, to: 0, duration: 2}]}";
  open_steps("{together: [" + group + "]}");
  EXPECT_EQ(steps_after(editor.apply([](const Cutscene& scene) { return with_step_repeated(scene, {{0, 0}}); })),
            "{together: [" + group + ", {delay: 2, " + group.substr(1) + "]}");
}

TEST_F(EditSteps, OneThatIsLeftOutIsTypedIntoAndDeletedButNotDragged) {
  open_steps("{choose: c, options: [{name: p, text: P}, {name: q, text: Q, sequence: [{emit: x}, {emit: y}]}]}");
  EXPECT_THAT(steps_after(editor.move_clip(step({0, 1, 0}), 5s)), HasSubstr("left out"));
  EXPECT_THAT(steps_after(editor.set_field(step({0, 1, 1}), "delay", "2")), HasSubstr("{emit: y, delay: 2}"));
  EXPECT_THAT(steps_after(editor.delete_clip(step({0, 1, 0}))), HasSubstr("sequence: [{emit: y, delay: 2}]"));
  EXPECT_THAT(steps_after(editor.set_field(step({0}), "options[1].text", "R")), HasSubstr("{name: q, text: R, "));
}

TEST_F(EditSteps, AGroupGoesWithItsLastStep) {
  const auto without = [this](const std::vector<ClipRef>& clips) {
    return steps_after(editor.apply([&](const Cutscene& scene) { return without_clips(scene, clips); }));
  };
  open_steps("{together: [{sequence: [{emit: x}]}, {emit: y}]}, {emit: z}");
  EXPECT_EQ(without({step({0, 0, 0}), step({0, 1})}), "{emit: z}");
  open_steps("{choose: c, options: [{name: p, text: P, sequence: [{together: [{emit: x}]}]}]}");
  EXPECT_EQ(without({step({0, 0, 0, 0})}), "{choose: c, options: [{name: p, text: P}]}");
  open_steps("&g {together: [{emit: x}]}, *g");
  EXPECT_EQ(without({step({0, 0})}), "&g {together: []}, *g");
  open_steps("{together: [{sequence: [{delay: 1}]}]}, {emit: z}");
  EXPECT_EQ(steps_after(editor.apply([](const Cutscene& scene) { return without_step(scene, {{0, 0, 0}}); })),
            "{emit: z}");
}

TEST_F(EditSteps, AGroupGoesWhenItsLastStepIsMovedOut) {
  const auto moved = [this](const char* steps, const StepRef& from, const StepRef& to) {
    open_steps(steps);
    const StepRef place = place_after_move(editor.scene(), from, to);
    std::string after =
        steps_after(editor.apply([&](const Cutscene& scene) { return with_step_moved(scene, from, to); }));
    EXPECT_EQ(editor.scene().screenplay()->find(place)->text("emit"), "x") << after;
    return after;
  };
  const char* nested = "{together: [{sequence: [{emit: x}]}]}, {emit: z}";
  EXPECT_EQ(moved(nested, {{0, 0, 0}}, {{2}}), "{emit: z}, {emit: x}");
  EXPECT_EQ(moved(nested, {{0, 0, 0}}, {{0}}), "{emit: x}, {emit: z}");
  EXPECT_EQ(moved(nested, {{0, 0, 0}}, {{0, 1}}), "{together: [{emit: x}]}, {emit: z}");
  EXPECT_EQ(moved("{together: [{emit: x}, {emit: y}]}", {{0, 0}}, {{1}}), "{together: [{emit: y}]}, {emit: x}");
}

TEST_F(EditSteps, DeletingAllThatPlaysLeavesOnlyTheActors) {
  const std::string actors = "name: Start\n\nactors:\n  a: {}\n";
  const auto delete_first = [this](const Cutscene& scene) { return without_clips(scene, std::array{step({0, 0})}); };
  open(actors + "\nsequence:  # in turn\n  - together:\n      - {emit: x}\n");
  ASSERT_TRUE(editor.apply(delete_first));
  EXPECT_EQ(saved(), actors);
  ASSERT_TRUE(editor.apply([](const Cutscene& scene) { return with_step(scene, {{0}}, line_step("a", "Hi")); }));
  EXPECT_EQ(saved(), actors + "\nsequence:\n  - {actor: a, say: Hi}\n");
  ASSERT_TRUE(editor.delete_clip(step({0})));
  EXPECT_EQ(saved(), actors);

  open("duration: 2\nsequence: [{together: [{emit: x}]}]\n");
  EXPECT_THAT(steps_after(editor.apply(delete_first)), HasSubstr("refused: this file has no tracks and no steps"));
}

TEST_F(EditSteps, OneForSeveralActorsIsShared) {
  open_steps("{type: opacity, actor: [a, b], to: 0, duration: 1}, {type: opacity, actor: a, to: 1, duration: 1}");
  EXPECT_THAT(editor.sharing(step({0})).value_or(""), HasSubstr("written once for 2 actors"));
  EXPECT_EQ(editor.sharing(step({1})), std::nullopt);
}

TEST_F(EditSteps, ASoundThatChangesRetimesThem) {
  open_steps("{type: audio, file: s.wav, duration: file}");
  sound = 3s;
  ASSERT_TRUE(editor.refresh());
  EXPECT_EQ(editor.timeline().duration(), 3s);
}

TEST_F(EditSteps, AnIncludedActorIsEditedWhereTheValueThatCountsIsWritten) {
  folder.write("lib/cast.yaml", "actors:\n  a: {position: [1, 2], opacity: 0.5}\n  b: {}\n");
  open("include: lib/cast.yaml\nactors: {a: {opacity: 0.25}}\nsequence: [{delay: 1}]\n");
  const auto actor = [&](std::string_view name) {
    const std::vector<Outline::Actor>& actors = editor.outline().actors;
    return ActorRef{static_cast<std::size_t>(std::ranges::find(actors, name, &Outline::Actor::name) - actors.begin())};
  };
  EXPECT_EQ(std::ranges::count(editor.fields(actor("a")), "opacity", &InspectorField::key), 1);
  EXPECT_EQ(editor.sharing(actor("a"), std::array<std::string_view, 1>{"opacity"}), std::nullopt);
  EXPECT_THAT(editor.sharing(actor("a"), std::array<std::string_view, 1>{"position.x"}).value_or(""),
              HasSubstr("lives in cast.yaml"));
  ASSERT_TRUE(editor.set_field(actor("a"), "opacity", "0.75"));
  ASSERT_TRUE(editor.set_field(actor("a"), "rotation", "10"));
  ASSERT_TRUE(editor.set_base_position(actor("a").actor, {3, 2, 0}));
  ASSERT_TRUE(editor.set_field(actor("b"), "scale", "2"));
  EXPECT_THAT(saved(), HasSubstr("actors: {a: {opacity: 0.75, rotation: 10}}"));
  EXPECT_EQ(saved("lib/cast.yaml"), "actors:\n  a: {position: [3, 2], opacity: 0.5}\n  b: {scale: 2}\n");
}

}  // namespace
}  // namespace cueline::edit
