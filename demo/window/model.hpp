#pragma once

#include <optional>
#include <string>

#include "window/model/workspace.hpp"
#include "window/ui/screen.hpp"

namespace cueline::window {

/// The whole window but for SDL: events and elapsed time go in, and a list of things to draw comes out.
class Model {
 public:
  Model(const std::string& file, Host host, BaseSetter apply_base = {});
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model() = default;

  void handle(const Event& event);
  /// Whether it can be handled before a move of the pointer that came earlier. Else a held key would make a slow drag
  /// work out a step for each repeat.
  [[nodiscard]] bool may_overtake_move(const Event& event) const;
  /// Lets time pass: the playhead moves, messages fade, and changed files are taken in.
  void advance(double seconds);
  /// Lays the window out if anything has changed since the last call, and says whether it did.
  bool update();

  [[nodiscard]] const Screen& screen() const { return screen_; }
  [[nodiscard]] const Workspace& workspace() const { return work_; }
  [[nodiscard]] std::string title() const;
  /// For how many seconds nothing can change unless an event comes.
  [[nodiscard]] double idle_seconds() const;

 private:
  void on(const PointerMoved& event);
  void on(const PointerLeft& event);
  void on(const Pressed& event);
  void on(const Released& event);
  void on(const Wheel& event);
  void on(const KeyPressed& event);
  void on(const Typed& event);
  void on(const Composed& event);
  void on(const Resized& event);
  void on(const Dropped& event);
  void on(const CloseAsked& event);
  void on(const EndAsked& event);

  void type_key(const std::string& chord);
  void type_in_next_field(bool backward);
  /// Leaves whatever the user was in the middle of.
  void interrupt();
  void lay_out();
  [[nodiscard]] bool tip_is_pending() const;

  Workspace work_;
  Screen screen_;
  ScreenPoint size_{1280, 800};
  bool changed_ = true;  ///< Something has changed since the last `update`.
  bool stale_ = true;    ///< Something has changed since the regions were made.
  double until_poll_ = 0;
  double until_tip_ = 0;
};

}  // namespace cueline::window
