#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "edit/cutscene/anchors.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/screenplay.hpp"

namespace cueline::edit {

/// Guesses from the text which edges are carried along when some clips move together. It knows the outermost file's
/// anchors and steps, and every file's delays. The time solver checks the guess, so a wrong one costs only time. It
/// borrows the scene.
class Followers {
 public:
  struct Edge {
    ClipRef clip;
    bool is_end = false;
  };

  Followers(const Cutscene& scene, std::span<const WrittenClip> moved);

  /// Whether what the edge counts from moves. `keys` are those of its clip.
  [[nodiscard]] bool is_carried(Edge edge, std::span<const YamlNode::Entry> keys);

 private:
  enum class Fate : std::uint8_t { unknown, stays, moves };
  /// What a time counts from: the edge of a clip, or else something whose fate is known.
  using Leader = std::variant<Edge, Fate>;
  struct Fates {
    Fate start = Fate::unknown, end = Fate::unknown;
    bool after_moved_step = false;
  };

  [[nodiscard]] static Fate fate_if(bool moves) { return moves ? Fate::moves : Fate::stays; }
  [[nodiscard]] Fates& fates_of(ClipRef clip) { return fates_[clip.track][clip.clip]; }
  /// Notes which steps in a row come after one that moves, and says whether the step after the row does.
  bool pass_row(const Screenplay& screenplay, std::size_t index, bool carried);
  bool pass_together(const Screenplay& screenplay, std::size_t index, bool carried);
  [[nodiscard]] Leader leader_of(Edge edge, std::span<const YamlNode::Entry> keys) const;
  /// Of a `latest`, the one that is so now.
  [[nodiscard]] std::optional<WrittenAnchor> deciding_anchor_in(YamlNode time) const;
  [[nodiscard]] Leader leader_named_in(YamlNode time) const;

  const Cutscene* scene_;
  WrittenTimes times_;
  std::map<std::string, std::pair<Leader, Leader>, std::less<>> named_;  ///< The start and end of clips and groups.
  std::vector<std::vector<Fates>> fates_;                                ///< By track and clip.
};

}  // namespace cueline::edit
