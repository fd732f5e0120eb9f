#include "support_scenes/examples.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support_scenes/bundle.hpp"
#include "support_scenes/readings.hpp"

namespace cueline::test {
namespace {

bool is_as_expected(const AnyValue& value, const Expected& expected) {
  if (const auto* text = std::get_if<std::string>(&value)) return expected.numbers.empty() && *text == expected.text;
  std::vector<float> numbers = numbers_of(value);
  numbers.resize(std::min(numbers.size(), expected.numbers.size()));
  return !numbers.empty() && std::ranges::equal(numbers, expected.numbers, [](double found, double wanted) {
    return std::abs(found - wanted) <= 1e-5 * std::max(std::abs(wanted), 1.0);
  });
}

}  // namespace

std::string scene_of(const std::string& actors, const std::string& tracks) {
  return "duration: 20\nactors: {" + actors + "}\ntracks: [" + tracks + "]\n";
}

std::string one_track(const std::string& type, const std::string& clips, const std::string& base) {
  return scene_of("a: {" + base + "}", "{actor: a, type: " + type + ", clips: [" + clips + "]}");
}

Timeline timeline_of(const std::string& yaml) {
  const Result<Timeline> timeline = load_bundle(yaml);
  EXPECT_TRUE(timeline) << timeline.error();
  return timeline.value_or({});
}

std::string problems_of(const std::string& yaml) {
  const Result<Timeline> timeline = load_bundle(yaml);
  return to_string(timeline ? timeline->warnings() : timeline.error());
}

testing::AssertionResult holds(const std::string& text, const std::string& part) {
  return testing::AssertionResult(text.find(part) != std::string::npos) << "the text is: " << text;
}

testing::AssertionResult gives(Player& player, const std::string& path, std::initializer_list<Expected> values) {
  for (const Expected& expected : values) {
    player.seek(at(expected.time));
    const Result<Explanation> account = explain(player, path);
    if (!account) return testing::AssertionFailure() << account.error();
    const AnyValue value = read_value(player, path, static_cast<ValueType>(account->value.index()));
    if (is_as_expected(value, expected)) continue;
    const auto* text = std::get_if<std::string>(&value);
    return testing::AssertionFailure() << path << " at " << expected.time << " is "
                                       << (text != nullptr ? *text : testing::PrintToString(numbers_of(value)));
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult gives(const std::string& yaml, const std::string& path,
                               std::initializer_list<Expected> values) {
  Player player(timeline_of(yaml));
  return gives(player, path, values);
}

Listener::Listener(const std::string& yaml) : player(timeline_of(yaml)) {
  player.on_signal([this](const Signal& signal) {
    if (!heard_.empty()) heard_ += ' ';
    heard_ += (signal.skipped ? "~" : "") + std::string(signal.name) + '@' + format_time(signal.time);
  });
  player.play();
}

std::string Listener::heard() { return std::exchange(heard_, {}); }

std::string Listener::step(double seconds) {
  player.advance(at(seconds));
  return heard();
}

}  // namespace cueline::test
