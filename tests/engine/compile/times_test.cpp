#include "support/refusal.hpp"
#include "support_scenes/bundle.hpp"
#include "support_scenes/examples.hpp"

namespace cueline::test {
namespace {

Time duration_with(const std::string& header, const std::string& clips, const std::string& keys = {}) {
  return timeline_of(header + "\nactors: {a: {count: 3}}\ntracks: [{type: rotation, actor: a" + keys + ", clips: [" +
                     clips + "]}]")
      .duration();
}

TEST(Duration, IsTheLatestFiniteEdgeOrMarker) {
  const std::string bob = "duration: forever, by: 1, wave: sine";
  EXPECT_EQ(duration_with("", "{duration: 2, by: 1, loops: 3, loop_delay: 1}"), at(8));
  EXPECT_EQ(duration_with("markers: {last: 9}", "{duration: 2, by: 1}"), at(9));
  EXPECT_EQ(duration_with("", "{duration: 2, by: 1}", ", stagger: 1, mute: true"), at(4));
  EXPECT_EQ(duration_with("", "{duration: 2, by: 1}, {start: 1, " + bob + "}"), at(2));
  EXPECT_EQ(duration_with("", "{duration: 2, by: 1}, {" + bob + "}"), forever);
  EXPECT_EQ(duration_with("duration: go.end + 1", "{name: go, duration: 2, by: 1}"), at(3));
  EXPECT_EQ(duration_with("duration: Forever", "{duration: 2, by: 1}"), forever);
}

TEST(Anchors, PointAnywhereAndAnExactNameBeatsAnOffset) {
  const Timeline timeline = timeline_of(
      "fps: 24\nmarkers: {act: 5, act-1: 7, late cue: b.end + 12f}\nactors: {a: {}}\n"
      "tracks: [{type: rotation, actor: a, clips: [{name: c, start: b.start - 250ms, end: act-1, by: 1}]},"
      "         {type: opacity, actor: a, clips: [{name: b, Start: act-2, DURATION: 1, to: 0, x-note: 1}]}]");
  EXPECT_EQ(*timeline.time_of("c.start"), at(2.75));
  EXPECT_EQ(*timeline.time_of("c.end"), at(7));
  EXPECT_EQ(*timeline.time_of("late cue"), at(4.5));
  EXPECT_EQ(*timeline.time_of("act-1 - 1"), at(6));
  EXPECT_FALSE(timeline.time_of("Act"));
}

struct Fault {
  const char* type;
  const char* clips;
  const char* words;
};

TEST(Refusals, NameTheCause) {
  for (const Fault& fault : std::initializer_list<Fault>{
           {"rotation", "{to: 1}", R"(needs a "duration")"},
           {"rotation", "{duration: 1}", "needs a source"},
           {"rotation", "{duration: 1, to: 1, by: 1}", "exactly one source"},
           {"rotation", "{duration: 1, end: 1, to: 1}", "not both"},
           {"rotation", "{duration: forever, to: 1}", "cannot have"},
           {"rotation", "{duration: -1, to: 1}", "negative"},
           {"rotation", "{start: 2, end: 1, to: 1}", "negative length"},
           {"rotation", "{delay: -1, duration: 2, to: 1}", "before 0"},
           {"rotation", "{duration: 0.5ms, loops: 2, to: 1}", "1 ms"},
           {"rotation", "{duration: 1, loops: forever, to: 1}, {set: 1}", "after an endless"},
           {"rotation", "{duration: 1, loops: 4000000, to: 1}", "1000 hours"},
           {"rotation", "{duration: 1, by: 1, wave: sine, ease: linear}", R"(no "ease")"},
           {"rotation", "{keys: [[1, 0], [1, 1]]}", "rising"},
           {"rotation", "{name: x, set: 1}, {name: x, set: 2}", "duplicate clip name"},
           {"rotation", "{name: 12f, set: 1}", "reads as a time"},
           {"rotation", "{name: x, start: x.end, set: 1}", "circle"},
           {"rotation", "{set: 1e39}", "float"},
           {"rotation", "{set: 1, weight: -2}", "0 or more, not -2"},
           {"rotation", "{duration: 1, path: [[1, 1]]}", "unknown key"},
           {"color", "{duration: 1, by: red}", "unknown key"},
           {"color, mix: add", "{set: red}", "override"},
           {"orientation, mix: multiply", "{set: [0, 1, 0, 0]}", "override or add"},
           {"parameter, parameter: Lit", "{duration: 1, to: true}", "only source"},
           {"parameter, parameter: Lot", "{set: 1}", R"(did you mean "Lit")"},
           {"signal", "{duration: 2, wait: a}, {start: 1, wait: b}", "may not overlap"},
           {"position", "{duration: 1, face: [1, 1]}", "length 0"},
       }) {
    const std::string problems = problems_of(one_track(fault.type, fault.clips, "parameters: {Lit: no}"));
    EXPECT_TRUE(problems.starts_with("scene.yaml:3:")) << fault.clips;
    EXPECT_TRUE(holds(problems, "error: "));
    EXPECT_TRUE(holds(problems, fault.words));
  }
}

TEST(Warnings, NameTheFix) {
  for (const Fault& fault : std::initializer_list<Fault>{
           {"rotation", "{end: 3, to: 1}, {start: 1, end: 2, by: 1}", "mix: add"},
           {"rotation", "{end: 3, to: 1}, {start: 1, set: 5}", "hidden under"},
           {"rotation", "{end: 3, to: 0}", "changes nothing"},
           {"signal", "{start: 21, emit: late}", "past the timeline's end"},
           {"text", "{end: 1, set: Hi}]}, {type: signal, clips: [{start: 1, wait: key}", "right at the end"},
       }) {
    const std::string problems = problems_of(one_track(fault.type, fault.clips));
    EXPECT_TRUE(holds(problems, "warning: "));
    EXPECT_TRUE(holds(problems, fault.words));
  }
  EXPECT_EQ(
      problems_of(one_track("rotation", "{end: 3, to: 1}, {start: 1, end: 2, by: 1, weight: 1}, {start: 3, set: 5}")),
      "");
}

TEST(Limits, CanEachBeChanged) {
  const std::string yaml =
      scene_of("a: {}, b: {parent: a}, c: {parent: b}",
               "{type: rotation, actor: [a, a], clips: [{keys: [[0, 0], [9, 1]]}, {start: 1, end: 10, to: 2}]},"
               "{type: timeline, clips: [{file: inner.yaml}]}") +
      "--- inner.yaml\ntracks: [{type: signal, clips: [{emit: go}]}]";
  EXPECT_TRUE(load_bundle(yaml, {.limits = {.actors = 3,
                                            .clips = 6,
                                            .keys_and_points = 4,
                                            .active_clips = 2,
                                            .tracks_per_property = 2,
                                            .timeline_depth = 1,
                                            .parent_depth = 2,
                                            .time = at(20)}}));
  for (const Limits& limits : {Limits{.actors = 2}, Limits{.clips = 5}, Limits{.keys_and_points = 3},
                               Limits{.active_clips = 1}, Limits{.tracks_per_property = 1}, Limits{.timeline_depth = 0},
                               Limits{.parent_depth = 1}, Limits{.time = at(19)}}) {
    EXPECT_TRUE(holds(refusal(load_bundle(yaml, {.limits = limits})), "limit"));
  }
}

}  // namespace
}  // namespace cueline::test
