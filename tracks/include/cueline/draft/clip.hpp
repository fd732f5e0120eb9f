#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "cueline/curve.hpp"
#include "cueline/draft/sources.hpp"
#include "cueline/wave.hpp"

namespace cueline::draft {

/// A handle to one clip of a Builder. Each function sets the file's key of the same name and returns the handle, and
/// those of Sources add the track's next clip. Copy and keep it freely.
template <Kind K>
class Clip : public Sources<K> {
 public:
  explicit Clip(const detail::DraftPart& part) : Sources<K>(part) {}

  /// For anchors such as `climb.end`.
  Clip name(Text name) const { return with("name", std::move(name)); }
  Clip start(Moment time) const { return with("start", std::move(time)); }
  /// From the end of the clip before; it may be negative.
  Clip delay(Duration time) const { return with("delay", std::move(time)); }
  Clip duration(Duration pass) const { return with("duration", std::move(pass)); }
  Clip end(Moment time) const { return with("end", std::move(time)); }

  // clang-format off
  /// `passes` may be `loop_forever`.
  Clip loops(std::int64_t passes) const requires(K != Kind::signal) {
    return with("loops", detail::loop_count(passes));
  }
  Clip loops(std::int64_t passes, LoopMode mode) const requires detail::Eases<K> {
    return loops(passes).with("loop_mode", detail::node_of(mode));
  }
  Clip loop_delay(Duration time) const requires detail::Mixes<K> { return with("loop_delay", std::move(time)); }
  Clip ease(Easing ease) const requires detail::Eases<K> { return with("ease", std::move(ease)); }
  Clip reverse(bool on = true) const requires detail::Eases<K> { return with("reverse", on); }
  Clip after(After after) const requires detail::Mixes<K> { return with("after", detail::node_of(after)); }

  Clip weight(double weight) const requires detail::Mixes<K> { return with("weight", weight); }
  Clip blend_in(Duration time) const requires detail::Fades<K> { return with("blend_in", std::move(time)); }
  Clip blend_out(Duration time) const requires detail::Fades<K> { return with("blend_out", std::move(time)); }
  Clip blend_ease(Easing ease) const requires detail::Fades<K> { return with("blend_ease", std::move(ease)); }

  /// Without it, the clip starts from the value that its track has then.
  Clip from(ValueOf<K> value) const requires detail::Ramps<K> { return with("from", std::move(value)); }
  /// The wave takes the place of the ease. `Wave::swings` is not read: a `by` swings and a `to` does not.
  Clip wave(const Wave& wave, const WaveSpread& spread = {}) const requires detail::Ramps<K> {
    return with("wave", detail::node_of(wave, spread));
  }
  Clip turn(Turn turn) const requires(K == Kind::rotation) { return with("turn", detail::node_of(turn)); }

  /// For a `path`, a `follow` and a `to`, in that order.
  Clip smooth(bool on = true) const requires(K == Kind::position) { return with("smooth", on); }
  Clip offset(Vector offset) const requires(K == Kind::position) { return with("offset", std::move(offset)); }
  Clip stop_short(double distance) const requires(K == Kind::position) { return with("stop_short", distance); }

  /// Characters a second.
  Clip typing(double rate) const requires(K == Kind::text) { return with("typing", rate); }
  /// Waits at the line's last tick, so that it stays on screen.
  Clip wait(Text name) const requires(K == Kind::text) { return with("wait", std::move(name)); }
  using Sources<K>::wait;

  Clip data(Data data) const requires(K == Kind::signal) { return with("data", std::move(data)); }
  Clip once(bool on = true) const requires(K == Kind::signal) { return with("once", on); }
  Clip backward(bool on = true) const requires(K == Kind::signal) { return with("backward", on); }
  Clip cosmetic(bool on = true) const requires(K == Kind::signal) { return with("cosmetic", on); }

  Clip clip_in(Duration time) const requires detail::OneOf<K, Kind::audio, Kind::timeline> {
    return with("clip_in", std::move(time));
  }
  Clip volume(double gain) const requires(K == Kind::audio) { return with("volume", gain); }
  Clip volume(const Curve& gain) const requires(K == Kind::audio) { return with("volume", detail::node_of(gain)); }
  Clip free_run(bool on = true) const requires(K == Kind::audio) { return with("free_run", on); }

  Clip speed(double speed) const requires(K == Kind::timeline) { return with("speed", speed); }
  /// Gives the part of the nested timeline's `role` to one of this timeline's actors.
  Clip cast(std::string_view role, Text actor) const requires(K == Kind::timeline) {
    this->part().put("cast", role, std::move(actor).node());
    return *this;
  }
  // clang-format on

  /// Any key, such as one of a game's own kind.
  Clip field(std::string_view key, Data value) const { return with(key, std::move(value)); }

 private:
  Clip with(std::string_view key, Argument value) const { return with(key, std::move(value).node()); }
  Clip with(std::string_view key, Node value) const {
    this->part().put(key, std::move(value));
    return *this;
  }
};

}  // namespace cueline::draft
