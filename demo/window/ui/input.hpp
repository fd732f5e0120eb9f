#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "window/ui/geometry.hpp"

namespace cueline::window {

struct Modifiers {
  bool ctrl = false;  ///< Command, on a Mac.
  bool shift = false;
  bool alt = false;
};

struct Pointer {
  ScreenPoint at;
  Modifiers held;
};

enum class Button : std::uint8_t { left, middle, right };

struct PointerMoved : Pointer {};
struct PointerLeft {};
struct Pressed : Pointer {
  Button button = Button::left;
  int clicks = 1;
};
struct Released : Pointer {
  Button button = Button::left;
};
struct Wheel : Pointer {
  ScreenPoint turn;  ///< In notches: to the right, and away from the user.
};

/// A key with its modifiers, spelt as the list of keys shows it: `J`, `Space`, `Ctrl+Shift+Z`, `Alt+Left`.
struct KeyPressed {
  std::string chord;
};
struct Typed {
  std::string text;
};
/// What an input method is putting together. It ends with a `Typed`, or with empty text.
struct Composed {
  std::string text;
  std::size_t caret = 0;  ///< In characters.
};
struct Resized {
  ScreenPoint size;
};
struct Dropped {
  std::string file;
  std::optional<ScreenPoint> at;  ///< Where it was let go, if the system says.
};
struct CloseAsked {};
/// The system wants the program to end, and nobody may be there to answer a question.
struct EndAsked {};

using Event = std::variant<PointerMoved, PointerLeft, Pressed, Released, Wheel, KeyPressed, Typed, Composed, Resized,
                           Dropped, CloseAsked, EndAsked>;

enum class Cursor : std::uint8_t { arrow, hand, text, move, sideways, up_down };

}  // namespace cueline::window
