#include "play/cue_cursor.hpp"

#include <algorithm>

namespace cueline::detail {

CueCursor::CueCursor(const Program& program) : program_(&program), time_() { heap_.reserve(program.recurring.size()); }

void CueCursor::jump_to(Time time, bool owed) {
  time_ = time;
  first_owed_ = owed ? 0 : UINT64_MAX;
  last_owed_ = owed ? UINT64_MAX : 0;
  aimed_ = false;
}

void CueCursor::glide_to(Time time) {
  if (time == time_) return;
  time_ = time;
  first_owed_ = UINT64_MAX;
  last_owed_ = 0;
}

void CueCursor::take_over(const CueCursor& other, Time time) {
  jump_to(time, true);
  if (other.first_owed_ == 0 && other.last_owed_ == UINT64_MAX) return;
  const std::size_t wanted = other.count_owed(other.direction_);
  for (std::size_t owed = count_owed(other.direction_); owed > wanted && peek(other.direction_) != nullptr; --owed)
    take();
}

std::size_t CueCursor::count_owed(Direction direction) const {
  CueCursor ahead = *this;
  std::size_t count = 0;
  for (const Occurrence* next = nullptr; (next = ahead.peek(direction)) != nullptr && next->time == time_; ++count)
    ahead.take();
  return count;
}

const Occurrence* CueCursor::peek(Direction direction) {
  if (!aimed_ || direction != direction_) aim(direction);
  for (;; drop_nearest()) {
    const Occurrence* next = nearest();
    if (next == nullptr || next->time != time_ || (next->rank >= first_owed_ && next->rank <= last_owed_)) return next;
  }
}

Occurrence CueCursor::take() {
  const Occurrence taken = *nearest();
  drop_nearest();
  if (taken.time != time_) {
    time_ = taken.time;
    first_owed_ = 0;
    last_owed_ = UINT64_MAX;
  }
  if (direction_ == Direction::forward || taken.rank == 0) first_owed_ = taken.rank + 1;
  if (direction_ == Direction::backward) last_owed_ = std::max<std::uint64_t>(taken.rank, 1) - 1;
  return taken;
}

void CueCursor::aim(Direction direction) {
  aimed_ = true;
  direction_ = direction;
  const std::vector<Occurrence>& schedule = program_->schedule;
  const auto split = direction == Direction::forward ? std::ranges::lower_bound(schedule, time_, {}, &Occurrence::time)
                                                     : std::ranges::upper_bound(schedule, time_, {}, &Occurrence::time);
  passed_ = static_cast<std::size_t>(split - schedule.begin());
  heap_.clear();
  for (const RecurringCue cue : program_->recurring) queue(cue, time_);
}

bool CueCursor::nearer(const Occurrence& left, const Occurrence& right) const {
  return direction_ == Direction::forward ? comes_first(left, right) : comes_first(right, left);
}

const Occurrence* CueCursor::scheduled() const {
  const std::vector<Occurrence>& schedule = program_->schedule;
  if (direction_ == Direction::forward) return passed_ < schedule.size() ? &schedule[passed_] : nullptr;
  return passed_ > 0 ? &schedule[passed_ - 1] : nullptr;
}

const Occurrence* CueCursor::nearest() const {
  const Occurrence* once = scheduled();
  return heap_.empty() || (once != nullptr && nearer(*once, heap_.front())) ? once : &heap_.front();
}

void CueCursor::drop_nearest() {
  if (nearest() == scheduled()) {
    passed_ = direction_ == Direction::forward ? passed_ + 1 : passed_ - 1;
    return;
  }
  std::ranges::pop_heap(heap_, [this](const Occurrence& one, const Occurrence& other) { return nearer(other, one); });
  const Occurrence dropped = heap_.back();
  heap_.pop_back();
  queue({dropped.cue, group_of(dropped)}, dropped.time + toward(direction_, Time{1}));
}

void CueCursor::queue(RecurringCue cue, Time from) {
  if (const std::optional<Occurrence> next = next_occurrence(*program_, cue, from, direction_)) {
    heap_.push_back(*next);
    std::ranges::push_heap(heap_,
                           [this](const Occurrence& one, const Occurrence& other) { return nearer(other, one); });
  }
}

}  // namespace cueline::detail
