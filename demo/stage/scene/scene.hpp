#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "cueline/outline.hpp"
#include "cueline/player.hpp"
#include "cueline/stage.hpp"
#include "stage/dialogue/wait_log.hpp"
#include "stage/scene/frame.hpp"

namespace cueline::stage {

/// Turns a player's values into things to draw. It looks every property up once and keeps no reference to its
/// arguments; make a new one after a reload, or a new base for anything but a position. Each call takes the player that
/// it was made with, and reads at the playhead or, given `at`, at that time.
class Scene {
 public:
  /// `earlier` saves work. It may be of another version of the cutscene, if its player was given the same bases.
  Scene(Player& player, const Outline& outline, const Scene* earlier = nullptr);
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();

  [[nodiscard]] const Stage& stage() const;
  /// Only a frame at the playhead has dialogue. See stage/dialogue/view.hpp.
  [[nodiscard]] Frame frame(const Player& player, std::optional<Time> at = {}) const;
  /// At the playhead, with sprite animations and the prompt moved on by the time spent waiting.
  [[nodiscard]] Frame frame(const Player& player, const WaitLog& waits) const;

  /// An actor at the playhead, even if it is too faint or inactive to be in the frame. Nothing if it has no picture.
  [[nodiscard]] std::optional<Item> item(const Player& player, std::size_t actor) const;

  /// From the world to the stage.
  [[nodiscard]] Transform camera(const Player& player, std::optional<Time> at = {}) const;
  /// From an actor's own space to the world. `origin()` is where it stands.
  [[nodiscard]] Transform world(const Player& player, std::size_t actor, std::optional<Time> at = {}) const;
  /// From the space of an actor's `position` to the world.
  [[nodiscard]] Transform parent(const Player& player, std::size_t actor, std::optional<Time> at = {}) const;
  /// Whether the camera leaves this actor alone.
  [[nodiscard]] bool fixed(std::size_t actor) const;

 private:
  struct Cast;

  [[nodiscard]] Frame frame(const Player& player, std::optional<Time> at, const WaitLog& waits) const;

  std::unique_ptr<Cast> cast_;
};

}  // namespace cueline::stage
