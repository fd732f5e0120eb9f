// Variables, answers and languages on the command line.
#include "cli_fixture.hpp"

namespace cueline::testing {
namespace {

class Inputs : public Cli {
 protected:
  Inputs() {
    folder.write("inn.yaml", R"(variables: {pace: 50, met: false, tint: [1, 1, 1], spot: [100, 0], who: Wren}
stage: {size: [64, 36]}
actors: {hero: {look: {shape: rect, size: [20, 20]}}}
sequence:
  - {type: color, actor: hero, set: $tint}
  - {name: walk, type: position, actor: hero, to: $spot, speed: $pace}
  - when: {met: true}
    together: [{type: position, actor: hero, by: [0, 10], duration: 1}]
  - say: Stay, $who?
    choose: answer
    options:
      - {name: stay, text: Gladly}
      - {name: leave, text: Not now, sequence: [{delay: 2}, {name: out, type: opacity, actor: hero, to: 0, duration: 1}]}
)");
  }

  [[nodiscard]] Json last_line(const Words& arguments) const {
    const std::vector<Json> lines = json_lines(cueline(arguments));
    return lines.empty() ? Json() : lines.back();
  }
};

TEST_F(Inputs, SetReadsAValueOfTheVariablesKind) {
  const Json end = last_line({"sample", "inn.yaml", "--set", "met=Yes", "--set", "tint=red", "--set", "spot=[20, 0]",
                              "--set", "who=1,000 = many", "--at", "walk.end + 1"});
  EXPECT_EQ(end["time"], 1.4);
  EXPECT_EQ(end["values"]["hero.position"], Json::parse("[20, 10, 0]"));
  EXPECT_EQ(end["values"]["hero.color"], Json::parse("[1, 0, 0, 1]"));
  EXPECT_EQ(end["line"]["text"], "Stay, 1,000 = many?");
}

TEST_F(Inputs, AWrongOneIsRefusedWithItsCause) {
  const auto refuses = [&](const std::string& option, const std::string& value, const std::string& cause) {
    expect_refusal({"sample", "inn.yaml", "--at", "0", option, value}, 2, cause);
  };
  refuses("--set", "pace=250ms",
          R"(--set pace=250ms: "pace" holds a number, but "250ms" is a time; in seconds, write 0.25)");
  refuses("--set", "pace=fast", R"("fast" is not a number)");
  refuses("--set", "pace=0", "must be above 0");
  refuses("--set", "met=1", R"("met" holds true or false)");
  refuses("--set", "spot=red", "holds a list of numbers");
  refuses("--set", "pase=1", R"(did you mean "pace")");
  refuses("--set", "pace", "NAME=VALUE");
  refuses("--set", "answer=stay", "cannot be set");
  refuses("--answer", "dance", R"(--answer: the choice "answer" does not offer "dance")");
}

TEST_F(Inputs, RenderTakesThemToo) {
  ASSERT_EQ(cueline({"render", "inn.yaml", "--at", "0", "-o", "white.png"}).status, 0);
  ASSERT_EQ(cueline({"render", "inn.yaml", "--at", "0", "-o", "red.png", "--set", "tint=red"}).status, 0);
  EXPECT_NE(file_bytes(folder.path("white.png")), file_bytes(folder.path("red.png")));
  const Outcome answered = cueline({"render", "inn.yaml", "--answer", "leave", "--at", "out.end", "-o", "out.png"});
  EXPECT_EQ(answered.status, 0) << answered.err;
  expect_refusal({"render", "inn.yaml", "-o", "x.png", "--set", "pace=fast"}, 2, "--set pace=fast");
}

TEST_F(Inputs, TraceSeeksToAnAnchorOfThePresentLayout) {
  const Json end = last_line({"trace", "inn.yaml", "advance=9", "choose=leave", "seek=out.start + 0.5"});
  EXPECT_EQ(end["values"]["hero.opacity"], 0.5);
  expect_refusal({"trace", "inn.yaml", "advance=1", "seek=nowhere"}, 2, "nowhere");
}

TEST_F(Inputs, ExplainNamesTheStepItsLengthAndWhatIsLeftOut) {
  const std::string account = cueline({"explain", "inn.yaml", "--at", "1", "hero.position"}).out;
  EXPECT_THAT(account, HasSubstr("step \"walk\", 0 s to 2 s  (inn.yaml:6)"));
  EXPECT_THAT(account, HasSubstr("takes 2 s: 100 units at 50 a second"));
  EXPECT_THAT(account, HasSubstr("left out  step 3.1 at 2 s  (inn.yaml:8)"));
}

TEST_F(Inputs, ExplainCountsOneUnitInTheSingular) {
  folder.write("inch.yaml", "actors: {hero: {}}\nsequence: [{type: position, actor: hero, by: [1, 0], speed: 2}]");
  EXPECT_THAT(cueline({"explain", "inch.yaml", "--at", "0.1", "hero.position"}).out,
              HasSubstr("takes 0.5 s: 1 unit at 2 a second"));
}

TEST_F(Inputs, CheckFindsAVoiceThatOneLanguageLacks) {
  folder.write("de.po", "msgid \"Hi\"\nmsgstr \"Hallo\"\n");
  folder.write("voiced.yaml", "translations: {de: de.po}\nsequence: [{say: Hi, voice: $language/hi.wav}]");
  const Json report = Json::parse(cueline({"check", "--format", "json", "voiced.yaml"}).out);
  ASSERT_EQ(report["diagnostics"].size(), 2U) << report;
  EXPECT_THAT(report["diagnostics"][0]["message"].get<std::string>(), HasSubstr("en/hi.wav"));
  EXPECT_THAT(report["diagnostics"][1]["message"].get<std::string>(), HasSubstr("de/hi.wav"));
  EXPECT_EQ(report["diagnostics"][1]["line"], 2);
}

TEST_F(Inputs, CheckAcceptsAFileThatIsOnlyForIncluding) {
  folder.write("cast.yaml", "actors: {hero: {}}\nvariables: {gold: 0}");
  const Outcome outcome = cueline({"check", "--strict", "cast.yaml"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "cast.yaml: ok\n");
  EXPECT_THAT(outcome.err, HasSubstr("note: there is nothing to play"));
}

}  // namespace
}  // namespace cueline::testing
