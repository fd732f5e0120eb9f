#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "edit/subjects.hpp"
#include "window/ui/geometry.hpp"

namespace cueline::edit {
class Cutscene;
class Screenplay;
}  // namespace cueline::edit

namespace cueline::window {

using edit::StepRef;

/// What the screenplay panel keeps from frame to frame.
struct ScreenplayView {
  /// A row that is being typed, and is not in the file yet.
  struct Draft {
    /// A `question` is a line whose options are asked for next.
    enum class Form : std::uint8_t { line, question, option };

    StepRef place;
    Form form = Form::line;
    std::string actor;
  };

  /// A place where the dragged row could go, and the left end of the line that shows it.
  struct Gap {
    StepRef place;
    ScreenPoint at;
  };

  /// A row that is being dragged.
  struct Carried {
    StepRef step;
    ScreenPoint at;         ///< The pointer's height, and where the row's left edge would be.
    std::optional<Gap> to;  ///< The nearest of the gaps that were last drawn.
    std::vector<Gap> gaps;
  };

  std::optional<bool> shown;  ///< Unless the user has said, it is shown for a file that has steps.
  bool tall = false;          ///< It reaches down beside the lanes.
  float width = 340;

  /// The scroll is kept as a row and the points by which it is pushed up, so only the rows in view are measured.
  std::size_t first_row = 0;
  float pushed_up = 0;
  std::optional<StepRef> last_selected, last_playing;  ///< When either changes, its row is scrolled into view.

  Draft draft;  ///< It counts only while its field has the keyboard.
  std::optional<Carried> carried;
};

}  // namespace cueline::window
