#pragma once

#include <cstdint>
#include <memory>

#include "cueline/values.hpp"

namespace cueline {

class Player;

namespace detail {
class Playback;
}

/// A property that one player has looked up. It stays good through moves and reloads of that player, and means nothing
/// to another. An empty handle reads as `T{}`.
template <class T>
class Handle {
 public:
  Handle() = default;

 private:
  friend class Player;
  Handle(std::uint32_t index, ValueType type) : index_(index), type_(type) {}

  std::uint32_t index_ = UINT32_MAX;
  ValueType type_ = ValueType::number;
};

enum class HandlerId : std::uint64_t {};

/// Undoes a binding or removes a handler when it is destroyed or assigned to. It may outlive the player.
class Scoped {
 public:
  Scoped() = default;
  Scoped(Scoped&& other) noexcept = default;
  Scoped& operator=(Scoped&& other) noexcept;
  ~Scoped();

 private:
  friend class Player;
  Scoped(std::weak_ptr<detail::Playback> playback, std::uint64_t id, std::uint32_t link);
  void release();

  std::weak_ptr<detail::Playback> playback_;
  std::uint64_t id_ = 0;
  std::uint32_t link_ = 0;
};

}  // namespace cueline
