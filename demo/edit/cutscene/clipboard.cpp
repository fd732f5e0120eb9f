#include "edit/cutscene/clipboard.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "edit/cutscene/clip_names.hpp"
#include "edit/cutscene/clips.hpp"
#include "edit/cutscene/copied_steps.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/screenplay.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/variables.hpp"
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

StepRef place_for_steps(const Cutscene& scene, const PastePlace& place) {
  if (place.step) return *place.step;
  const Screenplay& screenplay = *scene.screenplay();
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

bool holds_choice(const Node& part) {
  const auto leads_to_choice = [](const Node::Entry& entry) {
    return same_word(entry.key, "choose") || (!same_word(entry.key, "data") && holds_choice(entry.value));
  };
  return std::ranges::any_of(part.items(), holds_choice) || std::ranges::any_of(part.entries(), leads_to_choice);
}

class Paster {
 public:
  Paster(const Cutscene& scene, PastePlace place)
      : scene_(scene), place_(std::move(place)), patches_(scene), buffer_(patches_[scene.path()]), names_(buffer_) {
    const Outline::Track* track = place_.track ? &scene.track(*place_.track) : nullptr;
    if (track != nullptr && (track->in_sequence || track->parent)) place_.track.reset();
  }

  [[nodiscard]] CutscenePtr paste(Node pasted) {
    if (holds_choice(pasted)) escape_dollars(scene_, patches_);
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
    return patches_.compile();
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
  Patches patches_;
  YamlBuffer& buffer_;
  ClipNames names_;
  std::set<std::size_t> filled_;  ///< Two tracks with the same keys stay apart.
};

}  // namespace

std::string copied_text(const Cutscene& scene, std::span<const ClipRef> clips, const Node::List& steps) {
  if (std::ranges::any_of(clips, [&](ClipRef clip) { return scene.track(clip.track).parent.has_value(); }))
    throw Refusal("a clip of a nested file cannot be copied here; open that file");
  const Node::List tracks = copied_tracks(scene, {clips.begin(), clips.end()});
  std::string text = steps.empty() ? "" : "sequence:\n";
  for (const Node& step : steps) text.append("  - ").append(plain_emitter().item(step, "    ")).append("\n");
  return tracks.empty() ? text : text + yaml_lines("tracks", tracks, 4);
}

std::string copied_text(const Cutscene& scene, std::span<const ClipRef> clips) {
  return copied_text(scene, clips, CopiedSteps(scene, clips).steps());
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
