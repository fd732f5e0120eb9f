#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "cueline/node.hpp"

namespace cueline::detail {

/// Collects the keys of a map, leaving out those with nothing to say.
class FieldWriter {
 public:
  FieldWriter& add(std::string_view key, Node value) {
    if (value) entries_.push_back({std::string(key), std::move(value), {}});
    return *this;
  }
  FieldWriter& add_if(bool wanted, std::string_view key, Node value) {
    return wanted ? add(key, std::move(value)) : *this;
  }
  /// Leaves the writer empty.
  [[nodiscard]] Node take() { return std::exchange(entries_, {}); }

 private:
  Node::Map entries_;
};

/// The file's word for an enumerator. A number that is none of them gives a word that the compiler refuses.
template <class Enum, std::size_t Count>
[[nodiscard]] std::string word_for(Enum value, const std::array<const char*, Count>& words) {
  const auto index = static_cast<std::size_t>(value);
  return index < Count ? words[index] : "enumerator " + std::to_string(index);
}

}  // namespace cueline::detail
