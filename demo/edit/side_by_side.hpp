#pragma once

#include <functional>
#include <future>

namespace cueline::edit {

/// Runs `second` on another thread while this one runs `first`.
inline void side_by_side(const std::function<void()>& first, const std::function<void()>& second) {
  std::future<void> other = std::async(std::launch::async, second);
  first();
  other.get();
}

}  // namespace cueline::edit
