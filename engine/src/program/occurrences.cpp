#include "program/occurrences.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace cueline::detail {
namespace {

/// The pass of each looping clock above a cue, the innermost first.
using PassList = std::vector<std::int64_t>;

/// Times on one clock, both ends included.
struct TickRange {
  Time low{}, high{};
};

std::int64_t last_pass_of(const Loop& loop) {
  return loop.end == forever ? loop.passes - 1 : phase_at(loop, {loop.end}).pass;
}

Time start_of_pass(const Loop& loop, std::int64_t pass) {
  return pass == 0 ? loop.start : loop.start + (pass * loop.pass);
}

/// The parent's time at which a clock reaches `local` in a pass.
Time time_in_pass(const Clock& clock, std::int64_t pass, Time local) {
  const Time elapsed = clock.speed.outward(local - clock.offset);
  return start_of_pass(clock.loop, pass) + (clock.loop.returns(pass) ? clock.loop.pass - elapsed : elapsed);
}

/// How many ranks a clock takes among its parent's: at a seam, it has a set for each of the two passes.
std::int64_t ranks_taken(const Clock& clock, const ClockRanks& ranks) {
  return clock.loop.passes > 1 ? 2 * ranks.count : ranks.count;
}

/// Searches from the playhead's clock inward to one cue's: first for an instant, then among the ranks of that instant.
class OccurrenceSearch {
 public:
  OccurrenceSearch(const Program& program, std::uint32_t cue)
      : program_(&program),
        index_(cue),
        cue_(&program.cues[cue]),
        own_clock_(program.tracks[cue_->track].clock),
        early_(cue_->just_before ? 1 : 0) {}

  [[nodiscard]] std::optional<Occurrence> from(Time time, Direction direction) const {
    const std::optional<Time> found = nearest_time(0, time + early_, direction);
    if (!found) return std::nullopt;
    return at({*found - early_, direction == Direction::forward ? 0 : last_rank}, direction);
  }

  /// The nearest occurrence at the key's instant, at or beyond its rank. Its passes are added to `passes`, if given.
  [[nodiscard]] std::optional<Occurrence> at(CueKey key, Direction direction, PassList* passes = nullptr) const {
    std::optional<Occurrence> found =
        nearest_rank(0, {key.time + early_, key.time + early_}, key.rank, direction, passes);
    if (found) found->time = key.time;
    return found;
  }

  /// Where the cue would be in those passes, if no clip cut it off.
  [[nodiscard]] std::optional<Time> time_in(std::span<const std::int64_t> passes) const {
    Time time = cue_->time;
    std::size_t used = 0;
    for (std::uint32_t index = own_clock_; index != 0; index = program_->clocks[index].parent) {
      const Clock& clock = program_->clocks[index];
      const std::int64_t pass = clock.loop.passes > 1 && used < passes.size() ? passes[used++] : 0;
      if (time < clock.offset || (pass > 0 && pass > horizon / clock.loop.pass)) return std::nullopt;
      time = time_in_pass(clock, pass, time);
      if (time > horizon) return std::nullopt;
    }
    return time - early_;
  }

 private:
  [[nodiscard]] bool is_own(std::uint32_t depth) const { return depth == program_->clocks[own_clock_].depth; }

  [[nodiscard]] std::uint32_t clock_at(std::uint32_t depth) const {
    std::uint32_t clock = own_clock_;
    while (program_->clocks[clock].depth > depth) clock = program_->clocks[clock].parent;
    return clock;
  }

  /// The earliest of a clock's own times that is first reached at `elapsed`: a fast clock passes several in one tick of
  /// its parent. A cue on a clip's last tick is not reached if the clip is over as the pass starts.
  [[nodiscard]] Time earliest_local(const Clock& clock, Time elapsed) const {
    return elapsed == Time{} ? clock.offset + early_ : clock.local_time(elapsed - Time{1}) + Time{1};
  }

