#include "window/panels/pickers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>

#include "window/ui/widgets.hpp"

namespace cueline::window {
namespace {

constexpr float popup_padding = 6;

/// Draws a card below the anchor, or above it if there is more room there, and gives its inside.
Rect open_popup(Screen& screen, Rect anchor, ScreenPoint inside) {
  const Rect bounds = screen.bounds().inset(6, 6);
  const float width = inside.x + 2 * popup_padding;
  Rect card{anchor.right() - width, anchor.bottom() + 4, width, std::min(inside.y + 2 * popup_padding, bounds.h)};
  if (card.bottom() > bounds.bottom() && anchor.y - card.h > bounds.y) card.y = anchor.y - 4 - card.h;
  card = card.kept_in(bounds);
  draw_card(screen, card);
  screen.shield("popup", card);
  return card.inset(popup_padding, popup_padding);
}

/// The items of an open list, in rows of `columns`, and the one that the pointer or the arrow keys are on.
struct PickList {
  std::vector<MenuItem> items;
  std::ptrdiff_t columns = 1;
  std::ptrdiff_t lit = std::ranges::find(items, true, &MenuItem::chosen) - items.begin();  ///< Past the end for none.
  bool was_steered = false;  ///< The keys have moved `lit` since the list was last drawn.

  [[nodiscard]] bool has_lit() const { return lit < std::ssize(items); }

