#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cueline/player.hpp"
#include "cueline/stage.hpp"
#include "stage/dialogue/wait_log.hpp"
#include "stage/scene/animator_speeds.hpp"
#include "stage/scene/frame.hpp"
#include "stage/scene/pose.hpp"

namespace cueline::stage {

/// A property that is read through a handle, or else one that was read once, since nothing changes it.
template <class T>
struct Reading {
  std::optional<Handle<T>> handle;
  T constant{};
};

/// A player's values at its playhead, or at another time.
struct PlayerMoment {
  const Player& player;
  std::optional<Time> at;
  const WaitLog* waits = nullptr;

  template <class T>
  [[nodiscard]] T operator[](Handle<T> handle) const {
    return at ? player.value_at(handle, *at) : player.value(handle);
  }
  template <class T>
  [[nodiscard]] T operator[](const Reading<T>& reading) const {
    return reading.handle ? (*this)[*reading.handle] : reading.constant;
  }
};

/// Reads one actor's own properties through handles, without regard to its parents.
class ActorReader {
 public:
  /// `mentioned` has the actor's properties that the outline lists, such as `.scale`. The values of the others are
  /// taken from `earlier` if that is given and has them.
  ActorReader(Player& player, const std::string& name, std::span<const std::string_view> mentioned, const Look& look,
              const PathSet& speeds, const ActorReader* earlier);

  [[nodiscard]] ActorPose pose(const PlayerMoment& moment) const;
  /// 0 while the actor is inactive.
  [[nodiscard]] float opacity(const PlayerMoment& moment) const;
  /// What this actor does to the world as a camera, about its own position.
  [[nodiscard]] Transform lens(const PlayerMoment& moment) const;
  /// Fills in the tint, the text and the animation of an item that has its look.
  void describe(const PlayerMoment& moment, Item& item) const;

 private:
  /// Only the handle of the parameter's own type is set.
  struct Parameter {
    Handle<float> number;
    Handle<bool> flag;
    bool is_speed = false;  ///< An animator's.
  };

  void animate(const PlayerMoment& moment, Item& item) const;
  /// The first of the look's animations whose `when` holds, or null. `at_rest` takes the animator's speed as 0.
  [[nodiscard]] const SpriteAnimation* first_that_holds(const PlayerMoment& moment, const Look& look,
                                                        bool at_rest) const;

  Handle<Vec3> position_;
  Reading<Vec3> scale_;
  Reading<Quat> orientation_;
  Reading<Color> color_;
  Reading<bool> active_;
  Reading<float> rotation_, opacity_, text_opacity_, text_reveal_;
  Reading<std::string_view> text_;  ///< It has a handle unless it is always empty.
  Handle<float> animation_time_;
  Handle<std::string_view> animation_;
  std::vector<std::vector<Parameter>> tested_;  ///< For each animation, one for each of its conditions.
};

}  // namespace cueline::stage