  /// The nearest time at or beyond `from` at which the cue occurs, on the clock at `depth`.
  [[nodiscard]] std::optional<Time> nearest_time(std::uint32_t depth, Time from, Direction direction) const {
    if (is_own(depth)) return toward(direction, cue_->time - from) >= Time{} ? std::optional(cue_->time) : std::nullopt;
    const Clock& clock = program_->clocks[clock_at(depth + 1)];
    const Loop& loop = clock.loop;
    if (direction == Direction::forward ? from > loop.end : from < loop.start) return std::nullopt;
    from = std::clamp(from, loop.start, loop.end);
    const std::int64_t last = last_pass_of(loop);
    std::int64_t pass = phase_at(loop, {from, direction == Direction::forward ? Side::ending : Side::at}).pass;
    // Passes are alike, so what is in neither the remainder of this one nor the whole of the next is in none.
    for (int tries = 0; tries < 2 && pass >= 0 && pass <= last; ++tries, pass += static_cast<int>(direction)) {
      const Time run = std::clamp(from - start_of_pass(loop, pass), Time{}, loop.pass);
      const Time elapsed = loop.returns(pass) ? loop.pass - run : run;
      const Direction inner = loop.returns(pass) ? opposite(direction) : direction;
      const std::optional<Time> local = nearest_time(
          depth + 1, inner == Direction::forward ? earliest_local(clock, elapsed) : clock.local_time(elapsed), inner);
      if (!local || *local < earliest_local(clock, {}) || *local > clock.local_time(loop.pass)) continue;
      const Time time = time_in_pass(clock, pass, *local);
      if (time <= std::min(loop.end, horizon)) return time;
    }
    return std::nullopt;
  }

  /// A clock's own times in one pass while its parent's are in `outer`. A ping-pong's return leaves out the turns,
  /// which belong to the passes that run forward.
  [[nodiscard]] std::optional<TickRange> range_in_pass(const Clock& clock, std::int64_t pass, TickRange outer) const {
    const Loop& loop = clock.loop;
    const Time start = start_of_pass(loop, pass);
    TickRange elapsed{std::max(outer.low - start, Time{}), std::min(outer.high - start, loop.pass)};
    if (loop.returns(pass)) {
      elapsed = {std::max(loop.pass - elapsed.high, Time{pass < last_pass_of(loop) ? 1 : 0}),
                 loop.pass - std::max(elapsed.low, Time{1})};
    }
    if (elapsed.low > elapsed.high) return std::nullopt;
    return TickRange{earliest_local(clock, elapsed.low), clock.local_time(elapsed.high)};
  }

  /// Puts an occurrence on a clock into the terms of the clock's parent, but for its rank.
  void carry_outward(Occurrence& found, const Clock& clock, std::int64_t pass) const {
    const Loop& loop = clock.loop;
    const bool at_turn = loop.mode == LoopMode::ping_pong && !loop.returns(pass) &&
                         ((found.time == loop.pass && pass < last_pass_of(loop)) || (found.time == Time{} && pass > 0));
    // A clip that runs against a turning clock lies beyond the turn, so its last tick is never shown.
    found.at_turn = found.at_turn || (at_turn && !(cue_->just_before && found.mirrored));
    found.mirrored = !found.at_turn && found.mirrored != loop.returns(pass);
    found.repeated = found.repeated || pass > 0;
    found.time = time_in_pass(clock, pass, found.time);
  }

