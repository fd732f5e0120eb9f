#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "cueline/detail/awaiting.hpp"
#include "cueline/events.hpp"
#include "cueline/node.hpp"
#include "cueline/time.hpp"

namespace cueline {

class Player;

/// How the wait for a signal ended. It holds copies, so it may outlive the player.
struct SignalResult {
  /// Whether the signal fired and the player is still there to be used.
  explicit operator bool() const { return fired && !ending; }

  bool fired = false;
  /// Set if the play ended before the signal, or if the player was destroyed before the script could resume.
  std::optional<Ending> ending;

  // As in Signal, if it fired.
  std::string actor;
  Node data;
  Time time{};
  bool waits = false;
  bool skipped = false;
};

namespace detail {

class PlayerWatch;

/// Waits for the named signal or, with no name, for the play's end alone.
class PlayerWait : public ScriptWait {
 public:
  PlayerWait(Player& player, std::optional<std::string> signal) : player_(&player), signal_(std::move(signal)) {}
  bool begin(Strand& strand);
  bool wake(Strand& strand);
  [[nodiscard]] SignalResult result() { return std::move(result_); }

 private:
  Player* player_;
  std::optional<std::string> signal_;
  std::shared_ptr<PlayerWatch> watch_;
  std::size_t heard_index_ = 0;
  SignalResult result_;
};

class PlayerEndWait : public PlayerWait {
 public:
  explicit PlayerEndWait(Player& player) : PlayerWait(player, std::nullopt) {}
  [[nodiscard]] Ending result() { return *PlayerWait::result().ending; }
};

}  // namespace detail

/// Waits until the play finishes or is stopped, or the player is destroyed, and gives which. If the player is already
/// finished or stopped it does not wait, so call `play` first. The player may be moved during the wait.
[[nodiscard]] inline detail::PlayerEndWait end_of(Player& player) { return detail::PlayerEndWait(player); }

/// Waits for a signal or a wait of that name, or else for the play's end. When one advance fires several signals, a
/// script that awaits them one after another gets them all.
[[nodiscard]] inline detail::PlayerWait next_signal(Player& player, std::string name) {
  return {player, std::move(name)};
}

}  // namespace cueline
