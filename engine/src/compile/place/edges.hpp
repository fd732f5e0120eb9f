#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compile/request.hpp"
#include "describe/report.hpp"
#include "program/anchors.hpp"
#include "program/range.hpp"

namespace cueline::detail {

/// The times of one file: markers, the edges of its clips and steps, and its duration. Each hangs on at most two
/// others, and is solved by walking up to them with no recursion. Whether an edge is left out, and the last choice that
/// it depends on, travel down the same way.
class Edges {
 public:
  /// The last choice that an edge depends on.
  struct Decision {
    std::uint32_t number = 0;  ///< From 1, in the order of `decide`; 0 for none.
    std::string_view name{};
    Time time{};  ///< The first instant after its wait.
  };

  /// While it is in force, anchors to the edges in `from` go to those from `to` on.
  struct Redirect {
    Range from;
    std::uint32_t to = 0;
  };

  Edges(SourceReport report, FrameRate rate, Time limit, Rigor rigor)
      : report_(report), rate_(rate), limit_(limit), rigor_(rigor) {}

  /// Edges with no time yet; gives the first. One that never gets any fails in silence, as do those that hang on it.
  [[nodiscard]] std::uint32_t add(std::size_t count = 1);
  void make_room(std::size_t count) { edges_.reserve(edges_.size() + count); }

  /// A marker stands on one edge; a clip or a step on that edge and the next.
  void name(std::string_view name, Place place, std::uint32_t edge, bool is_marker);
  /// Call once all the names are given, and before `set`.
  void close_names();
  [[nodiscard]] std::vector<Redirect>& redirects() { return redirects_; }

  /// From a checked time, anchor or `latest`.
  void set(std::uint32_t edge, const Node& moment);
  /// `after` may be `none`. The edge is left out if `after` is left out through an anchor.
  void follow(std::uint32_t edge, std::uint32_t after, Time offset, Place place);
  /// The later of `after` plus `offset`, and `other`; never before 0. Either may be `none` or endless, and one that is
  /// left out counts only if both are.
  void set_latest(std::uint32_t edge, std::uint32_t after, Time offset, std::uint32_t other, Place place);
  /// The same on a new edge.
  [[nodiscard]] std::uint32_t latest(std::uint32_t after, Time offset, std::uint32_t other, Place place);
  /// The end of the clip that starts on `start`, which is the edge before it. `offset` may be `forever`. The end of a
  /// clip that is left out is its start.
  void set_end(std::uint32_t start, std::uint32_t after, Time offset, Place place);
  void set_end(std::uint32_t start, const Node& moment);
  /// For a survey: a new edge at `end`, the end of one option. It is as soon after choice `number` as the shorter of
  /// that option and those in `others`, which is an edge from this function or `none`.
  [[nodiscard]] std::uint32_t join_options(std::uint32_t end, std::uint32_t others, std::uint32_t number);

  void leave_out(std::uint32_t edge) { edges_[edge].presence = Presence::left_out; }
  /// Makes an edge the first instant after a choice's wait, of a new one unless `number` is given.
  void decide(std::uint32_t edge, std::string_view name, std::uint32_t number = 0);
  [[nodiscard]] std::uint32_t last_decision() const { return static_cast<std::uint32_t>(choices_.size()); }
  /// For the start of a clip or a step, and the end after it.
  void pin(std::uint32_t start, const Pin& pin);

  /// Nothing if it has failed; the cause has been reported.
  [[nodiscard]] std::optional<Time> time(std::uint32_t edge);
  // These are for an edge that has a time.
  [[nodiscard]] bool is_left_out(std::uint32_t edge) const { return edges_[edge].presence != Presence::present; }
  [[nodiscard]] Decision decision_of(std::uint32_t edge) const;
  /// How long after its choice the edge comes; in a survey, by the shortest way.
  [[nodiscard]] Time since_decision(std::uint32_t edge) const { return reaches_[edge].since; }

  /// With their times, in the order of `anchor_key`.
  [[nodiscard]] std::vector<Anchor> take_anchors();

 private:
  enum class State : std::uint8_t { failed, waiting, climbing, solved };
  enum class Rule : std::uint8_t { follows, anchored, latest, end, options };
  enum class Presence : std::uint8_t {
    present,
    left_out,  ///< By its own `when`. The next clip of its track closes up.
    orphaned,  ///< Because it is anchored to what is left out. The clips that follow on from it go too.
  };

  struct Edge {
    Time time{};  ///< The offset, until it is solved.
    Place place;
    std::uint32_t after = none, other = none;
    State state = State::failed;
    Rule rule = Rule::follows;
    Presence presence = Presence::present;
    bool is_clip_edge = false;
  };

  struct Reach {
    std::uint32_t choice = 0;
    Time since{};
    bool decides = false;
  };

  struct EdgePin {
    Time earliest{};
    std::optional<Time> exact;
  };

  struct Name {
    Anchor anchor;
    Place place;
    std::uint32_t edge;
  };

  void hang(std::uint32_t edge, Rule rule, std::uint32_t after, Time offset, std::uint32_t other, Place place);
  void report_circle(std::uint32_t edge);
  void solve(std::uint32_t index);
  /// Works out an edge's time and presence from those that it hangs on. False if it can have none.
  [[nodiscard]] bool combine(Edge& edge);
  void take_latest(Edge& edge, Time first, bool has_first) const;
  void trace_choice(std::uint32_t index, Time offset);
  [[nodiscard]] bool keep_in_range(Edge& edge);

  SourceReport report_;
  FrameRate rate_;
  Time limit_;
  Rigor rigor_;
  std::vector<Edge> edges_;
  std::vector<Reach> reaches_;                                       ///< Empty until there is a choice.
  std::vector<std::pair<std::uint32_t, std::string_view>> choices_;  ///< The edge and the name of each.
  std::unordered_map<std::uint32_t, EdgePin> pins_;
  std::vector<Redirect> redirects_;
  std::vector<Name> names_;
  std::vector<Anchor> anchors_;
  std::vector<std::uint32_t> chain_;
};

}  // namespace cueline::detail
