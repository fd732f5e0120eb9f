#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "play/playback.hpp"

namespace cueline::detail {

/// Memory for the players of a timeline that has many. A game tends to step them in the order in which it made them; so
/// if they lie side by side, each can ask for the memory of one that is soon to come. Any thread may use it.
class PlayerPool {
 public:
  /// Room for a Playback, and for the counts that a shared_ptr keeps before it.
  struct alignas(Playback) Seat {
    std::array<std::byte, sizeof(Playback) + (2 * cache_line)> bytes;
  };

  [[nodiscard]] Seat* take();
  /// The memory goes back to the system along with the last seat.
  void give_back(Seat* seat);

 private:
  using Bench = std::array<Seat, 64>;

  std::mutex mutex_;
  std::vector<std::unique_ptr<Bench>> benches_;
  std::vector<Seat*> free_;  ///< Has room for every seat, so that giving one back never allocates.
  std::size_t taken_ = 0;
};

/// In the timeline's pool if it has many players, and else on its own.
[[nodiscard]] std::shared_ptr<Playback> make_playback(Timeline timeline);

}  // namespace cueline::detail
