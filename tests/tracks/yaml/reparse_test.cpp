#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cueline/kinds.hpp"
#include "cueline/yaml.hpp"
#include "cueline/yaml_document.hpp"

namespace cueline::testing {
namespace {

void list_nodes(std::ostream& out, YamlNode node) {
  out << static_cast<int>(node.kind()) << static_cast<int>(node.style()) << ' ' << node.begin() << '-' << node.end()
      << ' ' << node.place().line << ':' << node.place().column << ' ' << node.anchor() << node.tag() << " <"
      << node.text() << "> " << node.resolved().begin() << ' ' << node.entries().size() << '\n';
  for (const YamlNode child : node.children()) list_nodes(out, child);
}

/// All that a caller can see of a document, or its errors.
std::string all_about(const Result<YamlDocument>& document) {
  std::ostringstream out;
  if (document) {
    out << document->text() << document->describe("").warnings;
    list_nodes(out, document->root());
  } else {
    out << document.error();
  }
  return out.str();
}

constexpr std::string_view mixed_styles = R"(a: &x {p: 1, q: [2, 3]}
b:
  - {é: [1, {r: "s\tt"}], u: [3, 4]}   # note
  - v: 1
    w: two
      lines

    # between
  - text: |+
      kept

  - - 5
    - k: 6
      l: {m: 7,
          n: 8}
c:
- {<<: *x, p: [9]}
- y: &z !!str 1
  none:
d: [{e: 1}, {f: *z}, {g: ü}]
h:
  i: last)";

TEST(YamlDocument, ReparsingGivesWhatParsingGives) {
  constexpr auto pieces = std::to_array<std::string_view>(
      {"",  "1", "25", "é", ", ", ", j: 1", "\n",  "\n    j: 1", "\n  - ", " ",   "  ",    "#",    " #1", "- ", ": ",
       "[", "]", "{",  "}", "\"", "'",      "&x ", "*x",         "!!str ", "|\n", "\n---", "\r\n", "\t",  "<<", "? "});
  std::mt19937 random(4);
  int accepted = 0;
  for (int run = 0; run < 200; ++run) {
    std::string text(mixed_styles);
    YamlDocument document = YamlDocument::parse(text).value();
    for (int step = 0; step < 10; ++step) {
      std::string next = text;
      next.replace(random() % (text.size() + 1), random() % 3, pieces.at(random() % pieces.size()));
      const Result<YamlDocument> reparsed = document.reparse(next);
      ASSERT_EQ(all_about(reparsed), all_about(YamlDocument::parse(next))) << "from\n" << text;
      if (!reparsed) continue;
      document = *reparsed;
      text = next;
      ++accepted;
    }
  }
  EXPECT_GT(accepted, 400);
}

/// Writes other scalars, and adds entries, all over a text. Returns how many of 3,000 versions could be read.
int compare_respellings_of(const std::string& original) {
  const std::string long_word(70, 'w');
  const auto words = std::to_array<std::string_view>(
      {"0",     "-2.5",   "36f", "a.end + 1", "k",    "l",   "1:02.5", "true",   "\"k\"",
       "\"t\"", "\"2f\"", "'l'", "null",      "-",    "- 1", "---",    "1 ",     "1, 2",
       "a: b",  "é",      "",    "1:",        "1 #2", "\"k", "'k''",   "\"k \"", long_word});
  const YamlDocument document = YamlDocument::parse(original).value();
  std::mt19937 random(5);
  int accepted = 0;
  for (int run = 0; run < 3000; ++run) {
    std::string text = original;
    const std::size_t rarity = 8 + random() % 90;
    const auto word = [&] { return std::string(words.at(random() % (run % 2 == 0 ? 12 : words.size()))); };
    // From the last to the first, so that the offsets hold.
    std::map<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> patches;
    for (std::vector pending{document.root()}; !pending.empty();) {
      const YamlNode node = pending.back();
      pending.pop_back();
      for (const YamlNode child : node.children()) {
        pending.push_back(child);
        if (run % 3 == 0 || node.kind() != YamlNode::Kind::map || random() % rarity != 0) continue;
        const bool in_block = node.style() == YamlNode::Style::block;
        const std::size_t line = text.rfind('\n', child.begin()) + 1;
        const std::string new_line = ",\n" + text.substr(line, text.find_first_not_of(" \t", line) - line);
        const bool is_tight = run % 5 == 0;
        const std::string in_flow = run % 3 == 2 ? new_line : is_tight ? "," : ", ";
        std::string entry = in_block ? '\n' + std::string(node.place().column - 1, ' ') : in_flow;
        entry.append(word()).append(is_tight ? ":" : ": ").append(word());
        patches[in_block ? std::min(text.find('\n', child.end()), text.size()) : child.end()] = {0, entry};
      }
      if (node.kind() == YamlNode::Kind::scalar && random() % rarity == 0)
        patches[node.begin()] = {node.end() - node.begin(), word()};
    }
    for (const auto& [begin, patch] : patches) text.replace(begin, patch.first, patch.second);
    const Result<YamlDocument> reparsed = document.reparse(text);
    EXPECT_EQ(all_about(reparsed), all_about(YamlDocument::parse(text))) << text;
    if (::testing::Test::HasFailure()) break;
    accepted += reparsed ? 1 : 0;
  }
  return accepted;
}

TEST(YamlDocument, ReparsingSeveralNewScalarsAndKeysGivesWhatParsingGives) {
  constexpr std::string_view more =
      "\nj: {k: &w 1, *w : 2, l: [m: 3, 4,5], n: , o: 6}\np: 7 #8\nq:\n  9\n? r\n: &v 10\n"
      "s:\n  - &t kk: 'é' # note\n    u: [1]\n  - ? v\n    : 2\n  - w: 1:30\n\n      # note\n    x: {y: *v ,\n      z: "
      "a}";
  EXPECT_GT(compare_respellings_of(std::string(mixed_styles).append(more)), 1000);
}

TEST(YamlDocument, SoItDoesInJson) {
  std::string json = R"({
 "a": {"k": 1, "m":"1f","n": [2, {"é": "x"}]},
 "b": [{
  "l": "a.end", "o": 3,
  "p": {
"q": true}, "r": [4, "s"]
 }, {
  "t": 5}, {"u": 6}],
 "v": "w"
})";
  EXPECT_GT(compare_respellings_of(json), 1000);
  std::ranges::replace(json, ' ', '\t');
  EXPECT_GT(compare_respellings_of(json), 1000);
  std::erase_if(json, [](char c) { return c == '\t' || c == '\n'; });
  EXPECT_GT(compare_respellings_of(json), 1000);
}

