#include "edit/cutscene/sources.hpp"

#include <algorithm>

#include "cueline/detail/clip_sources.hpp"
#include "edit/cutscene/fields.hpp"

namespace cueline::edit {
namespace {

/// A parameter's track has the sources of every type, of which each type takes only some.
bool suits_type(std::string_view source, ValueType type) {
  if (type == ValueType::boolean || type == ValueType::text) return source == "set";
  if (source == "path") return type == ValueType::vector || type == ValueType::vector2;
  // The step between two of these is not worked out.
  return source != "by" || (type != ValueType::vector4 && type != ValueType::hdr_color);
}

/// In another kind, `set` or `wait` is a key like any other.
std::vector<std::string> sources_of_kind(const Cutscene& scene, ClipRef clip) {
  const std::vector<cueline::Field>& fields = subject_shape(scene, clip).fields;
  const auto has = [&](std::string_view key) { return std::ranges::count(fields, key, &cueline::Field::name) > 0; };
  if (scene.track(clip.track).kind == "signal") return {"emit", "wait"};
  std::vector<std::string> sources;
  if (!has("to") || !has("keys") || !has("wave")) return sources;
  for (const std::string_view key : tracks::source_keys) {
    if (has(key)) sources.emplace_back(key);
  }
  return sources;
}

}  // namespace

std::string source_of(const Cutscene& scene, ClipRef clip) {
  const Location at = scene.locate(clip);
  const std::optional<YamlNode> map = scene.source(at.file).find(at.path);
  for (const std::string& source : sources_of_kind(scene, clip)) {
    if (map && child_of(*map, source)) return source;
  }
  return {};
}

std::vector<std::string> sources_for(const Cutscene& scene, ClipRef clip) {
  const Location at = scene.locate(clip);
  const Outline& outline = scene.outline();
  const Outline::Track& track = scene.track(clip.track);
  const Time pass = scene.clip(clip).pass;
  const bool has_wave = scene.source(at.file).find(at.path / "wave").has_value();
  const std::string own = source_of(scene, clip);
  // A look has no ends that another source could keep, and no other source has a target to look at.
  if (tracks::is_looking_source(own)) return {own};
  const auto parameter = std::ranges::find_if(outline.properties, [&](const auto& each) {
    return track.kind == "parameter" && std::ranges::count(track.paths, each.path) > 0;
  });
  std::vector<std::string> sources = sources_of_kind(scene, clip);
  std::erase_if(sources, [&](const std::string& source) {
    if (source == own || source == "set") return false;
    if (tracks::is_looking_source(source)) return true;
    if (parameter != outline.properties.end() && !suits_type(source, parameter->type)) return true;
    if (source == "face") return pass != Time{};
    // A nested file has its own names for actors.
    if (source == "follow") return track.parent.has_value() || outline.actors.size() < 2;
    return pass == forever && !(has_wave && (source == "to" || source == "by"));
  });
  return sources;
}

bool fits_source(std::string_view key, std::string_view source) {
  return key == "emit" || key == "wait" ? key == source : tracks::goes_with_source(key, source);
}

}  // namespace cueline::edit
