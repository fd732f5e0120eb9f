#include <gmock/gmock.h>

#include "edit/cutscene/actors.hpp"
#include "edit/cutscene/markers.hpp"
#include "edit/cutscene/pose.hpp"
#include "edit/cutscene/shifts.hpp"
#include "edit/cutscene/source_switch.hpp"
#include "edit/cutscene/split.hpp"
#include "edit/cutscene/step_edits.hpp"
#include "edit/cutscene/tracks.hpp"
#include "edit/cutscene/variables.hpp"
#include "edited_file.hpp"

namespace cueline::edit {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Names : public EditedFile {
 protected:
  /// The file after an edit, or why it was refused.
  template <class Function, class... Arguments>
  std::string after(Function edit, const Arguments&... arguments) {
    const Result<void> done = editor.apply([&](const Cutscene& scene) { return edit(scene, arguments...); });
    return done ? saved() : "refused: " + done.error().at(0).message;
  }
};

TEST_F(Names, NoSplitOrSwitchPutsAValueInThePlaceOfAVariable) {
  const auto open_walk = [this](const std::string& keys) {
    open(
        "variables: {n: 100, e: quad_in}\nactors: {a: {}, b: {position: [400, 0]}}\n"
        "sequence: [{type: position, actor: a, " +
        keys + "}]\n");
  };
  for (const char* keys :
       {"to: [400, 0], speed: $n, ease: quad_in", "to: [400, 0], duration: 4, ease: $e",
        "from: [$n, 0], to: [400, 0], duration: 4", "by: [9, 0], duration: 4, wave: {shape: sine, phase: $n}"}) {
    open_walk(keys);
    EXPECT_THAT(after(with_clip_split, ClipRef{}, Time(1s)), HasSubstr("variable")) << keys;
    EXPECT_FALSE(editor.can_undo()) << keys;
  }
  for (const char* keys : {"to: [400, 0], speed: $n", "to: {actor: b}, duration: 4, stop_short: $n"}) {
    for (const char* source : {"keys", "set"}) {
      open_walk(keys);
      EXPECT_THAT(after(with_source, ClipRef{}, source), HasSubstr("comes from a variable")) << keys;
    }
  }
  open_walk("to: [400, 0], speed: $n");
  EXPECT_THAT(after(with_source, ClipRef{}, "by"), HasSubstr("by: [400, 0], speed: $n"));
  EXPECT_THAT(after(with_clip_split, ClipRef{}, Time(1s)), HasSubstr("by: [300, 0], speed: $n"));
}

TEST_F(Names, NewSectionsGoInTheirUsualPlacesInTheFilesStyle) {
  open(R"(name: Quay

actors:   # who
    hero:
        position: [1, 2]

sequence:
- {actor: hero, say: Hi}   # greets
)");
  after(with_new_marker, "arrive", Time(1500ms));
  after(with_variable, "spot", "10, 20");
  after(with_variable, "title", "Well, well");
  after(with_new_actor, "lamp", Vec2{30, 40}, Node::Map{{"look", Node::Map{{"shape", Node::unquoted("circle")}}}});
  after(with_new_track, NewTrack{"opacity", "lamp"}, Time(1s));
  after(with_new_track, NewTrack{"signal"}, Time(2s));
  EXPECT_EQ(after(with_track_renamed, last_track(editor.scene()).value(), "bells"), R"(name: Quay

variables:
    spot: [10, 20]
    title: "Well, well"

markers:
    arrive: 1.5

actors:   # who
    hero:
        position: [1, 2]
    lamp:
        position: [30, 40]
        look: {shape: circle}

sequence:
- {actor: hero, say: Hi}   # greets

tracks:
- type: opacity
  actor: lamp
  clips:
  - {start: 1, duration: 1, to: 0}
- type: signal
  name: bells
  clips:
  - {start: 2, emit: signal}
)");
}

TEST_F(Names, JsonStaysJson) {
  open(R"({"actors":{"a":{}},"sequence":[{"emit":"x"}]})");
  after(with_new_marker, "m", Time(1s));
  after(with_new_track, NewTrack{"opacity", "a"}, Time{});
  EXPECT_EQ(after(with_actor_renamed, 0U, "b"),
            R"({"markers":{"m":1},"actors":{"b":{}},"sequence":[{"emit":"x"}],)"
            R"("tracks":[{"type":"opacity","actor":"b","clips":[{"start":0,"duration":1,"to":0}]}]})");
}

TEST_F(Names, AMarkersAnchorsFollowItsNameAndOutliveIt) {
  open(R"(duration: act + 9
markers: {go: 1, act: go + 1, act-1: 5, late: {latest: [act, act-1 + 1]}}
tracks: [{type: signal, clips: [{start: "act - 6f", emit: act}, {start: act-1, emit: b}, {start: late + 1, emit: c}]}]
)");
  EXPECT_EQ(after(with_marker_renamed, "act", "go"), "refused: there is a marker \"go\" already");
  EXPECT_THAT(after(with_marker_renamed, "act", "2s"), StartsWith("refused"));
  EXPECT_EQ(after(with_marker_renamed, "act", "scene"), R"(duration: scene + 9
markers: {go: 1, scene: go + 1, act-1: 5, late: {latest: [scene, act-1 + 1]}}
tracks: [{type: signal, clips: [{start: "scene - 6f", emit: act}, {start: act-1, emit: b}, {start: late + 1, emit: c}]}]
)");
  after(without_marker, "late");
  EXPECT_EQ(after(without_marker, "scene"), R"(duration: go + 10
markers: {go: 1, act-1: 5}
tracks: [{type: signal, clips: [{start: "go + 0.9", emit: act}, {start: act-1, emit: b}, {start: 7, emit: c}]}]
)");
}

TEST_F(Names, ANameThatWouldCaptureAnAnchorIsRefused) {
  open("markers: {act: 3, b: 9}\ntracks: [{type: signal, clips: [{start: act-1, emit: a}]}]\n");
  EXPECT_THAT(after(with_new_marker, "act-1", Time(5s)), StartsWith("refused"));
  EXPECT_THAT(after(with_marker_renamed, "b", "act-1"), StartsWith("refused"));
}

TEST_F(Names, AClipsAnchorsFollowItsNameAndOutliveIt) {
  open_clips("{name: sail, start: 1, duration: 2, by: [1, 0]}, {start: sail.end + 6f, duration: 1, by: [0, 1]}");
  EXPECT_EQ(clips_after(editor.set_field(ClipRef{0, 0}, "name", "row")),
            "{name: row, start: 1, duration: 2, by: [1, 0]}, {start: row.end + 6f, duration: 1, by: [0, 1]}");
  EXPECT_THAT(clips_after(editor.set_field(ClipRef{0, 1}, "start", "sail.end")), StartsWith("refused"));
  EXPECT_EQ(clips_after(editor.delete_clip({0, 0})), "{start: 3.1, duration: 1, by: [0, 1]}");
}

TEST_F(Names, NoTimeStandsForAClipThatMayBeLeftOut) {
  const std::string fade = "\n  - {type: opacity, actor: a, clips: [{start: it.end, duration: 1, to: 0}]}\n";
  for (const char* clips :
       {"{name: it, emit: x, when: {rich: true}}", "{name: it, emit: x, when: {rich: false}}",
        "{name: it, emit: x, start: other.end}, {name: other, start: 1, emit: y, when: {rich: false}}"}) {
    open(std::string("variables: {rich: false}\nactors: {a: {}}\ntracks:\n  - {type: signal, clips: [")
             .append(clips)
             .append("]}")
             .append(fade));
    EXPECT_THAT(after(without_track, 0U), HasSubstr("may be left out, so no time could stand for it on line 5"))
        << clips;
  }
  open(
      "actors: {a: {}}\nsequence: [{choose: way, options: [{name: go, text: Go, sequence: [{name: it, delay: "
      "1}]}]}]\ntracks:" +
      fade);
  EXPECT_THAT(after(without_step, StepRef{{0, 0, 0}}), HasSubstr("may be left out"));
}

TEST_F(Names, AMarkersVariableOutlivesItOrKeepsIt) {
  const std::string head =
      "variables: {gap: 1}\nmarkers: {go: $gap}\ntracks: [{type: signal, clips: [{emit: x, start: go";
  open(head + "}]}]\n");
  EXPECT_THAT(after(without_marker, "go"), HasSubstr("start: $gap}"));
  open(head + " + 2}]}]\n");
  EXPECT_THAT(after(without_marker, "go"), HasSubstr(R"("go + 2" on line 3 cannot be written without "go")"));
}

TEST_F(Names, AKeyOfAWholeLanePassesToAStepThatIsLeft) {
  open(R"(actors: {a: {}, b: {}}
sequence:
  - {type: position, actor: a, space: world, to: [1, 1], duration: 1}
  - {type: position, actor: b, to: [2, 2], duration: 1}
  - {type: position, actor: a, mix: add, by: [3, 3], duration: 1}
  - {type: position, actor: a, to: [4, 4], duration: 1}
)");
  EXPECT_EQ(after(without_step, StepRef{{0}}), R"(actors: {a: {}, b: {}}
sequence:
  - {type: position, actor: b, to: [2, 2], duration: 1}
  - {type: position, actor: a, mix: add, by: [3, 3], duration: 1}
  - {type: position, actor: a, to: [4, 4], duration: 1, space: world}
)");
}

TEST_F(Names, APoseOrRemovedTimeLeavesWhatAVariableDecides) {
  open(R"(variables: {spot: [400, 0], rich: false}
actors: {a: {}}
tracks: [{type: position, actor: a, clips: [{duration: 1, to: $spot}, {start: 2, set: [0, 0], when: {rich: true}}]}]
)");
  EXPECT_THAT(after(with_time_inserted, Time(1500ms), Time(-1s)),
              HasSubstr("starts in the time that is to be removed"));
  after(with_pose, PoseSpot{0, "position", 1s}, Vec3{410, 0});
  Player player = editor.scene().player();
  player.set_variable("spot", Node::List{100, 0}).value();
  player.seek(1s);
  EXPECT_EQ(player.value<Vec2>("a.position").value().x, 110);
}

constexpr std::string_view cast_scene = R"(stage: {camera: boat}
actors:
  sea: {}
  boat: {parent: sea, position: [100, 50]}
  hero: {parent: boat}
  gull: {}
sequence:
  - {name: sail, type: position, actor: boat, by: [100, 0], duration: 2}
  - {actor: boat, say: boat, data: {actor: boat}}
tracks:
  - {type: opacity, actor: [gull, boat], clips: [{start: sail.end, to: 0, duration: 1}]}
  - type: position
    actor: gull
    clips:
      - {to: {actor: boat, offset: [0, -20]}, duration: 2}
      - {follow: boat, offset: [5, 0], duration: 1}
)";

