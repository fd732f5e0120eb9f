#include "cueline/player.hpp"

#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "play/move_playback.hpp"
#include "play/playback.hpp"

namespace cueline {
namespace {

using Control = detail::TrackControls::Control;
using Order = detail::Playback::Command::Kind;

template <class Change>
Result<void> control_track(detail::Playback& playback, std::string_view track, Change change) {
  const Result<std::vector<std::size_t>> tracks = detail::tracks_called(playback.program(), track);
  if (!tracks) return tracks.error();
  playback.control(*tracks, change);
  return {};
}

template <class Change>
Result<void> control_track(detail::Playback& playback, std::size_t track, Change change) {
  const std::size_t count = playback.program().tracks.size();
  if (track >= count) {
    return failure("there is no track " + std::to_string(track) + ": the timeline has " + std::to_string(count));
  }
  playback.control(std::array{track}, change);
  return {};
}

template <class Track>
Result<void> weigh_track(detail::Playback& playback, Track track, double weight) {
  if (std::isnan(weight) || weight < 0 || weight > 1) return failure("a track's weight must be from 0 to 1");
  return control_track(playback, track, [weight](Control& control) { control.weight = weight; });
}

}  // namespace

Scoped::Scoped(std::weak_ptr<detail::Playback> playback, std::uint64_t id, std::uint32_t link)
    : playback_(std::move(playback)), id_(id), link_(link) {}

Scoped& Scoped::operator=(Scoped&& other) noexcept {
  if (this == &other) return *this;
  release();
  playback_ = std::move(other.playback_);
  id_ = other.id_;
  link_ = other.link_;
  return *this;
}

Scoped::~Scoped() { release(); }

void Scoped::release() {
  const std::shared_ptr<detail::Playback> playback = std::exchange(playback_, {}).lock();
  if (!playback) return;
  if (link_ == detail::none) {
    playback->handlers().remove(id_);
  } else {
    // Ids are never used twice, so at most one of these finds its own.
    playback->connections().unbind(link_, id_);
    playback->connections().unbind_base(link_, id_);
  }
}

Player::Player(Timeline timeline) : playback_(detail::make_playback(std::move(timeline))) {}

Player::Player(std::unique_ptr<detail::MovePlayback>&& move) : move_(std::move(move)) {}

Player::Player(Player&& other) noexcept = default;

Player& Player::operator=(Player&& other) noexcept {
  Player replaced(std::move(other));
  std::swap(playback_, replaced.playback_);
  std::swap(move_, replaced.move_);
  return *this;
}

Player::~Player() {
  if (playback_) playback_->shut_down();
}

detail::Playback& Player::playback() const {
  if (move_) [[unlikely]] {
    playback_ = move_->to_playback();
    move_.reset();
  }
  return *playback_;
}

ValueType Player::type_of(std::string_view path) const {
  return detail::find_property(playback().program(), path).value_or(detail::PropertyRef{}).type;
}

Result<void> Player::attach_object(std::string_view path, const detail::Members& members,
                                   std::unique_ptr<detail::Accessor> calls) {
  if (calls) playback().expect_calls();
  return playback().connections().bind(path, members, std::move(calls), playback().new_id());
}

Result<void> Player::attach_base(std::string_view path, const detail::Members& members,
                                 std::unique_ptr<detail::Accessor> calls) {
  if (calls) playback().expect_calls();
  playback().expect_live_bases();
  return playback().connections().bind_base(path, members, std::move(calls), playback().new_id());
}

Scoped Player::scope_base(std::string_view path) {
  const auto [link, id] = playback().connections().live_base_of(path);
  return {playback_, id, link};
}

void Player::unbind_base(std::string_view path) { playback().connections().unbind_base(path); }

Scoped Player::scope_binding(std::string_view path) {
  const auto [link, id] = playback().connections().binding_of(path);
  return {playback_, id, link};
}

void Player::unbind(std::string_view path) { playback().connections().unbind(path); }

Result<void> Player::write_base(std::string_view path, const detail::Members& members) {
  playback().note_new_base();
  return playback().connections().set_base(path, members, !playback().in_play());
}

Result<std::pair<std::uint32_t, ValueType>> Player::look_up(std::string_view path, bool (*fits)(ValueType)) {
  return playback().connections().look_up(path, fits);
}

Result<void> Player::read(std::string_view path, const detail::Members& members) const {
  playback().evaluator_at();
  return playback().connections().read(path, members);
}

void Player::read(std::uint32_t handle, const Time* time, const detail::Members& members) const {
  detail::Evaluator& evaluator = playback().evaluator_at(time != nullptr ? std::optional(*time) : std::nullopt);
  std::optional<detail::Evaluator::Unwaited> as_if_sought;
  if (time != nullptr) as_if_sought.emplace(evaluator);
  playback().connections().read(handle, members);
}

void Player::play() { move_ ? move_->play() : playback_->order({Order::play}); }
void Player::pause() { move_ ? move_->pause() : playback_->order({Order::pause}); }
void Player::stop() { move_ ? move_->stop() : playback_->order({Order::stop}); }
void Player::restart() { move_ ? move_->restart() : playback_->order({Order::restart}); }
void Player::skip() { playback().order({Order::skip}); }
void Player::skip_to_wait() { playback().order({Order::skip_to_wait}); }
void Player::seek_ticks(Time time) { move_ ? move_->seek(time) : playback_->order({Order::seek, time}); }
void Player::advance_ticks(double ticks) { move_ ? move_->advance(ticks) : playback_->advance(ticks); }
void Player::proceed() { playback().proceed(); }
void Player::confirm() { playback().order({Order::confirm}); }
Result<void> Player::choose(std::string_view option) { return playback().choose(option); }
void Player::set_speed(double speed) { playback().set_speed(speed); }
void Player::set_weight(double weight) { playback().set_weight(weight); }
Result<void> Player::reload(Timeline timeline) { return playback().reload(std::move(timeline)); }

std::string Player::save() const {
  std::string bytes;
  save(bytes);
  return bytes;
}
void Player::save(std::string& bytes) const { playback().save(bytes); }
Result<void> Player::restore(std::string_view bytes) { return playback().restore(bytes); }

Result<void> Player::set_mute(std::string_view track, bool mute) {
  return control_track(playback(), track, [mute](Control& control) { control.mute = mute; });
}
Result<void> Player::set_mute(std::size_t track, bool mute) {
  return control_track(playback(), track, [mute](Control& control) { control.mute = mute; });
}
Result<void> Player::set_solo(std::string_view track, bool solo) {
  return control_track(playback(), track, [solo](Control& control) { control.solo = solo; });
}
Result<void> Player::set_solo(std::size_t track, bool solo) {
  return control_track(playback(), track, [solo](Control& control) { control.solo = solo; });
}
Result<void> Player::set_track_weight(std::string_view track, double weight) {
  return weigh_track(playback(), track, weight);
}
Result<void> Player::set_track_weight(std::size_t track, double weight) {
  return weigh_track(playback(), track, weight);
}

HandlerId Player::on_signal(std::function<void(const Signal&)> handler) {
  return HandlerId{playback().add_handler({.on_signal = std::move(handler)})};
}
HandlerId Player::on_end(std::function<void(Ending)> handler) {
  return HandlerId{playback().add_handler({.on_end = std::move(handler)})};
}
void Player::remove_handler(HandlerId id) { playback().handlers().remove(static_cast<std::uint64_t>(id)); }
Scoped Player::scoped(HandlerId id) {
  return {playback().weak_from_this(), static_cast<std::uint64_t>(id), detail::none};
}

const Timeline& Player::timeline() const {
  playback().refresh_layout();
  return playback().timeline();
}
State Player::state() const { return move_ ? move_->state() : playback_->state(); }
Time Player::time() const { return move_ ? move_->time() : playback_->playhead().time(); }
std::int64_t Player::pass() const { return move_ ? 0 : playback_->playhead().pass(); }
double Player::speed() const { return move_ ? 1 : playback_->speed(); }
double Player::weight() const { return move_ ? 1 : playback_->weight(); }
const Line* Player::line() const { return move_ ? nullptr : playback_->line(); }
std::span<const Sound> Player::sounds() const { return move_ ? std::span<const Sound>() : playback_->sounds(); }

}  // namespace cueline
