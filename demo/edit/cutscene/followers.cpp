#include "edit/cutscene/followers.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "edit/cutscene/timing.hpp"

namespace cueline::edit {

Followers::Followers(const Cutscene& scene, std::span<const WrittenClip> moved)
    : scene_(&scene), times_(scene.source(scene.path())) {
  for (const Outline::Track& track : scene.outline().tracks) {
    for (std::size_t clip = 0; !track.parent && clip < track.clips.size(); ++clip) {
      const ClipRef ref{fates_.size(), clip};
      if (!track.clips[clip].name.empty()) named_.try_emplace(track.clips[clip].name, Edge{ref}, Edge{ref, true});
    }
    fates_.emplace_back(track.clips.size());
  }
  for (const WrittenClip& written : moved) fates_of(written.clip) = {Fate::moves, Fate::moves};
  const auto is_step = [&scene](const WrittenClip& written) { return scene.track(written.clip.track).in_sequence; };
  if (std::ranges::none_of(moved, is_step)) return;
  const Screenplay& screenplay = *scene.screenplay();
  bool carried = false;
  for (std::size_t row = 0; row < screenplay.rows().size(); row = screenplay.rows()[row].next)
    carried = pass_row(screenplay, row, carried);
}

bool Followers::pass_row(const Screenplay& screenplay, std::size_t index, bool carried) {
  const Screenplay::Row& row = screenplay.rows()[index];
  if (row.left_out) return carried;
  bool start_moves = carried;
  for (const ClipRef clip : row.clips) {
    fates_of(clip).after_moved_step = carried;
    start_moves = start_moves || fates_of(clip).start == Fate::moves;
  }
  bool moves = start_moves;
  if (row.form == Screenplay::Row::Form::together) {
    moves = pass_together(screenplay, index, moves);
  } else {
    for (std::size_t inner = index + 1; inner < row.next; inner = screenplay.rows()[inner].next)
      moves = pass_row(screenplay, inner, moves);
  }
  if (row.is_group()) named_.try_emplace(row.text("name"), fate_if(carried), fate_if(moves));
  // The step after one in the background counts from its start.
  return start_moves || (moves && !is_in_background(*scene_, row.subject()));
}

bool Followers::pass_together(const Screenplay& screenplay, std::size_t index, bool carried) {
  const std::vector<Screenplay::Row>& rows = screenplay.rows();
  std::pair<Time, bool> last_to_end{Time{}, carried};
  for (std::size_t inner = index + 1; inner < rows[index].next; inner = rows[inner].next) {
    const bool moves = pass_row(screenplay, inner, carried);
    if (carried || rows[inner].left_out) continue;
    StepSpan span;
    span.add(*scene_, screenplay, inner);
    const bool is_waited_for = span.start == forever || !is_in_background(*scene_, rows[inner].subject());
    last_to_end = std::max(last_to_end, {is_waited_for ? span.end : span.start, moves});
  }
  return last_to_end.second;
}

std::optional<WrittenAnchor> Followers::deciding_anchor_in(YamlNode time) const {
  const std::optional<YamlNode> latest = child_of(time, "latest");
  const std::vector<YamlNode> times = latest ? latest->resolved().children() : std::vector<YamlNode>();
  if (times.empty()) return times_.anchor_in(time);
  return times_.anchor_in(std::ranges::max(times, {}, [this](YamlNode each) {
    const Result<Time> when = scene_->timeline().time_of(each.resolved().text());
    return when && *when != forever ? *when : Time::min();
  }));
}

Followers::Leader Followers::leader_named_in(YamlNode time) const {
  std::optional<WrittenAnchor> anchor = deciding_anchor_in(time);
  for (std::size_t links = 0; anchor && anchor->edge.empty() && links < times_.markers().size(); ++links) {
    const auto marker = times_.markers().find(anchor->name);
    anchor = marker != times_.markers().end() ? deciding_anchor_in(marker->second) : std::nullopt;
  }
  const auto named = anchor ? named_.find(anchor->name) : named_.end();
  if (named == named_.end()) return Fate::stays;
  return same_word(anchor->edge, ".end") ? named->second.second : named->second.first;
}

Followers::Leader Followers::leader_of(Edge edge, std::span<const YamlNode::Entry> keys) const {
  for (auto outer = clip_that_nests(*scene_, edge.clip); outer; outer = clip_that_nests(*scene_, *outer)) {
    if (fates_[outer->track][outer->clip].start == Fate::moves) return Fate::moves;
  }
  if (const std::optional<YamlNode> time = value_among(keys, edge.is_end ? "end" : "start"))
    return leader_named_in(*time);
  if (edge.is_end) return Edge{edge.clip};
  if (scene_->track(edge.clip.track).in_sequence)
    return fate_if(fates_[edge.clip.track][edge.clip.clip].after_moved_step);
  if (edge.clip.clip == 0) return Fate::stays;
  return Edge{{edge.clip.track, edge.clip.clip - 1}, true};
}

bool Followers::is_carried(Edge edge, std::span<const YamlNode::Entry> keys) {
  std::vector<Fate*> passed;
  Leader leader = leader_of(edge, keys);
  while (const Edge* next = std::get_if<Edge>(&leader)) {
    Fate& fate = next->is_end ? fates_of(next->clip).end : fates_of(next->clip).start;
    if (fate != Fate::unknown) {
      leader = fate;
      break;
    }
    // This ends any circle.
    fate = Fate::stays;
    passed.push_back(&fate);
    const Location at = scene_->locate(next->clip);
    leader = leader_of(*next, scene_->source(at.file).find(at.path).value().entries());
  }
  for (Fate* fate : passed) *fate = std::get<Fate>(leader);
  return std::get<Fate>(leader) == Fate::moves;
}

}  // namespace cueline::edit