TEST_F(Names, RenamingAnActorMendsWhatNamesItAndNoOtherWords) {
  open(cast_scene);
  EXPECT_EQ(after(with_actor_renamed, 1U, "gull"), "refused: there is an actor \"gull\" already");
  EXPECT_EQ(after(with_actor_renamed, 1U, "null"), R"(stage: {camera: "null"}
actors:
  sea: {}
  "null": {parent: sea, position: [100, 50]}
  hero: {parent: "null"}
  gull: {}
sequence:
  - {name: sail, type: position, actor: "null", by: [100, 0], duration: 2}
  - {actor: "null", say: boat, data: {actor: boat}}
tracks:
  - {type: opacity, actor: [gull, "null"], clips: [{start: sail.end, to: 0, duration: 1}]}
  - type: position
    actor: gull
    clips:
      - {to: {actor: "null", offset: [0, -20]}, duration: 2}
      - {follow: "null", offset: [5, 0], duration: 1}
)");
}

TEST_F(Names, DeletingAnActorKeepsItsLinesAndWhereOthersGo) {
  open(cast_scene);
  EXPECT_EQ(after(without_actor, 1U), R"(actors:
  sea: {}
  hero: {parent: sea}
  gull: {}
sequence:
  - {say: boat, data: {actor: boat}}
tracks:
  - {type: opacity, actor: [gull], clips: [{start: 2, to: 0, duration: 1}]}
  - type: position
    actor: gull
    clips:
      - {to: [200, 30], duration: 2}
      - {set: [205, 50], duration: 1}
)");
  ASSERT_TRUE(editor.undo());
  EXPECT_EQ(saved(), cast_scene);
}

