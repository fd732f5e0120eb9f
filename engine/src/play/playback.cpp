#include "play/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "play/reload/cue_match.hpp"
#include "play/sounds.hpp"
#include "play/whole_ticks.hpp"

namespace cueline::detail {
namespace {

constexpr std::size_t most_signals_per_advance = 100'000;
/// Cues that are passed over cost time too, as when a fast loop of them is played backward.
constexpr std::size_t most_cues_per_advance = 5'000'000;
constexpr std::size_t usual_held_commands = 16;

bool halts_play(const Playback::Command& command) {
  return command.kind == Playback::Command::Kind::pause || command.kind == Playback::Command::Kind::stop;
}

/// Whether a voice that is playing under one of these ids would have to move or change its file.
bool any_voice_jumps(std::span<const Sound> before, std::span<const Sound> after) {
  return std::ranges::any_of(after, [&](const Sound& sound) {
    const auto old = std::ranges::lower_bound(before, sound.id, {}, &Sound::id);
    return old != before.end() && old->id == sound.id && (old->file != sound.file || old->offset != sound.offset);
  });
}

}  // namespace

Playback::Playback(Timeline timeline, std::size_t spacing)
    : spacing_(static_cast<std::uint16_t>(spacing)),
      playhead_(Access::program(timeline)),
      evaluator_(Access::program(timeline)),
      timeline_(std::move(timeline)) {
  sounds_.reserve(program().sounds.size());
  if (program().layout || !program().lines.empty()) story_ = std::make_unique<Story>();
}

State Playback::state() const {
  if (!in_play_) return ending_ == Ending::finished ? State::finished : State::stopped;
  if (paused_) return State::paused;
  return playhead_.waiting() ? State::waiting : State::playing;
}

void Playback::prefetch_head(std::size_t ahead) const {
  detail::prefetch(this, 2 * cache_line, ahead);
  connections_.ask_for_head(ahead);
}

void Playback::prefetch() const {
  prefetch_head(0);
  connections_.ask_for_cells();
}

void Playback::expect_calls() { held_.reserve(usual_held_commands); }

std::uint64_t Playback::add_handler(Handlers::Handler handler) {
  expect_calls();
  handler.id = new_id();
  handlers_.add(std::move(handler));
  return last_id_;
}

void Playback::order(Command command) {
  if (busy_) {
    const bool changes_nothing = command.kind == Command::Kind::play && in_play_ && !paused_ && held_.empty();
    if (!changes_nothing) held_.push_back(command);
    return;
  }
  const std::shared_ptr<Playback> alive = shared_from_this();  // A handler may destroy the Player.
  if (has_live_bases_ && command.kind != Command::Kind::pause) read_live_bases();
  run(command);
  run_held_commands();
}

void Playback::read_live_bases() {
  busy_ = true;
  connections_.read_live_bases();
  busy_ = false;
}

void Playback::run_held_commands() {
  for (take_next_layout(); !held_.empty(); take_next_layout()) {
    const Command command = held_.front();
    held_.erase(held_.begin());
    run(command);
  }
}

void Playback::run(Command command) {
  using Kind = Command::Kind;
  if (ending_ == Ending::destroyed) return;
  clear_run_ = {};
  switch (command.kind) {
    case Kind::play:
      if (!in_play_) start(true);
      paused_ = false;
      break;
    case Kind::pause: paused_ = in_play_; return;
    case Kind::stop:
      if (in_play_) end(Ending::stopped);
      return;
    case Kind::restart: start(!has_base_); break;
    case Kind::seek: {
      const bool is_new_play = state() == State::stopped;
      paused_ = paused_ || !in_play_;
      enter_play(!has_base_);
      if (is_new_play) lay_out_new_play();
      playhead_.seek(command.time);
      clear_free_runs();
      break;
    }
    case Kind::confirm: confirm(); break;
    case Kind::skip:
    case Kind::skip_to_wait:
      if (state() == State::finished || waits_at_choice()) return;
      if (!in_play_) start(true);
      interrupt();
      skipping_ = command.kind;
      skip();
      break;
  }
  settle();
}

void Playback::enter_play(bool take_base) {
  if (take_base) {
    busy_ = true;
    connections_.take_base();
    busy_ = false;
  }
  has_base_ = true;
  interrupt();
  if (std::exchange(in_play_, true)) return;
  ending_.reset();
  apply_weight();
}

void Playback::start(bool take_base) {
  enter_play(take_base);
  lay_out_new_play();
  paused_ = false;
  playhead_.rewind(direction_);
  clear_free_runs();
}

/// Drops what an earlier call left undone.
void Playback::interrupt() {
  distance_ = {};
  carry_ = 0;
  skipping_.reset();
  step_is_over_ = false;
}

void Playback::advance(double ticks) {
  prefetch();
  if (spacing_ != 0) prefetch_head(lead * spacing_);
  if (!(ticks >= 0) || std::isinf(ticks) || !in_play_ || busy_) return;
  Time step{};
  if (!paused_) {
    const double exact = (ticks * std::abs(speed_)) + carry_;
    step = whole_ticks(exact);
    carry_ = step < horizon ? exact - static_cast<double>(step.count()) : 0;
  }
  if (step < clear_run_ && !connections_.calls_back()) {
    if (has_live_bases_) connections_.read_live_bases();
    clear_run_ -= step;
    playhead_.glide(toward(playhead_.heading(direction_), step));
    write();
  } else {
    advance_past_cues(step, ticks);
  }
}

void Playback::advance_past_cues(Time step, double ticks) {
  const std::shared_ptr<Playback> alive = shared_from_this();
  if (has_live_bases_) read_live_bases();
  if (!paused_ && skipping_) {
    skip();
  } else if (!paused_) {
    const FreeRuns* runs = evaluator_.free_runs();
    if (runs != nullptr && playhead_.halted() && speed_ > 0) run_free((ticks * speed_) + runs->state().carry);
    distance_ = std::min(distance_ + step, horizon);
    travel(Leftover::is_waited);
  }
  settle();
  run_held_commands();
}

void Playback::run_free(double ticks) {
  evaluator_.change_free_runs([&](FreeRuns& runs) {
    const Time whole = whole_ticks(ticks);
    runs.state().carry = whole < horizon ? ticks - static_cast<double>(whole.count()) : 0;
    runs.wait(playhead_.time(), whole);
  });
}

void Playback::clear_free_runs() {
  evaluator_.change_free_runs([](FreeRuns& runs) { runs.clear(); });
}

void Playback::end_step_at_wait() {
  // In shorter steps, the rest would have come after a handler's pause, or after its turn.
  if (direction_ == Direction::forward && std::ranges::none_of(held_, halts_play))
    run_free(static_cast<double>(distance_.count()) + carry_);
  interrupt();
}

void Playback::travel(Leftover leftover) {
  std::size_t work = most_cues_per_advance;
  for (std::size_t fired = 0; fired < most_signals_per_advance; ++fired) {
    const std::int64_t pass = playhead_.pass();
    const std::optional<Firing> firing = playhead_.travel(distance_, direction_, controls_.silent(), work);
    if (playhead_.pass() != pass) clear_free_runs();
    if (!firing) return;
    const bool stops = firing->waits && playhead_.halted();
    if (stops && leftover == Leftover::is_lost) interrupt();
    step_is_over_ = stops;
    if (!handlers_.empty()) write();
    if (fire(*firing) && !stops) continue;
    stops ? end_step_at_wait() : interrupt();
    return;
  }
}

void Playback::skip() {
  // Enough for every cue that is written, so that only a nested loop can make a skip take more than one call.
  std::size_t work = program().cues.size() + most_signals_per_advance;
  const bool to_wait = skipping_ == Command::Kind::skip_to_wait;
  SkipBudget budget(connections_.bound_count());
  const std::int64_t pass = playhead_.pass();
  while (const std::optional<Firing> firing = playhead_.skip(to_wait, controls_.silent(), work)) {
    if (firing->waits) interrupt();  // Before the handlers, so that a save from one of them skips no further.
    if (!handlers_.empty()) write_for_skip(*firing, budget);
    if (!fire(*firing) || firing->waits) {
      interrupt();
      return;
    }
  }
  if (playhead_.pass() != pass) clear_free_runs();
}

void Playback::write_for_skip(const Firing& firing, SkipBudget& budget) {
  if (firing.waits || budget.spend(playhead_.time())) {
    write();
  } else if (!let_go_) {
    const std::string_view actor = program().actor_name(program().tracks[program().cues[firing.cue].track]);
    const bool was_busy = std::exchange(busy_, true);
    connections_.write_actor(actor, playhead_.time(), SkipBudget::bindings_per_signal);
    busy_ = was_busy;
  }
}

bool Playback::fire(const Firing& firing) {
  if (handlers_.empty()) return true;
  const Cue& cue = program().cues[firing.cue];
  busy_ = true;
  handlers_.call(Signal{.name = program().texts[cue.name],
                        .actor = program().actor_name(program().tracks[cue.track]),
                        .data = program().data[cue.data],
                        .time = playhead_.time(),
                        .waits = firing.waits,
                        .skipped = firing.skipped,
                        .backward = firing.backward,
                        .track = cue.track,
                        .clip = cue.clip});
  busy_ = false;
  take_next_layout();
  return held_.empty() && in_play_;
}

/// After the playhead has moved.
void Playback::settle() {
  if (!in_play_) return;
  if (playhead_.finished()) {
    if (!program().releases) write();
    end(Ending::finished);
    return;
  }
  write();
  clear_run_ = skipping_ || distance_ > Time{} ? Time{} : playhead_.clear_run(direction_);
}

void Playback::end(Ending ending) {
  if (!in_play_) return;
  in_play_ = false;
  paused_ = false;
  ending_ = ending;
  interrupt();
  playhead_.abandon_wait();
  if (program().releases) {
    apply_weight();
    write();
  }
  busy_ = true;
  handlers_.call(ending);
  busy_ = false;
}

void Playback::shut_down() {
  in_play_ = false;
  ending_ = Ending::destroyed;
  connections_.unbind_all();
  handlers_.call(Ending::destroyed);
  handlers_.remove_all();
}

void Playback::proceed() {
  playhead_.proceed();
  clear_run_ = {};
}

void Playback::set_speed(double speed) {
  if (!std::isfinite(speed)) return;
  // From a handler, what is left of the step runs at the new speed, as it would have in a later step.
  if (speed_ != 0) distance_ = whole_ticks(static_cast<double>(distance_.count()) * std::abs(speed) / std::abs(speed_));
  speed_ = speed;
  const Direction direction = speed > 0 ? Direction::forward : Direction::backward;
  if (speed == 0 || direction == direction_) return;
  direction_ = direction;
  carry_ = -carry_;
  evaluator_.change_free_runs([&](FreeRuns& runs) { runs.drop_ended(playhead_.time()); });
  clear_run_ = {};
}

void Playback::set_weight(double weight) {
  if (std::isnan(weight)) return;
  weight_ = std::clamp(weight, 0.0, 1.0);
  let_go_ = let_go_ && weight_ == 0;
  apply_weight();
}

void Playback::apply_weight() { connections_.set_weight(program().releases && ending_ ? 0 : weight_); }

void Playback::apply_controls() {
  evaluator_.set_track_weights(controls_.update(program()));
  connections_.forget_plans();
}

Evaluator& Playback::evaluator_at(std::optional<Time> time) {
  refresh_layout();
  evaluator_.go_to(time ? std::clamp(*time, Time{}, std::min(program().duration, horizon)) : playhead_.time());
  return evaluator_;
}

void Playback::write() {
  if (let_go_) return;
  let_go_ = weight_ == 0;
  const bool was_busy = std::exchange(busy_, true);
  connections_.write(playhead_.time(), lead * spacing_);
  busy_ = was_busy;
}

Result<void> Playback::switch_to(Timeline timeline, std::span<const std::uint32_t> matches) {
  const Program& next = Access::program(timeline);
  controls_.carry_over(program(), next);
  Playhead playhead(next);
  playhead.take_over(playhead_, direction_, matches);
  Evaluator evaluator(next);
  if (const FreeRuns* earlier = evaluator_.free_runs())
    evaluator.change_free_runs([&](FreeRuns& runs) { runs.take_over(*earlier, playhead_.time(), playhead.time()); });
  playhead_ = std::move(playhead);
  evaluator_ = std::move(evaluator);
  evaluator_.set_track_weights(controls_.update(next));
  apply_weight();
  sounds_.reserve(next.sounds.size());
  if ((next.layout || !next.lines.empty()) && !story_) story_ = std::make_unique<Story>();
  if (story_) story_->last_layout = timeline_;
  timeline_ = std::move(timeline);
  clear_run_ = {};
  return connections_.reconnect();
}

Result<void> Playback::reload(Timeline timeline) {
  if (busy_) return failure("a player cannot reload from inside one of its handlers; do it once the call has returned");
  timeline = with_inputs_of(program(), connections_.given_base(), state() == State::stopped, std::move(timeline));
  const std::span<const Sound> sounding = sounds();
  const std::vector<Sound> old_sounds(sounding.begin(), sounding.end());
  const Timeline old = timeline_;  // The old sounds point into it.
  const std::vector<std::uint32_t> matches = match_cues(program(), Access::program(timeline));
  Result<void> fit = switch_to(std::move(timeline), matches);
  if (any_voice_jumps(old_sounds, sounds())) playhead_.count_jump();
  const std::shared_ptr<Playback> alive = shared_from_this();
  if (in_play_) write();
  run_held_commands();
  return fit;
}

std::span<const Sound> Playback::sounds() {
  sounds_.clear();
  const std::span<const std::uint8_t> silent = controls_.silent();
  for (std::size_t i = 0; in_play_ && i < program().sounds.size(); ++i) {
    if (!silent.empty() && silent[program().sounds[i].track] != 0) continue;
    if (const std::optional<Sound> sound = sound_at(evaluator_, playhead_, i)) sounds_.push_back(*sound);
  }
  return sounds_;
}

}  // namespace cueline::detail
