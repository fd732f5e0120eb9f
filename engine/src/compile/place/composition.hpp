#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compile/place/scope.hpp"
#include "compile/read/checked_file.hpp"
#include "program/program.hpp"

namespace cueline::detail {

struct Composition;

/// A nested timeline, as one clip plays it.
struct Nest {
  Composition* composition = nullptr;
  const Node* cast = nullptr;
  std::string_view file;
  Speed speed;
  Time clip_in{};
  std::uint32_t clip = 0;
};

/// A line of dialogue, timed.
struct TimedLine {
  std::shared_ptr<LineWords> words;
  Time talk{};  ///< Until it is typed and its voice has ended.
  Time voice{};
  Time linger{};
  bool waits = false;
  std::optional<LaidOutChoice> choice{};
};

/// What a layout knows of a clip beyond its times. A plain clip of a cutscene with no inputs has none.
struct ClipDetail {
  StepKey key{};
  StepKey variables_key{};
  const SequenceStep* step = nullptr;
  std::uint32_t order = 0;    ///< Rises through the sequence and then the tracks, nested files included.
  std::uint32_t version = 0;  ///< Of the variables.
  std::uint32_t copy = 0;     ///< Of a step.
  Time place{};               ///< Where it would have been, if it is left out.
  LengthOrigin length{};
  std::optional<TimedLine> line{};
  bool reads_variables = false;
  bool in_later_round = false;  ///< Of a choice that is put again.
  bool is_open = false;         ///< As `LaidOutStep::Form::open_clip`.
  bool follows_choice = false;  ///< Whether or when it plays depends on an answer.
};

struct PlacedClip {
  const Node* fields = nullptr;
  Time start{}, end{};
  std::uint32_t style = 0;
  std::uint32_t fades_from = none;
  const ClipDetail* detail = nullptr;
};

struct PlacedTrack {
  const TrackKind* kind = nullptr;
  const Node* fields = nullptr;
  std::vector<Range> actors{};  ///< Of the file's; there is a copy of the track for each. Empty if it names none.
  std::uint32_t copies = 1;
  std::uint32_t first_copy = 0;  ///< Above 0 where each copy has lengths of its own, and so a PlacedTrack of its own.
  std::uint32_t index = none;    ///< In the file's `tracks`; `none` for steps.
  Time stagger{};
  bool left_out = false;  ///< By its own `when`.
  std::vector<PlacedClip> clips{};
  std::vector<Nest> nests{};
};

/// What playing a composition once brings in, with its copies and nested timelines. Doubles, since these multiply.
struct Totals {
  double actors = 0, clips = 0, points = 0;
  std::size_t depth = 0;
};

/// One file with its variables filled in and its times worked out. In a cutscene with no inputs this is done once for
/// each file, however often it is nested. What has a fault is left out, so that the rest can be searched for more.
struct Composition {
  Composition(const CheckedFile& checked, SourceReport problems, Scope variables);
  Composition(const Composition&) = delete;
  Composition& operator=(const Composition&) = delete;

  const CheckedFile* file;
  SourceReport report;
  Scope scope;
  const Node& document;
  std::vector<DeclaredActor> own_actors;  ///< Only if the document has been filled in.
  std::span<const DeclaredActor> actors;
  const std::unordered_map<std::string, Range>& actors_by_name;

  Time duration{}, last_edge{};
  std::int64_t passes = 1;
  LoopMode mode = LoopMode::restart;
  bool releases = false;

  std::vector<PlacedTrack> tracks;  ///< Those of the sequence first.
  std::deque<ClipDetail> details;
  std::vector<LaidOutStep> steps;  ///< Those that are no clips. Their clocks are not known yet.
  std::vector<Anchor> anchors;
  std::unordered_map<std::string_view, const Node*> curves;
  std::unordered_map<std::string_view, std::uint32_t> eases_by_name;
  Totals totals;

  // What the clip that nests it must know. All take in the timelines that it nests in turn.
  std::vector<const TrackKind*> kinds;
  Time waits_until{};               ///< The first instant after its last wait, in its first pass; 0 if it has none.
  std::optional<Time> last_choice;  ///< The first instant after the wait of the last choice that decides its length.
  std::string_view choice_name;     ///< Empty unless it has a choice, even one that is left out.

  /// With its own loops.
  [[nodiscard]] Time length() const {
    return passes == loop_forever || duration == forever ? forever : duration * passes;
  }

  /// The actors that a name stands for, or an error.
  [[nodiscard]] std::optional<Range> find_actors(const Node& name) const { return file->find_actors(name, report); }
};

[[nodiscard]] LoopMode loop_mode_of(const Node& fields);
[[nodiscard]] std::int64_t passes_of(const Node& fields);

}  // namespace cueline::detail
