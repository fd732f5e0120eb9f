// What a format-1 file means must never change. If these fail, mend the engine, not the files in frozen/.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "cueline/shape.hpp"
#include "cueline/yaml.hpp"
#include "cueline/yaml_document.hpp"
#include "readings.hpp"
#include "support_program/temp_folder.hpp"

namespace cueline::testing {
namespace {

using namespace std::chrono_literals;

Timeline load_frozen() { return load_from_tree("tests/data/frozen/format_1.yaml"); }

std::string frozen_text(const std::string& name) { return file_bytes(CUELINE_SOURCE_DIR "/tests/data/frozen/" + name); }

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

void expect_reading(const Reading& reading, const std::string& expected) {
  if (reading.numbers.empty()) {
    EXPECT_EQ(reading.text, expected);
    return;
  }
  std::vector<float> numbers;
  float largest = 1;
  for (const std::string& number : split(expected, ' ')) {
    largest = std::max(largest, std::abs(numbers.emplace_back(std::stof(number))));
  }
  EXPECT_THAT(reading.numbers, ::testing::Pointwise(::testing::FloatNear(1e-5F * largest), numbers));
}

TEST(FrozenFormat, GivesItsValues) {
  Player player(load_frozen());
  EXPECT_EQ(to_string(player.timeline().warnings()), "");
  const std::vector<std::string> rows = split(frozen_text("format_1_values.tsv"), '\n');
  const std::vector<std::string> times = split(rows.at(0), '\t');
  for (std::size_t column = 1; column < times.size(); ++column) {
    player.seek(*player.timeline().time_of(times[column]));
    const auto readings = read_driven(player);
    for (std::size_t row = 1; row < rows.size(); ++row) {
      const std::vector<std::string> cells = split(rows[row], '\t');
      SCOPED_TRACE(cells.at(0) + " at " + times[column]);
      expect_reading(readings.at(cells.at(0)), cells.at(column));
    }
  }
}

void log_signal(std::ostream& log, const Signal& signal) {
  log << to_seconds(signal.time) << (signal.waits ? " wait " : " signal ") << signal.name;
  if (!signal.actor.empty()) log << " of " << signal.actor;
  if (signal.backward) log << ", backward";
  if (signal.skipped) log << ", skipped";
  if (const Node& data = signal.data) {
    log << ": " << data["count"].number() << (data["rare"].boolean() ? " rare " : " ") << data["item"].text();
  }
  log << '\n';
}

void log_sounds(std::ostream& log, const Player& player) {
  for (const Sound& sound : player.sounds()) {
    log << to_seconds(player.time()) << " sound " << std::filesystem::path(sound.file).filename().string() << " at "
        << to_seconds(sound.offset) << ", gain " << sound.gain << (sound.free_run ? ", free\n" : "\n");
  }
}

TEST(FrozenFormat, FiresItsSignalsAndSounds) {
  std::ostringstream log;
  Player player(load_frozen());
  player.on_signal([&](const Signal& signal) { log_signal(log, signal); });

  log << "# played, answering each wait after 5 seconds at most\n";
  player.play();
  for (int step = 0; step < 10 && player.state() != State::finished; ++step) {
    player.advance(5s);
    player.proceed();
  }
  EXPECT_EQ(player.state(), State::finished);
  EXPECT_EQ(*player.value<float>("meter.parameters.fade"), 10) << "after: release";

  log << "# skipped\n";
  player.play();
  player.skip();

  log << "# heard\n";
  for (const Time time : {Time(500ms), Time(1500ms), Time(2500ms), Time(3s)}) {
    player.seek(time);
    log_sounds(log, player);
  }
  EXPECT_EQ(log.str(), frozen_text("format_1_events.txt"));
}

/// Keys and words of the format. Fields with one name and help are one key, and equal lists of words are one list.
using Vocabulary = std::set<std::string>;

std::string key_of(const Field& field) { return field.name + " (" + field.help + ")"; }

std::string word_of(const Shape& shape, std::string_view word) {
  return std::string(word) + " of " + ::testing::PrintToString(shape.words);
}

void list_offered(const Shape& shape, Vocabulary& offered) {
  for (const std::string& word : shape.words) offered.insert(word_of(shape, word));
  for (const Shape& item : shape.items) list_offered(item, offered);
  for (const Shape& entry : shape.entries) list_offered(entry, offered);
  for (const Field& field : shape.fields) {
    offered.insert(key_of(field));
    list_offered(field.shape, offered);
  }
}

void list_used(const Shape& shape, const YamlNode& node, Vocabulary& used) {
  if (node.kind() == YamlNode::Kind::scalar) used.insert(word_of(shape, node.text()));
  if (node.kind() == YamlNode::Kind::list && !shape.items.empty()) {
    for (const YamlNode& item : node.children()) list_used(shape.items.back(), item, used);
  }
  if (node.kind() != YamlNode::Kind::map) return;
  for (const auto& [name, value] : node.entries()) {
    for (const Shape& entry : shape.entries) list_used(entry, value, used);
    for (const Field& field : shape.fields) {
      if (field.name != name.text()) continue;
      used.insert(key_of(field));
      list_used(field.shape, value, used);
    }
  }
}

YamlNode value_of(const YamlNode& map, std::string_view key) {
  const std::vector<YamlNode::Entry> entries = map.entries();
  const auto found = std::ranges::find(entries, key, [](const YamlNode::Entry& entry) { return entry.key.text(); });
  return entries.at(static_cast<std::size_t>(found - entries.begin())).value;
}

Vocabulary whole_vocabulary() {
  const FormatShapes& shapes = shapes_of(builtin_kinds());
  Vocabulary offered;
  list_offered(shapes.document, offered);
  for (const Field& kind : shapes.tracks) list_offered(kind.shape, offered);
  return offered;
}

TEST(FormatReference, NamesEveryKeyAndWord) {
  const std::string page = file_bytes(CUELINE_SOURCE_DIR "/docs/format.md");
  for (const std::string& entry : whole_vocabulary()) {
    const std::string word = entry.substr(0, entry.find(' '));
    const auto has = [&](const std::string& text) { return page.find(text) != std::string::npos; };
    EXPECT_TRUE(has('`' + word + '`') || has(word + ':')) << "docs/format.md does not name " << entry;
  }
}

TEST(FrozenFormat, UsesEveryKeyAndWord) {
  const FormatShapes& shapes = shapes_of(builtin_kinds());
  Vocabulary unused = whole_vocabulary();
  ASSERT_GT(unused.size(), 100U);

  Vocabulary used;
  for (const std::filesystem::path& path : cutscenes_in("tests/data/frozen")) {
    const YamlDocument document = *YamlDocument::parse(frozen_text(path.filename().string()));
    list_used(shapes.document, document.root(), used);
    for (const YamlNode& track : value_of(document.root(), "tracks").children()) {
      for (const Field& kind : shapes.tracks) {
        if (kind.name == value_of(track, "type").text()) list_used(kind.shape, track, used);
      }
    }
  }
  std::erase_if(unused, [&](const std::string& word) { return used.contains(word); });
  for (const std::string& word : unused) ADD_FAILURE() << "no frozen file uses " << word;
}

}  // namespace
}  // namespace cueline::testing
