#include "window/ui/screen.hpp"

#include <algorithm>
#include <utility>

namespace cueline::window {
namespace {

constexpr float drag_threshold = 3;
constexpr float ghost_ring_size = 16;

bool takes_left_button(const Region& /*region*/) { return true; }
bool takes_middle_button(const Region& region) { return region.pan != nullptr; }
bool takes_right_button(const Region& region) { return region.menu != nullptr; }
bool takes_files(const Region& region) { return region.drop != nullptr; }
bool takes_wheel(const Region& region) { return region.wheel != nullptr; }

}  // namespace

void Screen::begin(Rect bounds) {
  if (bounds != this->bounds()) drop_ghost();
  clear(bounds);
  regions_.clear();
  keyboard = {};
}

Region& Screen::region(std::string name, Rect rect) {
  return regions_.emplace_back(
      Region{.name = std::move(name), .rect = rect.within(scissor()), .bounds = scissor(), .shape = rect});
}

Region& Screen::shield(std::string name, Rect rect) {
  Region& added = region(std::move(name), rect);
  added.pan = [](ScreenPoint) {};
  added.wheel = [](const Wheel&) {};
  added.menu = [](const Pointer&) {};
  return added;
}

const Region* Screen::topmost(ScreenPoint at, bool (*takes)(const Region&)) const {
  for (std::size_t i = regions_.size(); i-- > 0;) {
    if (regions_[i].rect.contains(at) && takes(regions_[i])) return &regions_[i];
  }
  return nullptr;
}

const Region* Screen::find(std::string_view name) const {
  const auto found = std::ranges::find(regions_, name, &Region::name);
  return found != regions_.end() ? &*found : nullptr;
}

std::string Screen::next_to_focus(std::string_view name, bool backward) const {
  const auto next_in = [name](const auto& first, const auto& last) {
    const auto next = std::find_if(std::ranges::find(first, last, name, &Region::name), last,
                                   [name](const Region& region) { return region.focus && region.name != name; });
    return next != last ? next->name : std::string();
  };
  return backward ? next_in(regions_.rbegin(), regions_.rend()) : next_in(regions_.begin(), regions_.end());
}

bool Screen::update_hover() {
  const Region* under = pointer_ ? topmost(*pointer_, takes_left_button) : nullptr;
  if (held_) under = &held_->region;
  const std::string name = under != nullptr ? under->name : "";
  return std::exchange(hot_, name) != name;
}

/// A press may change the selection, so this waits for the frame after it.
void Screen::update_ghost() {
  const Region* held =
      held_ && !held_->drag && held_->press.button == Button::left ? find(held_->region.name) : nullptr;
  if (held == nullptr || held->slide == Slide::none) return;
  Ghost& ghost = held_->ghost.emplace(Ghost{{}, held->bounds, held_->press.at, held->slide});
  if (held->room_on_left) ghost.room_on_left = held->room_on_left();
  for (const Region& region : regions_) {
    if (&region == held || (held->is_in_selection && region.is_in_selection))
      ghost.shapes.push_back(region.shape.empty() ? Rect::around(ghost.grip, ghost_ring_size, ghost_ring_size)
                                                  : region.shape);
  }
}

void Screen::drop_ghost() {
  if (held_) held_->ghost.reset();
}

bool Screen::finish() {
  update_ghost();
  const bool hover_changed = update_hover();
  return std::exchange(asked_again_, false) || hover_changed;
}

Cursor Screen::cursor() const {
  if (held_) return held_->press.button == Button::middle ? Cursor::move : held_->region.cursor;
  const Region* under = find(hot_);
  return under != nullptr ? under->cursor : Cursor::arrow;
}

void Screen::move(const Pointer& pointer) {
  const ScreenPoint step = pointer.at - pointer_.value_or(pointer.at);
  pointer_ = pointer.at;
  update_hover();
  if (!held_) return;
  if (held_->press.button == Button::middle) {
    held_->region.pan(step);
    return;
  }
  const bool far_enough = held_->region.drags_at_once || (pointer.at - held_->press.at).length() >= drag_threshold;
  if (!held_->drag && held_->region.drag && far_enough) {
    held_->drag = held_->region.drag(held_->press);
  }
  if (held_->drag && held_->drag->move) held_->drag->move(pointer);
}

void Screen::leave() {
  if (!held_) pointer_.reset();
  update_hover();
}

void Screen::press(const Pressed& event) {
  if (held_) return;
  pointer_ = event.at;
  if (event.button == Button::right) {
    if (const Region* owner = topmost(event.at, takes_right_button)) owner->menu(event);
    return;
  }
  const Region* under = topmost(event.at, event.button == Button::left ? takes_left_button : takes_middle_button);
  if (under == nullptr) return;
  if (event.button == Button::left && event.clicks == 2 && under->double_click) {
    under->double_click(event);
    return;
  }
  held_ = Held{.region = *under, .press = event};
  if (event.button != Button::left) return;
  if (under->press) under->press(event);
  move(event);
}

void Screen::release(const Released& event) {
  if (!held_ || held_->press.button != event.button) return;
  const bool clicked = event.button == Button::left && !held_->drag && held_->region.rect.contains(event.at);
  const Action click = held_->region.click;
  let_go(false);
  if (clicked && click) click();
}

void Screen::turn(const Wheel& event) {
  drop_ghost();
  if (const Region* under = topmost(event.at, takes_wheel)) under->wheel(event);
}

bool Screen::drop(const std::string& file, ScreenPoint at) {
  const Region* under = topmost(at, takes_files);
  if (under != nullptr) under->drop(file, at);
  return under != nullptr;
}

bool Screen::cancel_drag() {
  if (!held_) return false;
  let_go(true);
  return true;
}

void Screen::let_go(bool cancelled) {
  const std::optional<Held> held = std::exchange(held_, std::nullopt);
  if (held && held->drag && held->drag->end) held->drag->end(cancelled);
}

}  // namespace cueline::window
