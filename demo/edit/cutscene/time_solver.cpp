#include "edit/cutscene/time_solver.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "edit/cutscene/anchors.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

/// How far a solved time may miss, since under loops and speeds not every tick can be reached.
constexpr Time near_enough = std::chrono::duration_cast<Time>(std::chrono::microseconds(1));
/// Long enough to show a nested file's speed to four digits, and too short to upset the order of things.
constexpr Time probing_shift = std::chrono::duration_cast<Time>(std::chrono::microseconds(10));

/// Each round of corrections settles one more level of clips that follow others, and costs up to two compiles.
constexpr int rounds_from_a_guess = 5;
constexpr int rounds_from_no_shift = 12;

std::string spell_guess(const WrittenTimes& times, const std::optional<YamlNode>& written, const Unknown& unknown) {
  if (written) require_literal(*written, unknown.at.path);
  const std::string_view text = written ? written->text() : "";
  if (text.empty() || same_word(text, "forever") || same_word(text, "file"))
    return spell_time(unknown.unwritten + unknown.shift, {}, times.rate());
  return times.shifted(text, unknown.shift);
}

/// Whether a `delay` has come to 0, and can go with no other effect and no comment lost.
bool is_spent_delay(const YamlBuffer& file, const Unknown& unknown, const std::optional<YamlNode>& written,
                    std::string_view guess) {
  if (guess != "0" || !written || unknown.at.path.steps.back() != Step("delay") || !written->anchor().empty())
    return false;
  const YamlNode map = file.find(unknown.at.path.parent()).value();
  const std::vector<YamlNode> parts = map.children();
  const auto value = std::ranges::find(parts, *written);
  if (value == parts.end() || std::ranges::any_of(parts, [](YamlNode part) { return part.text() == "<<"; }))
    return false;
  const std::string_view text = file.document().text();
  const std::size_t begin = value - parts.begin() > 1 ? value[-2].end() : map.begin();
  const std::size_t map_end = map.style() == YamlNode::Style::block ? text.find('\n', map.end()) : map.end();
  const std::size_t end = value + 1 != parts.end() ? value[1].begin() : map_end;
  return text.substr(0, end).find('#', begin) == std::string_view::npos;
}

/// Adds the shift that makes up for `miss`, if the outline's time moves `gain` times as far as the written one.
void correct_guess(Unknown& unknown, Time miss, double gain) {
  unknown.shift += gain == 1 ? miss : to_time(std::chrono::duration<double>(to_seconds(miss) / gain));
  const Time round = std::chrono::round<std::chrono::milliseconds>(unknown.shift);
  if (gain != 1 && std::chrono::abs(round - unknown.shift) < near_enough / 10) unknown.shift = round;
}

void correct_by_itself(Unknown& unknown, double gain) {
  unknown.gain = gain;
  correct_guess(unknown, unknown.wanted - unknown.last_moved, gain);
}

/// The secant method, which is exact in one step wherever the outline's time is linear in the written one.
void improve_guess(Unknown& unknown, Time moved) {
  if (moved == unknown.last_moved || moved == unknown.wanted) return;
  const double gain = to_seconds(moved - unknown.last_moved) / to_seconds(unknown.shift - unknown.last_shift);
  unknown.last_shift = unknown.shift;
  unknown.last_moved = moved;
  correct_guess(unknown, unknown.wanted - moved, gain);
}

Cutscene::Sources patch_at_once(const Cutscene& scene, std::vector<Unknown>& unknowns) {
  std::map<std::string, std::vector<Unknown*>> by_file;
  for (Unknown& unknown : unknowns) {
    if (unknown.shift != Time{}) by_file[unknown.at.file].push_back(&unknown);
  }
  Cutscene::Sources patched;
  for (const auto& listed : by_file) {
    const YamlBuffer& original = scene.source(listed.first);
    const WrittenTimes times(original);
    YamlBuffer& buffer = patched.emplace(listed.first, original).first->second;
    buffer.batch([&] {
      for (Unknown* unknown : listed.second) {
        if (!unknown->written) unknown->written = original.find(unknown->at.path);
        const std::optional<YamlNode>& written = unknown->written;
        const Node guess = Node::unquoted(spell_guess(times, written, *unknown));
        if (is_spent_delay(original, *unknown, written, guess.text())) {
          buffer.remove(unknown->at.path);
        } else {
          written ? buffer.replace(*written, guess) : buffer.set(unknown->at.path, guess);
        }
      }
    });
  }
  return patched;
}

