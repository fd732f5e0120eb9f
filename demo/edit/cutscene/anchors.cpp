#include "edit/cutscene/anchors.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "edit/cutscene/parts.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

constexpr auto nowhere = std::string_view::npos;

void collect_times(const std::optional<YamlNode>& value, std::vector<YamlNode>& found) {
  if (!value) return;
  if (value->kind() == YamlNode::Kind::scalar) found.push_back(*value);
  for (const YamlNode time : one_or_many(find_value(*value, Path() / "latest"))) collect_times(time, found);
}

/// Where each named clip and step is written.
std::map<std::string_view, Path> named_clips(const YamlBuffer& file) {
  std::map<std::string_view, Path> found;
  for (const Part& part : parts_of(file)) {
    const Step list = part.path.parent().steps.back();
    if (list != Step("tracks") && list != Step("options") && part.value("name")) found[part.text("name")] = part.path;
  }
  return found;
}

/// Whether a named clip or step lies under a `when` or in an option, or starts at an edge of one that does.
bool may_be_left_out(const YamlBuffer& file, const std::map<std::string_view, Path>& named, std::string_view name) {
  const WrittenTimes times(file);
  // A clip may start at its own end, or two at each other's.
  std::set<std::string_view> seen;
  for (auto found = named.find(name); found != named.end() && seen.insert(name).second; found = named.find(name)) {
    for (Path path = found->second; !path.steps.empty(); path = path.parent()) {
      const std::optional<YamlNode> when = file.find(path / "when");
      if (path.steps.back() == Step("options") || (when && !when->children().empty())) return true;
    }
    const std::optional<YamlNode> start = file.find(found->second / "start");
    const std::optional<WrittenAnchor> anchor = start ? times.anchor_in(*start) : std::nullopt;
    name = anchor && !anchor->edge.empty() ? anchor->name : "";
  }
  return false;
}

}  // namespace

Replacement WrittenAnchor::renamed(std::string_view new_name) const {
  return {node, name_node(std::string(new_name).append(edge).append(offset))};
}

void WrittenAnchor::refuse_to_lose_name() const {
  throw Refusal('"' + std::string(node.text()) + "\" on line " + std::to_string(node.place().line) +
                " cannot be written without \"" + std::string(name) + "\"; change it first");
}

Replacement WrittenAnchor::based_on(const std::string& base, FrameRate rate, bool is_name) const {
  const std::size_t sign = offset.find_first_of("+-");
  if (sign == nowhere) return {node, Node::unquoted(base)};
  const Result<Time> amount = parse_time(offset.substr(offset.find_first_not_of(' ', sign + 1)), rate);
  if (!amount) refuse_to_lose_name();
  return {node, Node::unquoted(shift_time(base, offset[sign] == '-' ? -*amount : *amount, rate, is_name))};
}

WrittenTimes::WrittenTimes(const YamlBuffer& file) : rate_(frame_rate_of(file)) {
  for (const YamlNode::Entry& marker : entries_of(file.find(Path() / "markers")))
    markers_.emplace(marker.key.text(), marker.value.resolved());
}

/// How much of an anchor's text comes before its offset. A marker's name may itself hold a `-`.
std::size_t WrittenTimes::before_offset(std::string_view text) const {
  if (markers_.contains(text)) return text.size();
  for (std::size_t sign = text.find_first_of("+-", 1); sign != nowhere; sign = text.find_first_of("+-", sign + 1)) {
    const std::string_view amount = text.substr(std::min(text.find_first_not_of(' ', sign + 1), text.size()));
    if (amount.starts_with('$') || parse_time(amount, rate_)) return text.find_last_not_of(' ', sign - 1) + 1;
  }
  return text.size();
}

std::optional<WrittenAnchor> WrittenTimes::anchor_in(YamlNode time) const {
  std::string_view text = time.text();
  text = text.substr(0, text.find_last_not_of(" \n") + 1);
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  if (text.empty() || parse_time(text, rate_)) return std::nullopt;
  const std::size_t length = before_offset(text);
  const std::size_t dot = std::min(text.find('.'), length);
  return WrittenAnchor{time, text.substr(0, dot), text.substr(dot, length - dot), text.substr(length)};
}

std::string WrittenTimes::shifted(std::string_view text, Time shift) const {
  return shift_time(text, shift, rate_, markers_.contains(text));
}

std::vector<WrittenAnchor> anchors_of(const YamlBuffer& file) {
  const WrittenTimes written(file);
  std::vector<YamlNode> times;
  collect_times(file.find(Path() / "duration"), times);
  for (const auto& marker : written.markers()) collect_times(marker.second, times);
  for (const Part& part : parts_of(file)) {
    for (const char* key : {"start", "end"}) collect_times(part.value(key), times);
  }
  std::vector<WrittenAnchor> anchors;
  for (const YamlNode time : times) {
    if (const std::optional<WrittenAnchor> anchor = written.anchor_in(time)) anchors.push_back(*anchor);
  }
  return anchors;
}

std::string time_text_of(const Timeline& timeline, const std::string& anchor) {
  const Time time = or_refuse(timeline.time_of(anchor));
  if (time > Limits().time) throw Refusal('"' + anchor + "\" is left out, so it has no time to give to its anchors");
  return spell_time(tidy_time(time, timeline.frame_rate()), {}, timeline.frame_rate());
}

void mend_anchors(const Cutscene& scene, const std::string& file, YamlBuffer& patched) {
  const std::map<std::string_view, Path> before = answer([&] { return named_clips(scene.source(file)); });
  if (before.empty()) return;
  const std::map<std::string_view, Path> after = named_clips(patched);
  std::optional<Timeline> timeline;
  std::vector<Replacement> replacements;
  for (const WrittenAnchor& anchor : anchors_of(patched)) {
    if (anchor.edge.empty() || !before.contains(anchor.name) || after.contains(anchor.name)) continue;
    const std::string heir = patched.text(before.at(anchor.name) / "name");
    if (after.contains(heir) && !before.contains(heir)) {
      replacements.push_back(anchor.renamed(heir));
      continue;
    }
    if (may_be_left_out(scene.source(file), before, anchor.name)) {
      const std::uint32_t line =
          line_before_patch(anchor.node.place().line, scene.source(file).bytes(), patched.bytes());
      throw Refusal('"' + std::string(anchor.name) + "\" may be left out, so no time could stand for it on line " +
                    std::to_string(line) + "; change or delete that first");
    }
    if (!timeline) timeline = scene.alone(file);
    const std::string time = time_text_of(*timeline, std::string(anchor.name).append(anchor.edge));
    replacements.push_back(anchor.based_on(time, timeline->frame_rate()));
  }
  patched.replace_all(replacements);
}

}  // namespace cueline::edit
