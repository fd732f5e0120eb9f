#include "window/ui/text_input.hpp"

#include <algorithm>

#include "window/ui/utf8.hpp"

namespace cueline::window {

std::string TextInput::selected() const {
  const auto [first, last] = std::minmax(caret_, anchor_);
  return text_.substr(first, last - first);
}

void TextInput::insert(std::string_view text) {
  const auto [first, last] = std::minmax({caret_, anchor_});
  text_.replace(first, last - first, text);
  place_caret(first + text.size(), false);
}

void TextInput::place_caret(std::size_t offset, bool extend) {
  caret_ = character_start(text_, offset);
  if (!extend) anchor_ = caret_;
}

void TextInput::press(std::string_view chord) {
  constexpr std::string_view shift = "Shift+";
  const bool extend = chord.starts_with(shift);
  if (extend) chord.remove_prefix(shift.size());
  const bool collapse = caret_ != anchor_ && !extend;
  if (chord == "Left") {
    place_caret(collapse ? std::min(caret_, anchor_) : previous_character(text_, caret_), extend);
  } else if (chord == "Right") {
    place_caret(collapse ? std::max(caret_, anchor_) : next_character(text_, caret_), extend);
  } else if (chord == "Home" || chord == "End") {
    place_caret(chord == "Home" ? 0 : text_.size(), extend);
  } else if (chord == "Ctrl+A") {
    anchor_ = 0;
    caret_ = text_.size();
  } else if (chord == "Backspace" || chord == "Delete") {
    if (caret_ == anchor_) press(chord == "Delete" ? "Shift+Right" : "Shift+Left");
    insert("");
  }
}

float TextInput::width_to(const Canvas& canvas, std::size_t offset) const {
  return canvas.width_of(std::string_view(text_).substr(0, offset));
}

float TextInput::left_edge(const Canvas& canvas, Rect rect) const {
  return rect.x - std::max(0.0F, width_to(canvas, caret_) + 1 - rect.w);
}

std::size_t TextInput::offset_at(const Canvas& canvas, Rect rect, float x) const {
  const float wanted = x - left_edge(canvas, rect);
  std::size_t offset = 0;
  while (offset < text_.size()) {
    const std::size_t next = next_character(text_, offset);
    if (width_to(canvas, offset) + width_to(canvas, next) > 2 * wanted) break;
    offset = next;
  }
  return offset;
}

void TextInput::draw(Canvas& canvas, Rect rect) const {
  const Canvas::Confined confined(canvas, rect);
  const float left = left_edge(canvas, rect);
  const float caret = left + width_to(canvas, caret_);
  const float anchor = left + width_to(canvas, anchor_);
  const Rect line = rect.inset(0, 3);
  canvas.fill({std::min(caret, anchor), line.y, std::abs(caret - anchor), line.h}, theme::accent.faded(0.35F));
  canvas.text({left, rect.y, width_to(canvas, text_.size()), rect.h}, text_, theme::text);
  canvas.fill({caret, line.y, 1, line.h}, theme::text);
}

}  // namespace cueline::window
