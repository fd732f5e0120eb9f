#pragma once

#include <concepts>
#include <coroutine>
#include <cstddef>
#include <exception>
#include <type_traits>
#include <utility>
#include <vector>

#include "cueline/detail/awaiting.hpp"

namespace cueline {

/// What a coroutine returns to be a script. Calling the coroutine allocates its frame and runs none of it: give the
/// Script to `Scheduler::start`, or await it from another. Its parameters live as long as it does, but what they refer
/// to is borrowed. A Script that is empty or has been moved from finishes at once.
class [[nodiscard]] Script {
 public:
  struct promise_type;

  Script() = default;
  /// A script of one await: `scheduler.start(lerp(...))`.
  template <detail::Awaitable W>
  Script(W wait) : Script(awaiting(std::move(wait))) {}
  /// A script from a lambda that returns one. This keeps the captures alive, which calling the lambda would not.
  template <std::invocable Function>
    requires std::same_as<std::invoke_result_t<Function>, Script>
  Script(Function function) : Script(calling(std::move(function))) {}

  Script(Script&& other) noexcept : frame_(std::exchange(other.frame_, nullptr)) {}
  Script& operator=(Script&& other) noexcept;
  ~Script();

 private:
  friend class detail::Strand;

  template <class W>
  static Script awaiting(W wait);
  template <class Function>
  static Script calling(Function function);

  detail::ScriptFrame* frame_ = nullptr;
};

namespace detail {

class CallWait : public ScriptWait {
 public:
  explicit CallWait(Script script) : script_(std::move(script)) {}
  bool begin(Strand& strand);

 private:
  Script script_;
};

class AllWait : public ScriptWait {
 public:
  explicit AllWait(std::vector<Script> scripts) : scripts_(std::move(scripts)) {}
  bool begin(Strand& strand);

 private:
  std::vector<Script> scripts_;
};

class AnyWait : public ScriptWait {
 public:
  explicit AnyWait(std::vector<Script> scripts) : scripts_(std::move(scripts)) {}
  bool begin(Strand& strand);
  bool wake(Strand& strand);
  [[nodiscard]] std::size_t result() const { return winner_; }

 private:
  std::vector<Script> scripts_;
  std::size_t winner_ = 0;
};

template <class... Parts>
std::vector<Script> scripts_of(Parts... parts) {
  std::vector<Script> scripts;
  scripts.reserve(sizeof...(parts));
  (scripts.emplace_back(std::move(parts)), ...);
  return scripts;
}

}  // namespace detail

// NOLINTBEGIN(readability-convert-member-functions-to-static): the language calls these on the promise.
struct Script::promise_type : detail::ScriptFrame {
  Script get_return_object() {
    handle = std::coroutine_handle<promise_type>::from_promise(*this);
    Script script;
    script.frame_ = this;
    return script;
  }
  Opening initial_suspend() noexcept { return {{}, this}; }
  std::suspend_always final_suspend() noexcept { return {}; }
  void return_void() {}
  void unhandled_exception() { error = std::current_exception(); }

  /// Other libraries' awaitables do not compile: they would resume the script behind the scheduler's back.
  template <detail::Awaitable W>
  detail::Awaiter<W> await_transform(W awaited) {
    return {*this, std::move(awaited)};
  }
  detail::Awaiter<detail::CallWait> await_transform(Script script) {
    return {*this, detail::CallWait(std::move(script))};
  }
};
// NOLINTEND(readability-convert-member-functions-to-static)

// g++ warns of a coroutine in a header whose frame holds the caller's lambda, though no other file can name it.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif

template <class W>
Script Script::awaiting(W wait) {
  co_await std::move(wait);
}

template <class Function>
Script Script::calling(Function function) {
  co_await function();
}

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

/// Runs scripts or awaits side by side until the last one ends.
[[nodiscard]] inline detail::AllWait when_all(std::vector<Script> scripts) {
  return detail::AllWait(std::move(scripts));
}
template <std::convertible_to<Script>... Parts>
[[nodiscard]] detail::AllWait when_all(Parts... parts) {
  return when_all(detail::scripts_of(std::move(parts)...));
}

/// Runs them side by side until one ends, cancels the others, and gives the winner's index; of none, 0.
[[nodiscard]] inline detail::AnyWait when_any(std::vector<Script> scripts) {
  return detail::AnyWait(std::move(scripts));
}
template <std::convertible_to<Script>... Parts>
[[nodiscard]] detail::AnyWait when_any(Parts... parts) {
  return when_any(detail::scripts_of(std::move(parts)...));
}

}  // namespace cueline
