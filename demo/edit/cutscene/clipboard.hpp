#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edit/cutscene/cutscene.hpp"

// Clips as text to copy and paste: the `sequence` and `tracks` of a cutscene that has only those clips. An impossible
// edit throws a Refusal.
namespace cueline::edit {

/// The clips of tracks get plain times, from the start of the first. Aliases and merges are written out.
[[nodiscard]] std::string copied_text(const Cutscene& scene, std::span<const ClipRef> clips);
/// The same, with these `steps` in the place of those among the clips.
[[nodiscard]] std::string copied_text(const Cutscene& scene, std::span<const ClipRef> clips, const Node::List& steps);

struct PastePlace {
  Time time{};
  /// The clips of a single track go here, if it is of their kind; else to a track with the same keys, or a new one.
  std::optional<std::size_t> track{};
  /// Where steps go. If not given, before the first step of the sequence that starts at `time` or later.
  std::optional<StepRef> step{};
};

/// `text` may also be one clip or a list of them: for the place's track if there is one, and else steps. Names that
/// are taken get a number.
[[nodiscard]] CutscenePtr with_pasted(const Cutscene& scene, std::string_view text, const PastePlace& place);

/// The clips of the outermost file that a paste has added to `before`.
[[nodiscard]] std::vector<ClipRef> pasted_clips(const Cutscene& before, const Cutscene& after, const PastePlace& place);

}  // namespace cueline::edit
