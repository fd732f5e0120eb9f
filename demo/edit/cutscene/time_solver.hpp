#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "edit/clip_identity.hpp"
#include "edit/cutscene/cutscene.hpp"

// Finds the written times that put things where they are wanted, by trying them. So it need not know what anchors,
// loops, waits and nested files do to a time. If there are none, it throws a Refusal.
namespace cueline::edit {

/// Finds a clip in a state that is being tried, in which steps may be in another order.
[[nodiscard]] ClipRef find_in(const Cutscene& trial, const ClipIdentity& identity);
[[nodiscard]] inline const Outline::Clip& clip_in(const Cutscene& trial, const ClipIdentity& identity) {
  return trial.clip(find_in(trial, identity));
}

/// A written time to solve for: it is shifted until something in the outline has moved by `wanted`. The two differ by a
/// factor under loops, in a nested file that runs at another speed, and where an alias or an anchor makes one value
/// count twice.
struct Unknown {
  /// Another unknown that this one is thought to follow, and so to miss with.
  struct Carrier {
    std::size_t index = 0;
    double gain = 1;  ///< A guess at the follower's `Unknown::gain`, from the speed of its file.
  };

  Location at;
  Time wanted;
  std::function<Time(const Cutscene&)> moved;
  Time shift = wanted;  ///< The next shift of the written time to try.
  Time unwritten{};     ///< What the key counts as if it is missing, `forever` or `file`.
  Time last_shift{}, last_moved{};
  std::optional<YamlNode> written{};  ///< What stands at `at`, once the solver has found it.
  std::optional<Carrier> carrier{};
  double gain = 0;  ///< How far the outline moves for each second written; 0 until that has been measured.
};

/// For the edges of one clip, or for one marker. `obstacle` is the reason for a refusal.
[[nodiscard]] CutscenePtr solve_for(const Cutscene& scene, std::vector<Unknown> unknowns,
                                    const char* obstacle = "other times in the file decide where it is");

/// For many times, some of which may follow others. One that is carried to its place by another is not written. At most
/// one key of a map may be missing. If their shifts are right as given, it takes one compile. The unknowns can be used
/// again on the same scene with another `wanted` and `shift`. With a `leeway`, a first guess that misses by no more is
/// given as it is, and only the next call gains by what it has shown.
[[nodiscard]] CutscenePtr solve_together(const Cutscene& scene, std::vector<Unknown>& unknowns, Time leeway = {});

}  // namespace cueline::edit
