#include "edit/cutscene/clipboard.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "edit/cutscene/clip_names.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/screenplay.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/refusal.hpp"
#include "edit/text/emitter.hpp"
#include "edit/text/items.hpp"

namespace cueline::edit {
namespace {

Node* entry_in(Node& map, std::string_view key) {
  if (map.kind() != Node::Kind::map) return nullptr;
  for (Node::Entry& entry : *map.as_map()) {
    if (same_word(entry.key, key)) return &entry.value;
  }
  return nullptr;
}

/// Removes an entry, and gives its value.
Node take_entry(Node& map, std::string_view key) {
  Node* found = entry_in(map, key);
  if (found == nullptr) return {};
  Node value = std::move(*found);
  std::erase_if(*map.as_map(), [key](const Node::Entry& entry) { return same_word(entry.key, key); });
  return value;
}

/// Gives a clip a `start`, after its name, in place of any `delay`.
void start_at(Node& clip, Time start, FrameRate rate) {
  for (const char* key : {"start", "delay"}) take_entry(clip, key);
  Node::Map& keys = *clip.as_map();
  const bool name_leads = !keys.empty() && same_word(keys.front().key, "name");
  keys.insert(keys.begin() + (name_leads ? 1 : 0), {"start", Node::unquoted(spell_time(start, {}, rate))});
}

const Emitter& plain_emitter() {
  static const Emitter emitter(YamlDocument::parse("a: 1").value());
  return emitter;
}

std::string yaml_lines(const char* key, const Node& value, int levels) {
  return plain_emitter().lines(Node::Map{{key, value}}, "", levels) + '\n';
}

Node::List copied_tracks(const Cutscene& scene, std::vector<ClipRef> clips) {
  std::erase_if(clips, [&](ClipRef clip) { return scene.track(clip.track).in_sequence; });
  Time origin = forever;
  for (ClipRef& clip : clips) {
    clip.track -= scene.track(clip.track).copy;
    origin = std::min(origin, scene.clip(clip).start);
  }
  const FrameRate rate = scene.timeline().frame_rate();
  const auto since_origin = [&](Time time) { return tidy_time(time - origin, rate); };
  std::map<std::size_t, Node::List> by_track;
  for (const ClipRef ref : distinct_clips(scene, clips)) {
    const Outline::Clip& timing = scene.clip(ref);
    Node clip = plain_data_of(scene.source(scene.path()).find(scene.locate(ref).path).value());
    start_at(clip, since_origin(timing.start), rate);
    const Time end = timing.left_out && timing.pass != forever ? timing.start + timing.pass : timing.end;
    if (Node* written = entry_in(clip, "end"); written != nullptr && end != forever)
      *written = Node::unquoted(spell_time(since_origin(end), {}, rate));
    by_track[ref.track].push_back(std::move(clip));
  }
  Node::List tracks;
  for (auto& [track, list] : by_track) {
    tracks.push_back(plain_data_of(scene.source(scene.path()).find(scene.locate(TrackRef{track}).path).value()));
    *entry_in(tracks.back(), "clips") = std::move(list);
  }
  return tracks;
}

/// Adds the selected ones of so many sibling rows, with the pauses between them, and says whether that is all of them.
/// A group comes whole if all its steps do.
bool copy_rows(const Screenplay& screenplay, std::size_t first, std::size_t count,
               const std::set<std::vector<std::size_t>>& selected, std::vector<std::size_t>& copied) {
  bool all = true;
  std::optional<std::vector<std::size_t>> pauses;  // Since a selected step.
  for (std::size_t index = first; count-- > 0; index = screenplay.rows()[index].next) {
    const Screenplay::Row& row = screenplay.rows()[index];
    if (row.form == Screenplay::Row::Form::pause) {
      if (pauses) pauses->push_back(index);
      continue;
    }
    std::vector<std::size_t> inner;
    const bool is_whole = selected.contains(row.step.place) ||
                          (copy_rows(screenplay, index + 1, row.children, selected, inner) && row.is_group());
    if (is_whole && (!row.is_group() || inner.size() > 1)) inner = {index};
    if (is_whole && pauses) copied.insert(copied.end(), pauses->begin(), pauses->end());
    copied.insert(copied.end(), inner.begin(), inner.end());
    pauses = is_whole ? std::optional(std::vector<std::size_t>()) : std::nullopt;
    all = all && is_whole;
  }
  return all;
}

/// The rows that a copy of the steps among some clips is made of.
class CopiedSteps {
 public:
  CopiedSteps(const Cutscene& scene, std::span<const ClipRef> clips) : scene_(scene) {
    std::set<std::vector<std::size_t>> selected;
    for (const ClipRef clip : clips) {
      const Outline::Track& track = scene.track(clip.track);
      if (track.in_sequence && !track.parent) selected.insert(scene.clip(clip).step);
    }
    if (selected.empty()) return;
    screenplay_ = Screenplay(scene);
    copy_rows(screenplay_, 0, screenplay_.end().place.front(), selected, rows_);
  }

