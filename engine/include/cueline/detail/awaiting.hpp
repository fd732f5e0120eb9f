#pragma once

#include <concepts>
#include <coroutine>
#include <exception>
#include <utility>

// How a suspended script and its scheduler meet. A script never resumes another: it notes what it awaits and returns to
// the scheduler, so the stack stays flat however deep scripts nest.
namespace cueline::detail {

class Strand;

/// The base of what a script can await. Each has a `begin`, which asks the strand for a wake-up or returns true to go
/// on at once, and may hide these two.
struct ScriptWait {
  /// Called at the wake-up. True if the script can go on; else it has asked for another.
  static bool wake(Strand& /*strand*/) { return true; }
  /// The value of the `co_await`.
  static void result() {}
};

template <class T>
concept Awaitable = std::derived_from<T, ScriptWait>;

/// Any wait in progress. It has no virtual function in the library, which is built without type information.
class Suspension {
 public:
  virtual bool begin(Strand& strand) = 0;
  virtual bool wake(Strand& strand) = 0;

  std::exception_ptr error;  ///< Thrown from the `co_await`.

 protected:
  ~Suspension() = default;
};

/// The part of a coroutine that the scheduler sees.
struct ScriptFrame {
  /// The suspension before a script's first line.
  struct Opening : std::suspend_always {
    void await_suspend(std::coroutine_handle<> self) const noexcept { frame->address = self.address(); }
    ScriptFrame* frame;
  };

  void resume() const;
  void destroy() const;

  std::coroutine_handle<> handle;
  void* address = nullptr;  ///< Where the coroutine believes that it is.
  ScriptFrame* caller = nullptr;
  Suspension* wait = nullptr;  ///< While it is at a `co_await`.
  std::exception_ptr error;    ///< What escaped from it.
};

template <Awaitable W>
class Awaiter final : public Suspension {
 public:
  Awaiter(ScriptFrame& frame, W wait) : frame_(&frame), wait_(std::move(wait)) {}

  [[nodiscard]] bool await_ready() const { return false; }
  void await_suspend(std::coroutine_handle<> /*handle*/) { frame_->wait = this; }
  auto await_resume() {
    frame_->wait = nullptr;
    if (error) std::rethrow_exception(error);
    return wait_.result();
  }

 private:
  bool begin(Strand& strand) override {
    return guarded([&] { return wait_.begin(strand); });
  }
  bool wake(Strand& strand) override {
    return guarded([&] { return wait_.wake(strand); });
  }

  /// A wait may call the game's code. The scheduler is built without exceptions, so one must not pass through it.
  template <class Function>
  bool guarded(Function function) {
#ifdef __cpp_exceptions
    try {
      return function();
    } catch (...) {
      error = std::current_exception();
      return true;
    }
#else
    return function();
#endif
  }

  ScriptFrame* frame_;
  W wait_;
};

}  // namespace cueline::detail