/// For unknowns in one map, where each may add a key.
Cutscene::Sources patch_in_turn(const Cutscene& scene, std::vector<Unknown>& unknowns) {
  const std::string& file = unknowns.front().at.file;
  const YamlBuffer& original = scene.source(file);
  const WrittenTimes times(original);
  Cutscene::Sources patched;
  YamlBuffer& buffer = patched.emplace(file, original).first->second;
  for (const Unknown& unknown : unknowns) {
    const std::optional<YamlNode> written = original.find(unknown.at.path);
    const std::string guess = spell_guess(times, written, unknown);
    is_spent_delay(original, unknown, written, guess) ? buffer.remove(unknown.at.path)
                                                      : buffer.set(unknown.at.path, guess);
  }
  return patched;
}

std::vector<Time> shifts_of(const std::vector<Unknown>& unknowns) {
  std::vector<Time> shifts(unknowns.size());
  std::ranges::transform(unknowns, shifts.begin(), &Unknown::shift);
  return shifts;
}

void set_shifts(std::vector<Unknown>& unknowns, const std::vector<Time>& shifts) {
  for (std::size_t i = 0; i < unknowns.size(); ++i) unknowns[i].shift = shifts[i];
}

/// Compiles the cutscene with guesses written in. Several ways may lead to one guess, which is refused only once.
class GuessCompiler {
 public:
  GuessCompiler(const Cutscene& scene, decltype(patch_in_turn)& patch)
      : scene_(scene), patch_(patch), like_(scene.last_solution().result.lock()) {}

  [[nodiscard]] const Cutscene& scene() const { return scene_; }

  CutscenePtr operator()(std::vector<Unknown>& unknowns) {
    std::vector<Time> shifts = shifts_of(unknowns);
    if (const auto known = refused_.find(shifts); known != refused_.end()) throw Refusal(known->second);
    try {
      return scene_.retimed(patch_(scene_, unknowns), like_ ? *like_ : scene_);
    } catch (const Refusal& refusal) {
      refused_.emplace(std::move(shifts), refusal.reasons());
      throw;
    }
  }

 private:
  const Cutscene& scene_;
  decltype(patch_in_turn)& patch_;
  CutscenePtr like_;  ///< The step before in a drag, which has any added keys already.
  std::map<std::vector<Time>, Diagnostics> refused_;
};

Time widest_miss(const Cutscene& tried, const std::vector<Unknown>& unknowns) {
  Time miss{};
  for (const Unknown& unknown : unknowns)
    miss = std::max(miss, std::chrono::abs(unknown.moved(tried) - unknown.wanted));
  return miss;
}

/// For a result that the last solution, or the solver's own guess, has led straight to.
CutscenePtr as_guessed(const Cutscene& scene, CutscenePtr result) {
  scene.last_solution().result = result;
  return result;
}

/// Whether the last solution was for these same times, in the drag that is going on.
bool is_solution_for(const LastSolution& last, const std::vector<Unknown>& unknowns) {
  const auto is_same = [](const Unknown& unknown, const LastSolution::Shift& shift) {
    return unknown.at.file == shift.at.file && unknown.at.path.steps == shift.at.path.steps;
  };
  return !last.result.expired() && std::ranges::equal(unknowns, last.shifts, is_same);
}

CutscenePtr remembered(const Cutscene& scene, const std::vector<Unknown>& unknowns, CutscenePtr result, bool is_exact) {
  LastSolution& last = scene.last_solution();
  if (!is_solution_for(last, unknowns)) {
    last = {};
    for (const Unknown& unknown : unknowns) last.shifts.push_back({unknown.at});
  }
  for (std::size_t i = 0; i < unknowns.size(); ++i) {
    LastSolution::Shift& shift = last.shifts[i];
    if (shift.latest.wanted != unknowns[i].wanted) shift.earlier = shift.latest;
    shift.latest = {unknowns[i].wanted, unknowns[i].shift};
  }
  last.is_exact = is_exact;
  last.result = result;
  return result;
}

/// The shift for `wanted` on the line through the last two solutions.
Time extrapolated(const LastSolution::Shift& last, Time wanted) {
  const Time run = last.latest.wanted - last.earlier.wanted;
  const Time rise = last.latest.written - last.earlier.written;
  Unknown guess{.shift = last.earlier.written};
  if (rise != Time{} && run != Time{})
    correct_guess(guess, wanted - last.earlier.wanted, to_seconds(run) / to_seconds(rise));
  return guess.shift;
}

/// Each step of a drag solves for the same times, which nearly always go on as they have gone. This makes that the
/// guess, and gives how far it may miss; or nothing, if the last solution was for other times.
std::optional<Time> guess_as_last_time(const Cutscene& scene, std::vector<Unknown>& unknowns) {
  const LastSolution& last = scene.last_solution();
  if (!is_solution_for(last, unknowns)) return std::nullopt;
  for (std::size_t i = 0; i < unknowns.size(); ++i)
    unknowns[i].shift = extrapolated(last.shifts[i], unknowns[i].wanted);
  return last.is_exact ? Time{} : near_enough;
}

