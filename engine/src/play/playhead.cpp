#include "play/playhead.hpp"

#include <algorithm>

namespace cueline::detail {
namespace {

/// After this many seams in a row with nothing fired, a pass each way has been empty and so are those to come.
constexpr int seams_until_quiet = 3;

/// An even number of passes, at which an endless loop's count starts again rather than overflow.
constexpr std::int64_t pass_wrap = std::int64_t{1} << 61U;

}  // namespace

Time Playhead::end() const { return std::min(program_->duration, horizon); }

Time Playhead::finite_end() const { return program_->duration == forever ? program_->last_edge : program_->duration; }

Time Playhead::boundary(Direction heading) const {
  if (heading == Direction::backward) return {};
  return wait_ ? wait_->end : end();
}

void Playhead::jump(Time time, bool owed) {
  cursor_.jump_to(time, owed);
  repeated_.reset();
  turn_.reset();
  ++jumps_;
}

void Playhead::rewind(Direction play) {
  const bool from_end = play == Direction::backward;
  pass_ = from_end && program_->passes != loop_forever ? program_->passes - 1 : 0;
  jump(from_end && !returns(pass_) ? finite_end() : Time{}, true);
  wait_.reset();
  finished_ = false;
}

void Playhead::seek(Time time) {
  time = std::clamp(time, Time{}, end());
  if (time != this->time()) jump(time, true);
  wait_.reset();
  finished_ = false;
}

void Playhead::take_over(const Playhead& other) {
  pass_ =
      program_->passes == loop_forever ? other.pass_ : std::clamp<std::int64_t>(other.pass_, 0, program_->passes - 1);
  finished_ = other.finished_;
  jumps_ = other.jumps_ + 1;
  repeats_ = other.repeats_;
  repeated_ = other.repeated_;
  cursor_.take_over(other.cursor_, std::min(other.time(), end()));
  if (other.wait_ && other.wait_->end <= end()) wait_ = other.wait_;
}

const Occurrence* Playhead::due_by(Time target, Direction heading) {
  const Occurrence* next = cursor_.peek(heading);
  if (next == nullptr || toward(heading, next->time - target) > Time{}) return nullptr;
  // What stands at the end of a repeating stretch belongs to what follows it.
  return wait_ && next->time >= wait_->end ? nullptr : next;
}

bool Playhead::fires(const Occurrence& occurrence, Direction heading, std::int64_t pass) const {
  const Cue& cue = program_->cues[occurrence.cue];
  const bool backward = (heading == Direction::backward) != occurrence.mirrored;
  const bool again = repeated_ && occurrence.time >= repeated_->start && occurrence.time < repeated_->end;
  if (backward && !cue.backward) return false;
  if (cue.waits && again) return false;
  return !cue.once || (pass == 0 && !occurrence.repeated && !again);
}

/// Takes the next cue, and starts its wait if it has one.
std::optional<Firing> Playhead::meet(Direction heading, bool may_wait, std::span<const std::uint8_t> silent) {
  const Occurrence occurrence = cursor_.take();
  const Cue& cue = program_->cues[occurrence.cue];
  if (turn_ && turn_->time != occurrence.time) turn_.reset();
  if (!silent.empty() && silent[cue.track] != 0) return std::nullopt;
  if (!fires(occurrence, heading, pass_) || (turn_ && fires(occurrence, turn_->heading, turn_->pass)))
    return std::nullopt;

  Firing firing{.cue = occurrence.cue, .backward = (heading == Direction::backward) != occurrence.mirrored};
  if (!cue.waits) return firing;
  firing.waits = may_wait && !wait_ && heading == Direction::forward && !firing.backward;
  if (!firing.waits) return cue.backward ? std::optional(firing) : std::nullopt;
  const Time length = program_->playhead_length(program_->tracks[cue.track].clock, cue.length);
  const Time stretch_end = std::min(time() + length, end());
  wait_ = {time(), stretch_end - time() < shortest_loop ? time() : stretch_end};
  return firing;
}

/// At the end of a wait's stretch, or at either end of a pass.
void Playhead::cross(Direction play) {
  if (wait_) {
    cursor_.jump_to(wait_->start, true);
    repeated_ = wait_;
    ++repeats_;
    return;
  }
  const std::int64_t next = pass_ + static_cast<int>(play);
  if (program_->passes != loop_forever && (next < 0 || next >= program_->passes)) {
    finished_ = true;
    return;
  }
  const Turn arrival{time(), heading(play), pass_};
  pass_ = next % pass_wrap;
  const bool turns = program_->mode == LoopMode::ping_pong;
  jump(turns ? time() : end() - time(), true);
  if (turns) turn_ = arrival;
}

void Playhead::leap_quiet_passes(Time& distance, Direction play) {
  if (wait_) {
    distance %= wait_->end - wait_->start;
    return;
  }
  // The first pass may have cues that the others lack, and the last one ends the play.
  std::int64_t passes = distance / end();
  const std::int64_t to_first = -pass_ * static_cast<int>(play);
  if (to_first >= 0) passes = std::min(passes, to_first - 1);
  if (play == Direction::forward && program_->passes != loop_forever) {
    passes = std::min(passes, program_->passes - 1 - pass_);
  }
  passes -= passes % 2;
  if (passes <= 0) return;
  pass_ = (pass_ + (passes * static_cast<int>(play))) % pass_wrap;
  distance -= passes * end();
}

std::optional<Firing> Playhead::travel(Time& distance, Direction play, std::span<const std::uint8_t> silent,
                                       std::size_t& work) {
  if (play == Direction::backward && distance > Time{}) {
    wait_.reset();
    repeated_.reset();  // A wait that is reached again stops the playhead again.
  }
  for (int seams = 0; !finished_ && work > 0;) {
    if (halted() || (wait_ && play == Direction::backward)) break;
    const Direction way = heading(play);
    const Time from = time();
    const Time limit = boundary(way);
    const Time target = from + toward(way, std::min(distance, toward(way, limit - from)));
    if (due_by(target, way) != nullptr) {
      --work;
      const std::optional<Firing> firing = meet(way, play == Direction::forward, silent);
      distance -= toward(way, time() - from);
      if (firing) return firing;
      continue;
    }
    cursor_.glide_to(target);
    distance -= toward(way, target - from);
    if (target != limit) break;
    cross(play);
    if (++seams >= seams_until_quiet && !finished_) leap_quiet_passes(distance, play);
  }
  if (work > 0) distance = {};
  return std::nullopt;
}

std::optional<Firing> Playhead::skip(bool to_wait, std::span<const std::uint8_t> silent, std::size_t& work) {
  wait_.reset();
  const Direction way = heading(Direction::forward);
  while (due_by(way == Direction::forward ? finite_end() : Time{}, way) != nullptr) {
    if (work == 0) return std::nullopt;
    --work;
    std::optional<Firing> firing = meet(way, to_wait, silent);
    if (!firing) continue;
    const Cue& cue = program_->cues[firing->cue];
    firing->skipped = !firing->waits;
    if (firing->waits || (!cue.waits && !cue.cosmetic)) {
      ++jumps_;
      return firing;
    }
  }
  if (program_->passes != loop_forever) pass_ = program_->passes - 1;
  jump(program_->passes != loop_forever && returns(pass_) ? Time{} : finite_end(), false);
  finished_ = true;
  return std::nullopt;
}

Time Playhead::clear_run(Direction play) {
  if (finished_ || halted() || (wait_ && play == Direction::backward)) return {};
  const Direction way = heading(play);
  const Occurrence* next = cursor_.peek(way);
  const Time run = toward(way, boundary(way) - time());
  return next == nullptr ? run : std::min(run, toward(way, next->time - time()));
}

}  // namespace cueline::detail
