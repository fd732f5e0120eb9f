#include "cli_fixture.hpp"

namespace cueline::testing {
namespace {

std::vector<double> times_in(const Outcome& outcome) {
  std::vector<double> times;
  for (const Json& line : json_lines(outcome)) times.push_back(line["time"]);
  return times;
}

TEST_F(Cli, SamplePrintsALineForEachTimeInTheOrderGiven) {
  EXPECT_EQ(cueline({"sample", "walk.yaml", "--at", "climb.end - 0.5,30f", "--at", "arrive"}).out,
            R"({"time":2.5,"values":{"hero.position":[100,-20,7]}}
{"time":0.5,"values":{"hero.position":[25,0,7]}}
{"time":2,"values":{"hero.position":[100,0,7]}}
)");
}

TEST_F(Cli, SampleClampsTimes) {
  EXPECT_EQ(times_in(cueline({"sample", "walk.yaml", "--at=-1,99"})), (std::vector{0.0, 3.0}));
}

TEST_F(Cli, SampleTakesEveryFrameInARange) {
  EXPECT_EQ(times_in(cueline({"sample", "walk.yaml", "--fps", "1"})), (std::vector{0.0, 1.0, 2.0, 3.0}));
  EXPECT_EQ(times_in(cueline({"sample", "walk.yaml", "--fps", "2", "--from", "0.7", "--to", "arrive"})),
            (std::vector{1.0, 1.5, 2.0}));
  EXPECT_EQ(times_in(cueline({"sample", "walk.yaml", "--fps", "30000/1001", "--to", "99"})).size(), 90U);
}

TEST_F(Cli, SamplingAnEndlessTimelineStopsAndSaysSo) {
  folder.write("spin.yaml", R"(actors: {a: {}}
tracks: [{type: rotation, actor: a, clips: [{start: 1, duration: forever, by: 9, wave: {shape: sine}}]}])");
  const Outcome outcome = cueline({"sample", "spin.yaml", "--fps", "1"});
  EXPECT_EQ(times_in(outcome).size(), 7U);
  EXPECT_THAT(outcome.err, HasSubstr("stops at 6 s"));
  EXPECT_EQ(times_in(cueline({"sample", "spin.yaml", "--fps", "1", "--to", "20"})).size(), 21U);
}

TEST_F(Cli, SampleRefusesBadTimesBeforePrinting) {
  expect_refusal({"sample", "walk.yaml"}, 2, "--at T,T,... or --fps N");
  expect_refusal({"sample", "walk.yaml", "--at", "1,arive"}, 2, R"(did you mean "arrive"?)");
  expect_refusal({"sample", "walk.yaml", "--at", "1,,2"}, 2, "--at");
  expect_refusal({"sample", "walk.yaml", "--at", "1", "--fps", "2"}, 2, "excludes");
  expect_refusal({"sample", "walk.yaml", "--fps", "0"}, 2, "--fps");
  expect_refusal({"sample", "walk.yaml", "--fps", "1", "--from", "4"}, 2, "after the end");
}

TEST_F(Cli, SampleLeavesOutWhatNothingDrivesAndKeepsFloatsShort) {
  folder.write("fade.yaml", R"(actors: {a: {position: [1, 2]}}
tracks:
  - {type: opacity, actor: a, clips: [{duration: 1, to: 0.1}]}
  - {type: rotation, actor: a, mute: true, clips: [{duration: 1, to: 9}]})");
  EXPECT_EQ(cueline({"sample", "fade.yaml", "--at", "1"}).out, "{\"time\":1,\"values\":{\"a.opacity\":0.1}}\n");
}

TEST_F(Cli, CsvHasAColumnForEachComponent) {
  EXPECT_EQ(cueline({"sample", "walk.yaml", "--at", "0,3", "--format", "csv"}).out,
            "time,hero.position.x,hero.position.y,hero.position.z\n0,0,0,7\n3,100,-80,7\n");
}

TEST_F(Cli, TheAuthorsTextStaysText) {
  folder.write("talk.yaml", R"(actors: {-a: {}}
tracks:
  - {type: text, actor: -a, clips: [{duration: 1, set: " =SUM(A1), \"x\"\n\e[2J\u009b é"}]})");
  const Outcome json = cueline({"sample", "talk.yaml", "--at", "0.5"});
  EXPECT_EQ(json_lines(json).at(0)["values"]["-a.text"], " =SUM(A1), \"x\"\n\x1b[2J\u009b é");
  EXPECT_THAT(json.out, HasSubstr(R"(\u001b[2J\u009b é)"));

  const std::string csv = cueline({"sample", "talk.yaml", "--at", "0.5", "--format", "csv"}).out;
  EXPECT_THAT(csv, HasSubstr(",'-a.text,"));
  EXPECT_THAT(csv, HasSubstr(",\"' =SUM(A1), \"\"x\"\"\n\\u001b[2J\\u009b é\","));
}

class CliBase : public Cli {
 protected:
  CliBase() {
    folder.write("all.yaml", R"(actors: {a: {position: [0, 0, 7], parameters: {p: 0}}}
tracks:
  - {type: position, actor: a, clips: [{start: 1, set: [1, 1]}]}
  - {type: scale, actor: a, clips: [{start: 1, set: 2}]}
  - {type: color, actor: a, clips: [{start: 1, set: red}]}
  - {type: orientation, actor: a, clips: [{start: 1, set: [1, 0, 0, 0]}]}
  - {type: active, actor: a, clips: [{start: 1, set: false}]}
  - {type: text, actor: a, clips: [{start: 1, duration: 1, set: later}]}
  - {type: parameter, actor: a, parameter: p, clips: [{start: 1, set: 1}]})");
  }