TEST(YamlDocument, ReparsingAddedLinesGivesWhatParsingGives) {
  const std::string text = std::string(mixed_styles)
                               .append(
                                   "\nj:\n  ? k\n  : 1\n  l: &w\n    m: 2\n  n:\n  - o\n\n  # note\n  -\n    p: >\n    "
                                   "  q\n\n  <<:\n    r: 3\n#4\ns: *w\n");
  const YamlDocument document = YamlDocument::parse(text).value();
  // Each `_` is the indentation.
  constexpr auto additions = std::to_array<std::string_view>({"_- 1",
                                                              "_- v: 1\n_  t: [é, \"\\t\"]",
                                                              "\n_# note\n_t:\n_  - {a: 1}\n",
                                                              "_t:\n_- 1\n_u: 2",
                                                              "_v: 2",
                                                              "_t: |+\n_  x",
                                                              "_- ",
                                                              "_t:",
                                                              "_<<: {t: 1}",
                                                              "_<<: *x",
                                                              "_- &y 1",
                                                              "_? t\n_: 1",
                                                              "_#1\n_t: word",
                                                              "_t: word\n\t",
                                                              "_word",
                                                              "_[1]",
                                                              "---\n_t: 1",
                                                              "_t: 1\n...",
                                                              "_- - 5\n_  - 6",
                                                              "_t: a\n_  b"});
  int accepted = 0;
  for (std::size_t line = 0; line < text.size();) {
    line = text.find('\n', line) + 1;
    for (std::size_t indent = 0; indent <= 6; ++indent) {
      for (const std::string_view addition : additions) {
        std::string next = text.substr(0, line);
        for (const char c : addition) c == '_' ? next.append(indent, ' ') : next += c;
        next.append("\n").append(text.substr(line));
        const Result<YamlDocument> reparsed = document.reparse(next);
        ASSERT_EQ(all_about(reparsed), all_about(YamlDocument::parse(next))) << next;
        accepted += reparsed ? 1 : 0;
      }
    }
  }
  EXPECT_GT(accepted, 400);
}

TEST(YamlDocument, ReparsingKeepsToTheLimitsOfTheWholeFile) {
  const YamlDocument document = YamlDocument::parse("a: [[1], 2]", "", {.nesting = 4, .nodes = 9}).value();
  EXPECT_TRUE(document.reparse("a: [[[1]], 2]"));
  EXPECT_FALSE(document.reparse("a: [[[[1]]], 2]"));
  EXPECT_FALSE(document.reparse("a: [[1, 2, 3, 4, 5], 2]"));
  const YamlDocument map = YamlDocument::parse("a: {b: 1}\nc: 2", "", {.nodes = 9}).value();
  EXPECT_TRUE(map.reparse("a: {b: 1, d: 3}\nc: 2"));
  EXPECT_FALSE(map.reparse("a: {b: 1, d: 3}\nc: 2\ne: 4"));
  const YamlDocument list = YamlDocument::parse("a:\n- 1\n", "", {.nesting = 3}).value();
  for (const char* next : {"a:\n- 1\n- [2]\n", "a:\n- 1\n- [[2]]\n"})
    EXPECT_EQ(list.reparse(next).has_value(), YamlDocument::parse(next, "", {.nesting = 3}).has_value()) << next;
}

TEST(YamlDocument, ItsDescriptionCompilesAsItsTextLoads) {
  constexpr std::string_view text = "name: Take #2\nduration: 3\nsequence: [{emit: go}]\n";
  const Timeline compiled = compile(YamlDocument::parse(text).value().describe("<string>"), builtin_kinds()).value();
  const Timeline loaded = load_string(text).value();
  EXPECT_EQ(compiled.duration(), loaded.duration());
  ASSERT_EQ(compiled.warnings().size(), loaded.warnings().size());
  EXPECT_EQ(compiled.warnings().at(0).message, loaded.warnings().at(0).message);
}

}  // namespace
}  // namespace cueline::testing
