// Starting and stepping single moves: a group's tweens and springs, and the players of `tween`.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bench/comparison.hpp"

namespace bench {
namespace {

/// A move as a careful programmer would keep it by hand.
struct PlainMove {
  baseline::Point* object;
  baseline::Point from, to;
  float elapsed, duration;
  unsigned ease;
};

void step_plainly(std::vector<PlainMove>& moves, float seconds) {
  for (std::size_t i = 0; i < moves.size();) {
    PlainMove& move = moves[i];
    move.elapsed += seconds;
    const float progress = std::min(move.elapsed / move.duration, 1.0F);
    const float k = baseline::ease(move.ease, progress);
    *move.object = {move.from.x + (move.to.x - move.from.x) * k, move.from.y + (move.to.y - move.from.y) * k};
    if (progress < 1) {
      ++i;
    } else {
      move = moves.back();
      moves.pop_back();
    }
  }
}

enum class Eases : std::uint8_t { one, mixed };

/// The first move of each of the crowd's tracks.
std::vector<baseline::Clip> single_moves(std::size_t count, Eases eases) {
  constexpr unsigned cubic_out = 2;
  std::vector<baseline::Clip> moves;
  for (const baseline::Track& track : baseline::make_crowd(count)) {
    moves.push_back(track.front());
    if (eases == Eases::one) moves.back().ease = cubic_out;
  }
  return moves;
}

/// Each move is stretched to outlast the measurement, so that only steps are timed.
Contest stepping(std::size_t count, Eases eases) {
  constexpr double stretch = 1e6;
  struct State {
    std::vector<baseline::Point> ours, theirs;
    std::vector<PlainMove> moves;
    cueline::PlayerGroup group;
  };
  const auto state = std::make_shared<State>();
  state->ours.reserve(count);
  state->theirs.reserve(count);
  for (const baseline::Clip& clip : single_moves(count, eases)) {
    const double seconds = clip.duration * stretch;
    state->group.tween(&state->ours.emplace_back(clip.from), clip.to, ticks_of(seconds), ease_of(clip)).value();
    state->moves.push_back(
        {&state->theirs.emplace_back(clip.from), clip.from, clip.to, 0, static_cast<float>(seconds), clip.ease});
  }
  constexpr float under_way = 50'000;
  state->group.advance(ticks_of(under_way));
  step_plainly(state->moves, under_way);
  for (std::size_t i = 0; i < count; ++i) expect_same(state->ours[i].x, state->theirs[i].x, "tweens");
  return {[state] { state->group.advance(frame_step); }, [state] { step_plainly(state->moves, 1.0F / 60); },
          static_cast<double>(count)};
}

struct StartCost {
  double nanoseconds = std::numeric_limits<double>::infinity();
  double allocations = 0;
};

/// What has become of the last round's moves when a round starts.
enum class Earlier : std::uint8_t { ended, running };

/// The processor time of one call of `start(group, object, clip, ease)`, among `count`, in the best of many rounds.
template <class Start>
StartCost cost_of_starting(std::size_t count, Earlier earlier, Start start) {
  const std::vector<baseline::Clip> clips = single_moves(count, Eases::mixed);
  std::vector<cueline::Ease> eases(count);
  std::ranges::transform(clips, eases.begin(), ease_of);
  std::vector<baseline::Point> objects(count);
  cueline::PlayerGroup group;
  StartCost cost;
  for (std::size_t round = 0; round < 500'000 / count; ++round) {
    const std::size_t allocations_before = allocations();
    const std::clock_t began = std::clock();
    for (std::size_t i = 0; i < count; ++i) start(group, &objects[i], clips[(i + round) % count], eases[i]);
    const double nanoseconds = static_cast<double>(std::clock() - began) * 1e9 / CLOCKS_PER_SEC;
    cost = {std::min(cost.nanoseconds, nanoseconds / static_cast<double>(count)),
            static_cast<double>(allocations() - allocations_before) / static_cast<double>(count)};
    group.advance(earlier == Earlier::ended ? ticks_of(60) : frame_step);
  }
  return cost;
}

void start_tween(cueline::PlayerGroup& group, baseline::Point* object, const baseline::Clip& clip,
                 const cueline::Ease& ease) {
  group.tween(object, clip.to, std::chrono::duration<double>(clip.duration), ease).value();
}

void start_spring(cueline::PlayerGroup& group, baseline::Point* object, const baseline::Clip& clip,
                  const cueline::Ease& /*ease*/) {
  group.spring(object, clip.to, std::chrono::duration<double>(clip.duration), 0.3).value();
}

void launch_player(cueline::PlayerGroup& group, baseline::Point* object, const baseline::Clip& clip,
                   const cueline::Ease& ease) {
  group.launch(*cueline::tween(object, clip.to, std::chrono::duration<double>(clip.duration), ease));
}

void launch_whole_player(cueline::PlayerGroup& group, baseline::Point* object, const baseline::Clip& clip,
                         const cueline::Ease& ease) {
  cueline::Player player = *cueline::tween(object, clip.to, std::chrono::duration<double>(clip.duration), ease);
  player.set_speed(2);
  group.launch(std::move(player));
}

/// The processor time of one call of `tween` in a single burst, which is too large for memory that has been used
/// before. No two have the same end, length or ease.
double cost_of_first_burst() {
  constexpr std::size_t count = 500'000;
  std::vector<baseline::Point> objects(count);
  std::vector<cueline::Player> players;
  const std::clock_t began = std::clock();
  for (std::size_t i = 0; i < count; ++i) {
    const float share = static_cast<float>(i) / count;
    players.push_back(*cueline::tween(&objects[i], {share, 1}, ticks_of(1 + share), cueline::Ease::spring(share / 2)));
  }
  return static_cast<double>(std::clock() - began) * 1e9 / CLOCKS_PER_SEC / count;
}

template <class Start>
void add_start_rows(Suite& suite, const std::string& name, StartCost most, std::size_t count, Earlier earlier,
                    Start start) {
  const auto cost = [=] { return cost_of_starting(count, earlier, start); };
  suite.measurements.push_back({"tweens: " + name, "ns", most.nanoseconds, [cost] { return cost().nanoseconds; }});
  suite.measurements.push_back(
      {"tweens: " + name, "allocations", most.allocations, [cost] { return cost().allocations; }});
}

}  // namespace

void add_tween_rows(Suite& suite) {
  const auto add_steps = [&suite](const std::string& name, std::size_t count, Eases eases) {
    suite.comparisons.push_back(
        {"tweens: " + name, "a plain loop", Goal::cheaper, 1.4, [=] { return stepping(count, eases); }});
  };
  add_steps("a step of 1,000 with one ease", 1000, Eases::one);
  add_steps("a step of 10,000 with one ease", 10'000, Eases::one);
  add_steps("a step of 10,000 with five eases", 10'000, Eases::mixed);
  add_start_rows(suite, "starting one of 10,000 on a group", {100, 0}, 10'000, Earlier::ended, start_tween);
  add_start_rows(suite, "replacing one of 10,000", {100, 0}, 10'000, Earlier::running, start_tween);
  add_start_rows(suite, "retargeting one of 10,000 springs", {100, 0}, 10'000, Earlier::running, start_spring);
  add_start_rows(suite, "launching one of 100 from tween()", {1500, 20}, 100, Earlier::ended, launch_player);
  add_start_rows(suite, "launching one of 1,000 from tween()", {1500, 20}, 1000, Earlier::ended, launch_player);
  add_start_rows(suite, "launching one of 10,000 from tween()", {1500, 20}, 10'000, Earlier::ended, launch_player);
  add_start_rows(suite, "launching one of 100,000 from tween()", {1500, 20}, 100'000, Earlier::ended, launch_player);
  suite.measurements.push_back(
      {"tweens: keeping one of 500,000 unlike ones from tween(), in fresh memory", "ns", 1500, cost_of_first_burst});
  suite.measurements.push_back(
      {"tweens: launching one of 1,000 from tween(), and making its timeline", "ns", std::nullopt,
       [] { return cost_of_starting(1000, Earlier::ended, launch_whole_player).nanoseconds; }});
}

}  // namespace bench
