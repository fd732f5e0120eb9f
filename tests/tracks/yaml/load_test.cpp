#include <gmock/gmock.h>

#include <filesystem>
#include <locale>
#include <map>

#include "cueline/player.hpp"
#include "reading.hpp"
#include "support_program/temp_folder.hpp"

#ifndef _WIN32
#include <sys/stat.h>
#endif

namespace cueline::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;

constexpr std::string_view walk =
    "actors: {Zoë: {}}\ntracks: [{type: position, actor: Zoë, clips: [{duration: 0.5, to: [0.125, 1000.5]}]}]\n";

void expect_walk(const Result<Timeline>& timeline) {
  ASSERT_TRUE(timeline) << timeline.error();
  Player player(*timeline);
  player.seek(250ms);
  EXPECT_EQ(player.value<Vec2>("Zoë.position").value(), (Vec2{0.0625F, 500.25F}));
}

std::string problems_in(const std::filesystem::path& path) { return to_string(load_file(path).error()); }

TEST(Load, AWindowsFileInAFolderWithAccents) {
  TempFolder folder;
  folder.write("Mes scènes/世界/marché.yaml",
               bytes_of<char16_t>(u"\uFEFFactors: {Zoë: {}}\r\ntracks:\r\n  - type: position\r\n    actor: Zoë\r\n"
                                  u"    clips: [{duration: 0.5, to: [0.125, 1000.5]}]\r\n",
                                  false));
  const std::string path =
      folder.write("Mes scènes/début.yaml",
                   "\uFEFFactors: {Zoë: {}}\r\ntracks:\r\n  - {type: timeline, clips: [{file: 世界/marché.yaml}]}\r\n");
  expect_walk(load_file(std::u8string(path.begin(), path.end())));
}

TEST(Load, Json) {
  expect_walk(load_string(R"({"actors":{"Zo\u00eb":{}},"tracks":[{"type":"position","actor":"Zo\u00eb",)"
                          R"("clips":[{"duration":"0.5","to":[1.25e-1,1000.5]}]}]})"));
}

TEST(Load, ADecimalCommaLocale) {
  struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale usual = std::locale::global(std::locale(std::locale::classic(), new German));
  expect_walk(load_string(walk));
  EXPECT_THAT(to_string(load_string(repeated("\n", 1233) + "a: #fff").error()), HasSubstr(":1234:4: error"));
  std::locale::global(usual);
}

TEST(Load, OnlyRegularFilesAreOpened) {
  const TempFolder folder;
  EXPECT_THAT(problems_in(folder.path("none.yaml")), HasSubstr("none.yaml: error: no such file"));
  EXPECT_THAT(problems_in(folder.path()), HasSubstr("a folder"));
  EXPECT_FALSE(read_file(CUELINE_SOURCE_DIR "/LICENSE" + std::string(1, '\0'), 1U << 20U));
  EXPECT_THAT(to_string(read_file(CUELINE_SOURCE_DIR "/LICENSE", 10).error()), HasSubstr("the limit is 10 bytes"));
#ifndef _WIN32
  ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
  EXPECT_THAT(problems_in(folder.path("pipe")), HasSubstr("a pipe"));
  EXPECT_THAT(problems_in("/dev/null"), HasSubstr("a device"));
#endif
}

TEST(Load, AGameCanSupplyTheFiles) {
  std::map<std::string, std::string> archive{
      {"pack/main.yaml", "actors: {Zoë: {}}\ntracks: [{type: timeline, clips: [{file: walk.yaml}]}]"},
      {"pack/walk.yaml", std::string(walk)}};
  LoadOptions options;
  options.read = [&](const std::string& path, std::size_t) { return Result<std::string>(archive.at(path)); };
  expect_walk(load_file("pack/main.yaml", options));

  archive["pack/walk.yaml"] = "\nname: 'open";
  const std::string said = to_string(load_file("pack/main.yaml", options).error());
  EXPECT_THAT(said, HasSubstr("pack/walk.yaml:2:7: error"));
  EXPECT_THAT(said, HasSubstr("pack/main.yaml:2:"));
  // The reader throws for this one.
  EXPECT_THAT(to_string(load_file("lost.yaml", options).error()), HasSubstr("lost.yaml: error: cannot load"));
}

TEST(Load, MistakesInTheYamlAndInTheMeaningComeTogether) {
  const Result<Timeline> loaded = load_string(R"(actors: {a: {colr: red}}
tracks:
  - {type: color, actor: a, clips: [{duration: 1, to: rgb(1, 2, 3)}]}
  - {type: color, actor: a, clips: [{duration: -1, to: red}]}
  - {type: color, actor: a, clips: [{duration: 1, to: #f00}]}
)");
  std::vector<std::uint32_t> lines;
  for (const Diagnostic& error : loaded.error()) lines.push_back(error.line);
  EXPECT_THAT(lines, ::testing::ElementsAre(1, 3, 4, 5)) << loaded.error();
}

}  // namespace
}  // namespace cueline::testing
