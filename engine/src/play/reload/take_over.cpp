// Moving a playhead into another Program. By default a cue there is owed if it is at the playhead or ahead of it. What
// is carried over are the exceptions: cues that have fired but are not behind, and cues that are behind but have not.
#include <algorithm>
#include <functional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "play/playhead.hpp"

namespace cueline::detail {
namespace {

/// Bounds the work on fast nested loops that a wait has moved far through.
constexpr std::size_t most_passes_carried = 200'000;

/// Joins occurrences that have no other between them. It stops once there are more than `most` runs.
std::vector<CueRun> cue_runs_of(const Program& program, std::vector<CueKey> keys, std::size_t most) {
  std::ranges::sort(keys);
  std::vector<CueRun> runs;
  CueCursor cursor(program);
  for (const CueKey key : keys) {
    const Occurrence* next = runs.empty() ? nullptr : cursor.peek(Direction::forward);
    if (next != nullptr && next->key() == key) {
      runs.back().last = cursor.take().key();
      continue;
    }
    runs.push_back({key, key});
    if (runs.size() > most) break;
    std::ignore = cursor.restore({.time = key.time, .owed_at = key.time, .first_owed = key.rank + 1});
  }
  return runs;
}

/// Works out what a cursor in the new Program owes, from what one in the old Program does.
class CueHandover {
 public:
  struct Old {
    const Program* program;
    CursorSnapshot cursor;
    std::function<bool(const Occurrence&)> owes;
  };

  /// With `every_cue`, each keeps whether it has fired, wherever it has moved. Otherwise time decides, but for the cues
  /// that had fired at the old playhead's instant, and for the exceptions that an earlier reload left.
  CueHandover(Old old, const Program& program, Time time, bool every_cue)
      : old_(std::move(old)),
        program_(&program),
        time_(time),
        every_cue_(every_cue),
        all_owed_after_(old_.cursor.time) {
    for (const CueRun& run : old_.cursor.spent) all_owed_after_ = std::max(all_owed_after_, run.last.time);
  }

  void carry(std::uint32_t old_cue, std::uint32_t cue) {
    const Time owed_at = old_.cursor.owed_at;
    walk(old_cue, owed_at, Direction::forward, [&](const Occurrence& old) {
      const bool beyond = old.time > all_owed_after_;
      const bool owed = old_.owes(old);
      if (!every_cue_ && owed && old.time >= old_.cursor.time) return !beyond;
      return note(old, cue, owed) || !beyond;
    });
    if (!every_cue_) return;
    walk(old_cue, owed_at - Time{1}, Direction::backward, [&](const Occurrence& old) { return note(old, cue, false); });
  }

  /// False if the exceptions are too scattered for the cursor to hold them all. Time then decides for the last ones.
  bool apply_to(CueCursor& cursor) const {
    const std::size_t most = cursor.most_runs();
    const std::vector<CueRun> overdue = cue_runs_of(*program_, overdue_, most);
    std::vector<CueRun> spent;
    // The cursor starts at the first overdue cue, and passes over what lies between the runs.
    for (std::size_t i = 0; i < std::min(overdue.size(), most); ++i) {
      const CueKey next = i + 1 < std::min(overdue.size(), most) ? overdue[i + 1].first : CueKey{time_, 0};
      spent.push_back({{overdue[i].last.time, overdue[i].last.rank + 1}, {next.time, next.rank - 1}});
    }
    const std::vector<CueRun> ahead = cue_runs_of(*program_, spent_, most);
    // The cues that have fired at the playhead's own instant matter most, so they join the last run if they can.
    for (const CueRun& run : ahead) {
      if (!spent.empty() && is_first_from_now(run.first)) {
        spent.back().last = run.last;
      } else {
        spent.push_back(run);
      }
    }
    const CueKey first = overdue.empty() ? CueKey{time_, 0} : overdue.front().first;
    CursorSnapshot snapshot{.time = time_, .owed_at = first.time, .first_owed = first.rank};
    snapshot.spent_count = std::min(spent.size(), most);
    std::ranges::copy(std::span(spent).first(std::min(spent.size(), most)), snapshot.spent.begin());
    return cursor.restore(snapshot) && spent.size() <= most && overdue.size() <= most;
  }

