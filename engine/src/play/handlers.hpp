#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "cueline/events.hpp"

namespace cueline::detail {

/// A player's handlers. One may add or remove any of them, itself included, while it runs.
class Handlers {
 public:
  struct Handler {
    std::uint64_t id = 0;  ///< 0 once it has been removed.
    std::function<void(const Signal&)> on_signal;
    std::function<void(Ending)> on_end;
  };

  void add(Handler handler) { handlers_.push_back(std::make_unique<Handler>(std::move(handler))); }
  void remove(std::uint64_t id);
  void remove_all();
  [[nodiscard]] bool empty() const { return handlers_.empty(); }

  void call(const Signal& signal) { call_each(&Handler::on_signal, signal); }
  void call(Ending ending) { call_each(&Handler::on_end, ending); }

 private:
  /// Those added meanwhile wait for the next call.
  template <class Function, class Argument>
  void call_each(Function Handler::* function, const Argument& argument) {
    ++running_;
    // NOLINTNEXTLINE(modernize-loop-convert): a handler may add another, which moves them all.
    for (std::size_t i = 0, count = handlers_.size(); i < count; ++i) {
      const Handler& handler = *handlers_[i];
      if (handler.id != 0 && handler.*function) (handler.*function)(argument);
    }
    --running_;
    sweep();
  }
  void sweep();

  std::vector<std::unique_ptr<Handler>> handlers_;
  int running_ = 0;
};

}  // namespace cueline::detail