  [[nodiscard]] Node::List steps() const {
    Node::List steps;
    for (const std::size_t row : rows_) steps.push_back(plain_data_of(screenplay_.rows()[row].node));
    return steps;
  }

  [[nodiscard]] std::optional<StepRef> place_after() const {
    if (rows_.empty()) return std::nullopt;
    StepRef last = step_at(rows_.back());
    while (last.place.size() > 1 && !fit_beside(last)) last = last.parent();
    return last.next();
  }

  /// With the delays that start them after their originals, once they are at `place_after`.
  [[nodiscard]] Node::List later_steps() const {
    Node::List copies = steps();
    std::optional<StepRef> before = place_after();
    if (!before) return copies;
    --before->place.back();
    StepSpan span;
    for (const std::size_t row : rows_) span.add(scene_, screenplay_, row);
    const bool at_once = screenplay_.is_in_together(*before);
    const Time shift = at_once ? span.shift_of_copy() : span.end - start_of_next(*before);
    for (std::size_t i = 0; shift > Time{} && i < (at_once ? copies.size() : 1); ++i) {
      const Path delay = scene_.locate(step_at(rows_[i])).path / "delay";
      take_entry(copies[i], "delay");
      copies[i].as_map()->push_back(
          {"delay", Node::unquoted(shifted_time(scene_.source(scene_.path()), delay, shift))});
    }
    return copies;
  }

 private:
  [[nodiscard]] const StepRef& step_at(std::size_t row) const { return screenplay_.rows()[row].step; }

  /// Whether the list that has `step` in it can take the copies. A `together` would start those of its inner
  /// sequences at once.
  [[nodiscard]] bool fit_beside(const StepRef& step) const {
    const StepRef owner = step.parent();
    const bool at_once = screenplay_.is_in_together(step);
    return screenplay_.find(owner)->holds_steps() && std::ranges::all_of(rows_, [&](std::size_t row) {
             return at_once ? step_at(row).parent() == owner : owner.holds(step_at(row));
           });
  }

  /// When a step that is written after this one in a sequence starts; `forever` if nothing in it plays.
  [[nodiscard]] Time start_of_next(const StepRef& step) const {
    const std::size_t index = screenplay_.index_of(step).value();
    const Screenplay::Row& row = screenplay_.rows()[index];
    StepSpan span;
    span.add(scene_, screenplay_, index);
    const bool in_background =
        row.clips.empty() ? spells_true(row.text("background")) : starts_with_next_step(scene_, row.clips.front());
    return in_background || span.start == forever ? span.start : span.end;
  }