/// Whether it is a plain time of the outermost file, which follows nothing.
bool stands_alone(const Cutscene& scene, const Unknown& unknown) {
  if (unknown.at.file != scene.path() || unknown.at.path.steps.back() == Step("delay")) return false;
  const YamlBuffer& file = scene.source(unknown.at.file);
  return static_cast<bool>(parse_time(file.text(unknown.at.path), frame_rate_of(file)));
}

bool can_be_shifted(const Cutscene& scene, const Unknown& unknown) {
  return answer([&] {
    require_literal(scene.source(unknown.at.file), unknown.at.path);
    return true;
  });
}

/// Corrects those of the `missing` that follow none of the others. When all are shifted a little, a follower moves by
/// its own shift and by that of its leader too, which gives it away.
void correct_leaders(GuessCompiler& compiled, std::vector<Unknown>& unknowns, std::vector<Unknown*> missing) {
  const Cutscene& scene = compiled.scene();
  if (std::ranges::all_of(missing, [&](const Unknown* unknown) { return stands_alone(scene, *unknown); })) {
    for (Unknown* unknown : missing) correct_by_itself(*unknown, 1);
    return;
  }
  const Location first = missing.front()->at;
  std::erase_if(missing, [&](const Unknown* unknown) { return !can_be_shifted(scene, *unknown); });
  if (missing.empty()) require_literal(scene.source(first.file), first.path);

  for (Unknown* unknown : missing) unknown->shift += probing_shift;
  const CutscenePtr probed = compiled(unknowns);
  std::vector<double> gains;
  std::map<std::string, double> least_gains;
  for (Unknown* unknown : missing) {
    unknown->shift -= probing_shift;
    const double gain = to_seconds(unknown->moved(*probed) - unknown->last_moved) / to_seconds(probing_shift);
    gains.push_back(gain);
    if (gain <= 0) continue;
    double& least = least_gains.try_emplace(unknown->at.file, gain).first->second;
    least = std::min(least, gain);
  }
  if (least_gains.empty()) throw Refusal("they cannot be put there: a step cannot reach back past a wait, or past 0");
  for (std::size_t i = 0; i < missing.size(); ++i) {
    if (gains[i] > 0 && gains[i] < 1.25 * least_gains.at(missing[i]->at.file)) correct_by_itself(*missing[i], gains[i]);
  }
}

/// The part of an unknown's miss that mending its carrier's will not mend.
Time own_miss(const std::vector<Unknown>& unknowns, const Unknown& unknown) {
  const auto miss = [](const Unknown& one) { return one.wanted - one.last_moved; };
  return miss(unknown) - (unknown.carrier ? miss(unknowns[unknown.carrier->index]) : Time{});
}

/// Where each miss begins at an unknown that has a carrier, as after a length that has changed, no probe is needed.
bool correct_followers(std::vector<Unknown>& unknowns) {
  const auto misses = [&](const Unknown& unknown) {
    return std::chrono::abs(own_miss(unknowns, unknown)) > near_enough;
  };
  if (std::ranges::any_of(unknowns, [&](const Unknown& unknown) { return !unknown.carrier && misses(unknown); }))
    return false;
  for (Unknown& unknown : unknowns) {
    if (unknown.carrier && misses(unknown)) correct_guess(unknown, own_miss(unknowns, unknown), unknown.carrier->gain);
  }
  return true;
}

/// Goes on from `tried`, which the present guess gives, until nothing misses.
CutscenePtr corrected(GuessCompiler& compiled, std::vector<Unknown>& unknowns, CutscenePtr tried, int most_rounds) {
  for (int round = 0;; ++round) {
    std::vector<Unknown*> missing;
    for (Unknown& unknown : unknowns) {
      unknown.last_moved = unknown.moved(*tried);
      if (std::chrono::abs(unknown.wanted - unknown.last_moved) > near_enough) missing.push_back(&unknown);
    }
    if (missing.empty()) {
      const bool is_exact = std::ranges::equal(unknowns, unknowns, {}, &Unknown::wanted, &Unknown::last_moved);
      return remembered(compiled.scene(), unknowns, tried, is_exact);
    }
    if (round == most_rounds) throw Refusal("they cannot be put there: other times in the file decide where they are");
    if (round > 0 || !correct_followers(unknowns)) correct_leaders(compiled, unknowns, std::move(missing));
    tried = compiled(unknowns);
  }
}

