#pragma once

#include <span>
#include <string>

#include "edit/cutscene/clipboard.hpp"

namespace cueline::edit {

/// What to paste, and where, for a copy of some clips that starts after them.
struct Repetition {
  std::string text;
  PastePlace place;
};

/// Throws a Refusal if they cannot be copied.
[[nodiscard]] Repetition repetition_of(const Cutscene& scene, std::span<const ClipRef> clips);

}  // namespace cueline::edit
