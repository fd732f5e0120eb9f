#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "edit/cutscene/anchors.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/screenplay.hpp"

namespace cueline::edit {

/// Guesses from the text which edges are carried along when some clips are dragged together. Each edge has a leader in
/// its own file, from which it counts. The time solver checks the guess, so a wrong one costs only time. It borrows the
/// scene and the clips.
class Followers {
 public:
  struct Edge {
    ClipRef clip;
    bool is_end = false;
  };

  /// A dragged edge, on which others hang.
  struct Mover {
    const WrittenClip* clip = nullptr;  ///< Null for the end of a nested file, which some clip in it moves.
    bool is_end = false;
  };

  /// `shift` decides which of several things then ends last.
  Followers(const Cutscene& scene, std::span<const WrittenClip> dragged, Time shift);

  /// What moves a clip that nests the edge, or else its leader; nothing if both stay. `keys` are those of its clip.
  [[nodiscard]] std::optional<Mover> carrier_of(Edge edge, std::span<const YamlNode::Entry> keys);
  /// The least shift that could change what ends last, in the files that have been asked about.
  [[nodiscard]] Time closest_call() const { return closest_call_; }

 private:
  using Leader = std::optional<Edge>;  ///< Nothing stands for the start of the file.
  /// Within the edge's own file.
  struct Fate {
    bool is_known = false;
    std::optional<Mover> mover{};
  };

  /// Copies, rounds and nestings of a clip are written once, so one of them speaks for all. Only `speaker` and
  /// `dragged` are filled in for the others.
  struct Use {
    ClipRef speaker;
    const WrittenClip* dragged = nullptr;  ///< The use that is dragged, if any is.
    std::optional<YamlNode> step{};
    Leader before_step{};
    Fate start{}, end{};
  };

  /// Where something ends, and what that follows.
  struct Ending {
    Time time = Time::min(), start = Time::min();
    Leader leader{};

    friend bool operator<(const Ending& a, const Ending& b) {
      return std::pair(a.time, a.start) < std::pair(b.time, b.start);
    }
  };

  /// The last to end of what holds a dragged clip, and of what does not.
  struct Race {
    Ending staying{}, dragged{};

    void enter(const Ending& ending, bool is_dragged) {
      Ending& best = is_dragged ? dragged : staying;
      best = std::max(best, ending);
    }
  };

  struct File {
    std::string path;
    WrittenTimes times;
    std::map<std::string, std::pair<Leader, Leader>, std::less<>> named{};  ///< The start and end of clips and groups.
    Leader end{};
    mutable std::optional<Timeline> timeline{};  ///< Made only for a `latest`.
  };

  /// Finds the leaders in a file when it is first needed.
  const File& file_at(const std::string& path);
  /// What ends last after the drag, leaving aside what is carried.
  Leader winner_of(Race race);
  /// Enters the clips that have names, and returns the end of the one that ends last.
  Leader link_clips(File& file, std::span<const std::size_t> own_tracks);
  [[nodiscard]] const File& file_of(ClipRef clip);
  [[nodiscard]] Use& speaker_for(ClipRef clip);
  void share_speaker(ClipRef clip, ClipRef speaker);
  /// Gives the steps in a row their leaders, and returns that of the step after it.
  Leader link_row(File& file, const Screenplay& screenplay, std::size_t index, Leader before);
  Leader link_together(File& file, const Screenplay& screenplay, std::size_t index, Leader start);

  /// Of a `latest`, the one that is so now.
  [[nodiscard]] std::optional<WrittenAnchor> deciding_anchor_in(const File& file, YamlNode time) const;
  [[nodiscard]] Time time_of(const File& file, YamlNode time) const;
  [[nodiscard]] Leader leader_named_in(const File& file, YamlNode time) const;
  [[nodiscard]] Leader leader_of(Edge edge, std::span<const YamlNode::Entry> keys);

  [[nodiscard]] std::optional<Mover> mover_of(Leader leader);
  [[nodiscard]] std::optional<Mover> mover_of_nesting(ClipRef clip);
  /// Whether it is the end of a clip that lasts as long as the file that it nests, and that file's end moves.
  [[nodiscard]] bool ends_with_moved_file(Edge edge, std::span<const YamlNode::Entry> keys);

  const Cutscene* scene_;
  Time shift_;
  Time closest_call_ = forever;
  std::map<std::string, File> files_;
  std::vector<const File*> file_by_track_;  ///< Null until it is needed.
  std::vector<std::vector<Use>> uses_;      ///< By track and clip.
};

}  // namespace cueline::edit
