// For tests that hold a small cutscene to values worked out by hand. Each `yaml` is text for `load_bundle`.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>

#include "cueline/player.hpp"

namespace cueline::test {

/// A cutscene of 20 s with those actors, on line 2, and those tracks, from line 3. Both are the inside of brackets.
[[nodiscard]] std::string scene_of(const std::string& actors, const std::string& tracks);
/// The same with one track, of `type` and any more keys, on an actor `a` with the base values `base`.
[[nodiscard]] std::string one_track(const std::string& type, const std::string& clips, const std::string& base = {});

/// Fails the test, and gives an empty timeline, if it does not load.
[[nodiscard]] Timeline timeline_of(const std::string& yaml);
/// The errors and warnings, as they are printed.
[[nodiscard]] std::string problems_of(const std::string& yaml);
[[nodiscard]] testing::AssertionResult holds(const std::string& text, const std::string& part);

[[nodiscard]] inline Time at(double seconds) { return to_time(std::chrono::duration<double>(seconds)); }

/// A value at a time: text, or its first numbers with 0 and 1 for a boolean.
struct Expected {
  Expected(double when, double number) : time(when), numbers{number} {}
  Expected(double when, std::initializer_list<double> first) : time(when), numbers(first) {}
  Expected(double when, std::string_view words) : time(when), text(words) {}

  double time;
  std::vector<double> numbers;
  std::string text;
};

/// Seeks to each time, and compares to 1e-5 of the value or of 1.
[[nodiscard]] testing::AssertionResult gives(Player& player, const std::string& path,
                                             std::initializer_list<Expected> values);
[[nodiscard]] testing::AssertionResult gives(const std::string& yaml, const std::string& path,
                                             std::initializer_list<Expected> values);

/// A player that has started, and notes the signals that it fires.
class Listener {
 public:
  explicit Listener(const std::string& yaml);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  /// Those since the last call, as `door@1.5 key@2`; a `~` marks one that was skipped.
  std::string heard();
  /// Advances, and gives what was heard.
  std::string step(double seconds);

  Player player;

 private:
  std::string heard_;
};

}  // namespace cueline::test
