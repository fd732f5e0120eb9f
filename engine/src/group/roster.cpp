#include "group/roster.hpp"

#include <utility>

#include "play/playback.hpp"

namespace cueline::detail {

PlayerId Roster::add(Player player, bool launched) {
  drop_stale_turns();
  if (free_.empty()) {
    seats_.emplace_back();
    if (free_.capacity() < seats_.size()) free_.reserve(2 * seats_.size());
    free_.push_back(static_cast<std::uint32_t>(seats_.size() - 1));
  }
  const std::uint32_t index = free_.back();
  free_.pop_back();
  Seat& seat = seats_[index];
  seat.player.emplace(std::move(player));
  seat.launched = launched;
  const PlayerId id{std::uint64_t{seat.generation} << 32U | index};
  order_.push_back({&seat, id});
  return id;
}

Player* Roster::find(PlayerId id) {
  if (index_of(id) >= seats_.size()) return nullptr;
  Seat& seat = seats_[index_of(id)];
  return seat.player && seat.generation == generation_of(id) ? &*seat.player : nullptr;
}

void Roster::remove(PlayerId id) {
  if (find(id) == nullptr) return;
  Seat& seat = seats_[index_of(id)];
  // Destroyed last, because that calls its `on_end` handlers.
  const std::optional<Player> leaving = std::exchange(seat.player, std::nullopt);
  if (++seat.generation == UINT32_MAX) {
    ++retired_;
  } else {
    free_.push_back(index_of(id));
  }
}

void Roster::clear() {
  walk([this](PlayerId id, const Seat&) { remove(id); });
  tweens_.clear();
}

void Roster::advance(std::chrono::duration<double, Time::period> step) {
  if (std::exchange(advancing_, true)) return;
  // No handler runs before the tweens have stepped, so whatever one starts takes its first step in the next call.
  tweens_.advance(step.count());
  walk([&](PlayerId id, Seat& seat) {
    seat.player->advance(step);
    if (!seat.launched || seat.generation != generation_of(id)) return;
    const State state = seat.player->state();
    if (state == State::finished || state == State::stopped) remove(id);
  });
  tweens_.report_ends();
  advancing_ = false;
}

// Many players do not fit the processor's cache, and fetching one takes longer than stepping it.
void Roster::look_ahead(std::size_t index) const {
  const auto playback_at = [this](std::size_t turn) {
    return turn < order_.size() && order_[turn].is_live() ? Access::playback_if_any(*order_[turn].seat->player)
                                                          : nullptr;
  };
  if (const std::size_t later = index + (3 * Playback::lead); later < order_.size()) prefetch(order_[later].seat);
  const Playback* const present = playback_at(index);
  const Playback* const coming = playback_at(index + Playback::lead);
  if (coming != nullptr && (present == nullptr || !present->asks_for(coming))) coming->prefetch();
}

// Only once they are the greater part, so that the cost is constant for each removal.
void Roster::drop_stale_turns() {
  if (walks_ == 0 && order_.size() > 2 * player_count()) {
    std::erase_if(order_, [](const Turn& turn) { return !turn.is_live(); });
  }
}

}  // namespace cueline::detail
