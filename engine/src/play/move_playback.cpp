#include "play/move_playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mix/blend.hpp"
#include "play/playback.hpp"
#include "play/whole_ticks.hpp"
#include "program/numbers.hpp"

namespace cueline::detail {

std::optional<Player> play_lone_move(LoneMove&& move) {
  if (!fetch(move.object, {})) return std::nullopt;
  auto playback = std::make_unique<MovePlayback>(std::move(move));
  playback->play();
  return Access::player(std::move(playback));
}

MovePlayback::MovePlayback(LoneMove&& move)
    : to_(end_as_read(move.to, move.type == ValueType::quaternion)), move_(std::move(move)) {}

void MovePlayback::play() {
  if (in_play()) {
    state_ = State::playing;
    write();
    return;
  }
  given_ = fetch(move_.object, {}).value_or(given_);
  from_ = move_.type == ValueType::quaternion ? normalized(given_) : given_;
  restart();
}

void MovePlayback::pause() {
  if (in_play()) state_ = State::paused;
}

void MovePlayback::stop() {
  if (in_play()) state_ = State::stopped;
  carry_ = 0;
}

void MovePlayback::restart() {
  state_ = State::playing;
  carry_ = 0;
  jump({});
  write();
}

void MovePlayback::seek(Time time) {
  if (!in_play()) state_ = State::paused;
  carry_ = 0;
  time = std::clamp(time, Time{}, move_.length);
  if (time != time_) jump(time);
  write();
}

void MovePlayback::advance(double ticks) {
  if (!(ticks >= 0) || std::isinf(ticks) || !in_play()) return;
  if (state_ == State::playing) {
    const double exact = ticks + carry_;
    const Time left = move_.length - time_;
    const Time step = std::min(whole_ticks(exact), left);
    time_ += step;
    has_jumped_here_ = has_jumped_here_ && step == Time{};
    carry_ = step == left ? 0 : exact - static_cast<double>(step.count());
    if (step == left) state_ = State::finished;
  }
  write();
}

void MovePlayback::jump(Time time) {
  time_ = time;
  has_jumped_here_ = true;
  ++jumps_;
}

void MovePlayback::write() const {
  const double share = move_.ease(time_ == move_.length ? 1 : fraction(time_, move_.length));
  Value value = share == 0 ? from_ : to_;
  if (share != 0 && share != 1) value = between(Blend::of(move_.type), from_, to_, share);
  if (move_.type == ValueType::color) value = clamped(value);
  store(move_.object, move_.type, representable(value, from_), {});
}

std::shared_ptr<Playback> MovePlayback::to_playback() const {
  std::shared_ptr<Playback> playback = make_playback(move_.compile(move_));
  Connections& connections = playback->connections();
  connections.bind(move_.path, move_.object, nullptr, playback->new_id()).value();
  Value given = given_;
  Members base = numbers_at(given[0], given[1], given[2], given[3]);
  base.count = move_.object.count;
  connections.take_base_from(move_.path, base);

  PlayheadSnapshot playhead{
      .jumps = jumps_, .cursor = {.time = time_, .owed_at = time_, .last_owed = has_jumped_here_ ? last_rank : -1}};
  if (state_ == State::finished) playhead.flags = PlayheadSnapshot::finished;
  playback->take_up(state_, carry_, playhead);
  return playback;
}

}  // namespace cueline::detail
