#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "cueline/time.hpp"

namespace cueline::test {

/// Random choices that are the same with every compiler, which the standard distributions are not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  /// From `low` to `high`, both included. The generator is SplitMix64.
  std::int64_t whole(std::int64_t low, std::int64_t high) {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return low + static_cast<std::int64_t>((bits ^ (bits >> 31U)) % static_cast<std::uint64_t>(high - low + 1));
  }
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(whole(0, static_cast<std::int64_t>(count) - 1));
  }
  bool one_in(std::size_t count) { return below(count) == 0; }
  std::string pick(std::initializer_list<std::string_view> words) {
    return std::string(words.begin()[below(words.size())]);
  }
  /// `text` one time in `count`, and else nothing.
  std::string maybe(std::size_t count, const std::string& text) { return one_in(count) ? text : std::string(); }

  /// Up to `last`. Half are on the grid of the random scenes' edges or a tick beside it, where faults gather.
  Time time(Time last) {
    const Time any{whole(0, last.count())};
    if (one_in(2)) return any;
    const Time edge = any - (any % std::chrono::milliseconds(250)) + Time{one_in(2) ? 0 : whole(-1, 1)};
    return edge < Time{} || edge > last ? any : edge;
  }

 private:
  std::uint64_t state_;
};

/// Unlike the operands of `+`, the items of a braced list are worked out in order.
inline std::string join(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

}  // namespace cueline::test
