#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "cueline/player.hpp"

namespace cueline {

namespace detail {
class Roster;
}

/// Names a player in one group. Once that player is gone it names nothing, and `PlayerId{}` never names anything.
enum class PlayerId : std::uint64_t {};

/// Removes a player from its group when it is destroyed or assigned to. Keep it beside the objects that the player
/// binds, and the player cannot outlive them. It may outlive the player, and the group.
class ScopedPlayer {
 public:
  ScopedPlayer() = default;
  ScopedPlayer(ScopedPlayer&& other) noexcept = default;
  ScopedPlayer& operator=(ScopedPlayer&& other) noexcept;
  ~ScopedPlayer();

  /// Null once the player is gone.
  [[nodiscard]] Player* get() const;

 private:
  friend class PlayerGroup;
  ScopedPlayer(std::weak_ptr<detail::Roster> roster, PlayerId id);

  std::weak_ptr<detail::Roster> roster_;
  PlayerId id_{};
};

/// Owns players and steps them together, in the order added, so of two that write one object the later wins. Handlers
/// may add and remove players, their own among them: one that is removed writes nothing more, and one that is added
/// takes its first step in the next `advance`. Only adding allocates. A group belongs to one thread at a time, and
/// one that has been moved from may only be assigned to or destroyed.
class PlayerGroup {
 public:
  PlayerGroup();
  PlayerGroup(PlayerGroup&& other) noexcept = default;
  PlayerGroup& operator=(PlayerGroup&& other) noexcept;
  ~PlayerGroup();

  /// Keeps a player, in the state that it has, until it is removed.
  PlayerId add(Player player);
  /// Plays a player, and drops it at the first `advance` that leaves it finished or stopped.
  PlayerId launch(Player player);
  /// Removes the player when the ScopedPlayer is destroyed.
  [[nodiscard]] ScopedPlayer scoped(PlayerId id);

  /// Null once the player is gone. The address is good until then.
  [[nodiscard]] Player* find(PlayerId id);
  [[nodiscard]] const Player* find(PlayerId id) const;
  /// Destroys the player, which leaves its objects as they are. Does nothing if it is gone.
  void remove(PlayerId id);
  void clear();

  /// `Player::advance` for each. From one of the group's own handlers it does nothing.
  template <class Rep, class Period>
  void advance(std::chrono::duration<Rep, Period> step) {
    advance_ticks(step);
  }
  /// Calls `visit` with each player, in order, under the same rules as handlers.
  void for_each(const std::function<void(PlayerId, Player&)>& visit);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool empty() const { return size() == 0; }

 private:
  void advance_ticks(std::chrono::duration<double, Time::period> step);

  std::shared_ptr<detail::Roster> roster_;
};

}  // namespace cueline