TEST_F(Names, CopiesAreRenamedTogetherAndThroughAliases) {
  open(R"(x-fade: &fade {type: opacity, actor: ball_2, clips: [{to: 0, duration: 1}]}
actors: {ball: {count: 2}, ball_boy: {}}
tracks: [*fade, {<<: *fade, mix: multiply}, {<<: *fade, actor: ball_boy}]
)");
  EXPECT_EQ(after(with_actor_renamed, 1U, "orb"),
            R"(x-fade: &fade {type: opacity, actor: orb_2, clips: [{to: 0, duration: 1}]}
actors: {orb: {count: 2}, ball_boy: {}}
tracks: [*fade, {<<: *fade, mix: multiply}, {<<: *fade, actor: ball_boy}]
)");
}

TEST_F(Names, AYamlAnchorInWhatIsDeletedMovesToItsFirstAlias) {
  open(R"(actors:
  a: &glow
    look:
      size: &size [4, 4]
    text: Hi, you
  b: {look: {size: *size}}
  c: {<<: *glow}
  d: *glow
sequence: [{emit: x}]
)");
  EXPECT_EQ(after(without_actor, 0U), R"(actors:
  b: {look: {size: &size [4, 4]}}
  c: {<<: &glow {look: {size: *size}, text: "Hi, you"}}
  d: *glow
sequence: [{emit: x}]
)");
}

