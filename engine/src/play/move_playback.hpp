#pragma once

#include <cstdint>
#include <memory>

#include "cueline/detail/lone_move.hpp"

namespace cueline::detail {

/// What the Player of a LoneMove is until it needs a Playback, which takes over ten times the memory. It has only the
/// transport, at speed 1, and each call does what the Playback's would, to the bit.
class MovePlayback {
 public:
  /// It is stopped.
  explicit MovePlayback(LoneMove&& move);

  void play();
  void pause();
  void stop();
  void restart();
  void seek(Time time);
  void advance(double ticks);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] Time time() const { return time_; }

  /// One that goes on as this would. It neither reads nor writes the object.
  [[nodiscard]] std::shared_ptr<Playback> to_playback() const;

 private:
  [[nodiscard]] bool in_play() const { return state_ == State::playing || state_ == State::paused; }
  void jump(Time time);
  void write() const;

  State state_ = State::stopped;
  bool has_jumped_here_ = false;  ///< Saves hold this, and the count below.
  std::uint64_t jumps_ = 0;
  Time time_{};
  double carry_ = 0;  ///< The part of a tick that was rounded off.
  Value given_{};     ///< The object's numbers, when they were last taken as the base.
  Value from_{}, to_;
  LoneMove move_;
};

}  // namespace cueline::detail
