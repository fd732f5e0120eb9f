#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>
#include <vector>

#include "cueline/script.hpp"

namespace cueline::test {

/// A local that shows when it is destroyed.
class OnExit {
 public:
  explicit OnExit(std::function<void()> action) : action_(std::move(action)) {}
  OnExit(const OnExit&) = delete;
  OnExit& operator=(const OnExit&) = delete;
  ~OnExit() { action_(); }

 private:
  std::function<void()> action_;
};

class ScriptFixture : public testing::Test {
 public:
  void note(std::string text) { notes.push_back(std::move(text)); }
  OnExit note_on_exit(const char* text) {
    return OnExit([this, text] { note(text); });
  }
  Script note_after(Time duration, const char* text) {
    co_await delay(duration);
    note(text);
  }
  /// Never ends by itself.
  Script idle(const char* note_when_destroyed) {
    const OnExit local = note_on_exit(note_when_destroyed);
    co_await delay(forever);
    note("woke from forever");
  }

  std::vector<std::string> notes;
  Scheduler scheduler;
};

}  // namespace cueline::test