 private:
  /// Visits a cue's occurrences in the old Program for as long as `visit` returns true.
  template <class Visit>
  void walk(std::uint32_t cue, Time from, Direction direction, Visit visit) {
    std::optional<Occurrence> old = next_occurrence(*old_.program, {cue}, from, direction);
    while (old && visit(*old)) {
      const std::optional<Occurrence> next = occurrence_after(*old_.program, *old, direction);
      if (next && next->time != old->time && ++passes_carried_ > most_passes_carried) return;
      old = next;
    }
  }

  /// Whether the occurrence is an exception in the new Program.
  bool note(const Occurrence& old, std::uint32_t cue, bool owed) {
    const std::optional<Occurrence> now = occurrence_in_same_passes(*old_.program, old, *program_, cue);
    if (!now || owed == (now->time >= time_)) return false;
    (owed ? overdue_ : spent_).push_back(now->key());
    return true;
  }

  [[nodiscard]] bool is_first_from_now(CueKey key) const {
    CueCursor cursor(*program_);
    cursor.jump_to(time_, true);
    const Occurrence* first = cursor.peek(Direction::forward);
    return first != nullptr && first->key() == key;
  }

  Old old_;
  const Program* program_;
  Time time_;
  bool every_cue_;
  Time all_owed_after_{};  ///< In the old Program.
  std::size_t passes_carried_ = 0;
  std::vector<CueKey> overdue_, spent_;
};

}  // namespace

/// Goes to where the wait that `other` is at has moved, and gives the new time. Nothing if that wait is gone.
std::optional<Time> Playhead::follow_wait(const Playhead& other, std::span<const std::uint32_t> matches) {
  const std::optional<Occurrence>& old = other.last_wait_;
  if (!old || matches[old->cue] == none || finished_ || returns(pass_)) return std::nullopt;
  if (!other.wait_ && other.time() != old->time) return std::nullopt;
  const std::optional<Occurrence> wait = occurrence_in_same_passes(*other.program_, *old, *program_, matches[old->cue]);
  if (!wait || wait->time > end()) return std::nullopt;

  const Time began = other.wait_ ? other.wait_->start : other.time();
  const Stretch stretch = stretch_of(program_->cues[wait->cue], std::min(wait->time + (began - old->time), end()));
  last_wait_ = wait;
  if (other.wait_) wait_ = stretch;
  if (repeated_) repeated_ = stretch;
  return std::max(stretch.start, std::min(stretch.start + (other.time() - began), stretch.end - Time{1}));
}

void Playhead::take_over(const Playhead& other, Direction play, std::span<const std::uint32_t> matches) {
  pass_ =
      program_->passes == loop_forever ? other.pass_ : std::clamp<std::int64_t>(other.pass_, 0, program_->passes - 1);
  finished_ = other.finished_;
  if (other.repeated_ && other.time() < other.repeated_->end) repeated_ = other.repeated_;

  const std::optional<Time> at_wait = follow_wait(other, matches);
  const Time time = at_wait.value_or(std::min(other.time(), end()));
  if (!at_wait && other.wait_ && other.wait_->end <= end() && !returns(pass_)) wait_ = other.wait_;
  jumps_ = other.jumps_;
  repeats_ = other.repeats_ + (time != other.time() ? 1 : 0);

  const bool every_cue = at_wait || (time != other.time() && heading(play) == Direction::forward);
  const auto carry_cues = [&] {
    const auto owes = [&](const Occurrence& old) {
      return other.cursor_.owes(old.key()) && (turn_ || !other.fired_before_turn(old));
    };
    CueHandover handover({other.program_, other.cursor_.snapshot(), owes}, *program_, time, every_cue);
    for (std::uint32_t cue = 0; cue < matches.size(); ++cue) {
      if (matches[cue] != none) handover.carry(cue, matches[cue]);
    }
    return handover.apply_to(cursor_);
  };
  // What fired on the way in to a turn is carried cue by cue, so that a new cue is not taken for one of them. If that
  // is too much for the cursor, the turn itself is kept.
  if (carry_cues() || !other.turn_ || other.turn_->time != time) return;
  turn_ = other.turn_;
  carry_cues();
}

}  // namespace cueline::detail
