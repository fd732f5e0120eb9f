// Keeps the manual true. Each yaml block is a whole cutscene that passes `cueline check` and each cpp block compiles,
// unless the line before it is `<!-- from: PATH -->`; then it must be a run of that file's lines.

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <sstream>

#include "support_program/program.hpp"
#include "support_program/temp_folder.hpp"

namespace cueline::testing {
namespace {

namespace fs = std::filesystem;

struct Block {
  std::string place;
  std::string language;
  std::string origin;  ///< The file that it quotes, if any.
  std::string text;
};

struct Page {
  fs::path path;
  std::vector<Block> blocks;
  std::string prose;
};

std::string unindented(const std::string& line) {
  return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

std::string origin_named_by(const std::string& line) {
  constexpr std::string_view opening = "<!-- from: ";
  return line.starts_with(opening) ? line.substr(opening.size(), line.find(" -->") - opening.size()) : "";
}

Page read_page(const fs::path& path) {
  Page page{.path = path};
  std::istringstream in(file_bytes(path.string()));
  std::string previous;
  bool inside = false;
  int number = 1;
  for (std::string line; std::getline(in, line); ++number) {
    const std::string bare = unindented(line);
    if (bare.starts_with("```")) {
      inside = !inside;
      const std::string place = path.string() + ':' + std::to_string(number);
      if (inside)
        page.blocks.push_back({.place = place, .language = bare.substr(3), .origin = origin_named_by(previous)});
    } else {
      (inside ? page.blocks.back().text : page.prose) += line + '\n';
    }
    previous = bare;
  }
  return page;
}

std::vector<Page> read_manual() {
  std::vector<Page> pages{read_page(CUELINE_SOURCE_DIR "/README.md")};
  for (const auto& entry : fs::recursive_directory_iterator(CUELINE_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back(read_page(entry.path()));
  }
  return pages;
}

/// The blocks that quote a file, or else those of a language that stand alone.
std::vector<Block> blocks_where(bool quoted, std::string_view language = {}) {
  std::vector<Block> found;
  for (const Page& page : read_manual()) {
    std::ranges::copy_if(page.blocks, std::back_inserter(found), [&](const Block& block) {
      return quoted ? !block.origin.empty() : block.origin.empty() && block.language == language;
    });
  }
  EXPECT_FALSE(found.empty());
  return found;
}

std::string without_indentation(const std::string& text) {
  std::istringstream in(text);
  std::string result = "\n";
  for (std::string line; std::getline(in, line);) result += unindented(line) + '\n';
  return result;
}

TEST(Manual, QuotedBlocksMatchTheirFiles) {
  for (const Block& block : blocks_where(true)) {
    const std::string source = without_indentation(file_bytes(CUELINE_SOURCE_DIR "/" + block.origin));
    EXPECT_NE(source.find(without_indentation(block.text)), std::string::npos)
        << block.place << " differs from " << block.origin;
  }
}

TEST(Manual, CutscenesPassCheck) {
  TempFolder folder;
  for (const Block& block : blocks_where(false, "yaml")) {
    const Outcome outcome = run_cueline({"check", folder.write("sample.yaml", block.text)});
    EXPECT_EQ(outcome.status, 0) << block.place << '\n' << outcome.err;
  }
}

TEST(Manual, ProgramsCompile) {
  TempFolder folder;
  for (const Block& block : blocks_where(false, "cpp")) {
    const Outcome outcome =
        run_command({CUELINE_COMPILER, "-std=c++20", "-fsyntax-only", folder.write("sample.cpp", block.text)},
                    {.environment = {"CPATH=" CUELINE_SAMPLE_INCLUDES}});
    EXPECT_EQ(outcome.status, 0) << block.place << '\n' << outcome.err;
  }
}

/// What a terminal would show after the `$ cueline ...` lines of a block had been typed.
std::string replay(const std::string& transcript, const std::string& folder) {
  constexpr std::string_view prompt = "$ cueline ";
  std::istringstream in(transcript);
  std::string shown;
  for (std::string line; std::getline(in, line);) {
    if (!line.starts_with(prompt)) continue;
    std::istringstream words(line.substr(prompt.size()));
    const Outcome outcome = run_cueline({std::istream_iterator<std::string>(words), {}}, {.folder = folder});
    shown += line + '\n' + outcome.err + outcome.out;
  }
  return shown;
}

TEST(Manual, TheCommandLineTranscriptsAreTrue) {
  TempFolder folder;
  int replayed = 0;
  for (const Block& block : read_page(CUELINE_SOURCE_DIR "/docs/command-line.md").blocks) {
    if (block.language == "yaml") folder.write("walk.yaml", block.text);
    if (block.language != "console") continue;
    EXPECT_EQ(replay(block.text, folder.path()), block.text) << block.place;
    ++replayed;
  }
  EXPECT_GT(replayed, 0);
}

TEST(Manual, LinksLeadToFiles) {
  for (const Page& page : read_manual()) {
    for (std::size_t at = page.prose.find("]("); at != std::string::npos; at = page.prose.find("](", at)) {
      at += 2;
      const std::string target = page.prose.substr(at, page.prose.find_first_of("#) ", at) - at);
      const bool outside = target.find("://") != std::string::npos;
      EXPECT_TRUE(outside || fs::exists(page.path.parent_path() / target)) << page.path << " links to " << target;
    }
  }
}

}  // namespace
}  // namespace cueline::testing
