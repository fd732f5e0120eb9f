#include "edit/cutscene/sharing.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <vector>

#include "edit/cutscene/fields.hpp"
#include "file_name.hpp"

namespace cueline::edit {
namespace {

/// The anchored node that makes a change at `path` show elsewhere: one that an alias names, and that holds the value
/// (or the map that it would be added to) or lies in it.
std::optional<YamlNode> shared_anchor(const YamlBuffer& file, Path path) {
  std::optional<YamlNode> value = file.find(path);
  const bool exists = value.has_value();
  while (!value) {
    path = path.parent();
    value = file.find(path);
  }
  for (const YamlNode target : file.aliased()) {
    if (lies_in(*value, target) || (exists && lies_in(target, *value))) return target;
  }
  const auto alias = std::ranges::lower_bound(file.aliases(), value->begin(), {}, &YamlNode::begin);
  if (exists && alias != file.aliases().end() && lies_in(*alias, *value)) return alias->resolved();
  return std::nullopt;
}

/// Gives the line of the `&name`, which for a list or a map in block style is above the value's own.
std::string alias_text(const YamlDocument& document, YamlNode anchored) {
  const std::string_view anchor = anchored.anchor();
  const auto offset = static_cast<std::size_t>(anchor.data() - document.text().data());
  const std::ptrdiff_t line = 1 + std::ranges::count(document.text().substr(0, offset), '\n');
  return "through the alias *" + std::string(anchor.substr(1)) + " (line " + std::to_string(line) + ')';
}

/// `to` for `to.x`, `look.size` for `look.size[0]`, `look.animations` for all that is under it.
std::string brief_key(std::string key) {
  key.resize(std::min({key.size(), key.find('['), key.find('.', key.find('.') + 1)}));
  if (key.size() > 2 && key[key.size() - 2] == '.') key.resize(key.size() - 2);
  return key;
}

/// Names the fields that are shared, alias by alias; empty if none is.
std::string shared_fields(const Cutscene& scene, const EditTarget& subject, const YamlBuffer& file) {
  std::map<std::string, std::set<std::string>> keys_by_alias;
  for (const PlacedField& placed : fields_of(scene, subject)) {
    if (!placed.field.written || &scene.source(placed.file) != &file) continue;
    if (const std::optional<YamlNode> anchor = shared_anchor(file, placed.path)) {
      keys_by_alias[alias_text(file.document(), *anchor)].insert(brief_key(placed.field.key));
    }
  }
  std::string text;
  for (const auto& [alias, keys] : keys_by_alias) {
    text += text.empty() ? "shares " : " and ";
    for (const std::string& key : keys) text.append(key).append(key == *keys.rbegin() ? " " : ", ");
    text += alias;
  }
  return text;
}

/// Says how a whole subject is shared through aliases, naming the fields if only some are.
std::optional<std::string> shared_parts(const Cutscene& scene, const EditTarget& subject) {
  const Location at = scene.locate(subject);
  const YamlBuffer& file = scene.source(at.file);
  const std::optional<YamlNode> anchor = shared_anchor(file, at.path);
  if (!anchor) return std::nullopt;
  const std::optional<YamlNode> whole = file.find(at.path);
  if (!whole || lies_in(*whole, *anchor)) return "is shared " + alias_text(file.document(), *anchor);
  const std::string fields = shared_fields(scene, subject, file);
  return fields.empty() ? "has a part that is shared " + alias_text(file.document(), *anchor) : fields;
}

std::optional<std::string> through_aliases(const Cutscene& scene, const EditTarget& subject, const Location& at,
                                           std::span<const std::string_view> keys) {
  const YamlBuffer& file = scene.source(at.file);
  if (file.aliases().empty()) return std::nullopt;
  if (keys.empty()) return shared_parts(scene, subject);
  for (const std::string_view key : keys) {
    // Listing the fields is slow, and a clip's own keys need no search.
    const bool is_own = std::holds_alternative<ClipRef>(subject) && key.find_first_of(".[") == std::string_view::npos;
    const std::optional<PlacedField> field = is_own ? std::nullopt : find_field(scene, subject, key);
    if (const std::optional<YamlNode> anchor = shared_anchor(file, field ? field->path : at.path / std::string(key)))
      return "is shared " + alias_text(file.document(), *anchor);
  }
  return std::nullopt;
}

std::size_t actors_of_step(const Cutscene& scene, ClipRef step, const Location& at) {
  const Outline::Track& own = scene.track(step.track);
  if (!own.actor || scene.source(at.file).text(at.path / "actor") == scene.outline().actors[*own.actor].name) return 1;
  std::set<std::optional<std::size_t>> actors;
  for (const Outline::Track& track : scene.outline().tracks) {
    if (track.file != own.file || track.parent != own.parent || track.kind != own.kind) continue;
    if (std::ranges::count(track.clips, scene.clip(step).step, &Outline::Clip::step) > 0) actors.insert(track.actor);
  }
  return actors.size();
}

std::optional<std::string> through_copies(const Cutscene& scene, const EditTarget& subject, const Location& at) {
  if (const auto* actor = std::get_if<ActorRef>(&subject)) {
    const Location counted = scene.declaration_with(*actor, "count");
    const std::string count = scene.source(counted.file).text(counted.path / "count");
    if (count.empty() || count == "1") return std::nullopt;
    return "is one of " + count + " copies that are written once";
  }
  const auto* clip = std::get_if<ClipRef>(&subject);
  if (clip == nullptr && !std::holds_alternative<TrackRef>(subject)) return std::nullopt;
  const Outline::Track& track = scene.track(clip != nullptr ? clip->track : std::get<TrackRef>(subject).track);
  const std::size_t copies = clip != nullptr && track.in_sequence ? actors_of_step(scene, *clip, at) : track.copies;
  if (copies <= 1) return std::nullopt;
  return "is written once for " + std::to_string(copies) + " actors";
}

}  // namespace

std::optional<std::string> sharing_of(const Cutscene& scene, const EditTarget& subject,
                                      std::span<const std::string_view> keys) {
  const auto* actor = std::get_if<ActorRef>(&subject);
  Location at = actor != nullptr && !keys.empty()
                    ? scene.declaration_with(*actor, keys.front().substr(0, keys.front().find_first_of(".[")))
                    : scene.locate(subject);
  if (std::holds_alternative<DocumentRef>(subject) && !keys.empty()) {
    if (const std::optional<PlacedField> field = find_field(scene, subject, keys.front())) at.file = field->file;
  }
  std::optional<std::string> nested;
  if (at.file != scene.path() && scene.files().bytes(at.file) != scene.files().bytes(scene.path())) {
    nested = "lives in " + file_name(at.file);
  }
  std::string reasons;
  for (const auto& reason : {nested, through_copies(scene, subject, at), through_aliases(scene, subject, at, keys)}) {
    if (reason) reasons.append(reasons.empty() ? "" : " and ").append(*reason);
  }
  if (reasons.empty()) return std::nullopt;
  constexpr std::array<std::string_view, 6> nouns{"clip", "track", "actor", "marker", "step", "file"};
  const std::string_view noun = keys.size() == 1 ? "value" : nouns.at(subject.index());
  return "This " + std::string(noun) + ' ' + reasons + ", so a change there shows wherever it is used.";
}

}  // namespace cueline::edit
