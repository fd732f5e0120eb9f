// From a description to a file's checked document, actors and tracks.

#include <algorithm>
#include <utility>

#include "compile/read/file_reader.hpp"
#include "cueline/detail/text.hpp"
#include "describe/newer_fields.hpp"

namespace cueline::detail {
namespace {

constexpr double format_version = 1;

}  // namespace

bool is_readable(Node& document, const SourceReport& report) {
  if (document.place().line == 0) document.set_place({1, 1});
  if (document.kind() != Node::Kind::map) {
    report.error(document, document ? R"(a cutscene is a map with keys such as "actors", "sequence" and "tracks")"
                                    : "this file is empty: it has no tracks and no sequence");
    return false;
  }
  const Node* version = find_word(document, "cueline");
  const double number = version == nullptr ? 0 : version->number(parse_number(version->text()).value_or(0));
  if (number <= format_version) return true;
  report.error(*version, "this file is in format version " + format_number(number) + ", which is newer than version " +
                             format_number(format_version) + " that this cueline reads; update cueline");
  return false;
}

std::optional<Node> take_word(Node& map, std::string_view key) {
  Node* found = find_word(map, key);
  if (found == nullptr) return std::nullopt;
  Node taken = std::move(*found);
  Node::Map& entries = *map.as_map();
  entries.erase(std::ranges::find(entries, found, [](Node::Entry& entry) { return &entry.value; }));
  return taken;
}

Node::List lift_list(Node& map, std::string_view key) {
  Node* node = find_word(map, key);
  return node != nullptr && node->as_list() != nullptr ? std::exchange(*node->as_list(), {}) : Node::List{};
}

CheckedFileReader::CheckedFileReader(Loader& loader, CheckedFile& file, SourceReport report)
    : loader_(&loader),
      cutscene_(&loader.cutscene()),
      file_(&file),
      report_(report),
      shapes_(&shapes_of(cutscene_->kinds)),
      checker_(report, cutscene_->limits, shapes_->curve) {}

bool CheckedFileReader::read() {
  if (!is_readable(file_->document, report_)) return false;
  Node::List steps;
  read_document(steps);
  const std::span<const Node::Entry> actors = file_->document["actors"].entries();
  file_->actors.reserve(actors.size());
  file_->actors_by_name.reserve(actors.size());
  for (const Node::Entry& actor : actors) add_actors(actor);
  read_translations();

  file_->tracks.reserve(file_->track_nodes.size());
  for (Node& track : file_->track_nodes) {
    if (loader_->stopped()) return false;
    file_->tracks.push_back(read_track(track));
  }

  in_sequence_ = true;
  const Node& loops = file_->document["loops"];
  file_->sequence =
      read_steps(std::move(steps), {{}, loops && loops.number() != 1 ? "a timeline that loops" : nullptr});
  take_actors_defaults();
  return !loader_->stopped();
}

void CheckedFileReader::read_document(Node::List& steps) {
  Node& document = file_->document;
  file_->track_nodes = lift_list(document, "tracks");
  if (has_built_in(shapes_->document, "sequence")) steps = lift_list(document, "sequence");
  note_what_plays(steps);
  loader_->merge_includes(document, report_);
  declare_variables(steps);

  if (const Node* fps = find_word(document, "fps"); fps != nullptr && has_fixed(document, "fps")) {
    file_->rate = parse_frame_rate(fps->text(format_number(fps->number()))).value_or({});
    checker_.set_frame_rate(file_->rate);
  }
  if (Node* actors = find_word(document, "actors"); actors != nullptr && actors->as_map() != nullptr) {
    for (Node::Entry& actor : *actors->as_map()) has_fixed(actor.value, "count");
  }
  check(document, shapes_->document, {"the file"}, file_->document_template);
}

void CheckedFileReader::note_what_plays(const Node::List& steps) {
  Node& document = file_->document;
  file_->has_sequence = !steps.empty();
  file_->plays = !steps.empty() || !file_->track_nodes.empty();
  if (file_->plays) return;

  bool shares = false;
  bool means_to_play = false;
  for (const Node::Entry& entry : document.entries()) {
    const std::string key = canonical_word(entry.key);
    const bool is_shared = is_shared_key(key) || key == "include";
    shares = shares || is_shared;
    means_to_play = means_to_play || !(is_shared || key == "cueline" || key == "name" || key.starts_with("x_"));
  }
  if (shares && !means_to_play) {
    report_.report->note(
        {report_.source, document.place()},
        "there is nothing to play: this file has no sequence and no tracks, but others may include it");
    return;
  }
  // A list of the wrong sort is for the checker to refuse.
  for (const std::string_view key : {"tracks", "sequence"}) {
    Node* list = find_word(document, key);
    if (list == nullptr || (key == "sequence" && !has_built_in(shapes_->document, key))) continue;
    if (*list && list->kind() != Node::Kind::list) return;
    report_.error(*list, R"(this file has no tracks and no steps; list them under "tracks" or "sequence")");
    *list = Node::List{};
    return;
  }
  report_.error(document, R"(this file has no tracks and no steps; list them under "tracks" or "sequence")");
}

bool CheckedFileReader::has_fixed(Node& map, std::string_view key) {
  const Node* node = file_->variables.replaces_dollars ? find_word(map, key) : nullptr;
  if (node == nullptr || !mentions_variable(*node)) return true;
  report_.error(*node, quote(key) + R"( cannot hold a variable, since it is the same in every layout; use "when")");
  return false;
}

bool CheckedFileReader::check(Node& node, const Shape& shape, const Mention& subject, NodeTemplate& kept) {
  if (file_->variables.replaces_dollars && mentions_variable(node)) kept.written = node;
  const bool passed = checker_.check(node, shape, subject);
  kept.shape = &shape;
  kept.uses = checker_.take_uses();
  if (kept.uses.empty() || !passed) kept.written = {};
  kept.when = read_condition(node, shape);
  return passed;
}

Condition CheckedFileReader::read_condition(const Node& node, const Shape& shape) {
  const Node& when = node["when"];
  if (!when || !has_built_in(shape, "when")) return {};
  cutscene_->has_branches = true;
  return {when, *this, report_};
}

void CheckedFileReader::add_actors(const Node::Entry& entry) {
  const Node& count = entry.value["count"];
  actor_count_ += count.number(1);
  if (actor_count_ > static_cast<double>(cutscene_->limits.actors))
    loader_->give_up(report_, count ? count : entry.value, over_limit(cutscene_->limits.actors, "actors"));
  loader_->count_names(report_, count ? count : entry.value, count.number(1) * static_cast<double>(entry.key.size()));
  if (loader_->stopped()) return;
  const auto copies = static_cast<std::uint32_t>(count.number(1));
  const auto first = static_cast<std::uint32_t>(file_->actors.size());
  if (count) name_actors(entry.key, {first, copies}, entry.place);
  for (std::uint32_t copy = 0; copy < copies; ++copy) {
    std::string name = count ? entry.key + '_' + std::to_string(copy + 1) : entry.key;
    name_actors(name, {first + copy, 1}, entry.place);
    file_->actors.push_back({std::move(name), &entry.value, entry.place, copy, copies});
  }
}

void CheckedFileReader::name_actors(const std::string& name, Range actors, Place place) {
  if (file_->actors_by_name.try_emplace(name, actors).second) return;
  report_.error(place, "duplicate actor " + quote(name) + R"(; a "count" numbers its actors from _1)");
}

const Field* CheckedFileReader::shape_of_kind(const Node& type, const std::vector<Field>& shapes) {
  const auto found = std::ranges::find_if(
      shapes, [written = type.text()](const Field& shape) { return spells_word(written, shape.name); });
  if (found != shapes.end()) return &*found;
  const std::vector<std::string_view> names = candidates(shapes, &Field::name);
  const std::string hint = suggestion(canonical_word(type.text()), names);
  report_.error(
      type, "unknown track type " + quote(type.text()) + (hint.empty() ? "; it may be " + alternatives(names) : hint));
  return nullptr;
}

/// A track with a fault has no kind, but its clips' names still stand, so that anchors to them add no errors.
CheckedTrack CheckedFileReader::read_track(Node& node) {
  CheckedTrack track{.fields = &node};
  Node::List clips = lift_list(node, "clips");
  const Node* type = find_word(node, "type");
  if (type == nullptr) report_.error(node, R"(a track is a map, and needs a "type" and "clips")");
  if (const Field* shape = type != nullptr ? shape_of_kind(*type, shapes_->tracks) : nullptr) {
    const bool passed = has_fixed(node, "actor") &&
                        check(node, shape->shape, Mention::of_part(shape->name, "track"), track.own_template);
    if (find_copies(passed || !mentions_variable(node["actor"]) ? node["actor"] : Node(), track.actors) && passed)
      track.kind = &*std::ranges::find(cutscene_->kinds.kinds(), shape->name, &TrackKind::name);
    std::size_t copies = track.actors.empty() ? 1 : 0;
    for (const Range actors : track.actors) copies += actors.count;
    track.copies = static_cast<std::uint32_t>(std::min<std::size_t>(copies, none));

    const Shape& clip_shape = std::ranges::find(shape->shape.fields, "clips", &Field::name)->shape.items.front();
    const Mention subject = Mention::of_part(shape->name, "clip");
    track.clips_passed.reserve(clips.size());
    for (Node& clip : clips) {
      NodeTemplate kept;
      const bool is_fixed = has_fixed(clip, "name") && (shape->name != "timeline" || has_fixed(clip, "file"));
      track.clips_passed.push_back(is_fixed && check(clip, clip_shape, subject, kept));
      if (!file_->variables.all.empty()) track.clip_templates.push_back(std::move(kept));
    }
  }
  track.clips_passed.resize(clips.size(), false);
  if (Node* list = find_word(node, "clips"); list != nullptr && list->as_list() != nullptr) {
    *list->as_list() = std::move(clips);
    track.clips = list->items();
  }
  return track;
}

bool CheckedFileReader::find_copies(const Node& actor, std::vector<Range>& actors) {
  if (!actor) return true;
  bool found_all = true;
  for (const Node& name : actor.kind() == Node::Kind::list ? actor.items() : std::span(&actor, 1)) {
    const std::optional<Range> found = file_->find_actors(name, report_);
    found_all = found_all && found;
    actors.push_back(found.value_or(Range{}));
  }
  return found_all;
}

}  // namespace cueline::detail
