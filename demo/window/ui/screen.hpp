#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "window/ui/canvas.hpp"
#include "window/ui/ghost.hpp"
#include "window/ui/input.hpp"

namespace cueline::window {

class TextInput;

using Action = std::function<void()>;

/// A drag in progress. It outlives the frame in which it began, so it holds nothing of that frame by reference.
struct Drag {
  std::function<void(const Pointer&)> move;
  std::function<void(bool cancelled)> end;
};

/// A part of the window that answers the pointer. Only the topmost one under the pointer does, except that the wheel,
/// the middle and right buttons and dropped files pass down to the first that takes them.
struct Region {
  std::string name;  ///< The same from frame to frame.
  Rect rect;
  Rect bounds;  ///< The scissor under which it was added.
  Rect shape;   ///< Of its ghost: `rect` before the scissor cut it. If it is empty, the ghost is a ring at the pointer.
  Cursor cursor = Cursor::arrow;
  std::string tip;
  Action hover;  ///< When the pointer moves over it.
  std::function<void(const Pointer&)> press;
  std::function<void(const Pointer&)> double_click;
  Action click;                                   ///< On release, if there was no drag.
  Action focus;                                   ///< Gives it the keyboard, when Tab comes to it.
  std::function<Drag(const Pointer& from)> drag;  ///< Once the pointer has moved a little.
  bool drags_at_once = false;                     ///< The drag begins with the press.
  Slide slide = Slide::none;                      ///< For the ghost of a drag that may be slow.
  std::function<float()> room_on_left;            ///< How many points its ghost can go that way. Empty for any.
  bool is_in_selection = false;                   ///< It is dragged together with all others that are.
  std::function<void(ScreenPoint step)> pan;      ///< A drag with the middle button.
  std::function<void(const Wheel&)> wheel;
  std::function<void(const Pointer&)> menu;  ///< A press of the right button.
  std::function<void(const std::string& file, ScreenPoint at)> drop;
};

/// What a popup does with the keyboard. It sets this as it draws.
struct Keyboard {
  std::function<bool(const std::string& chord)> key;  ///< Says whether it took the key.
  std::function<void(const std::string&)> text;
  std::shared_ptr<TextInput> field;  ///< Where an input method shows its work.
};

/// A canvas that also knows what is where. Panels add a region as they draw a thing, so the picture and the hit test
/// cannot disagree.
class Screen : public Canvas {
 public:
  using Canvas::Canvas;

  void begin(Rect bounds);
  /// The region is cut to the scissor, and stays where it is in memory until the next `begin`.
  Region& region(std::string name, Rect rect);
  /// A region that only hides those beneath it, from the wheel too.
  Region& shield(std::string name, Rect rect);
  /// Says that what has been drawn is already out of date.
  void ask_again() { asked_again_ = true; }
  /// Finds what is under the pointer, and says whether the frame should be drawn again.
  bool finish();

  void move(const Pointer& pointer);
  void leave();
  void press(const Pressed& event);
  void release(const Released& event);
  void turn(const Wheel& event);
  /// Says whether a region took the file.
  bool drop(const std::string& file, ScreenPoint at);
  /// Says whether there was a drag to cancel.
  bool cancel_drag();

  /// Whether the region is under the pointer, or being held.
  [[nodiscard]] bool is_hot(std::string_view name) const { return hot_ == name; }
  [[nodiscard]] const std::string& hot() const { return hot_; }
  [[nodiscard]] bool is_holding() const { return held_.has_value(); }
  [[nodiscard]] bool is_dragging() const { return held_ && held_->drag; }
  [[nodiscard]] std::optional<ScreenPoint> pointer() const { return pointer_; }
  [[nodiscard]] Cursor cursor() const;
  /// Of what is held, if that slides.
  [[nodiscard]] std::optional<Ghost> ghost() const { return held_ ? held_->ghost : std::nullopt; }
  [[nodiscard]] const Region* find(std::string_view name) const;
  /// The name of the next region that has a `focus`, in the order of drawing or against it; empty if there is none.
  [[nodiscard]] std::string next_to_focus(std::string_view name, bool backward) const;

  Keyboard keyboard;  ///< Emptied by `begin`.

 private:
  struct Held {
    Region region;
    Pressed press;
    std::optional<Drag> drag;
    std::optional<Ghost> ghost;
  };

  [[nodiscard]] const Region* topmost(ScreenPoint at, bool (*takes)(const Region&)) const;
  bool update_hover();
  void update_ghost();
  /// For when the view changes under a drag, since the ghost was made for the old one.
  void drop_ghost();
  void let_go(bool cancelled);

  std::deque<Region> regions_;
  std::optional<ScreenPoint> pointer_;
  std::string hot_;
  std::optional<Held> held_;
  bool asked_again_ = false;
};

}  // namespace cueline::window
