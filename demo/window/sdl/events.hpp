#pragma once

#include <SDL.h>

#include <optional>

#include "window/ui/input.hpp"

namespace cueline::window {

/// Turns SDL's events into the model's. It follows the pointer and the modifiers through the queue, since SDL's own
/// record of them is that of the newest event.
class EventTranslator {
 public:
  /// Nothing for an event that means nothing to the model. `scale` is SDL's window units to a point.
  [[nodiscard]] std::optional<Event> translate(const SDL_Event& event, float scale);

 private:
  [[nodiscard]] std::optional<Event> translate_key(const SDL_KeyboardEvent& event);
  [[nodiscard]] std::optional<Event> translate_button(const SDL_MouseButtonEvent& event) const;

  Pointer pointer_;
};

}  // namespace cueline::window
