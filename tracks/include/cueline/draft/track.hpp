#pragma once

#include <string_view>
#include <utility>

#include "cueline/draft/clip.hpp"

namespace cueline::draft {

/// A handle to one track of a Builder. Each function sets the file's key of the same name and returns the handle, and
/// those of Sources add a clip. Copy and keep it freely.
template <Kind K>
class Track : public Sources<K> {
 public:
  explicit Track(const detail::DraftPart& part) : Sources<K>(part) {}

  /// For `Player::set_mute`, `set_solo` and `set_track_weight`.
  Track name(Text name) const { return with("name", std::move(name).node()); }
  Track group(Text name) const { return with("group", std::move(name).node()); }
  Track mute(bool on = true) const { return with("mute", on); }
  Track weight(double weight) const { return with("weight", weight); }

  // clang-format off
  /// Each actor's copy of the track runs this much later than the one before.
  Track stagger(Duration time) const requires(K != Kind::timeline) { return with("stagger", std::move(time).node()); }
  Track mix(Mix mix) const requires detail::Sums<K> { return with("mix", detail::node_of(mix)); }
  /// Ignores the `from` of the first clip.
  Track relative_to_current(bool on = true) const requires detail::Ramps<K> { return with("relative_to_current", on); }
  /// Rounds the result to multiples of `step`.
  Track snap(double step) const requires(detail::Sums<K> && K != Kind::orientation) { return with("snap", step); }
  Track space(ColorSpace space) const requires(K == Kind::color) { return with("space", detail::node_of(space)); }

  /// The values are in the world, rather than in the space of the actor's parent.
  Track world_space(bool on = true) const requires(K == Kind::position) {
    return with("space", on ? "world" : "local");
  }
  /// Drives the parameters `Speed`, `Horizontal` and `Vertical`, or those named.
  Track animator() const requires(K == Kind::position) { return with("animator", true); }
  Track animator(const AnimatorNames& names) const requires(K == Kind::position) {
    return with("animator", detail::node_of(names));
  }
  // clang-format on

  /// Any key, such as one of a game's own kind.
  Track field(std::string_view key, Data value) const { return with(key, std::move(value).node()); }

 private:
  Track with(std::string_view key, Node value) const {
    this->part().put(key, std::move(value));
    return *this;
  }
};

}  // namespace cueline::draft