/// Gives `tried`, which misses, but remembers the shifts that would have come nearer.
CutscenePtr let_pass(const Cutscene& scene, std::vector<Unknown>& unknowns, CutscenePtr tried) {
  for (Unknown& unknown : unknowns) unknown.last_moved = unknown.moved(*tried);
  for (Unknown& unknown : unknowns) {
    const double gain = unknown.gain == 0 && unknown.carrier ? unknown.carrier->gain : unknown.gain;
    const Time miss = own_miss(unknowns, unknown);
    if (gain != 0 && std::chrono::abs(miss) > near_enough) correct_guess(unknown, miss, gain);
  }
  tried = remembered(scene, unknowns, tried, false);
  scene.last_solution().is_rough = true;
  return tried;
}

/// What is written in the end must not depend on the way that a drag took. So its rough solution is forgotten, unless
/// it leads straight to times that are right to the tick, of which there is only one set in the outermost file.
CutscenePtr settled_from_rough(GuessCompiler& compiled, std::vector<Unknown>& unknowns) {
  const Cutscene& scene = compiled.scene();
  const std::vector<Time> first_guesses = shifts_of(unknowns);
  const bool is_nested = std::ranges::any_of(unknowns, [&](const Unknown& one) { return one.at.file != scene.path(); });
  const CutscenePtr tried =
      !is_nested && guess_as_last_time(scene, unknowns) ? answer([&] { return compiled(unknowns); }) : nullptr;
  scene.last_solution() = {};
  if (tried && widest_miss(*tried, unknowns) == Time{}) return remembered(scene, unknowns, tried, true);
  set_shifts(unknowns, first_guesses);
  return nullptr;
}

}  // namespace

ClipRef find_in(const Cutscene& trial, const ClipIdentity& identity) {
  const std::optional<ClipRef> found = trial.directory().find(identity);
  if (!found) throw Refusal("the clip would no longer be played");
  return *found;
}

CutscenePtr solve_for(const Cutscene& scene, std::vector<Unknown> unknowns, const char* obstacle) {
  if (unknowns.empty()) return scene.shared_from_this();
  GuessCompiler compiled(scene, patch_in_turn);
  const std::vector<Time> first_guesses = shifts_of(unknowns);
  if (const std::optional<Time> tolerance = guess_as_last_time(scene, unknowns)) {
    const CutscenePtr tried = answer([&] { return compiled(unknowns); });
    if (tried && widest_miss(*tried, unknowns) <= *tolerance) return as_guessed(scene, tried);
    set_shifts(unknowns, first_guesses);
  }
  for (int round = 0; round < 6; ++round) {
    const CutscenePtr tried = compiled(unknowns);
    const Time miss = widest_miss(*tried, unknowns);
    if (miss == Time{} || (round >= 2 && miss <= near_enough))
      return remembered(scene, unknowns, tried, miss == Time{});
    for (Unknown& unknown : unknowns) improve_guess(unknown, unknown.moved(*tried));
  }
  throw Refusal(std::string("it cannot be put there: ") + obstacle);
}

CutscenePtr solve_together(const Cutscene& scene, std::vector<Unknown>& unknowns, Time leeway) {
  GuessCompiler compiled(scene, patch_at_once);
  const bool is_under_a_speed = std::ranges::any_of(
      unknowns, [](const Unknown& unknown) { return unknown.shift != Time{} && unknown.shift != unknown.wanted; });
  if (leeway == Time{} && scene.last_solution().is_rough) {
    if (CutscenePtr settled = settled_from_rough(compiled, unknowns)) return settled;
  }
  const std::optional<Time> known_tolerance = guess_as_last_time(scene, unknowns);
  if (!known_tolerance) scene.last_solution() = {};
  if (CutscenePtr tried = answer([&] { return compiled(unknowns); })) {
    const Time miss = widest_miss(*tried, unknowns);
    if (miss <= known_tolerance.value_or(is_under_a_speed ? near_enough : Time{})) return as_guessed(scene, tried);
    if (miss > near_enough && miss <= leeway) return let_pass(scene, unknowns, tried);
    // A guess that misses has most of the times right. But `corrected` would accept a miss by a few ticks, where a
    // start from no shift finds round times.
    CutscenePtr solved = miss > near_enough
                             ? answer([&] { return corrected(compiled, unknowns, tried, rounds_from_a_guess); })
                             : nullptr;
    if (solved) return solved;
  }
  for (Unknown& unknown : unknowns) unknown.shift = {};
  return corrected(compiled, unknowns, scene.shared_from_this(), rounds_from_no_shift);
}

}  // namespace cueline::edit
