#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cueline/outline.hpp"
#include "edit/subjects.hpp"

namespace cueline::edit {

/// Names a clip by where it is written. A ClipRef holds for one layout only, because steps are listed in order of time.
struct ClipIdentity {
  std::string file, kind, actor;
  bool is_step = false;
  std::vector<std::size_t> place;  ///< The path to a step, or else the indices of the track and the clip.
  std::size_t use = 0;             ///< Counts the rounds of a choice, and the times that the file is nested.
};

[[nodiscard]] ClipIdentity identify(const Outline& outline, ClipRef clip);
/// If the clip is now used fewer times, this gives its last use.
[[nodiscard]] std::optional<ClipRef> find_clip(const Outline& outline, const ClipIdentity& identity);

/// Answers as `identify` and `find_clip` do, without a search of the whole outline for each of many clips. It borrows
/// the outline.
class ClipDirectory {
 public:
  explicit ClipDirectory(const Outline& outline);

  [[nodiscard]] ClipIdentity identify(ClipRef clip) const;
  [[nodiscard]] std::optional<ClipRef> find(const ClipIdentity& identity) const;

 private:
  struct Use {
    std::uint64_t hash;  ///< Of its actor, and of the path to a step or the index of a track.
    ClipRef clip;        ///< For a track, only the `track` counts.
  };

  /// Calls `visit` with each use in order, until that returns true.
  template <class Visit>
  void visit_uses(const ClipIdentity& identity, const Visit& visit) const;

  const Outline* outline_;
  std::vector<Use> uses_;  ///< Sorted by hash.
};

}  // namespace cueline::edit
