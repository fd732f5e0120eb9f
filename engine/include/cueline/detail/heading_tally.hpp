#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

#include "cueline/detail/motion.hpp"

namespace cueline::detail {

/// Headings by their weights.
class HeadingSum {
 public:
  void add(const Heading& heading, double weight, bool is_latest) {
    sum_[0] += weight * heading.x;
    sum_[1] += weight * heading.y;
    sum_[2] += weight * heading.z;
    weights_ += std::abs(weight);
    if (count_++ == 0 || is_latest) latest_ = heading;
  }

  [[nodiscard]] std::size_t count() const { return count_; }

  /// Where they cancel, the latest clip's stands.
  [[nodiscard]] Heading heading() const {
    constexpr double rounding = 1e-12;
    if (count_ == 1 || std::abs(sum_[0]) + std::abs(sum_[1]) + std::abs(sum_[2]) <= rounding * weights_) return latest_;
    const Heading way = heading_along(sum_, Steering::space).value_or(latest_);
    return {way.x, way.y, way.z, latest_.ago, latest_.moving};
  }

 private:
  Value sum_{};
  double weights_ = 0;
  std::size_t count_ = 0;
  Heading latest_;
};

/// The headings that count at one instant: those of the clips that are moving, or else those that stopped last.
class HeadingTally {
 public:
  /// A clip's start and its place, of which the greatest is the latest clip.
  using Order = std::pair<Time, std::uint32_t>;

  explicit HeadingTally(Time now) : now_(now) {}

  /// A `face` turns an actor that has just arrived, so it wins over a move that stops at the same time.
  void add(const Heading& heading, double weight, Order order, bool is_face = false) {
    const Rank rank{heading.moving, now_ - heading.ago, is_face};
    if (rank_ && rank < *rank_) return;
    if (!rank_ || rank > *rank_) *this = HeadingTally(now_);
    rank_ = rank;
    const bool is_latest = sum_.count() == 0 || order > latest_order_;
    if (is_latest) latest_order_ = order;
    sum_.add(heading, weight, is_latest);
  }

  [[nodiscard]] bool moving() const { return rank_ && std::get<0>(*rank_); }
  [[nodiscard]] bool is_mixed() const { return sum_.count() > 1; }
  /// Whether a clip that ended then could still count.
  [[nodiscard]] bool open_to(Time end) const { return !rank_ || (!moving() && end >= std::get<1>(*rank_)); }

  [[nodiscard]] std::optional<Heading> heading() const { return rank_ ? std::optional(sum_.heading()) : std::nullopt; }

 private:
  /// Moving, when, and whether it is a `face`.
  using Rank = std::tuple<bool, Time, bool>;

  Time now_;
  std::optional<Rank> rank_;
  HeadingSum sum_;
  Order latest_order_;
};

}  // namespace cueline::detail
