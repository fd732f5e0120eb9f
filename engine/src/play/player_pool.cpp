#include "play/player_pool.hpp"

#include <utility>

namespace cueline::detail {
namespace {

/// Fewer players than this stay in a processor's cache wherever they are.
constexpr long holders_before_pooling = 256;

/// It keeps the pool alive, since a player may outlive the timeline that it was made with.
template <class T>
struct SeatAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name.

  explicit SeatAllocator(std::shared_ptr<PlayerPool> from) : pool(std::move(from)) {}
  template <class Other>
  SeatAllocator(const SeatAllocator<Other>& other) : pool(other.pool) {}

  [[nodiscard]] T* allocate(std::size_t /*one*/) {
    static_assert(sizeof(T) <= sizeof(PlayerPool::Seat));
    return reinterpret_cast<T*>(pool->take());
  }
  void deallocate(T* memory, std::size_t /*one*/) { pool->give_back(reinterpret_cast<PlayerPool::Seat*>(memory)); }
  friend bool operator==(const SeatAllocator&, const SeatAllocator&) = default;

  std::shared_ptr<PlayerPool> pool;
};

}  // namespace

PlayerPool::Seat* PlayerPool::take() {
  const std::scoped_lock lock(mutex_);
  if (free_.empty()) {
    Bench& bench = *benches_.emplace_back(std::make_unique<Bench>());
    make_room(taken_ + bench.size(), free_);
    for (std::size_t i = bench.size(); i-- > 0;) free_.push_back(&bench[i]);
  }
  Seat* seat = free_.back();
  free_.pop_back();
  ++taken_;
  return seat;
}

void PlayerPool::give_back(Seat* seat) {
  const std::scoped_lock lock(mutex_);
  free_.push_back(seat);
  if (--taken_ > 0) return;
  free_ = std::vector<Seat*>();
  benches_.clear();
}

std::shared_ptr<Playback> make_playback(Timeline timeline) {
  const std::shared_ptr<PlayerPool>& pool = Access::program(timeline).players;
  if (!pool || Access::holders(timeline) < holders_before_pooling)
    return std::make_shared<Playback>(std::move(timeline));
  return std::allocate_shared<Playback>(SeatAllocator<Playback>(pool), std::move(timeline), sizeof(PlayerPool::Seat));
}

}  // namespace cueline::detail
