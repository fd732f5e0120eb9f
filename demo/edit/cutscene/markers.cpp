#include "edit/cutscene/markers.hpp"

#include <vector>

#include "edit/cutscene/anchors.hpp"
#include "edit/cutscene/names.hpp"
#include "edit/cutscene/spelling.hpp"
#include "edit/refusal.hpp"

namespace cueline::edit {
namespace {

void require_no_marker(const YamlBuffer& file, const std::string& name) {
  if (declares(file, "markers", name)) throw Refusal("there is a marker \"" + name + "\" already");
}

std::vector<WrittenAnchor> anchors_to_marker(const YamlBuffer& file, const std::string& name) {
  std::vector<WrittenAnchor> anchors = anchors_of(file);
  std::erase_if(anchors, [&](const WrittenAnchor& anchor) { return anchor.name != name || !anchor.edge.empty(); });
  return anchors;
}

}  // namespace

CutscenePtr with_new_marker(const Cutscene& scene, const std::string& name, Time time) {
  YamlBuffer file = scene.source(scene.path());
  require_no_marker(file, name);
  for (const WrittenAnchor& anchor : anchors_of(file)) {
    if (anchor.node.text() == name) throw Refusal('"' + name + "\" is written as an anchor, which would then move");
  }
  const FrameRate rate = frame_rate_of(file);
  declare(file, "markers", name, Node::unquoted(spell_time(tidy_time(time, rate), {}, rate)));
  return scene.with(scene.path(), file.bytes());
}

CutscenePtr with_marker_renamed(const Cutscene& scene, const std::string& name, const std::string& new_name) {
  const Location at = scene.locate(MarkerRef{name});
  YamlBuffer file = scene.source(at.file);
  if (new_name != name) require_no_marker(file, new_name);
  std::vector<Replacement> replacements;
  for (const WrittenAnchor& anchor : anchors_to_marker(file, name)) replacements.push_back(anchor.renamed(new_name));
  file.replace_all(replacements);
  rename_key(file, at.path.parent(), name, new_name);
  return with_same_times(scene, scene.with(at.file, file.bytes()));
}

CutscenePtr without_marker(const Cutscene& scene, const std::string& name) {
  const Location at = scene.locate(MarkerRef{name});
  YamlBuffer file = scene.source(at.file);
  std::string base = file.text(at.path);
  // Neither a `latest` nor a variable can take an offset.
  if (base.empty()) base = time_text_of(scene.declared(), name);
  std::vector<Replacement> replacements;
  for (const WrittenAnchor& anchor : anchors_to_marker(file, name)) {
    if (base.find('$') != std::string::npos && !anchor.offset.empty()) anchor.refuse_to_lose_name();
    replacements.push_back(anchor.based_on(base, frame_rate_of(file), declares(file, "markers", base)));
  }
  file.replace_all(replacements);
  remove_and_tidy(file, at.path);
  return scene.with(at.file, file.bytes());
}

}  // namespace cueline::edit
