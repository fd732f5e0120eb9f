#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>

namespace cueline::window {

/// A cache that keeps only what has been used lately.
template <class Value>
class Recent {
 public:
  template <class Make>
  Value& get(const std::string& key, const Make& make) {
    if (const auto found = young_.find(key); found != young_.end()) return found->second;
    if (auto node = old_.extract(key)) return young_.insert(std::move(node)).position->second;
    return young_.emplace(key, make()).first->second;
  }

  /// Drops what has not been asked for since the last call.
  void sweep() { old_ = std::exchange(young_, {}); }

 private:
  std::unordered_map<std::string, Value> young_, old_;
};

}  // namespace cueline::window
