#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "window/ui/canvas.hpp"

namespace cueline::window {

/// One line of UTF-8 text being typed, with a caret and a selection. It begins with everything selected.
class TextInput {
 public:
  explicit TextInput(std::string text) : text_(std::move(text)), caret_(text_.size()) {}

  /// Replaces the selection.
  void insert(std::string_view text);
  /// Does what a key such as `Backspace` or `Shift+Left` does; any other is ignored.
  void press(std::string_view chord);
  void place_caret(std::size_t offset, bool extend);

  void draw(Canvas& canvas, Rect rect) const;
  /// The offset nearest to `x` when drawn in `rect`.
  [[nodiscard]] std::size_t offset_at(const Canvas& canvas, Rect rect, float x) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::string selected() const;

 private:
  [[nodiscard]] float width_to(const Canvas& canvas, std::size_t offset) const;
  [[nodiscard]] float left_edge(const Canvas& canvas, Rect rect) const;

  std::string text_;
  std::size_t caret_;
  std::size_t anchor_ = 0;
};

}  // namespace cueline::window
