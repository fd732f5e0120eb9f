#include "edit/cutscene/clips.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "edit/cutscene/clip_names.hpp"
#include "edit/cutscene/deletion.hpp"
#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/screenplay.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/cutscene/timing.hpp"
#include "edit/refusal.hpp"
#include "edit/text/items.hpp"

namespace cueline::edit {
namespace {

Node bare(std::string_view text) { return Node::unquoted(std::string(text)); }

/// The keys of a clip that plays `nested` with the same cast as the last of a track's `clips`.
Node::Map nesting_keys(Node nested, const YamlBuffer& file, const Path& track, std::size_t clips) {
  Node::Map keys{{"file", std::move(nested)}};
  const Path cast = track / "clips" / (clips - 1) / "cast";
  if (const std::optional<YamlNode> written = file.find(cast)) {
    Node::Map roles;
    for (const YamlNode::Entry& entry : written->entries()) {
      const std::string role(entry.key.text());
      roles.push_back({role, bare(file.text(cast / role))});
    }
    keys.push_back({"cast", std::move(roles)});
  }
  return keys;
}

/// The keys of a new clip, besides its start. What a kind cannot make up comes from the clip before it.
Node::Map starter_keys(const std::string& kind, const YamlBuffer& file, const Path& track, std::size_t clips) {
  const auto before = [&](const char* key) { return clips == 0 ? "" : file.text(track / "clips" / (clips - 1) / key); };
  const auto lasting = [](const char* key, Node value) {
    return Node::Map{{"duration", bare("1")}, {key, std::move(value)}};
  };
  const auto borrowed = [&](const char* key) {
    if (before(key).empty())
      throw Refusal("write this track's first clip in the file: it needs a \"" + std::string(key) + '"');
    return bare(before(key));
  };
  if (kind == "position") return lasting("by", Node::List{bare("100"), bare("0")});
  if (kind == "rotation") return lasting("by", bare("90"));
  if (kind == "orientation") return lasting("by", Node::Map{{"euler", Node::List{bare("0"), bare("0"), bare("90")}}});
  if (kind == "scale") return lasting("to", bare("2"));
  if (kind == "opacity") return lasting("to", bare("0"));
  if (kind == "color") return lasting("to", bare("#ffffff"));
  if (kind == "text") return lasting("set", bare("Text"));
  if (kind == "animation") return lasting("set", borrowed("set"));
  if (kind == "audio") return lasting("file", borrowed("file"));
  if (kind == "signal") return {{"emit", bare("signal")}};
  if (kind == "dialogue") return {{"say", bare("Words")}};
  if (kind == "timeline") return nesting_keys(borrowed("file"), file, track, clips);
  if (kind == "active" && before("set").empty()) return {{"duration", bare("1")}};
  if (kind == "active" || (!before("set").empty() && !read_number(before("set")))) return lasting("set", bare("true"));
  return lasting("to", bare("1"));
}

}  // namespace

CutscenePtr with_duplicate(const Cutscene& scene, ClipRef clip) {
  const Location at = scene.locate(clip);
  const Outline::Clip& original = scene.clip(clip);
  const YamlBuffer& file = scene.source(at.file);
  const Path copy = at.path.parent() / (std::get<std::size_t>(at.path.steps.back()) + 1);
  // An instant or an endless clip has no end to start at, and its copy would be hidden on top of it.
  const bool has_length = original.end != forever && original.end > original.start;
  const Time shift = has_length ? original.end - original.start : Time(std::chrono::milliseconds(500));

  YamlBuffer buffer = file;
  buffer.duplicate(at.path);
  if (file.find(at.path / "name")) buffer.set_own(copy / "name", ClipNames(file).take(file.text(at.path / "name")));
  if (original.end != forever && file.find(at.path / "end")) {
    buffer.set_own(copy / "end", shifted_time(file, at.path / "end", shift));
  }
  if (scene.track(clip.track).in_sequence) {
    if (starts_with_next_step(scene, clip))
      buffer.set_own(copy / "delay", shifted_time(file, at.path / "delay", shift));
  } else if (file.find(at.path / "start")) {
    buffer.set_own(copy / "start", shifted_time(file, at.path / "start", shift));
  } else if (!has_length || file.find(at.path / "delay")) {
    buffer.set_own(copy / "delay",
                   spell_time(has_length ? Time{} : shift, file.text(at.path / "delay"), frame_rate_of(file)));
  }
  return scene.with(at.file, buffer.bytes());
}

CutscenePtr with_new_clip(const Cutscene& scene, std::size_t track, Time start) {
  const Location at = scene.locate(TrackRef{track});
  const Outline::Track& owner = scene.track(track);
  YamlBuffer buffer = scene.source(at.file);
  // A nested file has a time of its own, and a later copy runs late; moving the new clip makes up for both.
  const Time written = owner.parent ? Time{} : std::max(start, Time{});
  Node::Map keys = starter_keys(owner.kind, buffer, at.path, owner.clips.size());
  keys.insert(keys.begin(), {"start", bare(spell_time(written, {}, frame_rate_of(buffer)))});
  buffer.append(at.path / "clips", keys);
  return with_clip_at(*scene.with(at.file, buffer.bytes()), {track, owner.clips.size()}, start);
}

CutscenePtr without_clips(const Cutscene& scene, std::span<const ClipRef> clips) {
  std::map<std::string, std::vector<Path>> by_file;
  for (const ClipRef clip : distinct_clips(scene, clips)) {
    Location at = scene.locate(clip);
    by_file[at.file].push_back(std::move(at.path));
  }
  Cutscene::Sources patched;
  for (const auto& [file, items] : by_file)
    remove_clips(patched.emplace(file, scene.source(file)).first->second, items);
  return with_steps_deleted(scene, patched);
}

bool is_own_inner_list(const YamlBuffer& file, const Path& list) {
  if (list.steps.size() == 1 || list.steps.front() != Step("sequence") || is_written_elsewhere(file, list))
    return false;
  const auto is_anchored = [](YamlNode node) { return !node.anchor().empty(); };
  return std::ranges::none_of(all_within(file.find(list.parent()).value()), is_anchored);
}

void remove_clips(YamlBuffer& file, const std::vector<Path>& clips) {
  // A list sorts after those that it lies in, so the last is never emptied by what is still to come.
  std::map<std::vector<Step>, std::set<std::size_t>> lists;
  const auto doom = [&lists](const Path& item) {
    lists[item.parent().steps].insert(std::get<std::size_t>(item.steps.back()));
  };
  for (const Path& clip : clips) doom(clip);
  const auto size_of = [&file](const Path& list) { return one_or_many(file.find(list)).size(); };
  std::vector<Path> items;
  while (!lists.empty()) {
    const Path list{lists.rbegin()->first};
    const std::set<std::size_t> indices = std::move(lists.rbegin()->second);
    lists.erase(list.steps);
    const Path owner = list.parent();
    if (indices.size() < size_of(list) || !is_own_inner_list(file, list)) {
      for (const std::size_t index : indices) items.push_back(list / index);
    } else if (owner.parent().steps.back() != Step("options")) {
      doom(owner);
    } else {
      while (!items.empty() && std::ranges::mismatch(list.steps, items.back().steps).in1 == list.steps.end())
        items.pop_back();
      file.remove(list);
    }
  }
  file.remove_all(items);
}

std::vector<WrittenClip> written_clips(const Cutscene& scene, std::span<const ClipRef> clips) {
  std::map<const std::string*, std::vector<bool>> seen;  // For each file, by where an item begins.
  std::vector<WrittenClip> distinct;
  distinct.reserve(clips.size());
  for (const ClipRef clip : clips) {
    Location at = scene.locate(clip);
    const YamlBuffer& file = scene.source(at.file);
    const YamlNode item = file.written(at.path).value();
    std::vector<bool>& begins =
        seen.try_emplace(scene.files().bytes(at.file), file.document().text().size() + 1).first->second;
    if (begins[item.begin()]) continue;
    begins[item.begin()] = true;
    distinct.push_back({clip, std::move(at), item.resolved()});
  }
  return distinct;
}

std::vector<ClipRef> distinct_clips(const Cutscene& scene, std::span<const ClipRef> clips) {
  std::vector<ClipRef> distinct;
  std::ranges::transform(written_clips(scene, clips), std::back_inserter(distinct), &WrittenClip::clip);
  return distinct;
}

bool starts_with_next_step(const Cutscene& scene, ClipRef step) {
  const Location at = scene.locate(step);
  return at.path.parent().steps.back() == Step("together") ||
         is_in_background(scene.source(at.file).find(at.path).value(), scene.track(step.track).kind);
}

}  // namespace cueline::edit