  const Cutscene& scene_;
  Screenplay screenplay_;
  std::vector<std::size_t> rows_;
};

std::string clipboard_text(const Cutscene& scene, std::span<const ClipRef> clips, const Node::List& steps) {
  if (std::ranges::any_of(clips, [&](ClipRef clip) { return scene.track(clip.track).parent.has_value(); }))
    throw Refusal("a clip of a nested file cannot be copied here; open that file");
  const Node::List tracks = copied_tracks(scene, {clips.begin(), clips.end()});
  std::string text = steps.empty() ? "" : "sequence:\n";
  for (const Node& step : steps) text.append("  - ").append(plain_emitter().item(step, "    ")).append("\n");
  return tracks.empty() ? text : text + yaml_lines("tracks", tracks, 4);
}

StepRef place_for_steps(const Cutscene& scene, const PastePlace& place) {
  if (place.step) return *place.step;
  const Screenplay screenplay(scene);
  const auto later = std::ranges::find_if(screenplay.rows(), [&](const Screenplay::Row& row) {
    return row.depth() == 0 && !row.left_out && row.start && *row.start >= place.time;
  });
  return later != screenplay.rows().end() ? later->step : screenplay.end();
}

Node::List maps_in(const Node& list, const char* what) {
  Node::List maps(list.items().begin(), list.items().end());
  const auto is_map = [](const Node& item) { return item.kind() == Node::Kind::map; };
  if ((list && list.kind() != Node::Kind::list) || !std::ranges::all_of(maps, is_map))
    throw Refusal(std::string("the clipboard holds no list of ") + what);
  return maps;
}

class Paster {
 public:
  Paster(const Cutscene& scene, PastePlace place)
      : scene_(scene), place_(std::move(place)), buffer_(scene.source(scene.path())), names_(buffer_) {
    const Outline::Track* track = place_.track ? &scene.track(*place_.track) : nullptr;
    if (track != nullptr && (track->in_sequence || track->parent)) place_.track.reset();
  }

  [[nodiscard]] CutscenePtr paste(Node pasted) {
    Node steps = take_entry(pasted, "sequence");
    const Node::List tracks = maps_in(take_entry(pasted, "tracks"), "tracks");
    if (!steps && tracks.empty()) {
      steps = pasted.kind() == Node::Kind::map ? Node(Node::List{pasted}) : pasted;
      if (place_.track) append_clips(scene_.locate(TrackRef{*place_.track}).path, placed(std::exchange(steps, {})));
    } else if (!pasted.entries().empty()) {
      throw Refusal("only clips can be pasted, and the clipboard has \"" + pasted.entries().front().key + "\" too");
    }
    for (const Node& track : tracks) paste_track(track, tracks.size() == 1);
    if (steps) paste_steps(maps_in(steps, "clips"));
    return scene_.with(scene_.path(), buffer_.bytes());
  }

 private:
  void rename(Node& part, bool is_option = false) {
    if (Node* name = entry_in(part, "name"); name != nullptr && !is_option)
      *name = name_node(names_.take(std::string(name->text())));
    for (const std::string_view key : {"sequence", "together", "options"}) {
      Node* list = entry_in(part, key);
      if (list == nullptr || list->kind() != Node::Kind::list) continue;
      for (Node& inner : *list->as_list()) rename(inner, key == "options");
    }
  }

  /// The clips with free names, and with their plain times counted from the place's.
  [[nodiscard]] Node::List placed(const Node& list) {
    Node::List clips = maps_in(list, "clips");
    const FrameRate rate = frame_rate_of(buffer_);
    const Time origin = tidy_time(place_.time, rate);
    if (!clips.empty() && entry_in(clips.front(), "start") == nullptr)
      start_at(clips.front(), or_refuse(parse_time(take_entry(clips.front(), "delay").text("0"), rate)), rate);
    for (Node& clip : clips) {
      rename(clip);
      for (const char* key : {"start", "end"}) {
        Node* edge = entry_in(clip, key);
        const Result<Time> time = parse_time(edge != nullptr ? edge->text() : "", rate);
        if (time && *time != forever) *edge = Node::unquoted(spell_time(tidy_time(origin + *time, rate), {}, rate));
      }
    }
    return clips;
  }

  void append_clips(const Path& track, const Node::List& clips) {
    for (const Node& clip : clips) buffer_.append(track / "clips", clip);
  }