  /// The nearest occurrence at or beyond `rank` in one instant of the playhead, which is `range` on the clock at
  /// `depth`. No pass is short enough for an instant to touch more than two.
  [[nodiscard]] std::optional<Occurrence> nearest_rank(std::uint32_t depth, TickRange range, std::int64_t rank,
                                                       Direction direction, PassList* passes) const {
    if (is_own(depth)) {
      const bool passed = direction == Direction::forward ? cue_->rank < rank : cue_->rank > rank;
      if (passed || cue_->time < range.low || cue_->time > range.high) return std::nullopt;
      return Occurrence{.time = cue_->time, .rank = cue_->rank, .cue = index_};
    }
    const std::uint32_t index = clock_at(depth + 1);
    const Clock& clock = program_->clocks[index];
    const ClockRanks ranks = program_->clock_ranks[index];
    range = {std::max(range.low, clock.loop.start), std::min({range.high, clock.loop.end, horizon})};
    if (range.low > range.high) return std::nullopt;
    const std::int64_t earlier = phase_at(clock.loop, {range.low, Side::ending}).pass;
    const std::int64_t seams = phase_at(clock.loop, {range.high}).pass > earlier ? 1 : 0;
    for (std::int64_t i = 0; i <= seams; ++i) {
      const std::int64_t side = direction == Direction::forward ? i : seams - i;
      const std::optional<TickRange> inner = range_in_pass(clock, earlier + side, range);
      if (!inner) continue;
      const bool returns = clock.loop.returns(earlier + side);
      const std::int64_t first = ranks.first + (side * ranks.count);
      const std::int64_t last = first + ranks.count - 1;
      std::optional<Occurrence> found = nearest_rank(depth + 1, *inner, returns ? last - rank : rank - first,
                                                     returns ? opposite(direction) : direction, passes);
      if (!found) continue;
      found->rank = returns ? last - found->rank : first + found->rank;
      carry_outward(*found, clock, earlier + side);
      if (passes != nullptr && clock.loop.passes > 1) passes->push_back(earlier + side);
      return found;
    }
    return std::nullopt;
  }

  const Program* program_;
  std::uint32_t index_;
  const Cue* cue_;
  std::uint32_t own_clock_;
  Time early_{};  ///< How long before its own time the playhead meets the cue.
};

/// A loop that only one of the lists has must be in its first pass.
bool are_same_passes(PassList one, PassList other) {
  one.resize(std::max(one.size(), other.size()));
  other.resize(one.size());
  return one == other;
}

}  // namespace

bool rank_cues(Program& program) {
  if (program.cues.empty()) return true;
  const std::vector<Clock>& clocks = program.clocks;
  std::vector<ClockRanks>& ranks = program.clock_ranks;
  ranks.assign(clocks.size(), {});
  for (const Cue& cue : program.cues) ++ranks[program.tracks[cue.track].clock].count;
  // A clock comes after its parent.
  for (std::size_t clock = clocks.size() - 1; clock > 0; --clock) {
    std::int64_t& total = ranks[clocks[clock].parent].count;
    total += ranks_taken(clocks[clock], ranks[clock]);
    if (total > last_rank) return false;
  }
  std::vector<std::int64_t> used(clocks.size());
  for (Cue& cue : program.cues) {
    std::uint32_t clock = program.tracks[cue.track].clock;
    cue.rank = used[clock];
    // A clock takes its place among its parent's cues when the first cue under it is met.
    std::int64_t taken = 1;
    while (std::exchange(used[clock], used[clock] + taken) == 0 && clock != 0) {
      ranks[clock].first = used[clocks[clock].parent];
      taken = ranks_taken(clocks[clock], ranks[clock]);
      clock = clocks[clock].parent;
    }
  }
  return true;
}

std::optional<Occurrence> next_occurrence(const Program& program, RecurringCue cue, Time from, Direction direction) {
  return OccurrenceSearch(program, cue.cue).from(from, direction);
}

std::optional<Occurrence> occurrence_after(const Program& program, const Occurrence& occurrence, Direction direction) {
  const OccurrenceSearch search(program, occurrence.cue);
  const std::optional<Occurrence> at_once =
      search.at({occurrence.time, occurrence.rank + static_cast<int>(direction)}, direction);
  return at_once ? at_once : search.from(occurrence.time + toward(direction, Time{1}), direction);
}

std::optional<Occurrence> occurrence_in_same_passes(const Program& from, const Occurrence& occurrence,
                                                    const Program& to, std::uint32_t cue) {
  PassList wanted;
  if (!OccurrenceSearch(from, occurrence.cue).at(occurrence.key(), Direction::forward, &wanted)) return std::nullopt;
  const OccurrenceSearch search(to, cue);
  const std::optional<Time> time = search.time_in(wanted);
  if (!time) return std::nullopt;
  for (std::int64_t rank = 0;;) {
    PassList passes;
    const std::optional<Occurrence> found = search.at({*time, rank}, Direction::forward, &passes);
    if (!found || are_same_passes(passes, wanted)) return found;
    rank = found->rank + 1;
  }
}

}  // namespace cueline::detail
