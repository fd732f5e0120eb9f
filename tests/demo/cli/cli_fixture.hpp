#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "support_program/program.hpp"
#include "support_program/temp_folder.hpp"

namespace cueline::testing {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using ::testing::HasSubstr;
using ::testing::Not;

inline Words lines_of(const std::string& text) {
  Words lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

inline std::vector<Json> json_lines(const Outcome& outcome) {
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  std::vector<Json> objects;
  for (const std::string& line : lines_of(outcome.out)) objects.push_back(Json::parse(line));
  return objects;
}

/// Runs the program with no display, in a folder that holds `walk.yaml`.
class Cli : public ::testing::Test {
 protected:
  Cli() {
    folder.write("walk.yaml", R"(markers: {arrive: 2}
actors:
  hero: {position: [0, 0, 7]}
tracks:
  - type: position
    name: walk
    actor: hero
    clips:
      - {end: arrive, by: [100, 0]}
      - {name: climb, duration: 1, by: [0, -80], ease: quad_in}
)");
  }

  [[nodiscard]] Outcome cueline(const Words& arguments, int output_descriptor = -1) const {
    return run_cueline(arguments,
                       {folder.path(), {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}, output_descriptor});
  }

  void expect_refusal(const Words& arguments, int status, const std::string& cause) const {
    SCOPED_TRACE(::testing::PrintToString(arguments));
    const Outcome outcome = cueline(arguments);
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }

  TempFolder folder;
};

}  // namespace cueline::testing
