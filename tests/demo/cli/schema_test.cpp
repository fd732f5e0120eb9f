#include <filesystem>

#include "cli_fixture.hpp"

namespace cueline::testing {
namespace {

constexpr const char* schema_copy = CUELINE_SOURCE_DIR "/data/cueline.schema.json";

/// Runs the jsonschema package on the files. A Python ahead of the system's on the PATH may not have it.
Outcome validate(const Words& files) {
  static const std::string python =
      run_command({"python3", "-c", "import jsonschema, yaml"}).status == 0 ? "python3" : "/usr/bin/python3";
  Words command{python, CUELINE_SOURCE_DIR "/tests/demo/cli/validate.py", schema_copy};
  command.insert(command.end(), files.begin(), files.end());
  return run_command(command);
}

TEST_F(Cli, TheCopyOfTheSchemaIsCurrent) {
  EXPECT_TRUE(cueline({"schema"}).out == file_bytes(schema_copy)) << "run: ./run schema > data/cueline.schema.json";
}

TEST_F(Cli, TheSchemaAcceptsEveryExample) {
  ASSERT_EQ(cueline({"new", "starter.yaml"}).status, 0);
  Words files{folder.path("starter.yaml"), folder.write("merge.yaml", R"(x-fade: &fade {type: opacity, actor: a}
actors: {a: {x-note: anything}, bare: }
tracks: [{<<: *fade, clips: [{duration: 250ms, to: 0, x-why: [1]}]}])")};
  for (const char* examples : {CUELINE_SOURCE_DIR "/data", CUELINE_SOURCE_DIR "/demo/examples/game"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(examples)) {
      if (entry.path().extension() == ".yaml") files.push_back(entry.path().string());
    }
  }
  ASSERT_GT(files.size(), 5U);
  const Outcome outcome = validate(files);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST_F(Cli, TheSchemaRejectsMistakes) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"{type: opacity, actor: a, clips: [{duraton: 1, to: 0}]}", "'duraton'"},
      {"{type: opacity, actor: a, clips: [{duration: soon, to: 0}]}", "'soon'"},
      {"{type: opacity, actor: a, animator: true, clips: [{duration: 1, to: 0}]}", "'animator'"},
      {"{type: opacity, actor: a, weight: 1.5, clips: [{duration: 1, to: 0}]}", "1.5"},
      {"{type: opasity, actor: a, clips: []}", "'opasity'"},
      {"{actor: a, clips: []}", "'type' is a required"},
  };
  Words files;
  for (const auto& [track, cause] : mistakes) {
    files.push_back(folder.write(std::to_string(files.size()) + ".yaml", "actors: {a: {}}\ntracks: [" + track + "]"));
  }
  const Outcome outcome = validate(files);
  EXPECT_EQ(outcome.status, 1);
  const Words complaints = lines_of(outcome.out);
  ASSERT_EQ(complaints.size(), mistakes.size()) << outcome.out << outcome.err;
  for (std::size_t i = 0; i < mistakes.size(); ++i) EXPECT_THAT(complaints[i], HasSubstr(mistakes[i].second));
}

TEST_F(Cli, TheSchemaDescribesEveryKeyAndOffersEases) {
  const Json definitions = Json::parse(cueline({"schema"}).out)["definitions"];
  for (const auto& [name, definition] : definitions.items()) {
    const bool is_key = name.find('.') != std::string::npos;
    EXPECT_TRUE(!is_key || definition.contains("description")) << name;
  }
  EXPECT_THAT(definitions["ease"]["anyOf"][0]["enum"].get<Words>(), ::testing::Contains("cubic_out"));
}

}  // namespace
}  // namespace cueline::testing
