#include "play/handlers.hpp"

#include <algorithm>

namespace cueline::detail {

void Handlers::remove(std::uint64_t id) {
  for (const std::unique_ptr<Handler>& handler : handlers_) {
    if (handler->id == id) handler->id = 0;
  }
  sweep();
}

void Handlers::remove_all() {
  for (const std::unique_ptr<Handler>& handler : handlers_) handler->id = 0;
  sweep();
}

/// One at a time, and out of the list first: what a handler has captured may remove another as it is destroyed.
void Handlers::sweep() {
  while (running_ == 0) {
    const auto removed = std::ranges::find(handlers_, 0U, &Handler::id);
    if (removed == handlers_.end()) return;
    const std::unique_ptr<Handler> last_owner = std::move(*removed);
    handlers_.erase(removed);
  }
}

}  // namespace cueline::detail