  [[nodiscard]] std::optional<Path> home_of(Node keys, bool is_alone) const {
    const auto text_of = [](const Node& map) { return yaml_lines("track", map, 1); };
    if (const Node* type = entry_in(keys, "type");
        is_alone && place_.track && type != nullptr && same_word(type->text(), scene_.track(*place_.track).kind))
      return scene_.locate(TrackRef{*place_.track}).path;
    const std::string wanted = text_of(keys);
    const std::vector<YamlNode> tracks = one_or_many(scene_.source(scene_.path()).find(Path() / "tracks"));
    for (std::size_t index = 0; index < tracks.size(); ++index) {
      Node::Map own;
      for (const YamlNode::Entry& entry : tracks[index].entries()) {
        if (!same_word(entry.key.text(), "clips"))
          own.push_back({std::string(entry.key.text()), plain_data_of(entry.value)});
      }
      if (!filled_.contains(index) && text_of(own) == wanted) return Path() / "tracks" / index;
    }
    return std::nullopt;
  }

  void paste_track(Node track, bool is_alone) {
    const Node::List clips = placed(take_entry(track, "clips"));
    if (const std::optional<Path> home = home_of(track, is_alone)) {
      filled_.insert(std::get<std::size_t>(home->steps.back()));
      append_clips(*home, clips);
      return;
    }
    track.as_map()->push_back({"clips", clips});
    buffer_.append_nested(Path() / "tracks", track, 2);
  }

  void paste_steps(Node::List steps) {
    const StepRef gap = place_for_steps(scene_, place_);
    const Path list = scene_.locate(gap).path.parent();
    for (std::size_t i = 0; i < steps.size(); ++i) {
      rename(steps[i]);
      insert_item(buffer_, list, gap.place.back() + i, steps[i]);
    }
  }

  const Cutscene& scene_;
  PastePlace place_;
  YamlBuffer buffer_;
  ClipNames names_;
  std::set<std::size_t> filled_;  ///< Two tracks with the same keys stay apart.
};

}  // namespace

std::string copied_text(const Cutscene& scene, std::span<const ClipRef> clips) {
  return clipboard_text(scene, clips, CopiedSteps(scene, clips).steps());
}

std::optional<StepRef> place_after_steps(const Cutscene& scene, std::span<const ClipRef> clips) {
  return CopiedSteps(scene, clips).place_after();
}

Repetition repetition_of(const Cutscene& scene, std::span<const ClipRef> clips) {
  const CopiedSteps steps(scene, clips);
  PastePlace place{.step = steps.place_after()};
  for (const ClipRef ref : clips) {
    const Outline::Clip& clip = scene.clip(ref);
    place.time = std::max(place.time, clip.end != forever ? clip.end : clip.start);
  }
  return {clipboard_text(scene, clips, steps.later_steps()), std::move(place)};
}

CutscenePtr with_pasted(const Cutscene& scene, std::string_view text, const PastePlace& place) {
  const YamlDocument document = or_refuse(YamlDocument::parse(text, "the clipboard"));
  if (document.root().children().empty()) throw Refusal("the clipboard holds no clips");
  return Paster(scene, place).paste(plain_data_of(document.root()));
}

std::vector<ClipRef> pasted_clips(const Cutscene& before, const Cutscene& after, const PastePlace& place) {
  const auto size_in = [](const Cutscene& scene, const Path& list) {
    return one_or_many(scene.source(scene.path()).find(list)).size();
  };
  const StepRef gap = place_for_steps(before, place);
  const Path steps = before.locate(gap).path.parent();
  const std::size_t new_steps = size_in(after, steps) - size_in(before, steps);
  const std::size_t depth = gap.place.size() - 1;
  const auto is_new_step = [&](const StepRef& step) {
    return gap.parent().holds(step) && step.place.size() > depth && step.place[depth] >= gap.place.back() &&
           step.place[depth] < gap.place.back() + new_steps;
  };
  std::vector<ClipRef> added;
  for (std::size_t index = 0; index < after.outline().tracks.size(); ++index) {
    const Outline::Track& track = after.track(index);
    if (track.parent) continue;
    const std::size_t old = track.in_sequence ? 0 : size_in(before, Path() / "tracks" / track.index / "clips");
    for (std::size_t clip = old; clip < track.clips.size(); ++clip) {
      if (!track.in_sequence || is_new_step({track.clips[clip].step})) added.push_back({index, clip});
    }
  }
  return added;
}

}  // namespace cueline::edit
