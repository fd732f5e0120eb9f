#include "cli_fixture.hpp"

namespace cueline::testing {
namespace {

TEST_F(Cli, TracePrintsEachSignalWithWhatItHas) {
  folder.write("door.yaml", R"(actors: {door: {}}
tracks:
  - {type: signal, clips: [{start: 0.25, emit: knock}]}
  - {type: signal, actor: door, clips: [{start: 2, emit: open, data: {key: "7", tries: [1.5, true, null]}}]})");
  EXPECT_EQ(cueline({"trace", "door.yaml", "advance=1", "pause", "skip"}).out,
            R"({"time":1,"state":"playing","signals":[{"name":"knock","time":0.25}],"values":{}}
{"time":1,"state":"paused","signals":[],"values":{}}
{"time":2,"state":"finished","signals":[{"name":"open","time":2,"actor":"door",)"
            R"("data":{"key":"7","tries":[1.5,true,null]},"skipped":true}],"values":{}}
)");
}

TEST_F(Cli, TraceKeepsTheBaseForEveryPlay) {
  const std::vector<Json> lines =
      json_lines(cueline({"trace", "walk.yaml", "--base", "hero.position=5,5", "advance=9", "play", "seek=arrive"}));
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(lines[1]["values"]["hero.position"].dump(), "[5,5,7]");
  EXPECT_EQ(lines[2]["values"]["hero.position"].dump(), "[105,5,7]");
}

TEST_F(Cli, TraceReadsEveryStepBeforeTakingOne) {
  expect_refusal({"trace", "walk.yaml"}, 2, "STEP is required");
  expect_refusal({"trace", "walk.yaml", "advance=1", "jump"}, 2, R"("jump" is not a step)");
  expect_refusal({"trace", "walk.yaml", "advance=1", "speed=inf"}, 2, "speed=inf: ");
  expect_refusal({"trace", "walk.yaml", "advance=1", "seek="}, 2, "seek=: ");
}

}  // namespace
}  // namespace cueline::testing