  [[nodiscard]] std::string with_base(const std::string& path, const std::string& value) const {
    return json_lines(cueline({"sample", "--base", path + '=' + value, "all.yaml", "--at", "0"}))
        .at(0)["values"][path]
        .dump();
  }

  void expect_bad_base(const std::string& setting, const std::string& cause) const {
    expect_refusal({"sample", "all.yaml", "--at", "0", "--base", setting}, 2, cause);
  }
};

TEST_F(CliBase, TakesEveryTypeOfValue) {
  EXPECT_EQ(with_base("a.position", "30,-40"), "[30,-40,7]");
  EXPECT_EQ(with_base("a.position", "[1, +2, 3e1]"), "[1,2,30]");
  EXPECT_EQ(with_base("a.scale", "3"), "[3,3,3]");
  EXPECT_EQ(with_base("a.color", "#00ff00"), "[0,1,0,1]");
  EXPECT_EQ(with_base("a.color", "rgb(0, 0, 255)"), "[0,0,1,1]");
  EXPECT_EQ(with_base("a.color", "0,0.5,1,0.25"), "[0,0.5,1,0.25]");
  EXPECT_EQ(with_base("a.orientation", "0,0,2,0"), "[0,0,1,0]");
  EXPECT_EQ(with_base("a.active", "no"), "false");
  EXPECT_EQ(with_base("a.text", "[x=1, y]"), R"("[x=1, y]")");
  EXPECT_EQ(with_base("a.parameters.p", "-.5"), "-0.5");
}

TEST_F(CliBase, MayBeGivenManyTimes) {
  const Json values = json_lines(cueline({"sample", "all.yaml", "--at", "0", "--base", "a.scale=2", "--base",
                                          "a.parameters.p=3", "--base", "a.scale=4"}))
                          .at(0)["values"];
  EXPECT_EQ(values["a.scale"][0], 4);
  EXPECT_EQ(values["a.parameters.p"], 3);
}

TEST_F(CliBase, RefusesWhatDoesNotFit) {
  expect_bad_base("a.position", "PATH=VALUE");
  expect_bad_base("a.positon=1,2", "did you mean");
  expect_bad_base("a.position=1", "x,y or x,y,z");
  expect_bad_base("a.position=1,,2", "not a number");
  expect_bad_base("a.position=nan,2", "finite");
  expect_bad_base("a.parameters.p=1e39", "finite");
  expect_bad_base("a.parameters.p=1,5", "not a number");
  expect_bad_base("a.color=255,0,0", "0..1");
  expect_bad_base("a.orientation=0,0,0,0", "quaternion");
  expect_bad_base("a.active=maybe", "true or false");
}

}  // namespace
}  // namespace cueline::testing