TEST_F(Names, IncludedAndNestedFilesKeepTheirActorsAndVariables) {
  const std::string hop =
      "variables: {far: 1}\nactors: {hero: {}}\nsequence: [{type: rotation, actor: hero, by: $far, duration: 1}]\n";
  folder.write("cast.yaml", "variables: {far: 5}\nactors: {hero: {}}\n");
  folder.write("hop.yaml", hop);
  folder.write("bow.yaml", "include: cast.yaml\nsequence: [{type: scale, actor: hero, to: $far, duration: 1}]\n");
  open("include: cast.yaml\nsequence: [{type: timeline, file: hop.yaml}, {type: timeline, file: bow.yaml}]\n");
  after(with_actor_renamed, 0U, "wren");
  EXPECT_EQ(after(with_variable_renamed, "far", "reach"),
            "include: cast.yaml\nsequence: [{type: timeline, file: hop.yaml, cast: {hero: wren}, with: {far: $reach}}, "
            "{type: timeline, file: bow.yaml}]\n");
  EXPECT_EQ(saved("cast.yaml"), "variables: {reach: 5}\nactors: {wren: {}}\n");
  EXPECT_THAT(saved("bow.yaml"), HasSubstr("actor: wren, to: $reach"));
  EXPECT_EQ(saved("hop.yaml"), hop);
  EXPECT_THAT(after(without_variable, "reach"), HasSubstr("with: {far: 5}"));
  EXPECT_THAT(saved("bow.yaml"), HasSubstr("to: 5,"));
}

TEST_F(Names, AVariableIsMendedInTextConditionsAndTranslations) {
  folder.write("de.po", "msgid \"Hi, $who.\"\nmsgstr \"Hallo, $who.\"\n");
  open(R"(variables: {who: "[W]", whole: $who}
translations: {de: de.po}
sequence:
  - {say: "Hi, $who."}
  - say: |
      ${who}s $whole
      $$who
    when: [{who: x}, {whole: y}]
  - {emit: a, when: {who: x, whole: "!= $who"}}
)");
  EXPECT_EQ(after(with_variable_renamed, "who", "name"), R"(variables: {name: "[W]", whole: $who}
translations: {de: de.po}
sequence:
  - {say: "Hi, $name."}
  - say: |
      ${name}s $whole
      $$who
    when: [{name: x}, {whole: y}]
  - {emit: a, when: {name: x, whole: "!= $name"}}
)");
  EXPECT_EQ(saved("de.po"), "msgid \"Hi, $name.\"\nmsgstr \"Hallo, $name.\"\n");
  EXPECT_EQ(after(without_variable, "name"), R"(variables: {whole: $who}
translations: {de: de.po}
sequence:
  - {say: "Hi, [[W]."}
  - say: |
      [[W]s $whole
      $$who
  - {emit: a, when: {whole: "!= [W]"}}
)");
}

TEST_F(Names, TheFirstVariableLeavesDollarSignsAsTheyWereRead) {
  const std::string plain = "sequence:\n  - {say: $5 or $cheap$$}\n";
  open(plain);
  const std::string words = editor.outline().tracks[0].clips[0].label;
  EXPECT_EQ(after(with_variable, "gold", "0"), "variables:\n  gold: 0\nsequence:\n  - {say: $5 or $$cheap$$$}\n");
  EXPECT_EQ(editor.outline().tracks[0].clips[0].label, words);
  EXPECT_EQ(after(without_variable, "gold"), plain);
}

TEST_F(Names, ATrackMovesWithItsCommentsAndLeavesNoGapBehind) {
  open(R"(tracks:
  # Bells.
  - type: signal
    clips: [{name: ring, start: 1, emit: a}]   # loud

  - {type: signal, clips: [{start: ring.end, emit: b}]}

  - {type: signal, clips: [{emit: c}]})");
  EXPECT_EQ(after(with_track_moved, 0U, 2U), R"(tracks:
  - {type: signal, clips: [{start: ring.end, emit: b}]}

  - {type: signal, clips: [{emit: c}]}

  # Bells.
  - type: signal
    clips: [{name: ring, start: 1, emit: a}]   # loud)");
  ASSERT_TRUE(editor.undo());
  after(without_track, 1U);
  EXPECT_THAT(saved(), HasSubstr("# loud\n\n  - {type: signal, clips: [{emit: c}]}"));
  ASSERT_TRUE(editor.undo());
  EXPECT_THAT(after(without_track, 0U), HasSubstr("{start: 1, emit: b}"));
}

}  // namespace
}  // namespace cueline::edit
