#include "edit/cutscene/repetition.hpp"

#include <algorithm>
#include <utility>

#include "edit/cutscene/copied_steps.hpp"

namespace cueline::edit {
namespace {

/// When a step that is written after this one in a sequence starts; `forever` if nothing in it plays.
Time start_of_next(const Cutscene& scene, const StepRef& step) {
  const Screenplay& screenplay = *scene.screenplay();
  const std::size_t index = screenplay.index_of(step).value();
  StepSpan span;
  span.add(scene, screenplay, index);
  return span.start == forever || is_in_background(scene, screenplay.rows()[index]) ? span.start : span.end;
}

/// The copies, with the delays that start them after their originals once they are at `place_after`.
Node::List later_steps(const Cutscene& scene, const CopiedSteps& copied) {
  const Screenplay& screenplay = *scene.screenplay();
  Node::List copies = copied.steps();
  std::optional<StepRef> before = copied.place_after();
  if (!before) return copies;
  --before->place.back();
  StepSpan span;
  for (const std::size_t row : copied.rows()) span.add(scene, screenplay, row);
  const bool at_once = screenplay.is_in_together(*before);
  const Time shift = at_once ? span.shift_of_copy() : span.end - start_of_next(scene, *before);
  for (std::size_t i = 0; shift > Time{} && i < (at_once ? copies.size() : 1); ++i) {
    const Path delay = scene.locate(screenplay.rows()[copied.rows()[i]].step).path / "delay";
    Node::Map& keys = *copies[i].as_map();
    std::erase_if(keys, [](const Node::Entry& entry) { return same_word(entry.key, "delay"); });
    keys.push_back({"delay", Node::unquoted(shifted_time(scene.source(scene.path()), delay, shift))});
  }
  return copies;
}

}  // namespace

Repetition repetition_of(const Cutscene& scene, std::span<const ClipRef> clips) {
  const CopiedSteps copied(scene, clips);
  PastePlace place{.step = copied.place_after()};
  for (const ClipRef clip : clips) place.time = std::max(place.time, last_edge_of(scene.clip(clip)));
  return {copied_text(scene, clips, later_steps(scene, copied)), std::move(place)};
}

}  // namespace cueline::edit