  /// To the next item that is enabled, round the ends.
  void steer(std::ptrdiff_t step) {
    const std::ptrdiff_t count = std::ssize(items);
    std::ptrdiff_t next = has_lit() ? lit + step : step > 0 ? 0 : -1;
    for (std::ptrdiff_t tried = 0; tried < count; ++tried, next += step) {
      next = (next % count + count) % count;
      if (!items[static_cast<std::size_t>(next)].enabled) continue;
      lit = next;
      was_steered = true;
      return;
    }
  }
};
using PickListPtr = std::shared_ptr<PickList>;

Action closing_first(Workspace& work, const Action& action) {
  return [&work, action] {
    work.popup = nullptr;
    action();
  };
}

/// A letter comes as a key, and then as text.
bool is_for_typing(std::string_view chord) {
  return chord == "Backspace" || chord == "Delete" || chord.size() == (chord.starts_with("Shift+") ? 7 : 1);
}

void take_typed_text(Screen& screen, Workspace& work, const Action& type) {
  if (!type) return;
  screen.keyboard.text = [&work, type](const std::string& text) {
    closing_first(work, type)();
    work.typing->input.insert(text);
  };
}

void take_list_keys(Screen& screen, Workspace& work, const PickListPtr& list, const Action& type) {
  take_typed_text(screen, work, type);
  screen.keyboard.key = [&work, list](const std::string& chord) {
    if (chord == "Up" || chord == "Down") {
      list->steer(chord == "Up" ? -list->columns : list->columns);
    } else if (chord == "Left" || chord == "Right") {
      list->steer(chord == "Left" ? -1 : 1);
    } else if (chord != "Enter") {
      return is_for_typing(chord);
    } else if (list->has_lit() && list->items[static_cast<std::size_t>(list->lit)].enabled) {
      closing_first(work, list->items[static_cast<std::size_t>(list->lit)].choose)();
    }
    return true;
  };
}

/// Draws the background of an item, and says whether it is lit.
bool draw_item_ground(Screen& screen, Workspace& work, Rect rect, const PickListPtr& list, std::size_t index) {
  const MenuItem& item = list->items[index];
  Region& region = screen.region("item " + item.label, rect);
  if (item.enabled) {
    region.cursor = Cursor::hand;
    region.click = closing_first(work, item.choose);
    region.hover = [list, index] { list->lit = static_cast<std::ptrdiff_t>(index); };
  }
  const bool lit = std::cmp_equal(list->lit, index);
  if (lit) screen.fill(rect, theme::hover, theme::radius);
  if (item.chosen) screen.fill(rect, theme::accent.faded(0.18F), theme::radius);
  return lit;
}

void draw_ease_item(Screen& screen, Workspace& work, Rect cell, const PickListPtr& list, std::size_t index) {
  const MenuItem& item = list->items[index];
  const bool hot = draw_item_ground(screen, work, cell, list, index);
  const Rect tile = cell.cut_left(44).inset(4, 3);
  screen.fill(tile, theme::well, 3);
  const Rgba color = item.chosen ? theme::accent : hot ? theme::text : theme::dim;
  if (item.ease) {
    draw_ease_preview(screen, *item.ease, tile.inset(5, 7), item.chosen || hot ? theme::accent : theme::text);
  }
  screen.text(cell.inset(2, 0), item.label, color, Font::small);
}

/// Hue, saturation, value and alpha, each in 0..1.
using Hsva = std::array<float, 4>;

Color color_of(Hsva hsva) {
  const auto channel = [&hsva](float offset) {
    const float sector = std::fmod(offset + hsva[0] * 6, 6.0F);
    return hsva[2] * (1 - hsva[1] * std::clamp(std::min(sector, 4 - sector), 0.0F, 1.0F));
  };
  return {channel(5), channel(3), channel(1), hsva[3]};
}

Hsva hsva_of(Color c) {
  const float high = std::max({c.r, c.g, c.b});
  const float range = high - std::min({c.r, c.g, c.b});
  if (range <= 0) return {0, 0, high, c.a};
  const float sector = high == c.r   ? (c.g - c.b) / range + 6
                       : high == c.g ? (c.b - c.r) / range + 2
                                     : (c.r - c.g) / range + 4;
  return {std::fmod(sector, 6.0F) / 6, range / high, high, c.a};
}

void draw_slider(Screen& screen, Rect row, const std::shared_ptr<Hsva>& hsva, std::size_t part,
                 const ColorDrag& begin_drag) {
  static constexpr std::array names{"Hue", "Saturation", "Brightness", "Alpha"};
  screen.text(row.cut_left(70), names[part], theme::dim, Font::small);
  const Rect bar = row.inset(6, 7);
  screen.fill(bar, theme::well);
  Hsva shade = part == 0 ? Hsva{0, 0.85F, 1, 1} : *hsva;
  shade[3] = 1;
  for (Rect rest = bar; !rest.empty();) {
    shade[part] = (rest.x - bar.x) / bar.w;
    screen.fill(rest.cut_left(2), Rgba::of(color_of(shade)));
  }
  const Rect knob = Rect::around({bar.x + (*hsva)[part] * bar.w, bar.center().y}, 6, bar.h + 6);
  screen.fill(knob.inset(-1, -1), theme::backdrop, 4);
  screen.fill(knob, theme::white, 3);

  const auto color_at = [hsva, part, bar](const Pointer& pointer) {
    (*hsva)[part] = std::clamp((pointer.at.x - bar.x) / bar.w, 0.0F, 1.0F);
    return color_of(*hsva);
  };
  Region& region = screen.region(std::string("slider ") + names[part], row);
  region.cursor = Cursor::sideways;
  region.drags_at_once = true;
  region.drag = [begin_drag, color_at](const Pointer&) { return begin_drag(color_at); };
}

}  // namespace

void open_menu(Workspace& work, Rect anchor, std::vector<MenuItem> items, const Action& type) {
  work.popup = [&work, anchor, type, list = std::make_shared<PickList>(PickList{std::move(items)})](Screen& screen) {
    constexpr float row_height = 24;
    float width = anchor.w - 2 * popup_padding;
    for (const MenuItem& item : list->items) width = std::max(width, std::ceil(screen.width_of(item.label)) + 24);
    Rect area = open_popup(screen, anchor, {width, row_height * static_cast<float>(list->items.size())});
    take_list_keys(screen, work, list, type);
    for (std::size_t i = 0; i < list->items.size(); ++i) {
      const MenuItem& item = list->items[i];
      const Rect row = area.cut_top(row_height);
      draw_item_ground(screen, work, row, list, i);
      screen.text(row.inset(theme::gap, 0), item.label,
                  item.chosen    ? theme::accent
                  : item.enabled ? theme::text
                                 : theme::faint);
    }
  };
}

void open_ease_list(Workspace& work, Rect anchor, std::vector<MenuItem> items, const Action& type) {
  // The file's own curves come first; moved to the end, they leave each family on a row of its own.
  std::ranges::rotate(items, std::ranges::find(items, "linear", &MenuItem::label));
  constexpr std::size_t columns = 3;
  const auto list = std::make_shared<PickList>(PickList{std::move(items), columns});
  work.popup = [&work, anchor, type, list, scroll = 0.0F](Screen& screen) mutable {
    constexpr ScreenPoint cell{140, 36};
    const float height = cell.y * std::ceil(static_cast<float>(list->items.size()) / columns);
    Rect area = open_popup(screen, anchor, {cell.x * columns, height + theme::control_height});
    const Rect typed = area.cut_top(theme::control_height);
    if (clickable(screen, typed, {"item type", "", closing_first(work, type)}))
      screen.fill(typed, theme::hover, theme::radius);
    screen.text(typed.inset(6, 0), "Type one, such as cubic-bezier(0.4, 0, 0.2, 1) or steps(4)…", theme::dim,
                Font::small);

    const Canvas::Confined confined(screen, area);
    take_list_keys(screen, work, list, type);
    if (std::exchange(list->was_steered, false)) {
      const float top = cell.y * std::floor(static_cast<float>(list->lit) / columns);
      scroll = limited(scroll, top + cell.y - area.h, top);
    }
    scroll = limited(scroll, 0.0F, height - area.h);
    scroll_by_wheel(screen.region("eases", area), scroll);
    Rect rows{area.x, area.y - scroll, area.w, height};
    Rect row;
    for (std::size_t i = 0; i < list->items.size(); ++i) {
      if (i % columns == 0) row = rows.cut_top(cell.y);
      draw_ease_item(screen, work, row.cut_left(cell.x), list, i);
    }
    vertical_scrollbar(screen, "eases scrollbar", area, height, scroll);
  };
}

void open_color_picker(Workspace& work, Rect anchor, Color color, const ColorDrag& begin_drag, const Action& type) {
  work.popup = [&work, anchor, begin_drag, type, hsva = std::make_shared<Hsva>(hsva_of(color))](Screen& screen) {
    take_typed_text(screen, work, type);
    screen.keyboard.key = is_for_typing;
    constexpr float row_height = 26;
    Rect area = open_popup(screen, anchor, {270, 5 * row_height + 8}).inset(4, 2);
    draw_swatch(screen, area.cut_top(row_height + 4).inset(0, 3), color_of(*hsva));
    for (std::size_t part = 0; part < hsva->size(); ++part) {
      draw_slider(screen, area.cut_top(row_height), hsva, part, begin_drag);
    }
  };
}

void draw_ease_preview(Canvas& canvas, const Ease& ease, Rect rect, Rgba color) {
  constexpr int steps = 48;
  std::vector<ScreenPoint> points;
  for (int step = 0; step <= steps; ++step) {
    const float progress = static_cast<float>(step) / steps;
    const float eased = std::clamp(static_cast<float>(ease(progress)), -0.4F, 1.4F);
    points.push_back({rect.x + progress * rect.w, rect.bottom() - eased * rect.h});
  }
  canvas.line(std::move(points), color, 1.2F);
}

void draw_swatch(Canvas& canvas, Rect rect, Color color) {
  canvas.fill(rect, theme::backdrop, 3);
  canvas.fill(rect, Rgba::of(color), 3);
  canvas.outline(rect, theme::white.faded(0.25F), 3);
}

}  // namespace cueline::window
